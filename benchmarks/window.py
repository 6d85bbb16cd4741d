"""A real window, driven by real events, that notes what its canvas paints."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from time import perf_counter
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QWheelEvent

from benchmarks.measure import overlapping_classes
from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.training.pace import FLAT_OUT
from lrgui.training.snapshot import Snapshot
from lrgui.ui.application import application
from lrgui.ui.window import Window

LEFT, NONE, PLAIN = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier


def wait(done: Callable[[], object], every: int = 1) -> np.ndarray:
    """Run the event loop, asking `done` every so many milliseconds. Gives the seconds between the askings."""
    loop, timer, times = QEventLoop(), QTimer(timerType=Qt.TimerType.PreciseTimer), [perf_counter()]

    def ask() -> None:
        times.append(perf_counter())
        if done() or times[-1] - times[0] > 900:
            timer.stop()
            loop.quit()

    timer.timeout.connect(ask)
    timer.start(every)
    loop.exec()
    timer.timeout.disconnect()  # or it would keep `times` for ever, and pass for a leak
    assert times[-1] - times[0] < 900, "the window never got there"
    return np.diff(times)


@lru_cache(3)
def _points(size: int, classes: int, features: int) -> Dataset:
    x, y = overlapping_classes(size, classes)
    x = np.column_stack([x, 0.3 * x[:, :1] + np.random.default_rng(1).normal(size=(size, features - 2))])
    names = tuple(f"x{j + 1}" for j in range(features))
    return Dataset(x, y.astype(np.uint8), names, tuple(map(str, range(classes))))


class Shown(NamedTuple):
    """What a picture of the canvas depends on."""

    snapshot: Snapshot
    data: Dataset
    view: object
    pointer: object
    points: Dataset | None  # whose markers or density it has


class Bench(QObject):
    def __init__(self, width: int = 1366, height: int = 800) -> None:
        self._application = application()
        super().__init__()
        self.window = Window("en")
        self.state = self.window.state
        self.shown: Shown | None = None
        self.frames = self.new_steps = 0  # paints of the canvas that show anything new, and a new step
        self.painted_at = self.changed_at = 0.0  # the last paint of the canvas, and the last news of any kind
        self._painting = False
        self.window.resize(width, height)
        self.window.show()
        self.window.canvas.viewport().installEventFilter(self)
        self.window.installEventFilter(self)
        self.state.frame.connect(self._note_change)
        self.settle()

    def __enter__(self) -> "Bench":
        return self

    def __exit__(self, *_: object) -> None:
        self.window.close()
        self.window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.window:
            if event.type() == QEvent.Type.UpdateRequest:  # it is handled here, so that its end can be timed
                self.window.event(event)
                self._note_change()
                if self._painting:
                    self._painting, self.painted_at = False, self.changed_at
                return True
        elif event.type() == QEvent.Type.Paint:
            state, canvas, before = self.state, self.window.canvas, self.shown
            points = canvas.cloud and canvas.cloud.data
            self.shown = Shown(state.snapshot, state.data, state.view.ranges, canvas.pointer, points)
            self._painting = True
            self.frames += not before or self.shown[:4] != before[:4]
            self.new_steps += not before or state.snapshot is not before.snapshot
        return False

    def _note_change(self) -> None:
        self.changed_at = perf_counter()

    def settle(self) -> np.ndarray:
        """Until nothing is left to train, work out or draw."""
        return wait(lambda: self.state.at_rest)

    def load(
        self, points: int, classes: int = 2, *, features: int = 2, playing: bool = True, **settings: object
    ) -> None:
        data = replace(_points(points, classes, features))  # a new one, of which no view has worked anything out
        self.state.playback.set_pace(FLAT_OUT)
        self.state.restore(SavedScene(Scene(data, Settings(**settings)), playing=playing, tab=self.state.view.tab))
        wait(lambda: self.state.playback.caught_up)

    def mouse(self, kind: QEvent.Type, at: QPointF, held: Qt.MouseButton = NONE) -> None:
        viewport, button = self.window.canvas.viewport(), NONE if kind == QEvent.Type.MouseMove else LEFT
        QCoreApplication.sendEvent(viewport, QMouseEvent(kind, at, viewport.mapToGlobal(at), button, held, PLAIN))

    def wheel(self, at: QPointF, turn: int) -> None:
        event = QWheelEvent(at, at, QPoint(), QPoint(0, turn), NONE, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
        QCoreApplication.sendEvent(self.window.canvas.viewport(), event)

    def circling(self) -> QPointF:
        """Where a hand is now that goes round the middle of the canvas once a second."""
        angle = 2 * math.pi * perf_counter()
        return self.window.canvas.frame.box.center() + QPointF(math.cos(angle), math.sin(angle)) * 150
