"""Each coefficient with its 95% interval, as the table under the plot gives them."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollBar

from lrgui.app.numerals import brief
from lrgui.app.ranges import padded, round_up
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import Align, joined
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.views.decision.numbers.coefficients import Coefficients

ROUND = 1, 2, 4, 6, 8, 10
LINE = 21  # pixels, the least that a name needs


class IntervalsPlot(Plot):
    """Where the intervals are withheld, it shows the weights alone. Of many terms, it shows those from `first` on."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "evidence", tr("95% intervals"))
        self.coefficients: Coefficients | None = None
        self.names: list[str] = []
        self.first = 0
        self.scroll_bar: QScrollBar | None = None  # of the table, which the wheel moves too
        self._rows = range(0)  # in view
        self._notes: dict[int, str] = {}  # how much each of those is magnified
        self.y_axis.hide()

    def scroll_to(self, first: int) -> None:
        self.first = first
        self.state.redraw()

    def refresh(self) -> None:
        if not (coefficients := self.coefficients):
            return
        px, metrics = self.look.px, QFontMetricsF(self.look.font(14))
        count = min(len(self.names), max(4, int(self.frame.box.height() / px(LINE))))
        first = min(self.first, len(self.names) - count)
        self._rows = range(first, first + count)
        factors = coefficients.magnifications(self._rows)
        if coefficients.withheld:
            self.title, self.caption, self.x_title = tr("Weights"), tr("no intervals"), tr("at the step shown")
            reach = 1.08 * round_up(np.abs(coefficients.now).max() or 1, ROUND)
            across = -reach, reach
        else:
            self.title, self.caption = tr("95% intervals"), tr("● optimum   ○ this step")
            self.x_title = tr("weight ± 1.96 standard errors")
            low, high = (factors * coefficients.interval)[:, self._rows]
            across = padded(min(low.min(), 0), max(high.max(), 0), 0.06)
        if count < len(self.names):
            part = tr("{first}–{last} of {total:,}", first=first + 1, last=first + count, total=len(self.names))
            self.x_title = joined(self.x_title, part)
        self._notes = {at: f" (×{brief(factors[at], 4)})" * bool(factors[at] > 1) for at in self._rows}
        texts = [max(self.names, key=len), *(self.names[at] + note for at, note in self._notes.items())]
        widest = max(map(metrics.horizontalAdvance, texts))
        self.set_margins(left=round(min(widest + px(20), 0.45 * self.width())))
        self.set_view(across, (0.5 - first - count, 0.5 - first))

    def draw_heading(self, painter: QPainter, strip: QRectF) -> None:
        """The names too. They stand in the margin, as an interval may fill the whole width."""
        super().draw_heading(painter, strip)
        px, theme = self.look.px, self.look.theme
        for at in self._rows:
            middle = self.frame.point(0, -at).y()
            box = QRectF(strip.left(), middle - px(LINE) / 2, self.frame.box.left() - strip.left() - px(8), px(LINE))
            used = self.write(painter, self._notes[at], box, Align.AlignRight, theme.warning)
            self.write(painter, self.names[at], box.adjusted(0, 0, -used, 0), Align.AlignRight, theme.ink)

    def draw(self, sketch: Sketch) -> None:
        if not (coefficients := self.coefficients):
            return
        theme, rows = sketch.theme, np.array(self._rows)
        y, factors = -rows, coefficients.magnifications(self._rows)[rows]
        x = factors * coefficients.estimates[rows]
        sketch.upright(0, theme.muted)
        if coefficients.withheld:
            sketch.segments(0, y, x, y, theme.muted, 3)
            sketch.dots(x, y, theme.muted, 11)
            return
        low, high = (factors * end[rows] for end in coefficients.interval)
        crosses_zero, cap = (low <= 0) & (high >= 0), self.look.px(6) * sketch.frame.unit[1]
        for some, colour in ((~crosses_zero, theme.accent), (crosses_zero, theme.muted)):
            sketch.segments(low[some], y[some], high[some], y[some], colour, 3)
            for end in (low[some], high[some]):
                sketch.segments(end, y[some] - cap, end, y[some] + cap, colour, 2)
            sketch.dots(x[some], y[some], colour, 9)
        sketch.rings(factors * coefficients.now[rows], y, theme.ink, 15, 1.5)

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.scroll_bar and len(self._rows) < len(self.names):
            QApplication.sendEvent(self.scroll_bar, event)
        else:
            event.ignore()
