"""A student's history beside the correct run: where they part, and the numbers of both."""

import numpy as np

from lrgui.app.numerals import Names
from lrgui.app.ranges import round_up, steady_range
from lrgui.core.arrays import Floats
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import Sentence, inset, lay_out, reading, stretched
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.drawing.widgets import Panel, button, card, label, row, set_role
from lrgui.training.both_runs import Yours
from lrgui.views.common.details import ROOMY, Notes, window_height
from lrgui.views.common.options import DETAILS
from lrgui.views.common.your_run import name_both, your_colour, your_line, your_mark
from lrgui.views.step.heading import WeightChooser
from lrgui.views.step.numbers.history import decimals_for, side_by_side
from lrgui.views.step.options import chosen_weight

MOST_DRAWN = 200  # rows
WITHOUT_ADVICE = 525  # the height of a window that has room for all else
FURTHEST = 4  # times the correct weight that the plot follows the student's


class PartingPlot(Plot):
    """One weight by step, up to a little past the step shown."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "step_history", tr("One weight, step by step"), tr("step"))
        self.x_axis.whole_numbers = True
        self._correct = self._yours = np.empty((0, 2))

    def refresh(self) -> None:
        if not ((yours := self.state.yours) and (fit := self.state.fit)):
            return
        runs, (_, term) = yours.runs, chosen_weight(self.state, fit.state.theta.shape)
        last = min(len(runs.steps) - 1, int(round_up(max(1.2 * yours.row, 5))))
        rows = np.unique(np.r_[np.linspace(0, last, MOST_DRAWN).astype(np.intp), yours.row])
        self._correct, self._yours = (
            np.column_stack([runs.steps[some], thetas[some, 0] @ runs.to_own[:, term]])
            for thetas, some in ((runs.correct, rows), (runs.yours, rows[rows < len(runs.yours)]))
        )
        # A run that explodes would press flat all that came before.
        values = np.r_[self._correct[:, 1], self._yours[self._yours[:, 0] <= (runs.first_difference or 0), 1]]
        reach = FURTHEST * np.abs(values).max() or np.inf
        values = np.r_[values, self._yours[:, 1].clip(-reach, reach)]
        start, end = runs.steps[0], max(runs.steps[last], runs.steps[0] + 1)
        margin = 0.04 * (end - start)
        self.set_view((start - margin, end + margin), steady_range(None, values.min(), values.max()))
        self.title = tr("{weight}, step by step", weight=Names.of(fit.problem).weights[term])

    def depends_on(self) -> object:
        return self.state.snapshot, self.state.homework.shown, self._correct

    def draw(self, sketch: Sketch) -> None:
        if not ((yours := self.state.yours) and len(self._correct)):
            return
        theme, step = sketch.theme, yours.runs.steps[yours.row]
        if (first := yours.runs.first_difference) is not None:
            sketch.upright(first, faded(theme.muted, 0.7))
        sketch.curve(self._correct[:, 0], self._correct[:, 1], theme.accent, 2.2)
        your_line(sketch, self._yours[:, 0], self._yours[:, 1])
        for spots in (self._correct, self._yours):
            sketch.avoid(*spots.T)
        for x, y in self._correct[self._correct[:, 0] == step]:
            sketch.dots(x, y, theme.accent, 11)
            sketch.keep_clear(x, y)
        for x, y in self._yours[self._yours[:, 0] == step]:
            your_mark(sketch, x, y)
        seen = self._yours[(sketch.bottom < self._yours[:, 1]) & (self._yours[:, 1] < sketch.top)]
        name_both(sketch, (tr("correct##run"), tr("yours")), self._correct, seen, theme.accent)


class HistoryPage(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._step, self._weight = reading("strong", name="step_shown"), WeightChooser(state)
        self._back = button(tr("First difference"), tr("Go to the first step that differs"), self._go_back, "remedy")
        self._table = NumberTable(state, "step_both", tr("The correct weights and yours"), most_lines=4, size=14)
        self._sentence, self._details = Sentence(name="history_advice"), label(role="muted", wrap=True)
        self._details.setObjectName("history_details")
        set_role(self._sentence, "")
        self._plot, numbers = card(PartingPlot(state)), card(self._table)
        notes = Notes(state, self._sentence, inset(state, self._details), displaces=numbers)
        heading = stretched(row(self._step, self._back, self._weight), 1)
        layout = lay_out(self, self._plot, notes, heading, least=120)
        layout.insertWidget(2, numbers)
        layout.addStretch()

    def refresh(self) -> None:
        if not ((yours := self.state.yours) and (fit := self.state.fit)):
            return
        verdict, names, first = yours.runs.verdict, Names.of(fit.problem), yours.runs.first_difference
        text = tr("Step {step:,}: the first that differs") if fit.step == verdict.step else tr("Step {step:,}")
        self._step.setText(text.format(step=fit.step))
        self._plot.setVisible(roomy := self._has_room())
        self._weight.setVisible(roomy)
        self._back.setVisible(first not in (None, fit.step))
        self._weight.show_weight(fit)
        self._show_numbers(yours, names)
        self._sentence.say(" ".join([verdict.headline, *verdict.advice]))
        others = tr("lrgui has no setting for all of this, so the other pages show a slightly different step.")
        self._details.setText(" ".join([*verdict.details, *[others] * (not verdict.reproducible)]))

    def _has_room(self) -> bool:
        """For the picture. The numbers and the advice matter more."""
        px, height = self.state.look.px, window_height(self)
        rest = height - self._sentence.heightForWidth(self._sentence.width())
        return height >= px(ROOMY) or (rest >= px(WITHOUT_ADVICE) and not self.state.view[DETAILS])

    def _show_numbers(self, yours: Yours, names: Names) -> None:
        both, tint = side_by_side(yours), faded(your_colour(self.state.look.theme), 0.18)
        decimals = decimals_for(yours.runs)
        columns: Floats = np.column_stack([both.correct, both.yours, (both.yours - both.correct).round(decimals)])

        def cells(j: int) -> Floats | list[str | float]:
            return columns[j] if np.isfinite(both.yours[j]) else [both.correct[j], tr("overflowed"), ""]

        def lines(part: range) -> list[Line]:
            return [Line(names.weights[j], cells(j), tints={1: tint} if both.wrong[j] else {}) for j in part]

        headers = [tr("correct##run"), tr("yours"), tr("difference")]
        corner = tr("scaled") if both.scaled else ""
        self._table.show_content(TableContent(corner, headers, len(columns), lines, decimals=decimals))
        self._table.follow(chosen_weight(self.state, (1, len(columns)))[1])

    def _go_back(self) -> None:
        if (yours := self.state.yours) and (first := yours.runs.first_difference) is not None:
            self.state.playback.seek(first)
