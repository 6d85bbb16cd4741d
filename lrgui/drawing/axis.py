"""An axis with few, round, readable ticks."""

import math

import pyqtgraph as pg
from PySide6.QtGui import QFontMetricsF

from lrgui.app.numerals import brief
from lrgui.app.ranges import ticks
from lrgui.app.text import power_of_ten
from lrgui.drawing.guard import guarded
from lrgui.drawing.theme import Look


class Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str, look: Look) -> None:
        pen = pg.mkPen(look.theme.muted, width=look.px(1), cosmetic=False)  # so that it grows with a figure
        super().__init__(side, pen=pen, textPen=look.theme.muted, maxTickLength=look.px(4))
        self.enableAutoSIPrefix(False)
        self.powers_of_ten = False  # the plot's coordinate is the base-10 logarithm
        self.whole_numbers = False
        self._look, self._metrics = look, QFontMetricsF(look.font(13))
        self.setStyle(tickFont=look.font(13), tickTextOffset=look.px(3), hideOverlappingLabels=False, tickAlpha=255)
        if side == "left":
            self.setWidth(look.px(40))
        else:
            self.setHeight(look.px(25))

    def make_room(self, low: float, high: float) -> None:
        """Widen a left axis for long numbers. It never narrows again, so that the plot holds still."""
        step, values = self.tickValues(low, high, self.height())[0]
        needed = self._widest(values, step) + self._look.px(10)
        if needed > self.fixedWidth:
            self.setWidth(needed)

    @guarded
    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        whole = self.whole_numbers or self.powers_of_ten
        if self.orientation == "left":
            return [ticks(low, high, min(size / self._look.px(22), 4 + size / self._look.px(120)), whole=whole)]
        step, values = ticks(low, high, size / self._look.px(48), whole=whole)
        room = max(self._look.px(48), self._widest(values, step) + self._look.px(18))
        return [ticks(low, high, min(size / room, 10), whole=whole)]

    @guarded
    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.powers_of_ten:
            return [f"{10**value:g}" if -2 <= value <= 3 else power_of_ten(round(value)) for value in values]
        place, largest = math.floor(math.log10(spacing) + 1e-9), max(map(abs, values), default=0)
        if 0 < largest < 1e-4 or largest >= (1e8 if place > 5 else 1e13):  # timestamps read better in full
            return [brief(value, max(1, math.floor(math.log10(largest)) - place + 1)) for value in values]
        form = f"{',' * (largest >= 1e4)}.{max(0, -place)}f"
        return [format(value, form).replace("-", "−") if value else "0" for value in values]

    def _widest(self, values: list[float], step: float) -> float:
        return max(map(self._metrics.horizontalAdvance, self.tickStrings(values, 1, step)), default=0)
