"""The main job with fingers alone, and on a whiteboard that sends only left clicks."""

import json

import numpy as np
import pytest
from driver import LEFT, NONE, Driver, clouds, spin
from file_driver import shown_dialog
from hands import NO_KEY, device, touch
from PySide6.QtCore import QEvent, QPoint, QPointF
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QPushButton, QSlider

from lrgui.app.keys import on_a_mac
from lrgui.drawing.preferences_file import remember_folder
from lrgui.drawing.surface.plot import SurfacePlot
from lrgui.training.pace import FLAT_OUT
from lrgui.ui.mnemonics import plain
from lrgui.ui.preferences import Preferences
from lrgui.views.landscape.map_plot import LandscapePlot

pytestmark = pytest.mark.skipif(on_a_mac(), reason="a Mac has no touch screen")


def left_button(widget, path):
    window = widget.window()
    handle, path = window.windowHandle(), [widget.mapTo(window, spot) for spot in path]
    QTest.mouseMove(handle, path[0])
    QTest.mousePress(handle, LEFT, pos=path[0])
    for spot in path[1:]:
        QTest.mouseMove(handle, spot)
    QTest.mouseRelease(handle, LEFT, pos=path[-1])


class Hand:
    def __init__(self, app, stroke):
        self.app, self.stroke = app, stroke

    def on_canvas(self, *places):
        self.stroke(self.app.window.canvas.viewport(), [self.app.pixel(*place) for place in places])
        self.app.settle()

    def press(self, text, inside=None):
        buttons = (inside or self.app.window).findChildren(QAbstractButton)
        found = next(b for b in buttons if b.isVisible() and b.isEnabled() and plain(b.text()).startswith(text))
        self.stroke(found, [found.rect().center()])
        self.app.settle()

    def choose(self, *entries):
        for text in entries:
            menu = QApplication.activePopupWidget() or self.app.window.menuBar()
            action = next(each for each in menu.actions() if plain(each.text()) == text)
            self.stroke(menu, [menu.actionGeometry(action).center()])
            self.app.settle()


@pytest.mark.parametrize("stroke", [touch, left_button])
def test_the_main_job(app, stroke, tmp_path):
    hand, state = Hand(app, stroke), app.state
    state.playback.set_pace(FLAT_OUT)
    assert not app.find("touch_buttons").isVisible()
    if stroke is left_button:
        hand.choose("View", "Touch controls")
    hand.on_canvas((-2, -1))
    app.wait(lambda: state.view.touch)
    app.settle()
    assert Preferences.load().touch == (stroke is left_button), "only a choice is remembered"
    hand.on_canvas((-2, 2))
    assert "right-click" not in app.find("notice").text()
    hand.press("Switch to ▲")
    hand.on_canvas((2, 1))
    hand.on_canvas((2, -2))
    assert state.data.y.tolist() == [0, 0, 1, 1] and app.fit.correct == 4
    assert np.allclose(state.data.x, [(-2, -1), (-2, 2), (2, 1), (2, -2)], atol=0.03)

    hand.on_canvas((2.15, 1), (2.5, 0), (3.15, -1))  # a finger is a little off
    assert np.allclose(state.data.x[2], (3, -1), atol=0.05)
    hand.on_canvas((-2, 2))
    hand.press("Delete")
    assert len(state.data) == 3
    hand.press("Undo")
    assert len(state.data) == 4

    unit, buttons = app.window.canvas.frame.unit[0], app.find("touch_buttons")
    hand.press("+", buttons)
    assert app.window.canvas.frame.unit[0] == pytest.approx(0.8 * unit, rel=0.03)
    hand.press("Reset")
    hand.press("Step")
    assert not state.playback.playing
    hand.press("Play")
    timeline = app.find("timeline")
    stroke(timeline, [timeline.rect().center()])
    app.settle()
    assert app.fit.step == pytest.approx((timeline.minimum() + timeline.maximum()) / 2, rel=0.05, abs=1)
    targets = [each for kind in (QPushButton, QSlider) for each in app.window.findChildren(kind) if each.isVisible()]
    assert min(each.height() for each in targets) >= 34

    remember_folder(tmp_path / "earlier.csv")
    hand.press("Export")
    hand.press("Save", shown_dialog(app, QFileDialog))
    assert json.loads(next(tmp_path.glob("*.json")).read_text("utf-8"))["samples"] == 4


@pytest.mark.parametrize("stroke", [touch, left_button])
def test_presenting_a_lesson(app, stroke):
    hand, player = Hand(app, stroke), app.window.lessons
    hand.choose("Lessons", plain(app.window.commands["lesson_line"].text()))
    hand.choose("View", "Present")
    assert app.state.look.presenting
    while player.position < 2:
        stroke(onwards := app.find("stage_next"), [onwards.rect().center()])
        app.settle()
    hand.press("Stop presenting")
    assert not app.state.look.presenting and player.position == 2
    hand.press("×", app.find("lesson"))
    assert player.lesson is None


def test_a_task_that_names_a_key_has_a_button(app):
    player = app.window.lessons
    player.start_named("reading")
    player.go_to(
        next(at for at, step in enumerate(player.lesson.steps) if step.task and "press N" in str(step.task.text))
    )
    app.settle()
    drawn = app.choices["resamples"]
    Hand(app, left_button).press("Draw one more sample")
    assert app.choices["resamples"] == drawn + 1


@pytest.mark.parametrize("tool", ["point", "spray", "erase"])
def test_two_fingers_zoom_and_pan_and_change_no_point(app, tool):
    app.load(data := clouds())
    app.trigger("touch")
    app.state.view.tool = tool
    app.settle()
    canvas, start = app.window.canvas, app.pixel(*data.x[np.abs(data.x).sum(axis=1).argmin()])
    before = canvas.frame
    first, second = ([start + QPoint(x + k * dx, 5 * k) for k in range(5)] for x, dx in ((0, -5), (80, 15)))
    touch(canvas.viewport(), first, second)
    app.settle()
    for path in (first, second):  # what was under a finger still is
        assert (canvas.frame.point(*before.value(QPointF(path[0]))) - QPointF(path[-1])).manhattanLength() < 12
    assert app.state.data is data


def test_the_plots_of_a_page_take_fingers_too(app, qtlog):
    app.load(clouds(), playing=False)
    app.trigger("touch")
    app.state.view.tab = "landscape"
    app.settle()
    plot = next(each for each in app.window.findChildren(LandscapePlot) if each.isVisible())
    touch(plot.viewport(), [plot.frame.box.center().toPoint() + QPoint(40, 40)])
    app.wait(lambda: app.state.model.weights.any())
    app.state.view.tab = "likelihood"
    app.choose(likelihood_page="probability_surface")
    app.catch_up()
    plot = next(each for each in app.window.findChildren(SurfacePlot) if each.isVisible())
    centre, unit, turn = plot.rect().center(), plot.frame.unit[0], plot.camera.turn
    touch(plot.viewport(), *([centre + QPoint(way * far, 0) for far in (40, 50, 65, 80)] for way in (-1, 1)))
    assert plot.frame.unit[0] == pytest.approx(unit / 2, rel=0.05)
    touch(plot.viewport(), [centre + QPoint(far, 0) for far in (0, 25, 50)])
    app.wait(lambda: plot.camera.turn == pytest.approx(turn - 20))
    assert not [record for record in qtlog.records if "Gesture" in record.message]


def test_a_tap_that_windows_sends_again_as_a_click_adds_one_point(app):
    viewport, at = app.window.canvas.viewport(), app.pixel(1, 1)
    touch(viewport, [at, at + QPoint(6, 6)])
    place = QPointF(app.pixel(-2, -2))
    for kind, held in ((QEvent.Type.MouseButtonPress, LEFT), (QEvent.Type.MouseButtonRelease, NONE)):
        echo = QMouseEvent(kind, place, viewport.mapToGlobal(place), LEFT, held, NO_KEY, device())
        QApplication.sendEvent(viewport, echo)
    app.settle()
    assert np.allclose(app.state.data.x, [(1, 1)], atol=0.02)


def test_the_choice_is_kept_and_a_refusal_is_heeded(app):
    app.trigger("touch")
    other = Driver()
    remembered, plain_at_first = other.state.view.touch, not other.find("touch_buttons").isVisible()
    other.close()
    assert remembered and plain_at_first
    app.trigger("touch")
    touch(app.window.canvas.viewport(), [app.pixel(1, 1)])
    spin(200)
    assert len(app.state.data) == 1 and not app.state.view.touch
