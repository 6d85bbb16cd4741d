"""Many thin lines are slow to draw, so on the screen they are kept as a picture, to which new ones are added."""

from collections.abc import Callable, Collection
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from lrgui.drawing.sketch import Sketch

T = TypeVar("T")


class Sheet(Generic[T]):
    def __init__(self) -> None:
        self._picture = QPixmap()
        self._situation: object = None
        self._drawn: set[T] = set()

    def draw(self, sketch: Sketch, items: Collection[T], draw_one: Callable[[Sketch, T], None], key: object) -> None:
        """`key` is whatever else their looks depend on. A figure gets the lines themselves."""
        if not isinstance(screen := sketch.painter.device(), QWidget):
            for item in items:
                draw_one(sketch, item)
            return
        ratio = screen.devicePixelRatioF()
        if (situation := (key, sketch.frame, ratio)) != self._situation or not self._drawn.issubset(items):
            self._situation, self._drawn, self._picture = situation, set(), QPixmap(screen.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(Qt.GlobalColor.transparent)
        if new := [item for item in items if item not in self._drawn]:
            with QPainter(self._picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                on_sheet = Sketch(painter, sketch.frame, sketch.look)
                for item in new:
                    draw_one(on_sheet, item)
            self._drawn.update(new)
        sketch.painter.drawPixmap(0, 0, self._picture)
