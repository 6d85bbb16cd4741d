"""One bar for each point."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from lrgui.core.arrays import Flags, Floats, Ints, Labels
from lrgui.ui.plots.plot import Plot
from lrgui.ui.plots.ranges import Range
from lrgui.ui.plots.sketch import Sketch
from lrgui.ui.state import AppState
from lrgui.ui.text import number
from lrgui.ui.theme import faded

MOST_BARS = 150


@dataclass(frozen=True, eq=False)
class Bars:
    rows: Ints  # of the scene's data, in order
    class_ids: Labels
    heights: Floats
    used: Flags | bool = True  # the others are faint
    marks: Floats | None = None  # a dash across each bar
    level: tuple[float, str] | None = None  # a line across them all, and its label


class PointBars(Plot):
    def __init__(self, state: AppState, name: str) -> None:
        super().__init__(state, name, "")
        self.x_axis.whole_numbers = True
        self.bars: Bars | None = None

    def show_bars(self, bars: Bars, count: int, upward: Range) -> None:
        """`count` is the number of rows in the scene."""
        self.bars = bars
        self.setAccessibleName(self.title)
        self.set_view((0.4 - 0.005 * count, 0.6 + 1.005 * count), upward)
        self.viewport().update()

    def row_near(self, position: QPointF, reach: float = 10) -> int | None:
        """Anywhere above or below a bar will do."""
        if not self.bars or not self.frame.box.contains(position):
            return None
        row = int(self.bars.rows[np.abs(self.bars.rows + 1 - self.frame.value(position)[0]).argmin()])
        return row if row < len(self.state.data) else None

    def draw(self, sketch: Sketch) -> None:
        if not (bars := self.bars):
            return
        theme, x, heights = sketch.theme, bars.rows + 1.0, bars.heights
        apart = sketch.frame.box.width() / self.look.scale / min(sketch.right - sketch.left, MOST_BARS)
        width = min(max(0.68 * apart, 1), 26)
        sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for class_id in np.unique(bars.class_ids):
            for used, opacity in ((False, 0.22), (True, 0.8)):
                some = (bars.class_ids == class_id) & (bars.used == used)
                sketch.segments(x[some], 0, x[some], heights[some], faded(theme.classes[class_id], opacity), width)
        sketch.level(0, theme.muted, dashed=False)
        if bars.marks is not None:
            half = (width / 2 + 0.5) * self.look.scale * sketch.frame.unit[0]
            sketch.segments(x - half, bars.marks, x + half, bars.marks, theme.ink, 2)
        sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        tipped = np.broadcast_to(bars.used, x.shape)
        if np.count_nonzero(tipped) <= 60:
            sketch.points(x[tipped], heights[tipped], bars.class_ids[tipped], min(max(width, 8), 11))
        if bars.level:
            sketch.level(bars.level[0], theme.ink, 1.5)
        for at in np.flatnonzero(bars.rows == self.state.hovered):
            sketch.segments(x[at], 0, x[at], heights[at], theme.accent, max(width, 2.5))
            sketch.highlight(x[at], heights[at], 17)
            sketch.keep_clear(x[at], heights[at], 17)
            sides = [(1.5, 0), (-1.5, 0), (1, 2), (-1, 2), (1, -2), (-1, -2)]
            sketch.label(number(heights[at]), x[at], heights[at], theme.accent, sides)
        if bars.level:
            sketch.label(bars.level[1], sketch.right, bars.level[0], theme.ink, [(-1, -1), (-1, 1)])
