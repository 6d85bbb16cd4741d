import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from driver import Driver, clouds
from file_driver import open_file, recent, same_points, shown_dialog, through_dialog, title, type_path, write_table

from lrgui.app.home import home
from lrgui.data.edits import Patch
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import read_scene, write_scene
from lrgui.ui.files.recovery import MOST_SCRAPS, RecoveryFolder
from lrgui.ui.files.work import Work


@contextmanager
def launched(file=None):
    app = Driver()
    try:
        app.window.opener.open(file) if file else app.window.workspace.restore_last()
        app.settle()
        yield app
    finally:
        app.close()


def kept_counts():
    return sorted(len(read_scene(path).scene.data) for path in home().glob("kept/*.lrgui"))


def save(app):
    app.keys("Ctrl+S")
    app.settle()


def unsaved(app):
    return [action for action in recent(app) if action.text().startswith("Unsaved")]


def test_a_saved_scene_reopens_as_the_same_picture(app, tmp_path):
    app.load(clouds(), degree=2, l2=0.1, seed=7)
    app.state.playback.seek(3)
    app.state.view.ranges = ((-9.0, 2.0), (-1.0, 7.0))
    app.settle()
    before = app.state.saved()
    through_dialog(app, "save", tmp_path / "class")
    assert title(app) == "class.lrgui – lrgui"
    app.trigger("new")
    assert not len(app.state.data)
    open_file(app, tmp_path / "class.lrgui")
    assert same_points(app.state.data, before.scene.data)
    assert (app.state.settings, app.state.view.ranges, app.fit.step) == (before.scene.settings, before.view, 3)
    assert app.state.model.weights == pytest.approx(before.model.weights, rel=1e-12)
    app.state.document.configure(l2=0.2)
    assert title(app) == "class.lrgui* – lrgui"
    save(app)
    assert title(app) == "class.lrgui – lrgui"
    assert read_scene(tmp_path / "class.lrgui").scene.settings.l2 == 0.2
    assert kept_counts() == []


def test_save_follows_the_scene_through_open_undo_and_redo(app, tmp_path):
    first, second = tmp_path / "first.lrgui", tmp_path / "second.lrgui"
    for path, count in ((first, 10), (second, 20)):
        write_scene(SavedScene(Scene(clouds(count)), playing=False), path)
        open_file(app, path)
    app.load(clouds(30), playing=False)
    save(app)
    shown_dialog(app).reject()
    for step, name in (("undo", "second"), ("undo", "first"), ("redo", "second")):
        app.trigger(step)
        app.state.document.configure(seed=app.state.settings.seed + 1)
        app.trigger("save")
        app.settle()
        assert title(app) == f"{name}.lrgui – lrgui"
    saved = [read_scene(path).scene for path in (first, second)]
    assert [(len(scene.data), scene.settings.seed) for scene in saved] == [(10, 1), (20, 2)]


def test_save_asks_when_another_scene_has_taken_the_file(app, tmp_path):
    app.load(clouds(10), playing=False)
    path = through_dialog(app, "save", tmp_path / "a.lrgui")
    write_scene(SavedScene(Scene(clouds(20))), path)
    through_dialog(app, "save", tmp_path / "b.lrgui")
    assert [len(read_scene(tmp_path / name).scene.data) for name in ("a.lrgui", "b.lrgui")] == [20, 10]


def test_save_as_writes_the_scene_that_it_was_asked_for(app, tmp_path):
    app.click(1, 1)
    app.trigger("save_as")
    open_file(app, write_table(tmp_path / "late.csv", clouds()))
    type_path(app, tmp_path / "mine.lrgui")
    assert len(read_scene(tmp_path / "mine.lrgui").scene.data) == 1
    assert (title(app), unsaved(app)) == ("late.csv – lrgui", [])


def test_a_failed_save_is_said_and_the_work_stays_unsaved(app, tmp_path):
    app.click(1, 1)
    path = through_dialog(app, "save", tmp_path / "a.lrgui")
    path.chmod(0o444)
    app.click(2, 2)
    app.trigger("save")
    app.settle()
    assert "protected" in app.state.view.notice.text
    assert app.window.isWindowModified()
    assert len(read_scene(path).scene.data) == 1


def test_a_lesson_neither_replaces_the_kept_work_nor_its_file(qapp, tmp_path):
    with launched() as app:
        app.click(1, 1)
        path = through_dialog(app, "save", tmp_path / "mine.lrgui")
        app.click(2, 2)
        app.window.lessons.start_named("1")
        app.state.document.replace_data(clouds(9))
        app.state.playback.set_playing(False)
        through_dialog(app, "save", tmp_path / "copy.lrgui")
    assert [len(read_scene(each).scene.data) for each in (path, tmp_path / "copy.lrgui")] == [1, 9]
    with launched() as app:
        assert (len(app.state.data), title(app)) == (2, "mine.lrgui* – lrgui")
        app.trigger("save")
    assert len(read_scene(path).scene.data) == 2


def test_work_is_there_after_a_quit_but_not_after_new(qapp):
    with launched() as app:
        assert not len(app.state.data)
        app.click(1, 1)
        app.state.document.configure(degree=2)
        before = app.state.data
    with launched() as app:
        assert same_points(app.state.data, before)
        assert app.state.settings.degree == 2
        assert shown_dialog(app) is None
        app.trigger("new")
    with launched() as app:
        assert not len(app.state.data)
        [entry] = unsaved(app)
        entry.trigger()
        assert same_points(app.state.data, before)
    assert kept_counts() == [1]


def test_launching_with_a_file_leaves_unsaved_work_for_the_next_launch(qapp, tmp_path):
    with launched() as app:
        app.click(1, 1)
    with launched(write_table(tmp_path / "t.csv", clouds())) as app:
        assert (len(app.state.data), len(unsaved(app))) == (40, 1)
    with launched() as app:
        assert len(app.state.data) == 1


def test_two_windows_keep_their_work_apart(qapp):
    with launched() as first:
        first.click(1, 1)
        first.wait(lambda: kept_counts() == [1])
        with launched() as second:
            assert (len(second.state.data), unsaved(second)) == (0, [])
            second.click(1, 1)
            second.click(2, 2)
    with launched() as first, launched() as second:
        assert {len(first.state.data), len(second.state.data)} == {1, 2}
    assert kept_counts() == [1, 2]


def test_a_stroke_that_never_pauses_is_kept_as_it_goes(app):
    app.load(clouds(), playing=False)

    def erase_and_look():
        app.state.document.draft(Patch(removed=np.arange(5)))
        return kept_counts() == [35]

    app.wait(erase_and_look, seconds=20)


def test_work_is_there_after_a_kill(qapp):
    script = (
        "from lrgui.ui.application import application; from driver import Driver\n"
        "qt = application(); app = Driver(); app.click(1, 1); app.click(2, 2); qt.exec()"
    )
    with subprocess.Popen([sys.executable, "-c", script], cwd=Path(__file__).parents[1]) as process:
        try:
            with launched() as app:
                app.wait(lambda: kept_counts() == [2])
                assert not unsaved(app)
        finally:
            process.kill()
    with launched() as app:
        assert len(app.state.data) == 2


def test_damaged_kept_work_is_said_once(qapp):
    with launched() as app:
        app.click(1, 1)
    next(home().glob("kept/*.lrgui")).write_bytes(b"PK torn")
    with launched() as app:
        assert "damaged" in app.state.view.notice.text
    with launched() as app:
        assert app.state.view.notice is None


def shelve(*counts):
    recovery = RecoveryFolder(home() / "kept")
    for count in counts:
        recovery.put(Work(f"{count} points", modified=True), SavedScene(Scene(clouds(count))), on_screen=False)
    recovery.close()


def test_real_work_outlasts_any_number_of_scraps_and_of_other_drawings(app):
    shelve(4, *[1] * 35, *[50] * 35)
    assert kept_counts() == [1] * MOST_SCRAPS + [4] + [50] * 35
    assert len(list(home().glob("kept/*"))) == 2 * len(kept_counts())
    entries = recent(app)
    while older := entries[-1].menu():
        assert len(entries) <= 16
        entries = older.actions()
    next(entry for entry in entries if "4 points" in entry.text()).trigger()
    assert same_points(app.state.data, clouds(4))


def test_only_large_work_makes_room_for_large_work_and_that_is_said(app, monkeypatch):
    monkeypatch.setattr("lrgui.ui.files.recovery.MOST_BYTES", 3_000_000)
    shelve(4, 70_000, 70_001)
    app.load(clouds(70_002), playing=False)
    app.state.document.configure(seed=1)
    app.trigger("new")
    app.click(1, 1)
    app.wait(lambda: app.find("autosave_warning").isVisible())
    app.wait(lambda: kept_counts() == [1, 4, 70_001, 70_002])
    assert "70000 points" in app.find("autosave_warning").text()
    app.press_button("×", app.find("autosave_warning").parent())
    assert not app.find("autosave_warning").isVisible()
