"""Between the data's coordinates and pixels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF

from lrgui.core.arrays import Floats
from lrgui.formats.saved_scene import ViewRange

FAR = 20_000  # pixels; Qt is slow or wrong with coordinates far outside the picture


@dataclass(frozen=True)
class Frame:
    """Where a range of the data lies on the widget."""

    box: QRectF
    view: ViewRange

    @cached_property
    def unit(self) -> Floats:
        """The size of a pixel in the data's units; negative along y, as pixels count downwards."""
        (left, right), (bottom, top) = self.view
        return np.array([(right - left) / max(self.box.width(), 1), (bottom - top) / max(self.box.height(), 1)])

    def pixels(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """[points, 2]"""
        result = np.empty((2, np.broadcast(x, y).size))
        result[0], result[1] = x, y
        origin, unit, corner = self._columns
        result -= origin
        result /= unit
        result += corner
        return np.maximum(np.minimum(result, FAR, out=result), -FAR, out=result).T

    def point(self, x: float, y: float) -> QPointF:
        (left, _), (_, top), (across, down) = *self.view, self.unit.tolist()
        x, y = self.box.left() + (x - left) / across, self.box.top() + (y - top) / down
        return QPointF(max(min(x, FAR), -FAR), max(min(y, FAR), -FAR))

    def points(self, x: ArrayLike, y: ArrayLike) -> list[QPointF]:
        return [QPointF(*pixel) for pixel in self.pixels(x, y).tolist()]

    def value(self, point: QPointF) -> Floats:
        offset = point - self.box.topLeft()
        across, down = self.unit
        return np.array([self.view[0][0] + across * offset.x(), self.view[1][1] + down * offset.y()])

    @cached_property
    def _columns(self) -> tuple[Floats, ...]:
        """The top left corner in the data, the unit, and that corner in pixels."""
        (left, _), (_, top) = self.view
        return tuple(np.array([(left, top), self.unit, (self.box.left(), self.box.top())])[..., None])


def polygon(pixels: Floats) -> QPolygonF:
    result: QPolygonF = pg.functions.arrayToQPolygonF(pixels[:, 0], pixels[:, 1])
    return result
