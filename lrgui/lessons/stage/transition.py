"""The move from one step to the next. What both have holds still, so the eye goes to what changes."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEasingCurve, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QRegion
from PySide6.QtWidgets import QWidget

from lrgui.app.playback import alike
from lrgui.app.state import AppState
from lrgui.core.model import Model
from lrgui.drawing.guard import guarded

MILLISECONDS = 400


class Transition(QWidget):
    """A picture of its parent as it was, which fades away. Where only the weights differ, they glide instead."""

    def __init__(self, state: AppState, parent: QWidget, pictures: QWidget) -> None:
        super().__init__(parent)
        self._state, self._over, self._pictures, self._old = state, parent, pictures, QPixmap()
        self._start: Model | None = None
        self.setObjectName("stage_transition")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._progress = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=MILLISECONDS)
        self._progress.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._progress.valueChanged.connect(self._advance)
        self._progress.finished.connect(self.end)
        self.hide()

    def begin(self, *, same_picture: bool) -> None:
        self._old, start = self._over.grab(), self._state.model
        self._start = None
        self._progress.stop()
        self._progress.start()
        self._start = self._state.playback.passing = start if same_picture else None
        self.setGeometry(self._over.rect())
        self.setMask(QRegion(self.rect()) - QRegion(self._pictures.geometry()) if self._start else QRegion(self.rect()))
        self.raise_()
        self.show()

    def end(self) -> None:
        self._progress.stop()
        self._start = self._state.playback.passing = None
        self._old = QPixmap()
        self.hide()
        self._state.redraw()

    def _advance(self, share: float) -> None:
        playback = self._state.playback
        start, end = self._start, self._state.actual_model
        if start and end and playback.passing:  # an edit cuts the glide short
            if alike(start, end) and not np.array_equal(start.weights, end.weights):
                playback.passing = replace(end, weights=start.weights + share * (end.weights - start.weights))
            else:
                playback.passing = None
                self.clearMask()
            self._state.redraw()
        self.update()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(1 - self._progress.currentValue())
            painter.drawPixmap(0, 0, self._old)
