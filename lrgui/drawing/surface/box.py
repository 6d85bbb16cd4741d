"""The floor and the two far walls of a surface's box, with three axes.

The axes lie on the outline of the box and their texts stand outside it, where the surface can never be.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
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
        self.ticks: list[Text] = []
        self.titles: list[Text] = []
        self._strokes: list[QLineF] = []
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
        boxes = [QRectF(*each) for each in np.hstack([centres - sizes / 2, sizes]).tolist()]
        self._strokes += [
            QLineF(*each) for each in np.vstack([ends.ravel(), np.hstack([spots, spots + px(TICK) * outward])]).tolist()
        ]

        wide, count = [box.adjusted(-px(4), -1, px(4), 1) for box in boxes], len(boxes)
        clear = (k for k in range(1, count) if not any(map(QRectF.intersects, wide[::k], boxes[k::k])))
        stride = next(clear, max(count, 1))
        earlier = [text.box for text in self.ticks]
        for k in range(0, count, stride):
            if not any(map(wide[k].intersects, earlier)):
                self.ticks.append(Text(scale.texts[k], boxes[k]))

        metrics, length = QFontMetricsF(self._look.font(14)), float(np.hypot(*way))
        words = metrics.elidedText(one_line(scale.title), Qt.TextElideMode.ElideRight, max(length - px(12), px(72)))
        box = QRectF(0, 0, metrics.horizontalAdvance(words), px(TITLE - 3))
        middle = ends[outer] + (ends[1 - outer] - ends[outer]) * max(0.5, box.width() / 2 / length)
        box.moveCenter(QPointF(*middle + outward * (depths.max(initial=0) + px(TICK + 2 * GAP + TITLE / 2))))
        angle = math.degrees(math.atan2(way[1], way[0]))
        upright = box.width() <= px(TITLE)  # a symbol reads best unturned
        self.titles.append(Text(words, box, 0 if upright else (angle + 90.001) % 180 - 90.001))
