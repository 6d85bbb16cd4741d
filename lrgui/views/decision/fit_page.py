"""Does the model fit, and is it better than the pinned one?"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from lrgui.app.text import GLYPHS
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import Sentence, inset, joined, lay_out, reading, stretched, switch
from lrgui.drawing.widgets import ButtonRow, card, row
from lrgui.formats.tables.table import Progress
from lrgui.solver.goodness import Goodness, HosmerLemeshow, hosmer_lemeshow
from lrgui.training.snapshot import Fit
from lrgui.views.common.chances import p_value_text
from lrgui.views.common.paged_tab import Remedy
from lrgui.views.common.pickers import Picker, class_names
from lrgui.views.decision.fit_calibration import CalibrationPlot
from lrgui.views.decision.fit_comparison import ComparisonCard, way_to_maximum
from lrgui.views.decision.fit_residuals import ResidualsPlot
from lrgui.views.decision.numbers import fit_wording as wording
from lrgui.views.decision.numbers.fit import Calibration, Residuals, Statistics, best_weights, short_of_optimum
from lrgui.views.decision.options import FIT_CLASS, FIT_VIEW, PEARSON
from lrgui.views.decision.room import cramped, show_only
from lrgui.views.decision.slow_page import SlowPage


@dataclass(frozen=True, eq=False)
class Numbers:
    fit: Fit
    shown: Calibration | Residuals | dict[str, Statistics]  # the last by the heading of its column
    goodness: Goodness  # at the step shown
    sentence: str
    withheld: bool = False  # the sentence gives a reason


class FitPage(SlowPage[Numbers]):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "fit_progress")
        view = state.view
        self._presented: Numbers | None = None
        self._calibration, self._residuals = CalibrationPlot(state), ResidualsPlot(state)
        self._table = NumberTable(state, "fit_statistics", tr("Statistics of the fit"))
        titles = {"calibration": tr("Calibration"), "residuals": tr("Residuals"), "statistics": tr("Statistics")}
        self._views = ButtonRow(tr("How the fit is shown"), titles, partial(view.choose, FIT_VIEW), "page")
        self._class = Picker(tr("The class whose probability is checked"), self._choose_class)
        self._class.setObjectName("fit_class")
        tip = tr("Pearson residuals, (y − p)/√(p(1 − p)), in place of deviance residuals")
        self._pearson = switch("fit_pearson", "Pearson", tip, partial(view.choose, PEARSON))
        self._headline, self._sentence = reading("strong", name="fit_headline"), Sentence(name="fit_verdict")
        self._remedy = Remedy()
        for widget in (self._residuals, self._table, self._class, self._pearson, self._remedy):
            widget.hide()
        self._views.setFixedSize(state.look.px(238), state.look.px(31))  # they hold still as neighbours come and go
        controls = inset(state, stretched(row(self._views, None, self._class, self._pearson), 0, 1, 20))
        words = inset(state, self._headline, self._sentence, self._remedy)
        picture = card(controls, self._calibration, self._residuals, self._table, words, self.bar)
        lay_out(self, picture, ComparisonCard(state))

    def work(self, fit: Fit) -> tuple[object, Callable[[], Numbers]]:
        view, ids = self.state.view, fit.problem.class_ids
        step = fit.run, fit.state.theta.tobytes(), view[FIT_VIEW]
        progress = self.progress_on((fit.run, view[FIT_VIEW], view.pinned))
        if view[FIT_VIEW] == "residuals":
            return (step, view[PEARSON]), partial(_with_residuals, fit, progress, pearson=view[PEARSON])
        if view[FIT_VIEW] == "statistics":
            pinned = view.pinned.fit if view.pinned else None
            return (step, view.pinned), partial(_with_statistics, fit, pinned, progress)
        chosen = view[FIT_CLASS]
        position = ids.index(chosen) if len(ids) > 2 and chosen is not None and chosen in ids else len(ids) - 1
        return (step, position), partial(_with_calibration, fit, position, progress)

    def forget(self) -> None:
        self._presented = self._calibration.calibration = self._residuals.residuals = None

    def present(self, numbers: Numbers) -> None:
        view, shown, ids = self.state.view, numbers.shown, numbers.fit.problem.class_ids
        self._views.show_value(view[FIT_VIEW])
        self._pearson.setChecked(view[PEARSON])
        offered = numbers.withheld and not view.pinned  # or the comparison offers the same
        self._remedy.show_notice(way_to_maximum(self.state, numbers.fit.run) if offered else None)
        self._headline.setVisible(not (view.pinned or isinstance(shown, dict) or cramped(self)))
        self._sentence.setVisible(not (view.pinned and cramped(self)))
        self._show_headline(wording.headline(numbers.goodness))
        if isinstance(shown, Calibration):
            names = GLYPHS if cramped(self) else class_names(self.state)
            self._class.show_entries([names[k] for k in ids if k < len(names)], shown.position)
        if numbers is self._presented:
            return
        self.forget()
        self._presented = numbers
        show_only(
            {
                self._calibration: isinstance(shown, Calibration),
                self._class: isinstance(shown, Calibration) and len(ids) > 2,
                self._residuals: isinstance(shown, Residuals),
                self._pearson: isinstance(shown, Residuals),
                self._table: isinstance(shown, dict),
            }
        )
        if isinstance(shown, Calibration):
            self._calibration.show_calibration(shown)
        elif isinstance(shown, Residuals):
            self._residuals.show_residuals(shown)
        else:
            self._table.show_content(_content(shown))
        self._sentence.say(numbers.sentence)

    def _show_headline(self, parts: list[str]) -> None:
        """As many as fit, since half a number would mislead."""
        width_of = self._headline.fontMetrics().horizontalAdvance
        while len(parts) > 1 and width_of(joined(*parts)) > self._headline.width():
            parts.pop()
        self._headline.setText(joined(*parts))

    def _choose_class(self, at: int) -> None:
        if self._presented:
            self.state.view.choose(FIT_CLASS, self._presented.fit.problem.class_ids[at])


def _with_calibration(fit: Fit, position: int, progress: Progress) -> Numbers:
    run, theta = fit.run, fit.state.theta
    progress(0.1)
    calibration = Calibration.of(fit.problem, theta, position)
    progress(0.5)
    test = hosmer_lemeshow(run, best_weights(fit))
    progress(0.9)
    goodness = Goodness.of(run, theta)
    against_null = goodness.p_against_null(len(fit.problem.class_ids))
    worst, classes = calibration, len(fit.problem.class_ids)
    if classes > 2:  # the test is of every class, so a close one must not speak for the others
        others = (Calibration.of(fit.problem, theta, k) for k in range(classes) if k != position)
        worst = max([calibration, *others], key=lambda each: each.gap)
    glyph = GLYPHS[worst.class_id] * (classes > 2)
    sentence = wording.verdict(worst.gap, test, against_null, training=short_of_optimum(fit), glyph=glyph)
    return Numbers(fit, calibration, goodness, sentence, isinstance(test, str))


def _with_residuals(fit: Fit, progress: Progress, *, pearson: bool) -> Numbers:
    progress(0.1)
    residuals = Residuals.of(fit.problem, fit.state.theta, pearson=pearson)
    progress(0.7)
    return Numbers(fit, residuals, Goodness.of(fit.run, fit.state.theta), wording.about_residuals(residuals))


def _with_statistics(fit: Fit, pinned: Fit | None, progress: Progress) -> Numbers:
    progress(0.1)
    now = best = Statistics.of(fit.run, fit.state.theta)
    columns = {tr("Current"): now}
    if short_of_optimum(fit):
        progress(0.4)
        best = Statistics.of(fit.run, best_weights(fit))
        columns = {tr("This step"): now, tr("Optimum"): best}
    if pinned:
        progress(0.7)
        columns[tr("Pinned")] = Statistics.of(pinned.run, best_weights(pinned))
    return Numbers(fit, columns, now.goodness, wording.about_statistics(now, best), isinstance(best.test, str))


def _content(columns: dict[str, Statistics]) -> TableContent:
    cells = list(map(_cells, columns.values()))
    return TableContent.of("", list(columns), [Line(name, [each[name] for each in cells]) for name in cells[0]], 3)


def _cells(statistics: Statistics) -> dict[str, str]:
    goodness, amount = statistics.goodness, wording.amount
    test = statistics.test if isinstance(statistics.test, HosmerLemeshow) else None
    return {
        tr("Cases"): amount(goodness.cases, 0),
        tr("Weights##count"): amount(goodness.parameters, 0),
        tr("Null deviance"): amount(goodness.null_deviance, 3),
        tr("Deviance"): amount(goodness.deviance, 3),
        "AIC": amount(goodness.aic, 3),
        "BIC": amount(goodness.bic, 3),
        "McFadden R²": amount(goodness.mcfadden, 4),
        "Cox–Snell R²": amount(goodness.cox_snell, 4),
        "Nagelkerke R²": amount(goodness.nagelkerke, 4),
        "Hosmer–Lemeshow χ²": amount(test.chi2 if test else None, 3),
        tr("degrees of freedom"): amount(test.df if test else None, 0),
        tr("p-value"): p_value_text(test.p) if test else amount(None, 0),
    }
