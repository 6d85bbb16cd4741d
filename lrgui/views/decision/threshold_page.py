"""From probabilities to decisions: the threshold, the ROC and precision–recall curves, and the confusion matrix."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt

from lrgui.app.numerals import figure
from lrgui.app.text import GLYPHS
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import Sentence, inset, lay_out, reading, switch
from lrgui.drawing.theme import faded
from lrgui.drawing.typeset import Formula
from lrgui.drawing.widgets import ButtonRow, NumberField, card, column, group, label, row, show_position, slider
from lrgui.solver.evaluation import Confusion
from lrgui.training.snapshot import Fit
from lrgui.views.common.live_page import LivePage
from lrgui.views.decision.numbers.threshold import Decisions, is_imbalanced
from lrgui.views.decision.options import JUDGED
from lrgui.views.decision.roc_plot import FULL_HEIGHT, PrecisionPlot, RocPlot
from lrgui.views.decision.room import cramped

CELL_NAMES = (("TN", "FP"), ("FN", "TP"))
FRACTIONS = (
    r"\frac{\mathrm{TP} + \mathrm{TN}}{m}",
    r"\frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FP}}",
    r"\frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FN}}",
)


class ThresholdPage(LivePage[Decisions]):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        px, centre, name = state.look.px, Qt.AlignmentFlag.AlignHCenter, tr("Threshold τ")
        change = state.document.configure
        self._slider = slider(name, 1, 99, lambda percent: change(threshold=percent / 100))
        self._slider.setObjectName("threshold")
        self._field = NumberField(state, name, lambda value: change(threshold=0.5 if value is None else value))
        self._field.setObjectName("threshold_value")
        self._threshold = group(row(label(name), self._slider, self._field), name="threshold_slider")
        sets = {"training": tr("Training points"), "held_out": tr("Held-out points")}
        self._points = ButtonRow(tr("The points that are judged"), sets, partial(state.view.choose, JUDGED), "page")
        self._plot, self._sentence = RocPlot(state), Sentence()
        self._precision = PrecisionPlot(state)
        tip = tr("Give each class the same total weight in training. This shifts the probabilities.")
        self._balance = switch("page_balance", tr("Balance the classes"), tip, lambda on: change(balance=on))
        self._table = NumberTable(state, "confusion", tr("Confusion matrix"), most_lines=5, size=14)
        self._table.centred = True
        self._readings = [reading("strong", centre, name) for name in ("accuracy", "precision", "recall")]
        self._fractions = [Formula(state, latex, 34, centre) for latex in FRACTIONS]
        measures = row(*(column(*pair, spacing=px(3)) for pair in zip(self._readings, self._fractions, strict=True)))
        notes = card(inset(state, self._sentence), self._table, inset(state, measures))
        curves = row(self._plot, self._precision, spacing=0)
        lay_out(self, card(curves, inset(state, self._threshold, self._points, self._balance)), notes)

    def work(self, fit: Fit) -> tuple[object, Callable[[], Decisions]]:
        problem, theta, held_out = fit.problem, fit.state.theta, self.state.view[JUDGED] == "held_out"
        return (problem, theta.tobytes(), held_out), lambda: Decisions(problem, theta, held_out=held_out)

    def forget(self) -> None:
        self._plot.decisions = self._precision.decisions = None

    def present(self, numbers: Decisions) -> None:
        threshold, ids = self.state.settings.threshold, numbers.problem.class_ids
        confusion, hovered = numbers.confusion(threshold), numbers.locate(self.state.view.hovered, threshold)
        two = len(ids) == 2
        for widget in (self._threshold, *self._readings[1:]):
            widget.setVisible(two)
        for fraction in self._fractions:
            fraction.setVisible(two and not cramped(self))
        for plot in (self._plot, self._precision):
            plot.setMinimumHeight(self.state.look.px((140 if two else 156) if cramped(self) else FULL_HEIGHT))
        unseen = tr("Test rows") if self.state.data.has_test_rows else tr("Held-out points")
        self._points.buttons["held_out"].setText(unseen)
        self._points.setVisible(bool(numbers.problem.held_out_objective))
        self._points.show_value("held_out" if numbers.held_out else "training")
        show_position(self._slider, round(100 * threshold))
        self._field.show_value(threshold)
        self._plot.show_decisions(numbers, hovered[2] if hovered else None)
        self._precision.show_decisions(numbers)
        balanced = self.state.settings.balance
        self._balance.setVisible(balanced or is_imbalanced(numbers.problem.data))
        self._balance.setChecked(balanced)
        if balanced:
            text = tr("Balancing shifts the probabilities: they are those of classes that are equally common.")
        elif two:
            text = tr("Predict {glyph} where p > τ. A lower τ finds more {glyph}, and raises more false alarms.")
        else:
            text = tr(
                "The most probable class is predicted, so there is no threshold. A curve is one class against the rest."
            )
        self._sentence.say(text.format(glyph=GLYPHS[ids[1]]))
        self._table.show_content(self._content(confusion, ids, hovered[:2] if hovered else None))
        self._readings[0].setText(tr("accuracy {value}", value=figure(confusion.accuracy, 3)))
        self._readings[1].setText(tr("precision {value}", value=figure(confusion.precision[1], 3)))
        self._readings[2].setText(tr("recall {value}", value=figure(confusion.recall[1], 3)))

    def _content(self, confusion: Confusion, ids: list[int], hovered: tuple[int, int] | None) -> TableContent:
        theme, two, shares = self.state.look.theme, len(ids) == 2, confusion.by_actual
        lines = []
        for actual, counts in enumerate(confusion.counts.tolist()):
            cells = [f"{CELL_NAMES[actual][at]}  {n:,}" if two else f"{n:,}" for at, n in enumerate(counts)]
            tints = {
                at: faded(theme.good if at == actual else theme.warning, 0.08 + 0.24 * shares[actual, at])
                for at, count in enumerate(counts)
                if count
            }
            k, ringed = ids[actual], hovered[1] if hovered and hovered[0] == actual else None
            name, recall = tr("is {glyph}", glyph=GLYPHS[k]), [] if two else [confusion.recall[actual]]
            lines.append(Line(name, [*cells, *recall], colour=theme.classes[k], tints=tints, ringed=ringed))
        if two:
            return TableContent.of("", [tr("predicted {glyph}", glyph=GLYPHS[k]) for k in ids], lines, 3)
        footer = [Line(tr("precision"), [*confusion.precision, ""])]
        return TableContent.of(tr("predicted:"), [*(GLYPHS[k] for k in ids), tr("recall")], lines, 3, footer)
