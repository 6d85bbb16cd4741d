"""The loss by step."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from lrgui.app.numerals import objective_text
from lrgui.app.ranges import round_up
from lrgui.app.text import number
from lrgui.core.arrays import Floats, Ints
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.training.both_runs import Yours
from lrgui.training.snapshot import Fit
from lrgui.views.common.layers import drawn
from lrgui.views.common.options import LOG_LOSS
from lrgui.views.common.step_axis import StepAxis
from lrgui.views.common.your_run import name_both, your_line, your_mark

SMALLEST = 1e-16  # where a log axis ends
FURTHEST = {False: 4, True: 1e6}  # times the correct run's highest loss that an even and a log axis show of a student's


def per_pixel(columns: Floats, y: Floats) -> Ints:
    """The positions that give the same picture: in every third column of pixels, the lowest and the highest."""
    if len(y) <= 200:
        return np.arange(len(y))
    bins, kept = (columns // 3).astype(np.intp), np.zeros(len(y), bool)
    order, starts = np.lexsort((y, bins)), np.flatnonzero(bins[1:] != bins[:-1]) + 1
    kept[[0, -1, order[0], order[-1]]] = kept[order[starts]] = kept[order[starts - 1]] = True
    return np.flatnonzero(kept)


class LossPlot(Plot):
    def __init__(self, state: LiveState, name: str = "loss") -> None:
        super().__init__(state, name, tr("Loss"), tr("step"))
        self.x_axis.whole_numbers = True
        self._steps = StepAxis(0, 0, logarithmic=False)
        self._scale = 1  # of the loss that is shown, over the mean

    def refresh(self) -> None:
        fit, view = self.state.fit, self.state.view
        self._steps = StepAxis.of(self.state)
        self.x_title, self.x_axis.powers_of_ten = self._steps.title, self._steps.logarithmic
        log_y = self.y_axis.powers_of_ten = view[LOG_LOSS]
        lowest, highest = 0.1, 0.7
        self.caption, self._scale = "", 1
        if fit:
            mean = fit.problem.held_out_objective is not None  # sums over more cases and fewer would not compare
            self._scale = 1 if mean else fit.run.loss_scale
            values = np.concatenate([fit.trace.values, fit.trace.held_out])
            lowest, highest = min(np.nanmin(values), fit.lowest or np.inf), max(np.nanmax(values), SMALLEST)
            if yours := self.state.yours:
                own = yours.runs.your_values
                lowest, highest = min(lowest, own.min()), max(highest, min(own.max(), FURTHEST[log_y] * highest))
            lowest, highest = lowest * self._scale, highest * self._scale
            self.caption = objective_text(fit.value, fit.run, mean=mean)
        if log_y:
            upward = np.floor(np.log10(max(lowest, SMALLEST))) - 0.1, np.ceil(np.log10(highest)) + 0.1
        else:
            top = round_up(highest, (1, 1.5, 2, 3, 4, 6, 8, 10))
            upward = -0.05 * top, 1.1 * top
        self.set_view(self._steps.ends, upward)

    def depends_on(self) -> object:
        state = self.state
        return state.snapshot, state.homework.shown, self._steps, state.view[LOG_LOSS], drawn(state.view)

    def draw(self, sketch: Sketch) -> None:
        fit, theme = self.state.fit, sketch.theme
        if not fit:
            sketch.message(tr("The loss appears once two classes have points."))
            return
        if fit.trace.marks:
            marks = self._x(np.array(fit.trace.marks))
            columns = sketch.frame.pixels(marks, 0.0)[:, 0] // 3  # a stroke's many marks would add up to a black bar
            marks = marks[np.unique(columns, return_index=True)[1]]
            sketch.segments(marks, sketch.bottom, marks, sketch.top, faded(theme.muted, 0.22), 1)
        if fit.lowest is not None and self._shows_lowest:
            sketch.curve([self._since(fit), sketch.right], self._y(fit.lowest), theme.muted, 1, dashed=True)
        if not np.isnan(fit.trace.held_out).all():
            self._draw_curve(sketch, fit, fit.trace.held_out, theme.warning, faded(theme.warning, 0.4))
        self._draw_curve(sketch, fit, fit.trace.values, theme.accent, faded(theme.muted, 0.7))
        now = self._x(fit.step), self._y(fit.value)
        sketch.dots(*now, theme.accent, 11)
        sketch.keep_clear(*now)
        if yours := self.state.yours:
            self._draw_yours(sketch, fit, yours)
        self._draw_labels(sketch, fit)

    def _draw_yours(self, sketch: Sketch, fit: Fit, yours: Yours) -> None:
        """A loss that is off the plot runs along its top, and its label has the number."""
        trace, edge = yours.runs.your_trace, sketch.top + self.look.px(12) * sketch.frame.unit[1]
        spots = np.column_stack([self._x(trace.steps), np.minimum(self._y(trace.values), edge)])
        shown, name = trace.count_up_to(fit.step), tr("yours: overflowed")
        past, future = spots[:shown], spots[max(shown - 1, 0) :]
        if yours.theta is not None:
            past = np.vstack([past, [self._x(fit.step), np.fmin(self._y(yours.value), edge)]])
            name = tr("yours {value}", value=number(yours.value * self._scale, 4)) + " ↑" * bool(past[-1, 1] == edge)
        for part in (future, past):
            x, y = part[per_pixel(sketch.frame.pixels(*part.T)[:, 0], part[:, 1])].T
            your_line(sketch, x, y, 2.6, faint=part is future)
        your_mark(sketch, *past[-1])
        now = np.array([[self._x(fit.step), self._y(fit.value)]])
        name_both(sketch, (tr("correct##run"), name), now, past[-1:], sketch.theme.accent)

    @property
    def _shows_lowest(self) -> bool:
        """Beside a student's run, a second dashed line would be one too many."""
        return "lowest" in drawn(self.state.view) and not self.state.yours

    def _since(self, fit: Fit) -> float:
        """Where the present objective begins. Its lowest value says nothing about the losses before."""
        trace = fit.trace
        return float(self._x(trace.steps[trace.outdated])) if trace.outdated else self.frame.view[0][0]

    def _draw_curve(self, sketch: Sketch, fit: Fit, values: Floats, colour: str, earlier: QColor) -> None:
        """Steps of an earlier objective are dull, and steps after the one shown are faint."""
        shown, outdated = fit.trace.count_up_to(fit.step), fit.trace.outdated
        parts = (
            (slice(outdated + 1), earlier, 1.5),
            (slice(max(shown - 1, outdated), None), faded(colour, 0.5), 1),
            (slice(outdated, shown), colour, 2.2),
        )
        for part, ink, width in parts:
            if np.count_nonzero(known := ~np.isnan(values[part])) > 1:
                x, y = self._x(fit.trace.steps[part][known]), self._y(values[part][known])
                kept = per_pixel(sketch.frame.pixels(x, y)[:, 0], y)
                sketch.curve(x[kept], y[kept], ink, width)

    def _draw_labels(self, sketch: Sketch, fit: Fit) -> None:
        box, theme = sketch.frame.box, sketch.theme
        if fit.problem.held_out_objective:
            unseen = fit.trace.held_out[fit.trace.count_up_to(fit.step) - 1]
            text = tr("test {value}") if fit.problem.scene.data.has_test_rows else tr("held out {value}")
            sketch.label_at(text.format(value=number(unseen, 4)), [box.topRight()], theme.warning, [(-1, 1)])
        if fit.lowest is None or not self._shows_lowest:
            return
        lowest = number(fit.lowest * self._scale, 4)
        if fit.run.optimum.separated:
            text = tr("approaches {value}", value=lowest if fit.lowest else "0")
        elif fit.problem.held_out_objective:
            text = tr("lowest possible in training {value}", value=lowest)
        elif fit.trace.outdated:
            text = tr("lowest possible now {value}", value=lowest)
        else:
            text = tr("lowest possible {value}", value=lowest)
        height = min(sketch.frame.point(0, self._y(fit.lowest)).y(), box.bottom())
        if height >= box.bottom() - self.look.px(26):  # no room below the line
            spots, side = [QPointF(box.right(), height - self.look.px(y)) for y in (4, 12, 30)], (-1, -1)
        elif fit.trace.outdated:
            spots, side = [QPointF(box.right(), height + self.look.px(y)) for y in (0, 4)], (-1, 1)
        else:
            spots, side = [QPointF(box.left() + self.look.px(x), height) for x in (8, 160)], (1, 1)
        sketch.label_at(text, spots, theme.muted, [side])

    def _x(self, steps: ArrayLike) -> Any:
        return self._steps.places(steps)

    def _y(self, values: ArrayLike) -> Any:
        """From mean losses."""
        shown = np.multiply(values, self._scale)
        return np.log10(np.maximum(shown, SMALLEST)) if self.y_axis.powers_of_ten else shown
