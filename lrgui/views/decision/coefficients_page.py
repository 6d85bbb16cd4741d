"""The coefficient table of a statistics package."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent

from lrgui.app.numerals import brief, figure, term_titles
from lrgui.app.status import offer
from lrgui.app.view import Notice
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import Sentence, inset, lay_out, reading
from lrgui.drawing.typeset import Formula
from lrgui.drawing.widgets import card
from lrgui.solver.report import aliased_terms, why_separated
from lrgui.training.snapshot import Fit
from lrgui.views.common.live_page import LivePage
from lrgui.views.common.options import chosen_pair, lower_degree
from lrgui.views.common.paged_tab import Remedy
from lrgui.views.decision.intervals_plot import IntervalsPlot
from lrgui.views.decision.numbers.coefficients import Coefficients, deviances

WALD = r"z = w \,/\, \mathrm{SE} \qquad w \pm 1.96\, \mathrm{SE} \qquad \mathrm{OR} = e^{w}"
STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."))

Numbers = tuple[Fit, Coefficients, list[str]]


class CoefficientsPage(LivePage[Numbers]):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._plot, self._remedy, self._sentence = IntervalsPlot(state), Remedy(), Sentence(name="coefficients_remark")
        self._tests = NumberTable(state, "coefficients", tr("Coefficients and their tests"), most_lines=4)
        self._intervals = NumberTable(state, "intervals", tr("Intervals and odds ratios"), most_lines=4)
        self._tests.verticalScrollBar().valueChanged.connect(self._intervals.verticalScrollBar().setValue)
        self._intervals.verticalScrollBar().valueChanged.connect(self._tests.verticalScrollBar().setValue)
        self._tests.verticalScrollBar().valueChanged.connect(self._plot.scroll_to)
        self._deviances = reading(name="deviances")
        self._plot.scroll_bar = self._tests.verticalScrollBar()
        words = inset(state, Formula(state, WALD, 26), self._sentence, self._deviances, self._remedy)
        lay_out(self, card(self._plot), card(words, self._tests, self._intervals))

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a tall window the plot and the two tables share the room, so that all three show more weights."""
        for table in (self._tests, self._intervals):
            table.ask_for(max(4, (self.window().height() - self.state.look.px(480)) // (3 * table.line_height)))

    def work(self, fit: Fit) -> tuple[object, Callable[[], Numbers]]:
        pair = chosen_pair(self.state)
        first, second = map(fit.problem.class_ids.index, pair[1:]) if pair else (0, 1)

        def numbers() -> Numbers:
            table = Coefficients.of(fit.run, fit.state.theta, first, second)
            return fit, table, term_titles(pair[0] if pair else fit.problem.model(fit.state.theta))

        return (fit, first, second), numbers

    def present(self, numbers: Numbers) -> None:
        fit, table, terms = numbers
        if table is self._plot.coefficients:
            return
        names = [tr("(Intercept)"), *terms]
        self._plot.coefficients, self._plot.names = table, names
        self._plot.refresh()
        self._sentence.say(f"{table.withheld} {_culprits(fit)}".strip() if table.withheld else _remark(fit, table))
        self._remedy.show_notice(_way_to_errors(self.state, fit) if table.withheld else None)
        self._deviances.setVisible(not table.withheld)
        if not table.withheld:
            null, left, aic = deviances(fit.run)
            text = tr("Deviance: null {null:,.2f}, residual {left:,.2f}. AIC {aic:,.2f}.")
            self._deviances.setText(text.format(null=null, left=left, aic=aic))
        headers = [tr("This step") if table.withheld else tr("Estimate"), tr("Std. error"), "z", "Pr(>|z|)", ""]
        self._tests.show_content(TableContent("", headers, len(names), partial(_tests, table, names), decimals=6))
        self._intervals.setVisible(table.linear or not table.withheld)
        headers, lines = ["2.5 %", "97.5 %", tr("Odds ratio")], partial(_intervals, table, names)
        self._intervals.show_content(TableContent("", headers, len(names), lines, decimals=6))


def _tests(table: Coefficients, names: list[str], part: range) -> list[Line]:
    return [
        Line(names[j], [table.estimates[j], table.std_errs[j], figure(table.z[j], 3), *_p_texts(table.p[j])])
        for j in part
    ]


def _intervals(table: Coefficients, names: list[str], part: range) -> list[Line]:
    return [Line(names[j], [column[j] for column in (*table.interval, table.odds_ratios)]) for j in part]


def _culprits(fit: Fit) -> str:
    """The levels that separate, or the terms that follow from others."""
    if not fit.run.objective.loss.convex:
        return ""
    if fit.run.optimum.separated:
        return why_separated(fit.problem)
    return "" if fit.problem.unique else aliased_terms(fit.problem)


def _way_to_errors(state: LiveState, fit: Fit) -> Notice | None:
    settings = fit.run.settings
    if settings.loss != "log":
        return offer(state, "", tr("Use log loss"), loss="log")
    if settings.penalty:
        return offer(state, "", tr("Remove the penalty"), l2=0)
    return lower_degree(state, "")


def _p_texts(p: float) -> list[str]:
    """The number and its stars."""
    return [f"<{brief(2e-16)}" if p < 2e-16 else figure(p, 5), next((stars for most, stars in STARS if p < most), "")]


def _remark(fit: Fit, table: Coefficients) -> str:
    encoding = fit.problem.data.encoding
    if table.linear and encoding.interactions:
        return tr("In an interaction, a feature's own OR holds where the other is 0 or at its reference level.")
    if table.linear and encoding.categories:
        return tr(
            "At the optimum, with the others fixed: OR is for one more unit, or for a level against its reference."
        )
    if table.linear:
        return tr(
            "These are at the optimum. With the others fixed, one more unit of a feature multiplies the odds by OR."
        )
    if fit.run.settings.standardize:
        return tr("The terms are powers of u = (x − mean)/sd. They cannot change one at a time, so they have no OR.")
    return tr("The terms of a polynomial cannot change one at a time, so they have no odds ratios.")
