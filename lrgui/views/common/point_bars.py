"""One bar for each point."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from lrgui.app.ranges import Range
from lrgui.app.text import GLYPHS, number
from lrgui.core.arrays import Flags, Floats
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.views.common.numbers import PointDetails, by_table_row

MOST_BARS = 150


@dataclass(frozen=True, eq=False)
class Bars:
    details: PointDetails
    heights: Floats
    used: Flags | bool = True  # the others are faint
    marks: Floats | None = None  # a dash across each bar
    level: float | None = None  # a line across them all
    written: bool = False  # each has its height on it, if there is room
    ranked: bool = False  # class by class and by height, rather than in the order of the points


class PointBars(Plot):
    def __init__(self, state: LiveState, name: str) -> None:
        super().__init__(state, name, "")
        self.x_axis.whole_numbers = True
        self.bars: Bars | None = None
        self._places: Floats = np.empty(0)

    def show_bars(self, bars: Bars, upward: Range) -> None:
        """The bars stand evenly, so the axis gives the points' numbers only when every point has its own."""
        total, data = bars.details.problem.data.total, bars.details.problem.scene.data
        count = min(total, MOST_BARS)
        self.bars, self._places = bars, np.ceil((bars.details.points + 1) * count / total)
        if bars.ranked:
            ranks = np.lexsort((-bars.heights, bars.details.class_ids)).argsort()
            self._places, count = ranks.astype(np.float64) + 1, len(ranks)
        numbered = not bars.ranked and count == len(data) == data.total and not by_table_row(data)
        if self.x_axis.isVisible() != numbered:
            self.x_axis.show() if numbered else self.x_axis.hide()  # setVisible would leave its room empty
        self.setAccessibleName(self.title)
        self.set_view((0.4 - 0.005 * count, 0.6 + 1.005 * count), upward)

    def row_near(self, position: QPointF, reach: float = 10) -> int | None:
        """Anywhere above or below a bar will do."""
        if not self.bars or not self.frame.box.contains(position):
            return None
        row = int(self.bars.details.rows[np.abs(self._places - self.frame.value(position)[0]).argmin()])
        return row if row < len(self.state.data) else None

    def depends_on(self) -> object:
        if not (bars := self.bars):
            return None
        looks = bars.used, bars.marks, bars.level, bars.written, bars.ranked
        return bars.details.problem, bars.details.points, bars.heights, *looks, self.state.view.hovered

    def draw(self, sketch: Sketch) -> None:
        if not (bars := self.bars):
            return
        theme, x, heights = sketch.theme, self._places, bars.heights
        class_ids = bars.details.class_ids
        apart = sketch.frame.box.width() / self.look.scale / (sketch.right - sketch.left)
        width = apart if bars.ranked else min(max(round(0.68 * apart), 1), 26)
        sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        tipped = np.broadcast_to(bars.used, x.shape)
        for class_id, used in sorted(set(zip(class_ids.tolist(), tipped.tolist(), strict=True))):
            some, colour = (class_ids == class_id) & (tipped == used), theme.classes[class_id]
            sketch.segments(x[some], 0, x[some], heights[some], faded(colour, 0.8 if used else 0.22), width)
        sketch.level(0, theme.muted, dashed=False)
        if bars.marks is not None:
            half = (width / 2 + 0.5) * self.look.scale * sketch.frame.unit[0]
            sketch.segments(x - half, bars.marks, x + half, bars.marks, theme.ink, 2)
        sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if np.count_nonzero(tipped) <= 60 and not bars.ranked:
            sketch.points(x[tipped], heights[tipped], class_ids[tipped], min(max(width, 8), 11))
        if bars.level is not None:
            sketch.level(bars.level, theme.ink, 1.5)
        if bars.ranked:
            for class_id in np.unique(class_ids):
                middle = x[class_ids == class_id].mean()
                sketch.label(GLYPHS[class_id], middle, 0, theme.classes[class_id], [(0, -1)])
        if len(lit := np.flatnonzero(bars.details.rows == self.state.view.hovered)):  # a bar for each of its cases
            at = lit[len(lit) // 2]
            sketch.segments(x[lit], 0, x[lit], heights[lit], theme.accent, max(width, 2.5))
            sketch.highlight(x[at], heights[at], 17)
            sketch.keep_clear(x[at], heights[at], 17)
            sides = [(1.5, 0), (-1.5, 0), (1, 2), (-1, 2), (1, -2), (-1, -2)]
            sketch.label(number(heights[at]), x[at], heights[at], theme.accent, sides)
        elif bars.written and apart >= 44:
            for place, height, class_id in zip(x, heights, class_ids, strict=True):
                sketch.label(number(height), place, height / 2, theme.classes[class_id], [(0, 0), (0, -1)])
