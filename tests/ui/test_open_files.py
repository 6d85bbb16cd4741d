"""Nothing that the window writes replaces a file that it has open."""

import os
from pathlib import Path

from driver import Driver, clouds
from file_driver import open_file, shown_dialog, through_dialog, type_path, write_table
from PySide6.QtWidgets import QFileDialog

import lrgui
from lrgui.cli.arguments import window_parser
from lrgui.cli.window import read_for_window
from lrgui.formats.scenes import read_scene

WRITERS = {
    "export_weights": ".csv",
    "export_points": ".csv",
    "export_history": ".csv",
    "save_as": ".csv",
    "save_figure": ".png",
    "record": ".gif",
}


def insist(app, command, path):
    """As a user who says yes to “replace it?”."""
    app.state.playback.set_playing(False)
    app.trigger(command)
    shown_dialog(app).setOption(QFileDialog.Option.DontConfirmOverwrite)
    type_path(app, path)


def assert_refused(app, command, path):
    before = path.read_bytes()
    app.state.view.say(None)
    insist(app, command, path)
    assert path.read_bytes() == before and "is open" in app.state.view.notice.text


def test_the_table_under_any_name(app, tmp_path):
    open_file(app, table := write_table(tmp_path / "t.csv", clouds()))
    for command, suffix in WRITERS.items():
        os.link(table, link := tmp_path / f"{command}{suffix}")
        assert_refused(app, command, table)
        assert_refused(app, command, link)


def test_another_name_is_one_click_away(app, tmp_path):
    open_file(app, table := write_table(tmp_path / "t.csv", clouds()))
    assert_refused(app, "export_weights", table)
    app.press_button("Choose another name…")
    type_path(app, tmp_path / "w.csv")
    assert lrgui.load(tmp_path / "w.csv").samples == 40
    insist(app, "export_points", tmp_path / "w.csv")  # it is not open
    assert (tmp_path / "w.csv").read_text("utf-8-sig").startswith("x1,x2")


def test_the_table_after_a_new_launch(app, tmp_path):
    first = Driver()
    open_file(first, table := write_table(tmp_path / "t.csv", clouds()))
    first.close()
    app.window.workspace.restore_last()
    app.window.activateWindow()
    assert_refused(app, "export_weights", table)


def test_the_files_of_labels_and_test_rows_after_a_new_launch(app, tmp_path):
    table, labels, test = (tmp_path / f"{name}.csv" for name in ("x", "y", "test"))
    table.write_text("x\n1\n2\n3\n4\n")
    labels.write_text("y\n0\n1\n0\n1\n")
    test.write_text("x,y\n1,0\n5,1\n")
    parser, first = window_parser(with_fit_options=True), Driver()
    options = parser.parse_args(map(str, [table, "--label-file", labels, "--test", test]))
    first.window.opener.show_read(table, *read_for_window(parser, options))
    first.settle()
    first.close()
    app.window.workspace.restore_last()
    app.window.activateWindow()
    for path in (labels, test):
        assert_refused(app, "export_points", path)


def test_loaded_weights(app, tmp_path):
    app.load(clouds())
    open_file(app, path := through_dialog(app, "export_weights", tmp_path / "w.csv"))
    assert_refused(app, "export_history", path)


def test_a_scene_is_replaced_by_itself_but_not_by_a_lesson(app, tmp_path):
    app.load(clouds())
    path = through_dialog(app, "save", tmp_path / "mine.lrgui")
    app.state.document.configure(seed=3)
    insist(app, "save_as", path)
    assert read_scene(path).scene.settings.seed == 3
    lesson = tmp_path / "lesson.toml"
    lesson.write_bytes(min(Path(__file__).parents[1].rglob("*.toml")).read_bytes())
    app.state.playback.set_playing(False)
    open_file(app, lesson)
    assert_refused(app, "save_as", path)
    assert_refused(app, "save_as", lesson)


def test_a_history_from_the_command_line(app, tmp_path):
    (table := tmp_path / "data.csv").write_text("x,y\n1,0\n2,1\n3,0\n4,1\n")
    (history := tmp_path / "mine.csv").write_text("b,w\n0,0\n0,0.025\n-0.0016,0.0453\n")
    parser = window_parser(with_fit_options=True)
    options = parser.parse_args(map(str, [table, "--history", history]))
    app.window.opener.show_read(table, *read_for_window(parser, options))
    app.settle()
    assert_refused(app, "export_weights", history)
