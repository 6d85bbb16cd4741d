"""The coefficient table of a statistics package."""

from weakref import ref

from lrgui.app.numerals import brief, figure
from lrgui.app.status import offer
from lrgui.app.text import one_line
from lrgui.app.view import Notice
from lrgui.core.formula import term_names
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import Sentence, inset, lay_out, reading
from lrgui.drawing.typeset import Formula
from lrgui.drawing.widgets import Panel, card
from lrgui.training.snapshot import Fit
from lrgui.views.common.options import chosen_pair
from lrgui.views.common.paged_tab import Remedy
from lrgui.views.decision.intervals_plot import IntervalsPlot
from lrgui.views.decision.numbers.coefficients import Coefficients, deviances

WALD = r"z = w \,/\, \mathrm{SE} \qquad w \pm 1.96\, \mathrm{SE} \qquad \mathrm{OR} = e^{w}"
STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."))


class CoefficientsPage(Panel):
    """Nothing here grows with the number of points: the Hessian at the optimum is already known."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._plot, self._remedy, self._sentence = IntervalsPlot(state), Remedy(), Sentence(name="coefficients_remark")
        self._tests = NumberTable(state, "coefficients", tr("Coefficients and their tests"), most_lines=4)
        self._intervals = NumberTable(state, "intervals", tr("Intervals and odds ratios"), most_lines=4)
        self._tests.verticalScrollBar().valueChanged.connect(self._intervals.verticalScrollBar().setValue)
        self._intervals.verticalScrollBar().valueChanged.connect(self._tests.verticalScrollBar().setValue)
        self._tests.verticalScrollBar().valueChanged.connect(self._plot.scroll_to)
        self._deviances = reading(name="deviances")
        self._shown_for: object = None
        words = inset(state, Formula(state, WALD, 26), self._sentence, self._deviances, self._remedy)
        lay_out(self, card(self._plot), card(words, self._tests, self._intervals))

    def refresh(self) -> None:
        fit, pair = self.state.fit, chosen_pair(self.state)
        if not fit or not pair or self._shown_for == (ref(fit), pair[1:]):
            return
        self._shown_for = ref(fit), pair[1:]
        first, second = map(fit.problem.class_ids.index, pair[1:])
        table = Coefficients.of(fit.run, fit.state.theta, first, second)
        names = [tr("(Intercept)"), *map(one_line, term_names(pair[0]))]
        self._plot.coefficients, self._plot.names = table, names
        self._plot.refresh()
        self._sentence.say(table.withheld or _remark(fit, table))
        self._remedy.show_notice(_way_to_errors(self.state, fit) if table.withheld else None)
        self._deviances.setVisible(not table.withheld)
        if not table.withheld:
            null, left, aic = deviances(fit.run)
            text = tr("Deviance: null {null:,.2f}, residual {left:,.2f}. AIC {aic:,.2f}.")
            self._deviances.setText(text.format(null=null, left=left, aic=aic))
        tests = [
            Line(name, [estimate, error, figure(z, 3), _p_text(p), next((s for most, s in STARS if p < most), "")])
            for name, estimate, error, z, p in zip(
                names, table.estimates, table.std_errs, table.z, table.p, strict=True
            )
        ]
        headers = [tr("This step") if table.withheld else tr("Estimate"), tr("Std. error"), "z", "Pr(>|z|)", ""]
        self._tests.show_content(TableContent.of("", headers, tests, 6))
        lines = [Line(name, cells) for name, *cells in zip(names, *table.interval, table.odds_ratios, strict=True)]
        self._intervals.setVisible(table.linear or not table.withheld)
        self._intervals.show_content(TableContent.of("", ["2.5 %", "97.5 %", tr("Odds ratio")], lines, 6))


def _way_to_errors(state: LiveState, fit: Fit) -> Notice | None:
    settings = fit.run.settings
    if settings.loss != "log":
        return offer(state, "", tr("Use log loss"), loss="log")
    if settings.penalty:
        return offer(state, "", tr("Remove the penalty"), l2=0)
    return offer(state, "", tr("Lower the degree"), degree=settings.degree - 1) if settings.degree > 1 else None


def _p_text(p: float) -> str:
    return f"<{brief(2e-16)}" if p < 2e-16 else figure(p, 5)


def _remark(fit: Fit, table: Coefficients) -> str:
    if table.linear:
        return tr(
            "These are at the optimum. With the others fixed, one more unit of a feature multiplies the odds by OR."
        )
    if fit.run.settings.standardize:
        return tr("The terms are powers of u = (x − mean)/sd. They cannot change one at a time, so they have no OR.")
    return tr("The terms of a polynomial cannot change one at a time, so they have no odds ratios.")
