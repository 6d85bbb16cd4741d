"""The background of a plot, kept as a picture for as long as it stays the same."""

from collections.abc import Callable

from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from lrgui.drawing.sketch import Sketch


class Kept:
    def __init__(self) -> None:
        self._key: object = None
        self._picture: QPixmap | None = None

    def draw(self, sketch: Sketch, key: object, draw: Callable[[Sketch], object], screen: QWidget | None) -> None:
        """It is kept from the second time that `key` is the same. A figure has no `screen`, and is drawn afresh."""
        if screen and (situation := (key, sketch.frame, screen.devicePixelRatioF())) != self._key:
            self._key, self._picture = situation, None
        elif screen and not self._picture:
            self._picture = QPixmap(screen.size() * screen.devicePixelRatioF())
            self._picture.setDevicePixelRatio(screen.devicePixelRatioF())
            self._picture.fill(QColor(sketch.theme.card))
            with QPainter(self._picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                draw(Sketch(painter, sketch.frame, sketch.look))
        if screen and self._picture:
            sketch.painter.drawPixmap(0, 0, self._picture)
        else:
            draw(sketch)
