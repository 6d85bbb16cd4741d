"""From each point's factor to L, ℓ and J."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from lrgui.app.numerals import figure, mean_name
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import Align, Sentence, inset, joined, lay_out, reading
from lrgui.drawing.typeset import Formula
from lrgui.drawing.widgets import card
from lrgui.solver.inference import how_separated
from lrgui.training.snapshot import Fit
from lrgui.views.common.details import Notes
from lrgui.views.common.live_page import LivePage
from lrgui.views.common.numbers import Likelihood, PointDetails
from lrgui.views.common.options import DETAILS
from lrgui.views.common.point_bars import MOST_BARS, Bars, PointBars
from lrgui.views.likelihood.numbers import factors_at_optimum, likelihood_text

FACTORS_WRITTEN = 4
MOST_IN_ORDER = 30  # points; the bars of more would be a thicket, so they are ranked


class FactorBars(PointBars):
    def draw_heading(self, painter: QPainter, strip: QRectF) -> None:
        """Their product stands out, as it is what they are for."""
        theme, product = self.look.theme, self.caption.startswith("L = ")
        colour = theme.accent if product else theme.muted
        used = self.write(painter, self.caption, strip, Align.AlignRight, colour, bold=product)
        self.write(painter, self.title, strip.adjusted(0, 0, -used - 12, 0), Align.AlignLeft, theme.ink, bold=True)


class FactorsPage(LivePage[tuple[Fit, Likelihood]]):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._bars = FactorBars(state, "factors")
        self._bars.title = tr("The factors of the likelihood L")
        self._formula, self._product = Formula(state, height=44), reading(name="likelihood_product")
        self._sentence = Sentence(name="likelihood_sentence")
        self._table = NumberTable(state, "likelihood_totals", tr("The likelihood and the loss"), 3, size=14)
        picture = card(self._bars)
        words = inset(state, self._formula, self._product)
        lay_out(self, picture, Notes(state, self._sentence, words, self._table), least=130)

    def work(self, fit: Fit) -> tuple[object, Callable[[], tuple[Fit, Likelihood]]]:
        return fit, lambda: (fit, Likelihood.at(fit.problem, fit.state.theta))

    def present(self, numbers: tuple[Fit, Likelihood]) -> None:
        fit, now = numbers
        problem, optimum, best = fit.problem, fit.run.optimum, Likelihood.at_optimum(fit.run)
        points, note = self.points_to_draw(problem, MOST_BARS)
        details = PointDetails.of(problem, fit.state.theta, points)
        ranked, opened = now.count > MOST_IN_ORDER, self.state.view[DETAILS]
        marks = factors_at_optimum(fit.run, points) if opened and not ranked else None
        settings = fit.run.settings
        finite = tr("at the optimum") if settings.penalty or settings.balance else tr("best possible")
        goal = tr("approaches") if optimum.separated else finite
        dashes = tr("━ in the limit") if optimum.separated else tr("━ at the optimum")
        self._bars.caption = f"L = {likelihood_text(now, short=True)}" if marks is None else dashes
        along = tr("the points of each class, best fitted first") if ranked else tr("point by point")
        self._bars.x_title = joined(tr("best fitted first") if ranked and note else along, note)
        self._bars.show_bars(Bars(details, details.factors, marks=marks, written=True, ranked=ranked), (-0.03, 1.06))

        factor = r"p_i^{\,y_i} (1 - p_i)^{1 - y_i}" if len(fit.state.theta) == 1 else r"P(y_i \mid x_i)"
        self._formula.show_latex(rf"L = \prod_i {factor}")
        first = PointDetails.of(problem, fit.state.theta, np.arange(min(now.count, FACTORS_WRITTEN))).factors
        written = [figure(value, 4) for value in first] + ["…"] * (now.count > FACTORS_WRITTEN)
        self._product.setText("L = " + " × ".join(written))
        self._sentence.say(_remark(fit) if opened else _summary(now))
        is_the_loss = settings.loss == "log" and not settings.balance
        lines = [
            Line("L", [likelihood_text(now), likelihood_text(best)]),
            Line("ℓ = ln L", [now.logarithm, best.logarithm]),
            Line(f"{mean_name(settings)} = −ℓ/m" if is_the_loss else "−ℓ/m", [now.loss, best.loss]),
        ]
        self._table.show_content(TableContent.of(f"m = {now.count:,}", [tr("now"), goal], lines, 8))


def _summary(now: Likelihood) -> str:
    text = tr("Each bar is the probability of a point's own class. Multiply all {count:,}, and L\u00a0=\u00a0{value}.")
    if now.count == 2:
        text = tr("Each bar is the probability of a point's own class. Multiply the two, and L\u00a0=\u00a0{value}.")
    return text.format(count=now.count, value=likelihood_text(now, short=True))


def _remark(fit: Fit) -> str:
    if fit.run.settings.loss != "log":
        return tr("Training now lowers the squared loss, so it does not aim for the highest L.")
    if fit.run.settings.balance:
        return tr("L counts every case once. Training balances the classes, so it does not aim for the highest L.")
    if fit.run.settings.penalty:
        return tr("The penalty gives up some likelihood for smaller weights, so L can pass that of the optimum.")
    if fit.run.optimum.separated:
        text = tr("{separated}: L keeps rising as the weights grow, so no weights are the best.")
        return text.format(separated=how_separated(fit.run))
    if not fit.problem.data.planar:
        return tr("No weights give a higher L, a higher ℓ or a lower J than the best. Type your own, and see.")
    return tr("Pause and drag the boundary: no weights give a higher L, a higher ℓ or a lower J than the best.")
