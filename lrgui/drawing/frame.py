"""Between the data's coordinates and pixels."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF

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
        result = np.empty((np.broadcast(x, y).size, 2))
        result[:, 0], result[:, 1] = self._place(np.asarray(x), np.asarray(y))
        return np.maximum(np.minimum(result, FAR, out=result), -FAR, out=result)

    def point(self, x: float, y: float) -> QPointF:
        x, y = self._place(x, y)
        return QPointF(max(min(x, FAR), -FAR), max(min(y, FAR), -FAR))

    def points(self, x: ArrayLike, y: ArrayLike) -> list[QPointF]:
        return [QPointF(*pixel) for pixel in self.pixels(x, y).tolist()]

    @cached_property
    def _corner_and_unit(self) -> tuple[float, ...]:
        return self.box.left(), self.box.top(), *self.unit.tolist()

    def _place(self, x: Any, y: Any) -> tuple[Any, Any]:
        left, top, across, down = self._corner_and_unit
        return left + (x - self.view[0][0]) / across, top + (y - self.view[1][1]) / down

    def value(self, point: QPointF) -> Floats:
        offset = point - self.box.topLeft()
        across, down = self.unit
        return np.array([self.view[0][0] + across * offset.x(), self.view[1][1] + down * offset.y()])
