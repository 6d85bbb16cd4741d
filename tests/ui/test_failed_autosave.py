"""While autosave fails, the user is told, and no work goes without a question."""

import pytest
from driver import RIGHT, Driver, clouds
from file_driver import open_file, recent, same_points, shown_dialog, type_path, write_table
from PySide6.QtWidgets import QLabel

from lrgui.app.home import home
from lrgui.formats.scenes import read_scene
from lrgui.ui.files.autosave_warning import QuitQuestion


@pytest.fixture(autouse=True)
def obstacle(monkeypatch, private_home):
    monkeypatch.setattr("lrgui.ui.files.autosave.RETRY_MS", 50)
    (path := home() / "kept").write_text("in the way")
    return path


def warned(app):
    line = app.find("autosave_warning")
    return line.isVisible() and "cannot be kept" in line.text()


def kept_counts():
    return sorted(len(read_scene(path).scene.data) for path in home().glob("kept/*.lrgui"))


def test_the_warning_stays_until_all_work_is_kept(app, obstacle):
    app.click(1, 1)
    app.wait(lambda: warned(app))
    app.click(2, 2, RIGHT)
    assert warned(app)
    for command in ("theme_dark", "new"):
        app.trigger(command)
        assert warned(app)
    app.click(1, 1)
    obstacle.unlink()
    app.wait(lambda: kept_counts() == [1, 2] and not warned(app))
    assert app.window.close()


def test_saving_from_the_warning_ends_it(app, tmp_path):
    app.click(1, 1)
    app.wait(lambda: warned(app))
    app.press_button("Save as…")
    type_path(app, tmp_path / "a")
    app.wait(lambda: not warned(app))
    assert len(read_scene(tmp_path / "a.lrgui").scene.data) == 1


def test_an_unchanged_example_is_no_loss(app):
    app.trigger("example_clouds")
    assert app.window.close()


def test_quit_asks_even_before_the_first_failure(app):
    app.click(1, 1)
    for _ in range(2):
        app.window.commands["quit"].trigger()
    [question] = app.window.findChildren(QuitQuestion)
    app.press_button("Cancel", question)
    app.window.activateWindow()
    app.click(2, 2, RIGHT)
    app.wait(lambda: app.fit and app.fit.step)
    assert app.window.isVisible() and not app.window.close()
    app.window.findChild(QuitQuestion).reject()


@pytest.mark.parametrize("how", ["new", "example_clouds", "table"])
def test_replaced_work_can_be_had_back_and_quit_asks_about_it(app, tmp_path, how):
    app.click(1, 1)
    drawn = app.state.data
    if how == "table":
        open_file(app, write_table(tmp_path / "t.csv", clouds()))
    else:
        app.trigger(how)
    assert not app.window.close()
    assert "Untitled, points: 1" in [each.text() for each in shown_dialog(app).findChildren(QLabel)]
    app.press_button("Cancel", shown_dialog(app))
    next(entry for entry in recent(app) if entry.text().startswith("Unsaved")).trigger()
    assert same_points(app.state.data, drawn)


def test_quit_saves_each_piece_and_goes_on_asking_after_a_failed_save(qapp, tmp_path):
    app = Driver()
    app.state.playback.set_playing(False)
    app.click(1, 1)
    app.trigger("new")
    app.click(1, 1)
    app.click(2, 2)
    (tmp_path / "locked.lrgui").mkdir()
    app.window.close()
    for name in ("locked.lrgui", "a.lrgui", "b.lrgui"):
        assert app.window.isVisible()
        app.press_button("Save as…", shown_dialog(app, QuitQuestion))
        (chooser := shown_dialog(app)).hide()
        chooser.fileSelected.emit(str(tmp_path / name))
    assert not app.window.isVisible()
    app.close()
    assert [len(read_scene(tmp_path / name).scene.data) for name in ("a.lrgui", "b.lrgui")] == [2, 1]
