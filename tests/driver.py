"""Drives a real window with real events."""

import os
import time

import numpy as np
import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QCursor, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtTest import QSignalSpy, QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from lrgui.core.messages import tr
from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.training.pace import FLAT_OUT
from lrgui.ui.files.autosave_warning import QuitQuestion
from lrgui.ui.language import chinese_face
from lrgui.ui.window import Window
from lrgui.views.tabs import OPTIONS

LEFT, RIGHT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.NoButton


def dataset(x, y, **names):
    x, y = np.array(x, float).reshape(len(y), -1), np.array(y, np.uint8)
    defaults = {"features": ("x1", "x2")[: x.shape[1]], "classes": tuple(map(str, range(max(2, y.max() + 1))))}
    return Dataset(x, y, **defaults | names)


def clouds(count=40, classes=2, features=2, seed=0):
    """Overlapping, so that an optimum exists."""
    y = np.arange(count) % classes
    centres = np.column_stack([np.cos(2 * np.pi * y / classes + 0.7), np.sin(2 * np.pi * y / classes + 0.7)])
    return dataset((centres + np.random.default_rng(seed).normal(0, 1.1, (count, 2)))[:, :features], y)


def require_a_chinese_font():
    """Without one the window stays in English."""
    if not chinese_face():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chinese font is installed")


def spin(milliseconds=5):
    """Unlike QTest.qWait, this lets other threads have the GIL."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def type_into(field, text):
    """QTest.keyClicks aborts beyond ASCII, as in the path of a user with a Chinese name."""
    for letter in text:
        if letter.isascii():
            QTest.keyClicks(field, letter)
        else:
            QApplication.sendEvent(field, QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter))


class Driver:
    def __init__(self, size=(1366, 800)):
        QCursor.setPos(0, 0)  # an earlier window may have left it where a plot will be
        self.window = Window()
        self.state = self.window.state
        self.window.resize(*size)
        self.window.setUpdatesEnabled(False)  # most tests have no use for a picture of the empty window
        self.window.show()
        self.window.activateWindow()
        self.settle()
        self.window.setUpdatesEnabled(True)

    def close(self):
        if not self.window.close():
            question = next(each for each in self.window.findChildren(QuitQuestion) if each.isVisible())
            buttons = {each.text(): each for each in question.findChildren(QAbstractButton)}
            buttons[tr("Quit without saving")].click()
        self.window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def fit(self):
        return self.state.fit

    def wait(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "timed out"
            spin()

    def catch_up(self):
        """Until the window shows everything asked for, while training may go on."""
        frames = QSignalSpy(self.state.frame)  # amid training, the next frame may always be due already
        self.state.playback.trainer.catch_up(0.05)
        self._next_frame()
        self.wait(lambda: self.state.playback.caught_up and (self.state.drawn or frames.count() > 5))
        spin(0)

    def settle(self, unless=None):
        """Until training, background work and drawing have all come to rest. Only `unless` makes it keep the pace."""
        playback, start, hurried = self.state.playback, time.monotonic(), False
        if self.state.at_rest:
            spin(0)
        while not (self.state.at_rest or (unless and unless())):
            waited = time.monotonic() - start
            assert waited < 60, "timed out"
            if playback.running and playback.pace != FLAT_OUT and not (hurried or unless):
                playback.trainer.set_pace(FLAT_OUT)
                hurried = True
            due = time.monotonic() + min(0.2, 0.03 + waited)  # more frames would leave a long run little time
            with playback.trainer.held():
                playback.trainer.turns.next_frame = 0  # so the trainer does not wait for it
            while not playback.trainer.idle and time.monotonic() < due:
                time.sleep(0.0005)
            self._next_frame()
        if hurried:
            playback.trainer.set_pace(playback.pace)
            self.state.redraw()
            self.settle(lambda: False)

    def _next_frame(self):
        """Without waiting for its sixtieth of a second, unless it has something else to wait for."""
        waiting = self.state.jobs.busy() or self.state.playback.passing
        if not (waiting or self.state.at_rest):
            self.state._timer.timeout.emit()
        spin(1 if waiting else 0)

    def load(self, data, *, playing=True, **settings):
        """Open these points, train flat out (or not at all), and wait for the end."""
        self.state.playback.set_pace(FLAT_OUT)
        self.state.open(SavedScene(Scene(data, Settings(**settings)), playing=playing))
        self.settle()

    @property
    def choices(self):
        return {option.name: value for option, value in self.state.view.chosen.items()}

    def choose(self, **values):
        for name, value in values.items():
            self.state.view.choose(OPTIONS[name], value)

    def find(self, name, kind=QWidget):
        found = self.window.findChild(kind, name)
        assert found is not None, name
        return found

    def trigger(self, action):
        self.window.commands[action].trigger()
        self.catch_up()

    def press_button(self, text, inside=None):
        buttons = (inside or self.window).findChildren(QAbstractButton)
        QTest.mouseClick(next(each for each in buttons if each.isVisible() and each.text() == text), LEFT)
        self.catch_up()

    def keys(self, sequence):
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(sequence))
        self.catch_up()

    def type(self, field, text):
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        type_into(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.catch_up()

    def pixel(self, x, y, plot="canvas") -> QPoint:
        return self.find(plot).frame.point(x, y).toPoint()

    def click(self, x, y, button=LEFT, plot="canvas"):
        """At the data's coordinates."""
        QTest.mouseClick(self.find(plot).viewport(), button, pos=self.pixel(x, y, plot))
        self.catch_up()

    def hover(self, x, y, plot="canvas"):
        self.move(plot, self.pixel(x, y, plot), NONE)

    def drag(self, *pixels, button=LEFT, plot="canvas"):
        viewport = self.find(plot).viewport()
        QTest.mousePress(viewport, button, pos=pixels[0])
        for pixel in pixels[1:]:
            self.move(plot, pixel, button)
        QTest.mouseRelease(viewport, button, pos=pixels[-1])
        self.catch_up()

    def move(self, plot, pixel, buttons):
        viewport, at = self.find(plot).viewport(), QPointF(pixel)
        modifiers = Qt.KeyboardModifier.NoModifier
        event = QMouseEvent(QEvent.Type.MouseMove, at, viewport.mapToGlobal(at), NONE, buttons, modifiers)
        QApplication.sendEvent(viewport, event)
        self._next_frame()
