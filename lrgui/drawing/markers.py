"""The shape of each class, as a path and as a ready-made picture."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QTransform

from lrgui.core.arrays import Floats
from lrgui.drawing.theme import Look


@dataclass(frozen=True)
class Marker:
    shape: int  # a class's position; 0 is the circle
    size: float
    fill: str | None
    edge: str
    edge_width: float

    @classmethod
    def of_class(cls, look: Look, class_id: int, size: float = 13, *, hollow: bool = False) -> "Marker":
        colour, card, size = look.theme.classes[class_id], look.theme.card, size * look.scale
        if hollow:
            return cls(class_id, size * 0.85, card, colour, size / 7)
        return cls(class_id, size, colour, card, size / 13)

    def paint(self, painter: QPainter, centre: QPointF) -> None:
        painter.setPen(QPen(QColor(self.edge), self.edge_width, j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(QColor(self.fill) if self.fill else Qt.BrushStyle.NoBrush)
        painter.drawPath(QTransform(self.size, 0, 0, self.size, centre.x(), centre.y()).map(_outline(self.shape)))


@lru_cache(256)
def sprite(marker: Marker, ratio: float) -> QPixmap:
    """The marker at `ratio` device pixels to a pixel. Copying it is many times quicker than drawing it."""
    side = 2 * math.ceil((0.7 * marker.size + marker.edge_width) * ratio)
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        marker.paint(painter, QPointF(side, side) / (2 * ratio))
    return pixmap


@lru_cache(64)
def sprite_row(markers: tuple[Marker, ...], ratio: float) -> tuple[QPixmap, Floats]:
    """Their sprites side by side, and the left, top, width and height of each. One call can then mix them."""
    sprites = [sprite(marker, ratio) for marker in markers]
    sides = np.array([each.width() for each in sprites])
    lefts = (sides + 1).cumsum() - sides - 1
    row = QPixmap(int(lefts[-1] + sides[-1]), int(sides.max()))
    row.fill(Qt.GlobalColor.transparent)
    with QPainter(row) as painter:
        for left, each in zip(lefts.tolist(), sprites, strict=True):
            painter.drawPixmap(left, 0, each)
    return row, np.column_stack([lefts, 0 * sides, sides, sides]).astype(float)


def class_icon(look: Look, class_id: int) -> QIcon:
    return QIcon(sprite(Marker.of_class(look, class_id, 16), 3))


@cache
def _outline(shape: int) -> QPainterPath:
    """About one unit across."""
    path = QPainterPath()
    if shape == 0:
        path.addEllipse(QPointF(), 0.5, 0.5)
        return path
    arms = [(turn + side, reach) for turn in range(0, 360, 90) for side, reach in ((-20, 0.62), (20, 0.62), (45, 0.3))]
    corners = [
        [(turn, 0.68) for turn in (0, 120, 240)],
        [(turn, 0.64) for turn in (45, 135, 225, 315)],
        [(turn, 0.64) for turn in (0, 90, 180, 270)],
        [(turn, 0.68) for turn in (60, 180, 300)],
        [(36 * k, 0.34 if k % 2 else 0.7) for k in range(10)],
        arms,
        [(turn + 45, reach) for turn, reach in arms],
    ][shape - 1]
    points = [QPointF(math.sin(math.radians(turn)), -math.cos(math.radians(turn))) * reach for turn, reach in corners]
    path.addPolygon(QPolygonF(points))
    path.closeSubpath()
    return path
