"""The part of a surface's picture that fills its plot."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from lrgui.drawing.frame import Frame

SMALLEST = 1 / 3  # closer than this, the shading would look coarse


@dataclass(frozen=True)
class Zoom:
    """In shares of the whole picture, which it never leaves."""

    left: float = 0
    top: float = 0
    size: float = 1

    def zoomed(self, factor: float, about: QPointF, box: QRectF) -> "Zoom":
        size = min(max(self.size * factor, SMALLEST), 1)
        return self._moved((about - box.topLeft()) * (self.size - size), box, size)

    def panned(self, by: QPointF, box: QRectF) -> "Zoom":
        return self._moved(by * -self.size, box, self.size)

    def on(self, whole: Frame) -> Frame:
        if self.size == 1:
            return whole
        (left, right), (bottom, top) = whole.view
        width, height = right - left, top - bottom
        left, top = left + self.left * width, top - self.top * height
        return Frame(whole.box, ((left, left + self.size * width), (top - self.size * height, top)))

    def _moved(self, by: QPointF, box: QRectF, size: float) -> "Zoom":
        left, top = self.left + by.x() / box.width(), self.top + by.y() / box.height()
        return Zoom(min(max(left, 0), 1 - size), min(max(top, 0), 1 - size), size)
