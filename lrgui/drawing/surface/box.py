"""The floor and the two far walls of a surface's box, with three axes.

The axes lie on the outline of the box and their texts stand outside it, where the surface can never be.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPolygonF, QTransform

from lrgui.app.text import one_line
from lrgui.core.arrays import Floats
from lrgui.drawing.sketch import Frame, Sketch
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
    title: bool = False

    @property
    def transform(self) -> QTransform:
        x, y = self.box.center().x(), self.box.center().y()
        return QTransform().translate(x, y).rotate(self.angle).translate(-x, -y)


def room_beside(scales: Sequence[Scale], look: Look) -> float:
    """The pixels that the texts of any of these axes need."""
    advance = QFontMetricsF(look.font(13)).horizontalAdvance
    return max((advance(text) for scale in scales for text in scale.texts), default=0) + look.px(TICK + 2 * GAP + TITLE)


class Box:
    def __init__(self, camera: Camera, frame: Frame, scales: Sequence[Scale], look: Look) -> None:
        self._camera, self._frame, self._scales, self._look = camera, frame, scales, look
        nearest = math.floor(camera.turn / 90 + 1) % 4
        self._left, near, self._right, self._far = (CORNERS[(nearest + k) % 4] for k in (-1, 0, 1, 2))
        self._near = near
        self.texts: list[Text] = []
        self._strokes: list[Floats] = []  # each from x and y to x and y, in pixels
        upright = self._pixels(np.array([self._left] * 2), np.array([0, 1]))
        if upright[0, 1] - upright[1, 1] > look.px(24):  # from above, it has no length
            self._add_axis(scales[2], upright, np.array([-1.0, 0]), 0)
        for corner, side in ((self._left, 1), (self._right, -1)):
            axis = int(corner[0] == near[0])
            ends = self._pixels(np.array([corner, near]), np.zeros(2))
            across, down = (ends[1] - ends[0]) / np.hypot(*(ends[1] - ends[0]))
            first = int(corner[axis] > 0)
            self._add_axis(scales[axis], ends[[first, 1 - first]], side * np.array([-down, across]), first)

    def draw(self, sketch: Sketch) -> None:
        painter, theme, frame = sketch.painter, sketch.theme, sketch.frame
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(theme.muted, 0.07))
        painter.drawPolygon(QPolygonF(frame.points(*self._camera.project(CORNERS[:, 0], CORNERS[:, 1], 0))))
        starts, ends = (self._camera.project(*each.T) for each in self._grid().transpose(1, 0, 2))
        sketch.segments(*starts, *ends, faded(theme.muted, 0.25), sketch.hairline)
        painter.setPen(QColor(theme.muted))
        for x0, y0, x1, y1 in self._strokes:
            painter.drawLine(QPointF(x0, y0), QPointF(x1, y1))
        for text in self.texts:
            painter.save()
            painter.setTransform(text.transform, True)
            painter.setFont(self._look.font(13 + text.title))
            painter.setPen(QColor(theme.ink if text.title else theme.muted))
            painter.drawText(text.box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text.words)
            painter.restore()

    def _grid(self) -> Floats:
        """[lines, 2 ends, 3]"""
        lines = []
        for axis in (0, 1):
            for place in (2 * each - 1 for each in self._scales[axis].places):
                lines.append([(*np.roll((place, end), axis), 0) for end in (-1, 1)])
        for corner in (self._left, self._right):
            lines += [[(*corner, up), (*self._far, up)] for up in {0, *self._scales[2].places}]
        lines += [[(*corner, 0), (*corner, 1)] for corner in (self._far, self._right)]
        return np.array(lines, float)

    def _pixels(self, places: Floats, heights: Floats) -> Floats:
        return self._frame.pixels(*self._camera.project(places[:, 0], places[:, 1], heights))

    def _add_axis(self, scale: Scale, ends: Floats, outward: Floats, outer: int) -> None:
        """`ends` are the pixels of its low and high ends. A long title overhangs the one that is not `outer`."""
        px, metrics, way = self._look.px, QFontMetricsF(self._look.font(13)), ends[1] - ends[0]
        spots = ends[0] + np.outer(scale.places, way)
        sizes = np.array([(metrics.horizontalAdvance(text), metrics.height() * 0.8) for text in scale.texts])
        sizes = sizes.reshape(-1, 2)
        depths = sizes @ np.abs(outward)
        centres = spots + np.outer(px(TICK + GAP) + depths / 2, outward)
        boxes = [QRectF(*corner, *size) for corner, size in zip(centres - sizes / 2, sizes, strict=True)]
        self._strokes += [ends.ravel(), *np.hstack([spots, spots + px(TICK) * outward])]

        def clash(a: QRectF, b: QRectF) -> bool:
            return a.adjusted(-px(4), -1, px(4), 1).intersects(b)

        count = len(boxes)
        stride = next((k for k in range(1, count) if not any(map(clash, boxes[::k], boxes[k::k]))), max(count, 1))
        earlier = [text.box for text in self.texts if not text.title]
        for words, box in zip(scale.texts[::stride], boxes[::stride], strict=True):
            if not any(clash(box, other) for other in earlier):
                self.texts.append(Text(words, box))

        metrics, length = QFontMetricsF(self._look.font(14)), float(np.hypot(*way))
        words = metrics.elidedText(one_line(scale.title), Qt.TextElideMode.ElideRight, length + px(36))
        box = QRectF(0, 0, metrics.horizontalAdvance(words), px(TITLE - 3))
        middle = ends[outer] + (ends[1 - outer] - ends[outer]) * max(0.5, box.width() / 2 / length)
        box.moveCenter(QPointF(*middle + outward * (depths.max(initial=0) + px(TICK + 2 * GAP + TITLE / 2))))
        angle = math.degrees(math.atan2(way[1], way[0]))
        upright = len(words) <= 2  # a symbol reads best unturned
        self.texts.append(Text(words, box, 0 if upright else (angle + 90.001) % 180 - 90.001, title=True))
