"""A part of a plot, kept as a picture for as long as it stays the same. A figure gets the drawing itself."""

import math
from collections.abc import Callable, Collection
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from lrgui.drawing.sketch import Sketch

T = TypeVar("T")
Draw = Callable[[Sketch], object]


class KeptPicture:
    """A `key` is whatever the drawing depends on besides the plot's size, frame and look."""

    def __init__(self, *, see_through: bool = False) -> None:
        self._see_through = see_through
        self._situation: object = None
        self._picture: QPixmap | None = None
        self._items: set[object] = set()

    def draw(self, sketch: Sketch, key: object, draw: Draw) -> None:
        """A background is kept from the second time that `key` is the same, as it may change in every frame."""
        if sketch.screen and (self._stays(sketch, sketch.screen, key) or self._see_through):
            sketch.painter.drawPixmap(0, 0, self.picture(sketch, sketch.screen, key, draw))
        else:
            draw(sketch)

    def draw_each(self, sketch: Sketch, key: object, items: Collection[T], draw: Callable[[Sketch, T], object]) -> None:
        """New items are added to the picture of the others."""
        if sketch.screen and self._stays(sketch, sketch.screen, key) and self._picture:
            if not self._items.issubset(items):
                self._picture = None
            elif new := [item for item in items if item not in self._items]:
                _draw_on(self._picture, sketch, lambda on: [draw(on, item) for item in new])
        self._items = set(items) if sketch.screen else self._items
        self.draw(sketch, key, lambda on: [draw(on, item) for item in items])

    def picture(self, sketch: Sketch, screen: QWidget, key: object, draw: Draw) -> QPixmap:
        if not self._stays(sketch, screen, key) or not self._picture:
            ratio = screen.devicePixelRatioF()
            self._picture = QPixmap(math.ceil(screen.width() * ratio), math.ceil(screen.height() * ratio))
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(Qt.GlobalColor.transparent if self._see_through else QColor(sketch.theme.card))
            _draw_on(self._picture, sketch, draw)
        return self._picture

    def _stays(self, sketch: Sketch, screen: QWidget, key: object) -> bool:
        situation = key, sketch.frame, sketch.look, screen.size(), screen.devicePixelRatioF()
        if not (same := situation == self._situation):
            self._situation, self._picture = situation, None
        return same


def _draw_on(picture: QPixmap, sketch: Sketch, draw: Draw) -> None:
    with QPainter(picture) as painter:
        painter.setRenderHints(sketch.painter.renderHints())
        on_picture = Sketch(painter, sketch.frame, sketch.look)
        on_picture.screen = sketch.screen
        draw(on_picture)
