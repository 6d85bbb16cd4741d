"""Each coefficient with its 95% interval, as the table under the plot gives them."""

import numpy as np

from lrgui.app.numerals import brief
from lrgui.app.ranges import padded, round_up
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.sketch import Sketch
from lrgui.views.decision.terms_plot import ROUND, TermsPlot, key_to


class IntervalsPlot(TermsPlot):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "evidence", tr("95% intervals"))
        self._factors = np.ones(0)  # how much each weight is magnified

    def refresh(self) -> None:
        if not (coefficients := self.coefficients):
            return
        self.find_rows()
        self._factors = coefficients.magnifications(self.rows)
        if coefficients.withheld:
            self.title, self.caption = tr("Weights"), tr("no intervals")
            reach = 1.08 * round_up(np.abs(coefficients.now).max() or 1, ROUND)
            self.show_rows((-reach, reach), tr("at the step shown"))
        else:
            self.title, self.caption = tr("95% intervals"), key_to(coefficients)
            low, high = (self._factors * coefficients.interval)[:, self.rows]
            self.show_rows(padded(min(low.min(), 0), max(high.max(), 0), 0.06), tr("weight ± 1.96 standard errors"))

    def note(self, weight: int) -> str:
        return f" (×{brief(self._factors[weight], 4)})" if self._factors[weight] > 1 else ""

    def draw(self, sketch: Sketch) -> None:
        if self.coefficients:
            self.draw_weights(sketch, self.coefficients, self._factors[self.rows])
