"""A plot with a named row for each weight. Of many, it shows those that its scroll bar has got to."""

import numpy as np
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollBar, QWidget

from lrgui.core.arrays import Floats
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import joined
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.widgets import describe, row
from lrgui.views.decision.numbers.coefficients import Coefficients
from lrgui.views.decision.rows_plot import NAMES_SHARE, RowsPlot

ROUND = 1, 2, 4, 6, 8, 10
CLOSEST_LINE = 19  # pixels from row to row, before the rows scroll


def _has_arrived(coefficients: Coefficients) -> bool:
    """The rings of this step would then only hide the intervals."""
    return bool(np.all(np.abs(coefficients.now - coefficients.estimates) <= 1e-3 * coefficients.std_errs))


def key_to(coefficients: Coefficients) -> str:
    return "" if _has_arrived(coefficients) else tr("● optimum   ○ this step")


class TermsPlot(RowsPlot):
    """Put `with_bar` in the layout."""

    first_weight = 0  # 1 leaves the intercept out

    def __init__(self, state: LiveState, name: str, title: str) -> None:
        super().__init__(state, name, title)
        self.coefficients: Coefficients | None = None
        self.bar, self.with_bar = QScrollBar(), QWidget()
        self.with_bar.setLayout(row(self, self.bar, spacing=0))
        describe(self.bar, title)
        self.bar.hide()
        self.bar.valueChanged.connect(lambda: state.redraw())

    def depends_on(self) -> object:
        return self.coefficients, self.rows

    def show_weights(self, coefficients: Coefficients | None, names: list[str]) -> None:
        self.coefficients, self.names = coefficients, names
        self.find_rows()

    def find_rows(self) -> None:
        """Work out which rows are in view."""
        total = len(self.names) - self.first_weight
        count = min(total, max(4, int(self.frame.box.height() / self.look.px(CLOSEST_LINE))))
        self.bar.setRange(0, total - count)
        self.bar.setPageStep(count)
        self.bar.setVisible(count < total)
        first = self.first_weight + self.bar.value()
        self.rows = range(first, first + count)

    def show_rows(self, across: tuple[float, float], x_title: str, right: int = 16) -> None:
        rows, first, total = self.rows, self.bar.value(), len(self.names) - self.first_weight
        part = tr("{first}–{last} of {total:,}", first=first + 1, last=first + len(rows), total=total)
        self.x_title = joined(x_title, part * (len(rows) < total))
        self.set_margins(left=self.names_width(), right=right)
        self.set_view(across, (0.5 - rows.stop, 0.5 - rows.start))
        self.plotItem.layout.activate()

    def names_width(self) -> int:
        texts = [max(self.names[self.first_weight :], key=len), *(self.names[at] + self.note(at) for at in self.rows)]
        return round(min(self.widest(texts) + self.look.px(20), NAMES_SHARE * self.width()))

    def draw_weights(self, sketch: Sketch, coefficients: Coefficients, factors: Floats | float) -> None:
        """Each times its factor. Where the intervals are withheld, a stem from zero."""
        theme, rows = sketch.theme, np.array(self.rows)
        x, y = factors * coefficients.estimates[rows], -rows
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
        if not _has_arrived(coefficients):
            sketch.rings(factors * coefficients.now[rows], y, theme.ink, 15, 1.5)

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.bar.maximum():
            QApplication.sendEvent(self.bar, event)
        else:
            event.ignore()
