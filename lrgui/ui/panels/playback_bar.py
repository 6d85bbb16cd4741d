"""The row of controls below: play, the timeline, the pace and the state of training."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QFontMetrics, QKeySequence
from PySide6.QtWidgets import QLabel, QWidget

from lrgui.app.status import explanation, headline, headlines
from lrgui.core.messages import tr
from lrgui.core.typed_numbers import to_digits
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import action_button, button, describe, label, row, set_role, show_position, slider
from lrgui.training.pace import FLAT_OUT
from lrgui.ui.panels.bar import Bar
from lrgui.ui.panels.timeline_mark import TimelineMark

NOTCHES = 20  # of the pace slider, for each power of ten
FASTEST = 4 * NOTCHES + 1


class PlaybackBar(Bar):
    def __init__(self, state: LiveState, actions: Mapping[str, QAction]) -> None:
        super().__init__(state)
        px = state.look.px
        self._play = button(tr("Play"), "", self._press_play, "primary")
        self._play_action = play = actions["play"]
        self._play_tip = f"{play.toolTip()} ({play.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})"
        self._timeline = slider(tr("Timeline"), 0, 0, state.playback.seek)
        self._timeline.setObjectName("timeline")
        self._timeline.setMinimumWidth(px(110))
        self._mark = TimelineMark(state, self._timeline)
        self._pace = slider(tr("Pace, from one step a second to flat out"), 0, FASTEST, self._slide_pace)
        self._pace.setObjectName("pace")
        self._pace.setFixedWidth(px(80))
        self._auto = button(tr("Auto"), tr("Start slowly and speed up"), lambda: state.playback.set_pace(None))
        policy = self._auto.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # or the pace slider would slip from under the hand
        self._auto.setSizePolicy(policy)
        auto = QWidget()
        auto.setLayout(row(self._auto))
        self._step, self._speed, self._correct, self._headline = label(), label(), label(), label()
        self._headline.setObjectName("state")
        self._headline.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        pace_title, back = label(tr("pace"), "muted"), action_button(actions["step_back"], "←")
        reset, step = action_button(actions["reset"], tr("Reset")), action_button(actions["step"], tr("Step"))
        named = {"reset_button": reset, "play_button": self._play, "step_button": step}
        for name, widget in {**named, "step_count": self._step, "correct": self._correct}.items():
            widget.setObjectName(name)
        layout = row(
            reset,
            self._play,
            back,
            step,
            self._timeline,
            self._step,
            row(pace_title, self._pace, self._speed, auto),
            self._correct,
            self._headline,
            spacing=px(7),
        )
        layout.setStretch(4, 1)
        self._correct.setAlignment(self._headline.alignment())
        self.setLayout(layout)
        self._reserve(self._play, [tr("Pause"), tr("Play")], margin=36)
        self._reserve(self._step, [tr("step {step:,}", step=88_888)])
        self._reserve(self._speed, [tr("flat out"), tr("{pace:,.0f}/s", pace=10_000)])
        counts = tr("{correct} of {count} correct", correct=888, count=888), tr("{share:.1f}% correct", share=100)
        self._reserve(self._correct, list(counts))
        self._reserve(self._headline, headlines(), margin=9)
        self._headline.setIndent(px(5))  # clear of a lesson's ring
        extras = [pace_title, auto, self._speed, self._pace]
        if state.look.presenting:
            while extras:
                extras.pop().hide()
        self.shrink_steps = [each.setHidden for each in (*extras, back, self._correct)]

    def _reserve(self, widget: QWidget, texts: list[str], margin: int = 4) -> None:
        """A fixed width, so that changing numbers move nothing."""
        metrics = QFontMetrics(self.state.look.font(bold=widget in (self._play, self._headline)))
        widget.setFixedWidth(max(map(metrics.horizontalAdvance, texts)) + self.state.look.px(margin))

    def refresh(self) -> None:
        state, fit = self.state, self.state.fit
        running, resting = state.playback.running, self._resting
        self._play.setText(tr("Pause") if running else tr("Play"))
        tip = tr("Training rests until something changes. Click to take it further.")
        tip = tr("Play the history again") if state.yours else tip
        describe(self._play, self._play.text(), tip if resting and fit else self._play_tip)
        set_role(self._play, "" if resting else "primary")
        self._timeline.setEnabled(fit is not None)
        if not self._timeline.isSliderDown() and state.playback.caught_up:
            with QSignalBlocker(self._timeline):
                first, shown, last = (int(fit.trace.steps[0]), fit.step, fit.last_step) if fit else (0, 0, 0)
                self._timeline.setRange(first, min(last, 2**31 - 1))
                self._timeline.setValue(min(shown, 2**31 - 1))
        self._mark.refresh()
        self._show_counts()
        pace = state.playback.pace or (fit and fit.step and state.playback.trainer.current_pace) or 5
        self._auto.setVisible(state.playback.pace is not None)
        speed = tr("flat out") if pace > 10_000 else tr("{pace:,.0f}/s", pace=pace)
        self._speed.setText(speed if running or state.playback.pace else "")
        notch = FASTEST if state.playback.pace == FLAT_OUT else round(NOTCHES * math.log10(min(pace, 1e4)))
        show_position(self._pace, notch)
        text, role = headline(state)
        self._headline.setText(text)
        set_role(self._headline, role)
        self.fit(self._step.minimumWidth())

    def _show_counts(self) -> None:
        fit = self.state.fit
        step = tr("step {step:,}", step=fit.step if fit else 0)
        correct = ""
        if fit:
            count = fit.problem.data.total
            if fit.run.optimizer.batch:
                step += " · " + tr("epoch {epoch:,}", epoch=max(fit.state.age - 1, 0) // fit.run.steps_per_epoch + 1)
            if count < 1000:
                correct = tr("{correct} of {count} correct", correct=fit.correct, count=count)
            else:
                correct = tr("{share:.1f}% correct", share=math.floor(1000 * fit.correct / count) / 10)
        self._correct.setText(correct)
        self._grow_to_show(self._step, step)

    def _grow_to_show(self, widget: QLabel, text: str) -> None:
        widget.setText(text)
        needed = widget.fontMetrics().horizontalAdvance(text)
        if not widget.width() - self.state.look.px(90) < needed <= widget.width():
            widget.setFixedWidth(needed + self.state.look.px(40))

    def _slide_pace(self, notch: int) -> None:
        self.state.playback.set_pace(FLAT_OUT if notch == FASTEST else to_digits(10 ** (notch / NOTCHES), 2))

    @property
    def _resting(self) -> bool:
        """Not paused, but with nothing to do."""
        return self.state.playback.playing and not self.state.playback.running

    def _press_play(self) -> None:
        if not self._resting:
            self._play_action.trigger()
        elif self.state.fit:
            self.state.playback.go_on()
        else:
            self.state.view.say(explanation(self.state))
