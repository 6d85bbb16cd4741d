"""Pinning a model, and setting the current one beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt

from lrgui.app.refitting import can_refit, refit_pinned
from lrgui.app.view import Notice
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import Sentence, inset, reading, stretched
from lrgui.drawing.widgets import NOT_IN_FIGURES, button, card, column, describe, label, row
from lrgui.formats.tables.table import Progress
from lrgui.solver.comparison import NestedTest, NoTest, compare
from lrgui.solver.goodness import Goodness
from lrgui.solver.inference import why_not_maximum
from lrgui.solver.run import Run
from lrgui.solver.summary import has_best
from lrgui.training.snapshot import Fit, Snapshot
from lrgui.views.common.paged_tab import Remedy
from lrgui.views.common.remedies import way_to_errors
from lrgui.views.decision.numbers.fit import best_weights
from lrgui.views.decision.numbers.fit_wording import about_comparison, about_gaps, amount, likelihood_ratio, model_title
from lrgui.views.decision.options import FIT_VIEW
from lrgui.views.decision.room import cramped
from lrgui.views.decision.slow_page import SlowPage


@dataclass(frozen=True, eq=False)
class Comparison:
    pinned: Snapshot
    run: Run
    before: Goodness
    now: Goodness
    outcome: NestedTest | NoTest
    at_optimum: bool  # both

    @classmethod
    def of(cls, pinned: Snapshot | None, fit: Fit, progress: Progress) -> "Comparison | None":
        if not (pinned and (old := pinned.fit)):
            return None
        progress(0.1)
        before, now = (Goodness.of(each.run, best_weights(each)) for each in (old, fit))
        outcome = compare(old.run, fit.run, lambda: progress(0.5))
        return cls(pinned, fit.run, before, now, outcome, has_best(old.run) and has_best(fit.run))


class ComparisonCard(SlowPage[Comparison | None]):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "comparison_progress")
        self._shown: Comparison | None = None
        self._invitation = label(tr("Keep this model, to compare it with the next."), "muted", wrap=True)
        self._invitation.setProperty(NOT_IN_FIGURES, True)
        self._title, self._remedy = reading("strong", name="pinned_model"), Remedy()
        self._pin = button(tr("Pin"), tr("Keep the model shown, to compare it with the next"), state.pin, "page")
        self._unpin = button(tr("Unpin"), tr("Forget the pinned model"), state.unpin, "page")
        for name, each in (("pin", self._pin), ("unpin", self._unpin)):
            each.setObjectName(name)
            each.setMinimumWidth(state.look.px(64))
        self._table = NumberTable(state, "comparison", tr("The pinned model and the current one"), most_lines=2)
        self._sentence = Sentence(name="comparison_verdict")
        heading = stretched(row(self._invitation, self._title, self._pin, self._unpin), 1, 1)
        self._test = label(role="strong", wrap=True)
        self._test.setObjectName("likelihood_ratio")
        self._words = inset(state, self._test, self._sentence, self._remedy)
        self.setLayout(column(card(inset(state, heading), self._table, self._words, self.bar)))

    def refresh(self) -> None:
        pinned = self.state.view.pinned
        self._invitation.setVisible(not pinned)
        for widget in (self._title, self._unpin, self._sentence):
            widget.setVisible(bool(pinned))
        self._table.setVisible(bool(pinned) and self.state.view[FIT_VIEW] != "statistics" and not cramped(self))
        self._words.setContentsMargins(*(self.state.look.px(side if pinned else 0) for side in (7, 3, 7, 5)))
        self._pin.setText(tr("Pin this") if pinned else tr("Pin"))
        if pinned:
            self._show_title(tr("Pinned: {model}", model=model_title(pinned.scene)))
        if self._shown and self._shown.pinned is not pinned:
            self._shown = None
            self._table.show_content(TableContent())
            self._sentence.say("")
        if not self._shown:
            self._test.hide()
            self._remedy.show_notice(None)
        super().refresh()

    def work(self, fit: Fit) -> tuple[object, Callable[[], Comparison | None]]:
        pinned = self.state.view.pinned
        work = partial(Comparison.of, pinned, fit, self.progress_on((pinned, fit.run)))
        return pinned and (pinned, fit.run, best_weights(fit).tobytes()), work

    def forget(self) -> None:
        self._shown = None

    def present(self, numbers: Comparison | None) -> None:
        if numbers and numbers is not self._shown and numbers.pinned is self.state.view.pinned:
            self._shown = numbers
            self._table.show_content(_content(numbers))
            self._test.setText(likelihood_ratio(numbers.outcome) if isinstance(numbers.outcome, NestedTest) else "")
            self._test.setVisible(bool(self._test.text()))
            cause = about_gaps(numbers.pinned.scene.data, numbers.run.problem.scene.data)
            self._sentence.say(f"{about_comparison(numbers.outcome, numbers.before, numbers.now)} {cause}".strip())
            self._remedy.show_notice(self._way_to_a_test(numbers))

    def _show_title(self, text: str) -> None:
        if text != self._title.accessibleName():
            describe(self._title, text)
        elided = self._title.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self._title.width())
        self._title.setText(elided)

    def _way_to_a_test(self, numbers: Comparison) -> Notice | None:
        if numbers.outcome != "other cases":
            return way_to_maximum(self.state, numbers.run)
        if can_refit(numbers.pinned.scene, numbers.run.problem.scene):
            return Notice("", tr("Fit the pinned model to these cases"), partial(refit_pinned, self.state))
        return None


def way_to_maximum(state: LiveState, run: Run) -> Notice | None:
    """The setting that stands in the way of AIC, BIC and the tests."""
    return way_to_errors(state) if why_not_maximum(run, run.optimum.theta) else None


def _content(numbers: Comparison) -> TableContent:
    """Sums over different cases are not set side by side."""

    def cells(each: Goodness) -> list[str]:
        if numbers.outcome == "other cases":
            return [f"{each.cases:,}", amount(each.parameters, 0)]
        return [amount(each.parameters, 0), *(amount(value, 2) for value in (each.deviance, each.aic, each.bic))]

    headers = [tr("Weights##count"), tr("Deviance"), "AIC", "BIC"]
    headers = [tr("Cases"), headers[0]] if numbers.outcome == "other cases" else headers
    lines = [Line(tr("Pinned"), cells(numbers.before)), Line(tr("Current"), cells(numbers.now))]
    return TableContent.of(tr("At the optimum") if numbers.at_optimum else "", headers, lines, 2)
