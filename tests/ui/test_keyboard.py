from collections import Counter

import numpy as np
import pytest
from driver import clouds, dataset
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QLineEdit,
    QScrollBar,
    QTabBar,
    QTextBrowser,
    QWidget,
)

import lrgui
from lrgui.ui.mnemonics import plain
from lrgui.views.tabs import TABS


def press(app, *keys):
    for key in keys:
        app.keys(key)


def test_points_are_placed_moved_and_deleted_without_a_mouse(app):
    press(app, "K", "Return", "Right", "Right", "Up", "Up", "Shift+Return")
    unit = abs(app.window.canvas.frame.unit)
    assert app.state.data.y.tolist() == [0, 1]
    assert app.state.data.x / unit == pytest.approx(np.array([[0, 0], [25, 25]]), abs=0.2)
    assert app.state.playback.playing
    press(app, "N")
    assert app.state.view.selected == 0
    press(app, "Shift+Left", "Shift+Left", "Down")
    assert app.state.document.committed.x[0] / unit == pytest.approx([-25, 0], abs=0.2)
    press(app, "N", "Del")
    assert app.state.data.y.tolist() == [0]
    press(app, "Ctrl+Z")
    assert len(app.state.data) == 2


def test_escape_gives_the_arrows_back_to_the_training(app):
    app.load(clouds(), playing=False)
    press(app, "K", "Right")
    assert app.fit.step == 0
    press(app, "Esc", "Right")
    assert app.fit.step == 1
    assert app.window.canvas.pointer is None


def test_the_next_point_is_brought_into_view(app):
    app.load(dataset([[0, 0], [500, -300]], [0, 1]), playing=False)
    app.state.view.ranges = ((-1, 1), (-1, 1))
    press(app, "K", "Shift+N")
    (left, right), (bottom, top) = app.state.view.ranges
    assert (app.state.view.selected, left < 500 < right, bottom < -300 < top) == (1, True, True)


def test_panning_and_tabs(app):
    (left, right), upward = app.state.view.ranges
    press(app, "Ctrl+Right")
    assert app.state.view.ranges == (pytest.approx((left + 0.9, right + 0.9)), upward)
    press(app, "Ctrl+Shift+Tab")
    assert app.state.view.tab == "theory"
    press(app, "Ctrl+Tab", "Ctrl+Tab")
    assert app.state.view.tab == "step"
    press(app, "Ctrl+1")
    assert app.find("views").currentIndex() == 0


def test_a_focused_control_gets_space_and_the_arrows(app):
    app.load(clouds())
    app.state.playback.set_pace(10)
    app.catch_up()
    app.find("pace").setFocus()
    press(app, "Right")
    assert (app.state.playback.pace, app.state.playback.playing) == (11, True)
    next(each for each in app.window.findChildren(QAbstractButton) if each.text() == "Auto").setFocus()
    press(app, "Space")
    assert (app.state.playback.pace, app.state.playback.playing) == (None, True)
    app.find("timeline").setFocus()
    press(app, "Home", "Right", "Right")
    assert app.fit.step == 2
    press(app, "Esc", "Space")
    assert app.state.playback.playing


def test_tab_goes_along_the_top_then_the_canvas_the_views_and_the_bottom(app):
    app.load(clouds(classes=3))
    press(app, "Ctrl+2", "Ctrl+1", "Tab")
    first, stops = QApplication.focusWidget(), []
    while not stops or QApplication.focusWidget() is not first:
        stops.append(QApplication.focusWidget().accessibleName())
        assert app.window.key_cursor.isVisible() == (stops[-1] == "Canvas")
        assert len(stops) < 40
        press(app, "Tab")
    landmarks = ["Views", "The pair", "Reset", "Timeline", "Auto", "Class 0", "Learning rate", "Export", "Canvas"]
    places = [at for each in landmarks for at, name in enumerate(stops) if name.startswith(each)]
    assert places == sorted(places), stops
    assert all(any(name.startswith(each) for name in stops) for each in landmarks), stops


@pytest.mark.parametrize("tab", TABS)
def test_every_control_has_a_name_and_a_tooltip(app, tab):
    app.load(clouds())
    app.state.view.selected = 0
    app.state.view.tab = tab
    app.settle()
    kinds = QAbstractButton | QAbstractSlider | QComboBox | QLineEdit | QTabBar
    controls = [each for each in app.window.findChildren(QWidget) if isinstance(each, kinds) and each.isVisible()]
    controls = [each for each in controls if not isinstance(each, QScrollBar)]
    assert len(controls) > 20
    assert [each for each in controls if not (each.accessibleName() and each.toolTip())] == []


def test_no_key_has_two_meanings(app):
    for _ in range(2):
        keys = Counter(
            key.toString() for action in app.window.actions() if action.isEnabled() for key in action.shortcuts()
        )
        assert [key for key, uses in keys.items() if uses > 1] == []
        app.window.commands[next(name for name in app.window.commands if name.startswith("lesson_"))].trigger()
        app.catch_up()


def test_help_lists_the_keys_and_the_mouse(app):
    press(app, "F1")
    text = app.find("keys").findChild(QTextBrowser).toPlainText()
    assert "Right-click" in text
    for action in app.window.actions():
        key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        if key and not key[-1].isdigit():
            assert f"{key}\n{plain(action.text())}" in text


def test_about_has_the_version_and_the_credits(app):
    app.trigger("about")
    text = app.find("about").findChild(QTextBrowser).toPlainText()
    assert all(word in text for word in (lrgui.__version__, "Fisher", "CC0"))
