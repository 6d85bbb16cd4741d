"""The floor and the two far walls of a surface's box, with three axes.

The axes lie on the outline of the box and their texts stand outside it, where the surface can never be.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPolygonF, QTransform

from lrgui.app.text import one_line
from lrgui.core.arrays import Floats
from lrgui.drawing.frame import Frame
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.surface.camera import CORNERS, Camera
from lrgui.drawing.theme import Look, faded

TICK, GAP, TITLE = 4, 3, 19  # pixels


class Scale(NamedTuple):
    """Of one axis."""

    title: str
    places: tuple[float, ...]  # of its ticks, from 0 to 1
    texts: tuple[str, ...]


class Text(NamedTuple):
    words: str
    box: QRectF  # before it is turned about its centre
    angle: float = 0

    @property
    def transform(self) -> QTransform:
        x, y = self.box.center().x(), self.box.center().y()
        return QTransform().translate(x, y).rotate(self.angle).translate(-x, -y)


def room_beside(scales: Sequence[Scale], look: Look) -> float:
    """The pixels that the texts of any of these axes need."""
    widths = (look.measure(text, 13).width() for scale in scales for text in scale.texts)
    return max(widths, default=0) + look.px(TICK + 2 * GAP + TITLE)


class Box:
    def __init__(self, camera: Camera, frame: Frame, scales: Sequence[Scale], look: Look) -> None:
        self.camera, self.frame, self._scales, self._look = camera, frame, scales, look
        nearest = math.floor(camera.turn / 90 + 1) % 4
        self._left, near, self._right, self._far = (CORNERS[(nearest + k) % 4].tolist() for k in (-1, 0, 1, 2))
        self.ticks: list[Text] = []
        self.titles: list[Text] = []
        self._strokes: list[QLineF] = []
        upright = QLineF(self._pixel(self._left, 0), self._pixel(self._left, 1))
        if upright.length() > look.px(24):  # from above, it has no length
            self._add_axis(scales[2], upright, QPointF(-1, 0), 0)
        for corner, side in ((self._left, 1), (self._right, -1)):
            axis, ends = int(corner[0] == near[0]), [self._pixel(corner, 0), self._pixel(near, 0)]
            way, first = (ends[1] - ends[0]) / QLineF(*ends).length(), int(corner[axis] > 0)
            self._add_axis(scales[axis], QLineF(ends[first], ends[1 - first]), QPointF(-way.y(), way.x()) * side, first)

    def draw(self, sketch: Sketch) -> None:
        painter, theme = sketch.painter, sketch.theme
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(theme.muted, 0.07))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # lines hide the edge
        painter.drawPolygon(QPolygonF([self._pixel(corner, 0) for corner in CORNERS.tolist()]))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        starts, ends = (self.camera.project(*each.T) for each in self._grid().transpose(1, 0, 2))
        sketch.segments(*starts, *ends, faded(theme.muted, 0.25), sketch.hairline)
        painter.setPen(QColor(theme.muted))
        painter.drawLines(self._strokes)
        painter.setFont(self._look.font(13))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
        for text in self.ticks:
            painter.drawText(text.box, flags, text.words)
        painter.setFont(self._look.font(14))
        painter.setPen(QColor(theme.ink))
        for text in self.titles:
            painter.save()
            painter.setTransform(text.transform, True)
            painter.drawText(text.box, flags, text.words)
            painter.restore()

    def _grid(self) -> Floats:
        """[lines, 2 ends, 3]"""
        lines: list[list[tuple[float, ...]]] = []
        for axis in (0, 1):
            places = [2 * each - 1 for each in self._scales[axis].places]
            lines += [[(end, at, 0) if axis else (at, end, 0) for end in (-1, 1)] for at in places]
        for corner in (self._left, self._right):
            lines += [[(*corner, up), (*self._far, up)] for up in {0, *self._scales[2].places}]
        lines += [[(*corner, 0), (*corner, 1)] for corner in (self._far, self._right)]
        return np.array(lines, float)

    def _pixel(self, place: Sequence[float], height: float) -> QPointF:
        return self.frame.point(*self.camera.project(place[0], place[1], height))

    def _add_axis(self, scale: Scale, line: QLineF, outward: QPointF, outer: int) -> None:
        """`line` runs from its low end to its high one. A long title overhangs the end that is not `outer`."""
        px, measured = self._look.px, [self._look.measure(text, 13) for text in scale.texts]
        sizes = [(size.width(), 0.8 * size.height()) for size in measured]
        across, down, tick, gap = outward.x(), outward.y(), px(TICK), px(TICK + GAP)
        depths, boxes = [width * abs(across) + height * abs(down) for width, height in sizes], []
        self._strokes.append(line)
        for place, (width, height), depth in zip(scale.places, sizes, depths, strict=True):
            spot, reach = line.pointAt(place), gap + depth / 2
            x, y = spot.x(), spot.y()
            self._strokes.append(QLineF(x, y, x + tick * across, y + tick * down))
            boxes.append(QRectF(x + reach * across - width / 2, y + reach * down - height / 2, width, height))

        wide, count = [box.adjusted(-px(4), -1, px(4), 1) for box in boxes], len(boxes)
        clear = (k for k in range(1, count) if not any(map(QRectF.intersects, wide[::k], boxes[k::k])))
        stride = next(clear, max(count, 1))
        earlier = [text.box for text in self.ticks]
        for k in range(0, count, stride):
            if not any(map(wide[k].intersects, earlier)):
                self.ticks.append(Text(scale.texts[k], boxes[k]))

        metrics, length = QFontMetricsF(self._look.font(14)), line.length()
        words = metrics.elidedText(one_line(scale.title), Qt.TextElideMode.ElideRight, max(length - px(12), px(72)))
        box = QRectF(0, 0, metrics.horizontalAdvance(words), px(TITLE - 3))
        middle = line.pointAt(outer + (1 - 2 * outer) * max(0.5, box.width() / 2 / length))
        box.moveCenter(middle + outward * (max(depths, default=0) + px(TICK + 2 * GAP + TITLE / 2)))
        angle = -line.angle()
        upright = box.width() <= px(TITLE)  # a symbol reads best unturned
        self.titles.append(Text(words, box, 0 if upright else (angle + 90.001) % 180 - 90.001))
