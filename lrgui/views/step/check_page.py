"""The gradient's formula beside the slope that nudging a weight measures."""

from collections.abc import Callable
from functools import partial

from lrgui.app.exact_text import Numeral
from lrgui.app.numerals import Names, brief, figure
from lrgui.app.text import number
from lrgui.core.messages import tr
from lrgui.core.notation import factors
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import Sentence, inset, joined, lay_out
from lrgui.drawing.typeset import Formula
from lrgui.drawing.widgets import ValueLabel, card, group, label, row, show_position, slider
from lrgui.training.snapshot import Fit
from lrgui.views.common.details import Notes
from lrgui.views.common.live_page import LivePage
from lrgui.views.common.options import DETAILS
from lrgui.views.common.wording import sample_of
from lrgui.views.step.heading import StepHeading
from lrgui.views.step.numbers.gradient_check import GradientCheck
from lrgui.views.step.options import FINEST, NUDGE_POWER, chosen_weight
from lrgui.views.step.slope_plots import CheckPlot

DIFFERENCE = r"\frac{\partial J}{\partial w_j} \approx \frac{J(w_j + h) - J(w_j - h)}{2h}"
PENALISED = DIFFERENCE.replace("J", r"J_\lambda") + r" \qquad J_\lambda = J + %s \Sigma\, w_j^2"

Numbers = tuple[Fit, GradientCheck, int, bool]  # with the score, and whether it is for the details


class CheckPage(LivePage[Numbers]):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._heading, self._plot = StepHeading(state), CheckPlot(state)
        self._nudge = slider(tr("Size of the nudge h"), FINEST, 0, lambda power: state.view.choose(NUDGE_POWER, power))
        self._nudge.setObjectName("step_nudge")
        self._nudge.setPageStep(1)
        self._formula, self._sentence = Formula(state, height=46), Sentence()
        self._table = NumberTable(state, "step_slopes", tr("The formula beside the measured slope"), most_lines=4)
        self._size = ValueLabel(state.look.px(44))
        nudge = group(row(label(tr("nudge h")), self._nudge, self._size), name="nudge_slider")
        formula = group(inset(state, self._formula))
        notes = Notes(state, self._sentence, formula, self._table, displaces=formula)
        lay_out(self, card(self._plot, inset(state, nudge)), notes, self._heading, least=110)

    def work(self, fit: Fit) -> tuple[object, Callable[[], Numbers]]:
        (score, term), nudge = chosen_weight(self.state, fit.state.theta.shape), 10.0 ** self.state.view[NUDGE_POWER]
        details, before = self.state.view[DETAILS], fit.previous or fit.state
        check = partial(GradientCheck.of, fit.run, before, score, term, nudge, shown=not details)
        return (fit, score, term, nudge, details), lambda: (fit, check(), score, details)

    def present(self, numbers: Numbers) -> None:
        fit, check, score, details = numbers
        names, settings, power = Names.of(fit.problem), fit.run.settings, self.state.view[NUDGE_POWER]
        weights = [names.scores[score] + name for name in names.weights[check.terms.start : check.terms.stop]]
        self._heading.show_fit(fit)
        show_position(self._nudge, power)
        self._plot.title = tr("J + penalty, close up") if details and settings.l2 else tr("The loss J, close up")
        self._size.setText(brief(check.nudges[check.chosen], 1))
        self._plot.caption = tr("on the batch") if fit.run.optimizer.batch else ""
        nudged = tr("{weight}, nudged down and up by h", weight=weights[check.chosen])
        self._plot.x_title = joined(nudged, sample_of(check.sample))
        self._plot.show_check(check)
        l2, _ = factors(settings, fit.run.batch_size if fit.run.optimizer.batch else None)
        self._formula.show_latex(PENALISED % l2.halved().latex if settings.l2 else DIFFERENCE)
        corner = tr("The L1 term has a corner at zero, so it is left out of the gradient.")
        self._sentence.say(corner if details and settings.l1 else _explanation(check, power))
        columns = zip(check.formula, check.measured, check.differences, check.nudges, strict=True)
        lines = [
            Line(weights[j], [_decimals(exact), _decimals(slope), figure(gap, 4), brief(h, 1)], j == check.chosen)
            for j, (exact, slope, gap, h) in enumerate(columns)
        ]
        part = tr("{count} of {total:,}", count=len(lines), total=len(names.weights))
        headers = [tr("formula"), tr("measured"), tr("difference"), "h"]
        self._table.show_content(TableContent.of(part * (len(lines) < len(names.weights)), headers, lines, 8))
        self._table.follow(check.chosen)


def _decimals(slope: float) -> str:
    """No power of ten for a slope near zero: its further digits are rounding, and would seem to disagree."""
    return Numeral.of(slope, f"{slope:z.8f}".replace("-", "−")) if abs(slope) < 1 else figure(slope, 8)


def _explanation(check: GradientCheck, power: int) -> str:
    at = check.chosen
    if power > -2:
        text = tr("The curve bends over so large a nudge: it measures {measured}, and the formula gives {formula}.")
    elif power < -8:
        text = tr("Rounding spoils so small a nudge: it measures {measured}, and the formula gives {formula}.")
    elif abs(check.above[at] - check.below[at]) < 0.1 * (check.above[at] + check.below[at]):
        text = tr("This is the bottom of the curve, so both slopes are all but zero. Wind the run back to see more.")
    else:
        text = tr("Rise over run measures a slope of {measured}. The formula gives {formula}.")
    return text.format(measured=number(check.measured[at]), formula=number(check.formula[at]))
