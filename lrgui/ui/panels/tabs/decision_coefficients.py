"""The coefficient table of a statistics package."""

from weakref import ref

from lrgui.core.formula import term_names
from lrgui.core.messages import tr
from lrgui.core.teaching.coefficients import Coefficients, deviances
from lrgui.training.snapshot import Fit
from lrgui.ui.panels.tabs.live_page import sentence
from lrgui.ui.panels.tabs.number_table import Line, NumberTable, Sheet, figure
from lrgui.ui.panels.tabs.training_tab import PairChooser
from lrgui.ui.plots.evidence import EvidencePlot
from lrgui.ui.state import AppState, Notice
from lrgui.ui.text import one_line
from lrgui.ui.typeset import Formula
from lrgui.ui.widgets import Panel, button, card, column, row

WALD = r"z = w \,/\, \mathrm{SE} \qquad w \pm 1.96\, \mathrm{SE} \qquad \mathrm{OR} = e^{w}"
STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."))


class CoefficientsPage(Panel):
    """Nothing here grows with the number of points: the Hessian at the optimum is already known."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        px = state.look.px
        self._pair, self._plot, self._sentence = PairChooser(state), EvidencePlot(state), sentence(state)
        self._sentence.setObjectName("coefficients_remark")
        self._tests = NumberTable(state, "coefficients", tr("Coefficients and their tests"), most_lines=4)
        self._intervals = NumberTable(state, "intervals", tr("Intervals and odds ratios"), most_lines=4)
        self._tests.verticalScrollBar().valueChanged.connect(self._intervals.verticalScrollBar().setValue)
        self._intervals.verticalScrollBar().valueChanged.connect(self._tests.verticalScrollBar().setValue)
        self._remedy = button("", "", self._put_right, "remedy")
        self._offer: Notice | None = None
        self._shown_for: object = None
        words = column(Formula(state, WALD, 26), self._sentence, spacing=2, margin=px(4))
        picture = card(self._plot, row(None, self._remedy, None))
        layout = column(self._pair, picture, card(words, self._tests, self._intervals), spacing=px(8))
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        self._pair.refresh()
        fit, pair = self.state.snapshot.fit, self.state.pair()
        if not fit or not pair or self._shown_for == (ref(fit), pair[1:]):
            return
        self._shown_for = ref(fit), pair[1:]
        first, second = map(fit.problem.class_ids.index, pair[1:])
        table = Coefficients.of(fit.run, fit.state.theta, fit.status, first, second)
        names = [tr("(Intercept)"), *map(one_line, term_names(pair[0]))]
        self._plot.show_coefficients(table, names)
        self._plot.caption = "" if table.withheld else tr("AIC {value:,.2f}", value=deviances(fit.run)[2])
        self._sentence.setText(_remark(fit, table))
        self._offer = self._way_to_errors(fit) if table.withheld else None
        self._remedy.setVisible(self._offer is not None)
        if self._offer:
            self._remedy.setText(self._offer.remedy)
            self._remedy.setAccessibleName(self._offer.remedy)
        tests = [
            Line(name, [estimate, error, figure(z, 3), _p_text(p), next((s for most, s in STARS if p < most), "")])
            for name, estimate, error, z, p in zip(
                names, table.estimates, table.std_errs, table.z, table.p, strict=True
            )
        ]
        self._tests.show_sheet(Sheet.of("", [tr("Estimate"), tr("Std. error"), "z", "Pr(>|z|)", ""], tests, 6))
        lines = [Line(name, cells) for name, *cells in zip(names, *table.interval, table.odds_ratios, strict=True)]
        self._intervals.setVisible(table.linear or not table.withheld)
        self._intervals.show_sheet(Sheet.of("", ["2.5 %", "97.5 %", tr("Odds ratio")], lines, 6))

    def _way_to_errors(self, fit: Fit) -> Notice | None:
        state, settings, optimum = self.state, fit.run.settings, fit.run.optimum
        if settings.loss != "log":
            return Notice("", tr("Use log loss"), lambda: state.configure(loss="log"))
        if settings.l2:
            return Notice("", tr("Remove the penalty"), lambda: state.configure(l2=0))
        if optimum.located and fit.run.whitened.unique:
            return Notice("", tr("Go to the optimum"), self._go_to_optimum)
        if settings.degree > 1:
            return Notice("", tr("Lower the degree"), lambda: state.configure(degree=settings.degree - 1))
        return None

    def _go_to_optimum(self) -> None:
        if fit := self.state.snapshot.fit:
            self.state.set_playing(False)  # a stochastic or too long step would leave it again
            self.state.set_weights(fit.problem.model(fit.run.optimum.theta))

    def _put_right(self) -> None:
        if self._offer and self._offer.action:
            self._offer.action()


def _p_text(p: float) -> str:
    return "<2e−16" if p < 2e-16 else figure(p, 5)


def _remark(fit: Fit, table: Coefficients) -> str:
    if not table.linear:
        if fit.run.settings.standardize:
            return tr("The terms are powers of u = (x − mean)/sd. They cannot change one at a time, so no odds ratios.")
        return tr("The terms of a polynomial cannot change one at a time, so they have no odds ratios.")
    if table.withheld:
        return tr("These are the weights of the step shown. One more unit of a feature multiplies the odds by OR.")
    null, residual, _ = deviances(fit.run)
    text = tr("One more unit of a feature multiplies the odds by OR. Deviance: null {null:,.2f}, residual {left:,.2f}.")
    return text.format(null=null, left=residual)
