"""An axis with few, round, readable ticks."""

import math

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from lrgui.app.numerals import brief
from lrgui.app.ranges import date_ticks, ticks
from lrgui.app.text import one_line, power_of_ten
from lrgui.drawing.guard import guarded
from lrgui.drawing.theme import Look


class Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str, look: Look) -> None:
        pen = pg.mkPen(look.theme.muted, width=look.px(1), cosmetic=False)  # so that it grows with a figure
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)  # or the ticks would poke into the picture
        super().__init__(side, pen=pen, textPen=look.theme.muted, maxTickLength=look.px(4))
        self.enableAutoSIPrefix(False)
        self.powers_of_ten = False  # the plot's coordinate is the base-10 logarithm
        self.whole_numbers = False
        self.probability = False  # there may be room beyond 0 and 1, but it has no ticks
        self.levels: tuple[str, ...] = ()  # of a category, which stand at 0, 1, 2, …
        self.dates = False  # the coordinate is days since 1970
        self._texts: dict[float, str] = {}  # of the latest ticks, where they are not numbers
        self._look = look
        self.setStyle(tickFont=look.font(13), tickTextOffset=look.px(3), hideOverlappingLabels=False, tickAlpha=255)
        if side == "left":
            self.setWidth(look.px(40))
        else:
            self.setHeight(look.px(25))

    def stand_for(self, levels: tuple[str, ...], *, dates: bool) -> None:
        if (levels, dates) != (self.levels, self.dates):
            self.levels, self.dates, self.picture = levels, dates, None
            if self.orientation == "left":
                self.setWidth(self._look.px(40))
                self.make_room(*self.range)

    def make_room(self, low: float, high: float) -> None:
        """Widen a left axis for long numbers. It never narrows again, so that the plot holds still."""
        step, values = self.tickValues(low, high, self.height())[0]
        needed = self._widest(values, step) + self._look.px(10)
        if needed > self.fixedWidth:
            self.setWidth(needed)

    def draw(self, painter: QPainter) -> None:
        """In the plot's pixels. pyqtgraph's own drawing sets a clip, which an SVG would keep for all that follows."""
        painter.save()
        painter.setTransform(self.sceneTransform(), True)
        painter.setFont(self._look.font(13))
        if self.isVisible() and (specs := self.generateDrawSpecs(painter)):
            line, marks, texts = specs
            for pen, start, end in (line, *marks):
                painter.setPen(pen)
                painter.drawLine(start, end)
            painter.setPen(self.textPen())
            for box, flags, text in texts:
                painter.drawText(box, int(flags), text)
        painter.restore()

    @guarded
    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        self._texts = self._named_ticks(low, high, size) if self.levels or self.dates else {}
        if self._texts or self.levels:
            return [(1, list(self._texts))]
        whole = self.whole_numbers or self.powers_of_ten
        if self.orientation == "left":
            if self.probability and low < 0 and high > 1:
                low, high, size = 0, 1, size / (high - low)
            return [ticks(low, high, min(size / self._look.px(22), 4 + size / self._look.px(120)), whole=whole)]
        step, values = ticks(low, high, size / self._look.px(48), whole=whole)
        room = max(self._look.px(48), self._widest(values, step) + self._look.px(18))
        return [ticks(low, high, min(size / room, 10), whole=whole)]

    @guarded
    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self._texts:
            return [self._texts.get(value, "") for value in values]
        if self.powers_of_ten:
            return [f"{10**value:g}" if -2 <= value <= 3 else power_of_ten(round(value)) for value in values]
        place, largest = math.floor(math.log10(spacing) + 1e-9), max(map(abs, values), default=0)
        if 0 < largest < 1e-4 or largest >= (1e8 if place > 5 else 1e13):  # timestamps read better in full
            return [brief(value, max(1, math.floor(math.log10(largest)) - place + 1)) for value in values]
        form = f"{',' * (largest >= 1e4)}.{max(0, -place)}f"
        return [format(value, form).replace("-", "−") if value else "0" for value in values]

    def _named_ticks(self, low: float, high: float, size: float) -> dict[float, str]:
        upright, px = self.orientation == "left", self._look.px
        if self.dates:
            return date_ticks(low, high, size / px(60 if upright else 95))
        each = max(size, 1) / (high - low)
        step = math.ceil(px(18 if upright else 36) / each)
        room, cut = px(110) if upright else step * each - px(6), Qt.TextElideMode.ElideRight
        shown = range(max(0, math.ceil(low)), min(len(self.levels), math.floor(high) + 1), step)
        metrics = QFontMetricsF(self._look.font(13))
        return {k: metrics.elidedText(one_line(self.levels[k]), cut, room) for k in shown}

    def _widest(self, values: list[float], step: float) -> float:
        return max((self._look.measure(text, 13).width() for text in self.tickStrings(values, 1, step)), default=0)
