"""The background of a plot, kept as a picture for as long as it stays the same."""

from collections.abc import Callable

from PySide6.QtGui import QColor, QPainter, QPixmap

from lrgui.drawing.sketch import Sketch


class KeptPicture:
    def __init__(self) -> None:
        self._key: object = None
        self._picture: QPixmap | None = None

    def draw(self, sketch: Sketch, key: object, draw: Callable[[Sketch], object]) -> None:
        """It is kept from the second time that `key` is the same. A figure is drawn afresh."""
        screen = sketch.screen
        if screen and (situation := (key, sketch.frame, sketch.look, screen.devicePixelRatioF())) != self._key:
            self._key, self._picture = situation, None
        elif screen and not self._picture:
            self._picture = QPixmap(screen.size() * screen.devicePixelRatioF())
            self._picture.setDevicePixelRatio(screen.devicePixelRatioF())
            self._picture.fill(QColor(sketch.theme.card))
            with QPainter(self._picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                on_picture = Sketch(painter, sketch.frame, sketch.look)
                on_picture.screen = screen
                draw(on_picture)
        if screen and self._picture:
            sketch.painter.drawPixmap(0, 0, self._picture)
        else:
            draw(sketch)
