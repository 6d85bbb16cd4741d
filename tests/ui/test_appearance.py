import gc
import json
import os
import subprocess
import sys
from dataclasses import replace
from itertools import combinations

import pytest
from driver import clouds, require_a_chinese_font, spin
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QRect, QSize
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton, QSlider, QWidget
from sweep import thorough

from lrgui.app.home import home
from lrgui.core.messages import language
from lrgui.drawing.theme import THEMES, Look
from lrgui.ui.appearance import LEAST, scales_within
from lrgui.ui.language import chinese_face, first_supported
from lrgui.ui.panels.bar import Bar
from lrgui.ui.preferences import Preferences
from lrgui.ui.window import Window


def contrast(first, second):
    """As the Web Content Accessibility Guidelines define it."""

    def luminance(colour):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, (first, second)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("name", THEMES)
def test_text_and_markers_stand_out(name):
    theme, least = THEMES[name], 7 if name == "contrast" else 4.5
    for ground in (theme.window, theme.card, theme.accent_soft):
        for ink in (theme.ink, theme.muted, theme.accent, theme.good, theme.warning):
            assert contrast(ink, ground) >= least, (ink, ground)
    assert contrast(theme.on_accent, theme.accent) >= least
    assert min(contrast(colour, theme.card) for colour in theme.classes) >= 3


def faults_in_the_bars(window):
    for bar in window.findChildren(Bar):
        kinds = QPushButton, QLabel, QSlider, QLineEdit
        controls = [each for kind in kinds for each in bar.findChildren(kind) if each.isVisible()]
        places = {each: QRect(each.mapTo(window, QPoint()), each.size()) for each in controls}
        for each, place in places.items():
            written = isinstance(each, QPushButton | QLabel) and each.text()
            if not window.rect().contains(place) or (written and each.width() < each.sizeHint().width()):
                yield "clipped", each.accessibleName() or written, each.width(), each.sizeHint().width()
        for first, second in combinations(controls, 2):
            if places[first].intersects(places[second]):
                yield "overlap", first.accessibleName(), second.accessibleName()


@pytest.mark.parametrize(("code", "classes"), [("en", 8), *thorough(("en", 2), ("zh", 2), ("zh", 8))])
def test_the_bars_fit_at_the_largest_scale_offered(app, code, classes):
    app.window.appearance.set_language(code)
    names = tuple(f"鸢尾花 with a very long name {k}" for k in range(classes))
    app.load(replace(clouds(64, classes), classes=names), optimizer="sgd", steps=1500)
    for size in (LEAST, QSize(960, 540), QSize(1024, 768), QSize(1920, 1080)):
        for presenting in (False, True):
            app.state.look = Look(scale=scales_within(size)[-1] / 100, presenting=presenting)
            app.window.rebuild()
            app.window.resize(size)
            for _ in range(3):  # each level of nested layouts takes a turn of the event loop
                app.settle()
            assert app.window.size() == size
            assert list(faults_in_the_bars(app.window)) == [], (size, presenting)


def test_controls_come_back_when_there_is_room_again(app):
    def shown():
        return [each for each in app.window.findChildren(QPushButton) if each.isVisible()]

    wide = shown()
    app.window.resize(LEAST)
    app.settle()
    assert len(shown()) < len(wide)
    app.window.resize(1366, 800)
    app.settle()
    assert shown() == wide


def test_scaling_stops_at_what_fits(app):
    for _ in range(6):
        app.keys("Ctrl++")
    assert app.state.look.scale == 1.5
    assert "would not fit" in app.state.view.notice.text
    assert app.find("state").font().pixelSize() == 21
    app.keys("Ctrl+-")
    assert app.state.look.scale == 1.25
    app.keys("Ctrl+0")
    assert app.state.look.scale == 1


def test_a_new_look_or_language_loses_no_work(app):
    app.load(clouds())
    app.click(0.5, 0.5)
    app.settle()
    data, step = app.state.data, app.fit.step
    for action in ("theme_dark", "language_zh", "larger", "present", "present", "language_en"):
        app.trigger(action)
    assert (app.state.data, app.fit.step) == (data, step)
    assert app.window.grab().toImage().pixelColor(3, 300).name() == THEMES["dark"].window
    app.trigger("undo")
    assert len(app.state.data) == 40


def test_rebuilding_leaks_nothing(app):
    def census():
        for name in ("theme_dark", "theme_light"):
            app.trigger(name)
        app.settle()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        wrappers = sum(issubclass(type(each), QWidget | QAction) for each in gc.get_objects())
        return len(QApplication.allWidgets()), len(app.window.children()), wrappers

    app.load(clouds())
    census()
    assert census() == census()


def test_preferences_come_back(app):
    app.trigger("theme_contrast")
    app.trigger("smaller")
    app.window.resize(790, 600)
    spin()
    app.window.plot_area.moveSplitter(350, 1)
    split = app.window.plot_area.split
    app.window.appearance.remember_size()
    again = Window()
    try:
        assert again.state.look == Look(THEMES["contrast"], 0.9)
        assert (again.size(), again.plot_area.split) == (QSize(790, 600), split)
        assert split != Preferences.split
    finally:
        again.close()
        again.deleteLater()


@pytest.mark.parametrize(
    "text",
    [
        b"\x00\xff\xfe[[[=\n",
        b"[window]\ntheme=mauve\nlanguage=xx\nscale=nan\nwidth=-4\nheight=99999999999999\nsplit=0\n",
        b"[window]\ntheme=dark, light\nscale=@Size(1 2)\nwidth=\xc2\xb2\nmaximized=@Invalid()\nlanguage=1\n",
    ],
)
def test_damaged_preferences_are_harmless(text):
    (home() / "preferences.ini").write_bytes(text)
    chosen = Preferences.load()
    assert chosen == Preferences()
    chosen.change(theme="dark")
    assert Preferences.load().theme == "dark"


def test_the_first_language_of_the_user_that_is_spoken():
    assert first_supported(["de-DE", "zh-Hans-CN", "en"]) == "zh"
    assert first_supported(["en-GB", "zh"]) == first_supported(["C"]) == "en"


def test_chinese_brings_its_face_and_the_words_of_qt(app):
    require_a_chinese_font()
    app.trigger("language_zh")
    assert language() == Preferences.load().language == "zh"
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "取消"
    assert not chinese_face().endswith((" JP", " KR", " TC", " HK"))
    assert chinese_face() in app.state.look.font().families()
    assert chinese_face() in app.find("state").font().families()
    app.trigger("language_en")
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "Cancel"


def in_a_process(script, folder, **environment):
    """For what Qt reads only once: the screen, the fonts and the system's language."""
    start = (
        "from lrgui.ui.application import application; application(); from driver import *; app = Driver((1100, 700))\n"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)} | environment
    command = [sys.executable, "-c", start + script + "\napp.close()"]
    result = subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def test_presenting_on_a_projector(tmp_path):
    (tmp_path / "screen.json").write_text(json.dumps({"screens": [{"name": "a", "width": 1920, "height": 1080}]}))
    script = """
for key in ("F11", "Ctrl++", "Esc", "F11", "F11"):
    app.keys(key)
    w = app.window
    print(w.isFullScreen(), w.width(), app.state.look.scale, w.menuBar().isVisible(), app.find("pace").isVisible())
"""
    usual = "False 1100 1.0 True True"
    large, larger = "True 1920 1.5 False False", "True 1920 1.75 False False"
    lines = in_a_process(script, tmp_path, QT_QPA_PLATFORM="offscreen:configfile=screen.json")
    assert lines == [large, larger, usual, larger, usual]


def test_a_large_scale_stays_on_the_screen_and_gives_way_on_a_smaller_one(tmp_path):
    screens = [{"name": "a", "width": 1920, "height": 1080}, {"name": "b", "x": 1920, "width": 1024, "height": 768}]
    (tmp_path / "screen.json").write_text(json.dumps({"screens": screens}))
    script = """
w = app.window
w.move(700, 300)
w.appearance.set_scale(200)
app.settle()
print(app.state.look.scale, w.screen().geometry().contains(w.geometry()))
w.move(1920, 0)
app.settle()
w.windowHandle().setScreen(QApplication.screens()[1])
app.settle()
print(app.state.look.scale, w.screen().name(), w.width() <= 1024 and w.height() <= 768)
"""
    lines = in_a_process(script, tmp_path, QT_QPA_PLATFORM="offscreen:configfile=screen.json")
    assert lines == ["2.0 True", "1.25 b True"]


@pytest.mark.skipif(sys.platform != "linux", reason="it hides the fonts through fontconfig")
def test_a_chinese_system_without_a_chinese_font(tmp_path):
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>")
    script = """
from lrgui.core.messages import language
action = app.window.commands["language_zh"]
action.parent().aboutToShow.emit()
print(language(), action.text().replace("&", ""), app.state.view.notice.text, app.window.fontInfo().family(), sep="\\n")
"""
    code, entry, notice, face = in_a_process(
        script, tmp_path, LANGUAGE="zh_CN", FONTCONFIG_FILE=str(tmp_path / "fonts.conf")
    )
    assert (code, entry) == ("en", "Simplified Chinese")
    assert "fonts-noto-cjk" in notice
    assert face == "DejaVu Sans", "with no font at all, the notice could not be read"


def test_a_language_given_at_launch_is_not_remembered(app):
    other = Window("zh")
    spoken = language()
    other.close()
    other.deleteLater()
    assert (spoken, Preferences.load().language) == ("zh" if chinese_face() else "en", "system")


def test_the_window_has_an_icon(app):
    assert app.window.windowIcon().pixmap(32).toImage().pixelColor(16, 4).name() == "#3f31b5"
