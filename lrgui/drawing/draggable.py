"""A plot on which pressing or dragging picks a place."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from lrgui.core.arrays import Floats
from lrgui.drawing.guard import guarded
from lrgui.drawing.plot import Plot


class DraggablePlot(Plot):
    def pick(self, spot: Floats) -> None:
        raise NotImplementedError

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pick_at(event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._pick_at(event)
        else:
            inside = self.frame.box.contains(event.position())
            self.viewport().setCursor(Qt.CursorShape.CrossCursor if inside else Qt.CursorShape.ArrowCursor)
            super().mouseMoveEvent(event)

    def _pick_at(self, event: QMouseEvent) -> None:
        if self.frame.box.contains(event.position()):
            self.state.view.hovered = None
            self.pick(self.frame.value(event.position()))
