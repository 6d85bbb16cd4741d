"""A slider that suits a finger and a trackpad."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QStyle, QStyleOptionSlider

from lrgui.drawing.guard import guarded
from lrgui.drawing.navigation import is_from_a_trackpad, travel


class Slider(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._remainder = 0.0  # of a swipe, what has not yet added up to a step

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A press beside the handle brings it there, which Qt does only for the middle button."""
        self.initStyleOption(option := QStyleOptionSlider())
        control, middle = QStyle.ComplexControl.CC_Slider, Qt.MouseButton.MiddleButton
        handle = self.style().subControlRect(control, option, QStyle.SubControl.SC_SliderHandle, self)
        if event.button() == Qt.MouseButton.LeftButton and not handle.contains(event.position().toPoint()):
            event = QMouseEvent(
                event.type(), event.position(), event.globalPosition(), middle, middle, event.modifiers()
            )
        super().mousePressEvent(event)

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        """The handle keeps pace with two fingers, and stops with them."""
        if not is_from_a_trackpad(event):
            super().wheelEvent(event)
        elif event.phase() != Qt.ScrollPhase.ScrollMomentum:
            by = travel(event) * (-1 if event.inverted() else 1)
            self._remainder += max(-by.x(), by.y(), key=abs) * (self.maximum() - self.minimum()) / self.width()
            steps = int(self._remainder)
            self._remainder -= steps
            self.setValue(min(max(self.value() + steps, self.minimum()), self.maximum()))
