"""Choosing the penalty or the degree by cross-validation."""

from dataclasses import replace
from functools import partial
from time import perf_counter

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent

from lrgui.app.background_value import GrowingValue
from lrgui.app.numerals import brief
from lrgui.app.ranges import padded
from lrgui.app.status import highest_degree, suggested_l2
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import Sentence, inset, joined, lay_out, stretched
from lrgui.drawing.thin_bar import ThinBar
from lrgui.drawing.widgets import ButtonRow, Panel, button, card, column, describe, row
from lrgui.solver.cross_validation import Validation, why_no_folds
from lrgui.training.snapshot import Fit
from lrgui.views.landscape.numbers.penalty import (
    Paths,
    Question,
    about_degrees,
    about_weights,
    convention_note,
    strength_text,
    weight_names,
)
from lrgui.views.landscape.options import KINDS, VARIED, chosen_kind
from lrgui.views.landscape.penalty_plots import DegreePlot, PathPlot, ValidationPlot, loss_range

POLL_MS = 120  # between looks at work that is under way, each of which draws the axes afresh
PATIENCE = 0.4  # seconds that the last picture stays after an edit, so that quick work does not flicker


class PenaltyPage(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._work: GrowingValue[Validation] = GrowingValue(state)
        self._asked: tuple[Question, float] | None = None  # and when
        self._shown: Paths | None = None
        self._arranged: object = None
        self._marks: object = None  # on the axis of λ
        self._timer = QTimer(self, singleShot=True, interval=POLL_MS)
        self._timer.timeout.connect(state.redraw)
        titles = {kind: tr(title) for kind, title in KINDS.items()}
        self._kinds = ButtonRow(tr("What is varied"), titles, partial(state.view.choose, VARIED), "page")
        self._weights, self._losses = PathPlot(state, self._take), ValidationPlot(state, self._take)
        self._degrees, self._sentence = DegreePlot(state, self._take), Sentence(name="penalty_sentence")
        self._button, self._bar = button("", "", self._act), ThinBar(state, "penalty_progress", tr("Cross-validating…"))
        self._button.setObjectName("penalty_action")
        plots = stretched(column(self._kinds, self._weights, self._losses, self._degrees, spacing=0), 0, 3, 2, 1)
        notes = stretched(row(column(self._sentence, self._bar, spacing=0), self._button), 1)
        lay_out(self, card(plots), card(inset(state, notes)))

    def refresh(self) -> None:
        if not (fit := self.state.fit):
            return
        self._kinds.show_value(kind := chosen_kind(self.state))
        self._kinds.buttons["degree"].setVisible(highest_degree(self.state) > 1)
        question = Question.of(fit.problem, kind)
        if not self._asked or self._asked[0] != question:
            self._asked = question, perf_counter()
        question, since = self._asked
        answer, running = self._work.get(question, question.answers), self._work.running
        if due := running and not self._timer.isActive():
            self._timer.start()
        slow = perf_counter() > since + PATIENCE
        if not running or (slow and due) or not self._shown:
            self._keep(question, answer)
        self._bar.setVisible(running and slow)
        self._bar.setValue(round(100 * answer.done) if answer else 0)
        by_degree = (self._shown.question if self._shown else question).share is None
        for plot in (self._weights, self._losses, self._degrees):
            plot.setVisible(by_degree == (plot is self._degrees))
        if self._shown and by_degree:
            self._show_degrees(self._shown)
        elif self._shown:
            self._show_paths(fit, self._shown)
        else:
            self._weights.paths = self._losses.paths = self._degrees.answer = None
            self._sentence.say(tr("Cancelled.") if self._work.cancelled else tr("Cross-validating…"))
        self._show_button()

    def _keep(self, question: Question, answer: Validation | None) -> None:
        if not answer:
            self._shown = None
        elif not self._shown or self._shown.question is not question:
            self._shown = Paths(question, answer, weight_names(question.problem))
        elif self._shown.answer is not answer:
            self._shown = replace(self._shown, answer=answer)

    def _show_degrees(self, paths: Paths) -> None:
        plot, question, answer = self._degrees, paths.question, paths.answer
        plot.show_answer(answer, question.value_in(self.state.settings))
        plot.caption = tr("∞: separated in a fold") if np.isinf(answer.mean).any() else tr("5 folds, ± standard error")
        self._sentence.say(about_degrees(question, answer))

    def _show_paths(self, fit: Fit, paths: Paths) -> None:
        above, below, question = self._weights, self._losses, paths.question
        live = fit.state.theta[:, 1:].ravel()
        above.live = live if len(live) == len(paths.names) else None
        situation = paths, fit.run, self.state.settings, above.frame, below.frame
        if situation == self._arranged:  # while training, only the live weights move
            return
        self._arranged, settings = situation, question.problem.scene.settings
        value, names_width = question.value_in(self.state.settings), above.names_width(paths)
        heights = padded(min(paths.weights.min(), -1e-9), max(paths.weights.max(), 1e-9), 0.12)
        above.show_paths(paths, value, names_width, heights if np.abs(paths.weights).max() > 1e-9 else (-1, 1))
        below.show_paths(paths, value, names_width, loss_range(paths.answer))
        for plot, other in ((above, below), (below, above)):  # they share the axis of λ
            if plot.y_axis.fixedWidth < other.y_axis.fixedWidth:
                plot.y_axis.setWidth(other.y_axis.fixedWidth)
                self.state.redraw()
        if (marks := below.log_ticks(paths)) != self._marks:
            self._marks = marks
            above.x_axis.setTicks(marks)
            below.x_axis.setTicks(marks)
        named = len(above.named(paths))
        some = tr("{count} of {total:,} named", count=named, total=len(paths.names)) if named < len(paths.names) else ""
        in_use = strength_text(settings, value) if value else ""
        above.caption = joined(in_use, tr("standardised") if settings.standardize else "", some)
        below.reason = why_no_folds(question.problem.data)
        below.caption = "" if below.reason else tr("5 folds, ± standard error")
        share = question.share or 0
        axis = tr("λ, of which {share}% is L1", share=brief(100 * share, 3)) if 0 < share < 1 else "λ"
        below.x_title = axis + convention_note(settings)
        self._sentence.say(about_weights(question, fit.run, paths.names))

    def _offer(self) -> tuple[str, dict[str, float]] | None:
        """The best value or, where separation leaves none, a penalty."""
        if not self._shown:
            return None
        question, answer = self._shown.question, self._shown.answer
        if (best := answer.best) is not None:
            value = float(answer.values[best])
            text = tr("Use {strength}", strength=strength_text(question.problem.scene.settings, value))
            text = tr("Use degree {value}", value=brief(value)) if question.share is None else text
            return text, question.settings_for(value)
        return (tr("Add a small penalty"), {"l2": suggested_l2(self.state)}) if np.isinf(answer.mean).all() else None

    def _show_button(self) -> None:
        offer = self._offer()
        text = tr("Start again") if self._work.cancelled else offer[0] if offer else tr("Cancel")
        self._button.setVisible(bool(offer) or self._work.cancelled or self._work.running)
        if text != self._button.text():
            self._button.setText(text)
            describe(self._button, text)
        in_use = offer and all(getattr(self.state.settings, name) == value for name, value in offer[1].items())
        self._button.setEnabled(not in_use)

    def _act(self) -> None:
        if self._work.cancelled:
            self._work.forget()
        elif offer := self._offer():
            self._configure(offer[1])
        else:
            self._work.cancel()

    def _take(self, value: float) -> None:
        if self._shown:
            self._configure(self._shown.question.settings_for(value))

    def _configure(self, settings: dict[str, float]) -> None:
        self.state.view.choose(VARIED, chosen_kind(self.state))  # or λ = 0 would switch the page back to L1
        self.state.document.configure(**settings)

    @guarded
    def hideEvent(self, event: QHideEvent) -> None:
        self._work.forget()
        self._asked = self._shown = self._arranged = self._weights.paths = self._losses.paths = None
