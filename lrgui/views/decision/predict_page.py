"""Asking the model about one case."""

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from lrgui.app.background_value import BackgroundValue
from lrgui.app.numerals import brief
from lrgui.core.arrays import Floats
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import inset, joined, reading, stretched
from lrgui.drawing.widgets import Panel, button, card, column, label, row
from lrgui.solver.inference import why_no_errors
from lrgui.solver.run import Run
from lrgui.views.common.case import CASE, set_case, the_case
from lrgui.views.common.chances import odds_text, probability_text
from lrgui.views.common.details import window_height
from lrgui.views.common.feature_form import FeatureForm
from lrgui.views.common.paged_tab import Remedy
from lrgui.views.common.pickers import class_names
from lrgui.views.common.remedies import stop_balancing, way_to_errors
from lrgui.views.common.wording import event, short
from lrgui.views.decision.numbers.prediction import Intervals, Prediction, extrapolation
from lrgui.views.decision.predict_plots import WITH_AXIS, ClassBars, Waterfall
from lrgui.views.decision.room import cramped

QUICK_WEIGHTS = 120  # up to this many, the intervals are found within the frame
ANSWER_SIZES = (28, 25, 22, 19, 16)  # or else 14
FEW_CLASSES = 4  # the bars of more leave a cramped page no room for the waterfall
FORM_LINE = 34  # pixels
BESIDES_THE_FORM = 565  # pixels of the window's height that the bars, the answer and the waterfall need


class PredictPage(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        px = state.look.px
        self._intervals: BackgroundValue[tuple[Run, Intervals | None]] = BackgroundValue(state)
        self._form = FeatureForm(state, CASE, buttons=True)
        self._form.setObjectName("case_form")
        tip = tr("Ask about the values of the point that is selected on the canvas")
        self._take = button(tr("Selected point"), tip, self._take_the_selected)
        title = label(tr("Ask the model"), "strong")
        title.setFixedHeight(px(28))
        for each in (self._take, self._form.reset):
            each.setStyleSheet(f"QPushButton {{ padding: {px(2)}px {px(7)}px; font-size: {px(13)}px; }}")
        self._answer = reading("strong", name="prediction")
        self._answer.setFixedHeight(px(46))
        self._answer.setContentsMargins(0, px(8), 0, 0)
        self._answer.setIndent(0)
        self._odds, self._verdict = reading("muted", name="prediction_odds"), label(role="strong")
        self._verdict.setObjectName("predicted_class")
        self._interval, self._warning = label(role="muted", wrap=True), label(role="alert", wrap=True)
        self._interval.setObjectName("prediction_interval")
        self._remedy, self._classes, self._waterfall = Remedy(), ClassBars(state), Waterfall(state, self._form.go_to)
        heading = row(title, None, self._take, self._form.reset)
        sure = stretched(row(self._interval, self._remedy), 1)
        decided = stretched(row(self._odds, self._verdict), 1)
        asking = inset(state, heading, self._form, self._answer, sure, decided, self._classes, self._warning)
        self._sum = card(self._waterfall)
        self.setLayout(stretched(column(card(asking), self._sum, None, spacing=px(8)), 0, 1000))

    def refresh(self) -> None:
        state, data, px = self.state, self.state.document.committed, self.state.look.px
        if not (model := state.model):
            return
        x = the_case(state)
        room = window_height(self) - px(BESIDES_THE_FORM + ClassBars.height_for(len(model.classes)))
        self._form.show_features(data, range(len(x)), min(max(room // px(FORM_LINE), 3), 10))
        self._form.show_values(x)
        self._waterfall.setMinimumHeight(px(104 if cramped(self) else WITH_AXIS))
        self._sum.setVisible(len(model.classes) <= FEW_CLASSES or not cramped(self))
        self._form.reset.setVisible(bool(set(state.view[CASE] or ()) & set(data.features)))
        self._take.setVisible(state.view.selected is not None)

        prediction = Prediction.of(model, x, state.settings.threshold)
        self._classes.intervals = self._show_interval(prediction)
        self._show_answer(prediction)
        self._warning.setText(extrapolation(state.fit.problem.data if state.fit else data, x))
        self._warning.setVisible(bool(self._warning.text()))
        for plot in (self._classes, self._waterfall):
            plot.prediction, plot.class_ids = prediction, state.snapshot.class_ids
        self._classes.setVisible(len(model.classes) > 2)

    def _show_answer(self, prediction: Prediction) -> None:
        state, data, ids = self.state, self.state.data, self.state.snapshot.class_ids
        k, two = ids[prediction.subject], len(prediction.p) == 2
        of = event(data, k) if not data.planar or data.classes[k].isdigit() else short(data.classes[k])
        self._answer.setText(f"P({of}) = {probability_text(prediction.p[prediction.subject])}")
        self._fit_answer(f"P({of}) = 0.0000000")
        threshold, predicted = state.settings.threshold, ids[prediction.predicted]
        cut = tr("threshold {value}", value=brief(threshold, 3)) if two and threshold != 0.5 else ""
        self._odds.setText(joined(tr("odds {odds}", odds=odds_text(prediction.log_odds)), cut))
        self._verdict.setText(tr("Predicts {name}", name=short(class_names(state)[predicted])))
        _style(self._verdict, f"color: {state.look.theme.classes[predicted]}")

    def _fit_answer(self, longest: str) -> None:
        """The largest type in which any probability would fit, so that it does not flutter."""
        look, room = self.state.look, self._answer.width()
        size = next((size for size in ANSWER_SIZES if look.measure(longest, size, bold=True).width() <= room), 14)
        _style(self._answer, f"font-size: {look.px(size)}px")

    def _show_interval(self, prediction: Prediction) -> Intervals | None:
        """It belongs to the optimum, which is said for as long as this step gives another probability."""
        fit = self.state.fit
        reason = why_no_errors(fit.run) if fit else tr("An interval needs the points that the weights were fitted to.")
        remedy = way_to_errors(self.state) if fit and reason else None
        if fit and fit.run.settings.balance:  # before any other reason, as it changes what p itself means
            reason, remedy = (
                tr("Balancing shifts p, as if the classes were equally common."),
                stop_balancing(self.state),
            )
        self._remedy.show_notice(remedy)
        intervals = None if reason or not fit else self._intervals_of(fit.run, prediction.x)
        if not intervals:
            text = tr("No interval. {reason}", reason=reason) if reason else tr("Finding the interval…")
            self._interval.setText(text)
            return None
        best, low, high = (probability_text(each[prediction.subject]) for each in intervals)
        if (fit and fit.status == "converged") or best == probability_text(prediction.p[prediction.subject]):
            self._interval.setText(tr("95% interval {low} to {high}", low=low, high=high))
        else:
            self._interval.setText(tr("At the optimum {p}, 95% interval {low} to {high}", p=best, low=low, high=high))
        return intervals

    def _intervals_of(self, run: Run, x: Floats) -> Intervals | None:
        """With many weights they may be of the case a moment ago, but never of another run."""
        quick = run.optimum.theta.size <= QUICK_WEIGHTS
        found = self._intervals.get((run, x.tobytes()), lambda: (run, Intervals.of(run, x)), quick=quick)
        return found[1] if found and found[0] is run else None

    def _take_the_selected(self) -> None:
        if (selected := self.state.view.selected) is not None:
            set_case(self.state, self.state.data.x[selected])

    @guarded
    def hideEvent(self, event: QHideEvent) -> None:
        self._intervals.forget()


def _style(widget: QWidget, sheet: str) -> None:
    """Only when it changes, as Qt would polish the widget on every frame."""
    if sheet != widget.styleSheet():
        widget.setStyleSheet(sheet)
