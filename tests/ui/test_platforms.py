"""What differs between platforms: keys, full screen, files from Finder, folders and the system's look."""

import re
import sys
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest
from driver import clouds, spin
from file_driver import open_file, same_points, shown_dialog, through_dialog, write_table
from PySide6.QtCore import QStandardPaths, Qt, QUrl
from PySide6.QtGui import QFileOpenEvent, QStyleHints
from PySide6.QtWidgets import QApplication, QFileDialog, QTabBar

from lrgui.app import keys
from lrgui.app.home import home
from lrgui.drawing import preferences_file
from lrgui.drawing.theme import THEMES
from lrgui.lessons.lesson import Text
from lrgui.ui.files import choosers
from lrgui.ui.language import no_chinese_face

ROOT = Path(__file__).parents[2]


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(keys, "sys", SimpleNamespace(platform="darwin"))


def test_the_systems_full_screen_does_not_present(app):
    app.window.showFullScreen()  # as the green button does
    app.settle()
    assert not app.state.look.presenting and app.window.menuBar().isVisible()
    assert app.window.commands["full_screen"].isChecked()
    app.trigger("present")
    assert app.state.look.presenting
    app.keys("Esc")
    app.settle()
    assert not app.state.look.presenting and app.window.isFullScreen(), "it goes back to what it was"
    app.trigger("full_screen")
    app.settle()
    assert not app.window.isFullScreen() and not app.window.commands["full_screen"].isChecked()


@pytest.mark.parametrize("full_before", [False, True])
def test_leaving_full_screen_ends_presenting(app, full_before):
    app.window.appearance.fill_screen(full_before)
    app.trigger("present")
    app.window.showNormal()
    app.wait(lambda: not app.state.look.presenting)
    assert not app.window.isFullScreen()


def test_a_mac_gets_keys_that_work_there(mac, app):
    used = Counter(key.toString() for each in app.window.actions() if each.isEnabled() for key in each.shortcuts())
    taken_by_macos = {"F11", "Shift+F11", "Ctrl+Tab", "Ctrl+Shift+Tab", "Ctrl+H", "Ctrl+M", "Ctrl+Space"}
    assert not taken_by_macos & set(used) and max(used.values()) == 1
    app.keys("Meta+Tab")
    assert app.find("views").currentIndex() == 1
    app.keys("Ctrl+{")
    assert app.find("views").currentIndex() == 0
    assert "⌘}" in app.find("views").findChild(QTabBar).toolTip()
    assert not any("&" in action.text() for action in app.window.menuBar().actions())
    app.keys("Ctrl+Shift+F")
    assert app.state.look.presenting


def test_a_lesson_names_the_keys_of_the_platform(monkeypatch):
    words = Text({"en": "{key:Ctrl+Shift+E} saves {x}, {key:F11} presents, {key:Ctrl++} enlarges."})
    monkeypatch.setattr(keys, "sys", SimpleNamespace(platform="win32"))
    assert str(words) == "Ctrl+Shift+E saves {x}, F11 presents, Ctrl++ enlarges."
    monkeypatch.setattr(keys, "sys", SimpleNamespace(platform="darwin"))
    assert str(words) == "⇧⌘E saves {x}, ⇧⌘F presents, ⌘+ enlarges."


def test_no_text_names_a_key_that_a_mac_lacks():
    """In a terminal, it is Ctrl+C on a Mac too."""
    resources = ROOT / "resources" / "lrgui_resources"
    for path in (*resources.glob("lessons/*.toml"), *resources.rglob("*.po")):
        text = re.sub(r"\{key:\S+?\}|Ctrl\+C\b", "", path.read_text("utf-8"), flags=re.ASCII)
        assert not re.findall(r".*(?:Ctrl|F11|Alt\+).*", text), path.name


def test_a_file_from_finder_opens(app, tmp_path):
    path = write_table(tmp_path / "我的 数据.csv", data := clouds())
    app.window.showMinimized()
    QApplication.postEvent(QApplication.instance(), QFileOpenEvent(QUrl.fromLocalFile(path)))
    app.wait(lambda: len(app.state.data))
    assert same_points(app.state.data, data) and not app.window.isMinimized()
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(str(tmp_path / "gone.lrgui")))
    app.wait(lambda: app.state.view.notice and "gone.lrgui" in app.state.view.notice.text)


def folder_of(app, action):
    app.trigger(action)
    dialog = shown_dialog(app, QFileDialog)
    folder = Path(dialog.directory().absolutePath())
    dialog.reject()
    spin()
    return folder


def test_dialogs_open_where_the_user_last_was(app, tmp_path, monkeypatch):
    documents, data, slides = folders = [tmp_path / name for name in ("Documents", "data", "slides")]
    for each in folders:
        each.mkdir()
    monkeypatch.setattr(preferences_file, "documents", lambda: str(documents))
    assert folder_of(app, "open") == folder_of(app, "save") == documents
    open_file(app, write_table(data / "marks.csv", clouds()))
    assert folder_of(app, "export_weights") == folder_of(app, "author_file") == data
    exported = through_dialog(app, "export_points", slides / "points.csv")
    assert folder_of(app, "save_figure") == folder_of(app, "open") == slides
    exported.unlink()
    slides.rmdir()
    assert folder_of(app, "open") == data


def test_high_contrast_wins_over_dark_and_is_followed(app, monkeypatch):
    hints, wanted = QApplication.styleHints(), Qt.ContrastPreference
    accessibility = hints.accessibility()
    monkeypatch.setattr(QStyleHints, "colorScheme", lambda self: Qt.ColorScheme.Dark)
    for contrast, theme in ((wanted.NoPreference, "dark"), (wanted.HighContrast, "contrast")) * 2:
        monkeypatch.setattr(type(accessibility), "contrastPreference", lambda self, now=contrast: now)
        accessibility.contrastPreferenceChanged.emit(contrast)
        assert app.state.look.theme is THEMES[theme]


def test_a_typed_suffix_outlasts_the_one_that_windows_adds(app, monkeypatch, tmp_path):
    monkeypatch.setattr(choosers, "sys", SimpleNamespace(platform="win32"))
    app.load(clouds())
    (tmp_path / "old.py").write_text("mine")
    for name in ("w.npz.json", "old.py.json", "v1.2.json"):
        through_dialog(app, "export_weights", tmp_path / name)
    assert {path.name for path in tmp_path.iterdir()} == {"w.npz", "old.py", "old.py.json", "v1.2.json"}
    assert (tmp_path / "old.py").read_text() == "mine"


def test_the_home_is_where_qt_would_put_it(qapp, monkeypatch):
    monkeypatch.delenv("LRGUI_HOME")
    assert home() == Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation), "lrgui")


@pytest.mark.parametrize(("platform", "advice"), [("win32", "Settings"), ("darwin", "Font Book"), ("linux", "noto")])
def test_the_advice_on_a_font_suits_the_platform(monkeypatch, platform, advice):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        text = no_chinese_face()
    assert advice in text and ("Debian" in text) == (platform == "linux")
