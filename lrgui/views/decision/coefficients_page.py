"""Which features matter: odds ratios and tests, with the coefficient table of a statistics package a click away."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QMenu

from lrgui.app.numerals import figure, term_titles
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import Sentence, inset, lay_out, switch
from lrgui.drawing.typeset import Formula
from lrgui.drawing.widgets import NOT_IN_FIGURES, ButtonRow, button, card, label, row
from lrgui.solver.goodness import Goodness
from lrgui.solver.report import aliased_terms, why_separated
from lrgui.training.snapshot import Fit
from lrgui.views.common.chances import p_value_text
from lrgui.views.common.details import AROUND_A_PAGE, window_height
from lrgui.views.common.live_page import LivePage
from lrgui.views.common.options import chosen_pair
from lrgui.views.common.paged_tab import Remedy
from lrgui.views.common.remedies import way_to_errors
from lrgui.views.common.wording import what_u_is
from lrgui.views.decision.feature_tests_table import FeatureTestsTable
from lrgui.views.decision.forest_plot import ForestPlot
from lrgui.views.decision.intervals_plot import IntervalsPlot
from lrgui.views.decision.numbers.coefficients import Coefficients, effect_sentence, outcome_text
from lrgui.views.decision.options import AS_TABLE, PER_SD
from lrgui.views.decision.room import cramped, show_only
from lrgui.views.decision.rows_plot import LINE

WALD = r"z = w \,/\, \mathrm{SE} \qquad w \pm 1.96\, \mathrm{SE} \qquad \mathrm{OR} = e^{w}"
USUAL_LINE, CLOSEST_LINE = 22, 17  # pixels, in the tables
STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."))


class Numbers(NamedTuple):
    fit: Fit
    table: Coefficients
    effects: Coefficients  # the same, or per standard deviation
    names: list[str]
    outcome: str  # whose odds they are
    goodness: Goodness | None


class CoefficientsPage(LivePage[Numbers]):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._shown: tuple[object, ...] = ()
        self._spares_remark = False
        self._forest, self._weights = ForestPlot(state), IntervalsPlot(state)
        self._remedy, self._sentence = Remedy(), Sentence(name="coefficients_remark")
        self._formula, self._deviances = Formula(state, WALD, 26), label(wrap=True)
        self._deviances.setObjectName("deviances")
        self._features = FeatureTestsTable(state)
        self._tests = NumberTable(state, "coefficients", tr("Coefficients and their tests"), most_lines=4)
        self._intervals = NumberTable(state, "intervals", tr("Intervals and odds ratios"), most_lines=4)
        self._tests.verticalScrollBar().valueChanged.connect(self._intervals.verticalScrollBar().setValue)
        self._intervals.verticalScrollBar().valueChanged.connect(self._tests.verticalScrollBar().setValue)
        self._tests.verticalScrollBar().valueChanged.connect(self._weights.bar.setValue)
        for later in (self._weights.with_bar, self._formula, self._deviances, self._tests, self._intervals):
            later.hide()
        words = inset(state, self._formula, self._sentence, self._deviances, self._remedy)
        self._plots = card(self._forest.with_bar, self._weights.with_bar)
        layout = lay_out(self, self._plots, card(words, self._features, self._tests, self._intervals, None))
        layout.insertLayout(0, self._controls())  # above, so that they stay put when the page changes

    def _controls(self) -> QBoxLayout:
        view, views = self.state.view, {False: tr("Picture"), True: tr("Table")}
        self._as_table = ButtonRow(tr("What the page shows"), views, partial(view.choose, AS_TABLE))
        self._as_table.setProperty(NOT_IN_FIGURES, True)
        tip = tr("Compare the numbers by one standard deviation of each, rather than by one unit")
        self._per_sd = switch("per_sd", tr("Per SD"), tip, partial(view.choose, PER_SD))
        report, self._menu = button(tr("Report ▾"), tr("Copy or save the whole report")), QMenu(self)
        report.setObjectName("report_button")
        report.setMenu(self._menu)
        self._copy_ratios = self._menu.addAction(tr("Copy the odds ratios"), self._forest.copy)
        self._menu.addSeparator()
        self._menu.aboutToShow.connect(self._fill_menu)
        return row(self._as_table, self._per_sd, None, report, spacing=self.state.look.px(10))

    def _fill_menu(self) -> None:
        self._copy_ratios.setVisible(self._forest.coefficients is not None)
        if in_file_menu := self.window().findChild(QMenu, "report"):
            self._menu.addActions(in_file_menu.actions())  # a menu holds each action once

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def _share_room(self) -> None:
        """The picture's rows come before the tests. In the table view, the tables come before the picture."""
        px, weights = self.state.look.px, len(self._weights.names)
        room = window_height(self) - px(AROUND_A_PAGE)
        under_all_rows, under_nine = (room - px(200 + LINE * rows) for rows in (weights, 9))
        self._features.limit_to(max(under_all_rows, min(under_nine, room // 4)))
        lines, close = max(4, (room - px(230)) // (2 * px(USUAL_LINE))), (room - px(130)) // (2 * weights + 2)
        squeezed = weights > lines and close >= px(CLOSEST_LINE) and self._spares_remark  # rather than scrolled
        self._sentence.setVisible(not squeezed)
        for table in (self._tests, self._intervals):
            table.line_height = min(close, px(USUAL_LINE)) if squeezed else px(USUAL_LINE)
            table.ask_for(weights if squeezed else lines)
        self._plots.setVisible(not self.state.view[AS_TABLE] or (weights <= max(4, lines // 2) and not cramped(self)))

    def work(self, fit: Fit) -> tuple[object, Callable[[], Numbers]]:
        pair, per_sd, run = chosen_pair(self.state), self.state.view[PER_SD], fit.run
        first, second = map(fit.problem.class_ids.index, pair[1:]) if pair else (0, 1)

        def numbers() -> Numbers:
            table, data = Coefficients.of(run, fit.state.theta, first, second), fit.problem.data
            names = [tr("(Intercept)"), *term_titles(pair[0] if pair else fit.problem.model(fit.state.theta))]
            effects = table.per_sd(data) if per_sd and table.linear and table.basis.numbers else table
            goodness = None if table.withheld else Goodness.of(run, run.optimum.theta)
            return Numbers(fit, table, effects, names, outcome_text(data, first, second), goodness)

        return (fit, first, second, per_sd), numbers

    def present(self, numbers: Numbers) -> None:
        fit, table, effects, names, outcome, _ = numbers
        as_table, forest = self.state.view[AS_TABLE], self._forest
        forest.per_sd = effects is not table
        forest.show_weights(effects if table.linear else None, names)
        self._weights.show_weights(table, names)
        if (shown := (table, as_table, chosen := forest.chosen)) == self._shown:
            return
        self._shown, ratios = shown, table.linear and not as_table
        self._as_table.show_value(as_table)
        self._per_sd.setChecked(self.state.view[PER_SD])
        show_only(
            {
                forest.with_bar: ratios,
                self._per_sd: ratios and bool(table.basis.numbers),
                self._weights.with_bar: not ratios,
                self._features: not (as_table or table.withheld),
                self._formula: as_table,
                self._deviances: as_table and not table.withheld,
                self._tests: as_table,
                self._intervals: as_table and (table.linear or not table.withheld),
            }
        )
        self._spares_remark = as_table and table.linear and not (table.withheld or table.basis.encoding.interactions)
        self._share_room()
        (forest if ratios else self._weights).refresh()
        self._remedy.show_notice(way_to_errors(self.state) if table.withheld else None)
        if table.withheld:
            self._sentence.say(f"{table.withheld} {_culprits(fit)}".strip())
        elif ratios:
            data = fit.problem.data
            self._sentence.say(effect_sentence(effects, chosen, names[chosen], data, outcome, per_sd=forest.per_sd))
        else:
            self._sentence.say(_remark(fit, table))
        if as_table:
            self._fill_tables(numbers)
        elif not table.withheld:
            self._features.follow(fit.run, tuple(j for j, _ in table.term(chosen)) if ratios else ())

    def forget(self) -> None:
        self._shown = ()

    def _fill_tables(self, numbers: Numbers) -> None:
        table, names = numbers.table, numbers.names
        if fit := numbers.goodness:
            text = tr("Deviance: null {null:,.2f}, residual {left:,.2f}. AIC {aic:,.2f}.")
            self._deviances.setText(text.format(null=fit.null_deviance, left=fit.deviance, aic=fit.aic))
        headers = [tr("This step") if table.withheld else tr("Estimate"), tr("Std. error"), "z", "Pr(>|z|)", ""]
        self._tests.show_content(TableContent("", headers, len(names), partial(_tests, table, names), decimals=6))
        headers, lines = ["2.5 %", "97.5 %", tr("Odds ratio")], partial(_intervals, table, names)
        self._intervals.show_content(TableContent("", headers, len(names), lines, decimals=6))


def _tests(table: Coefficients, names: list[str], part: range) -> list[Line]:
    return [
        Line(names[j], [table.estimates[j], table.std_errs[j], figure(table.z[j], 3), *_p_texts(table.p[j])])
        for j in part
    ]


def _intervals(table: Coefficients, names: list[str], part: range) -> list[Line]:
    return [Line(names[j], [column[j] for column in (*table.interval, table.odds_ratios[0])]) for j in part]


def _culprits(fit: Fit) -> str:
    """The levels that separate, or the terms that follow from others."""
    if not fit.run.objective.loss.convex:
        return ""
    if fit.run.optimum.separated:
        return why_separated(fit.problem)
    return "" if fit.problem.unique else aliased_terms(fit.problem)


def _p_texts(p: float) -> list[str]:
    """The number and its stars."""
    return [p_value_text(p, lambda p: figure(p, 5)), next((stars for most, stars in STARS if p < most), "")]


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
        text = tr("The terms are powers of {u}. They cannot change one at a time, so they have no OR.")
        return text.format(u=what_u_is(fit))
    return tr("The terms of a polynomial cannot change one at a time, so they have no odds ratios.")
