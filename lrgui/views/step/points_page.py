"""The gradient, point by point."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lrgui.app.numerals import Names, brief, feature_letter, figure
from lrgui.app.ranges import Range, steady_range
from lrgui.app.text import GLYPHS, number
from lrgui.core.arrays import Floats, sample_rows
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import Sentence, inset, joined, lay_out, stretched, switch
from lrgui.drawing.typeset import Formula
from lrgui.drawing.widgets import card
from lrgui.training.snapshot import Fit
from lrgui.views.common.details import Notes
from lrgui.views.common.live_page import LivePage
from lrgui.views.common.numbers import PointDetails, by_table_row, point_number, training_point
from lrgui.views.common.options import DETAILS
from lrgui.views.common.point_bars import MOST_BARS, Bars, PointBars
from lrgui.views.step.heading import StepHeading
from lrgui.views.step.numbers.update import Gradient
from lrgui.views.step.options import DIGITS, chosen_weight


class PointsPage(LivePage[tuple[Fit, Gradient]]):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        tip = tr("Show enough decimals to check a calculation")
        self._digits = switch("step_digits", tr("8 digits"), tip, partial(state.view.choose, DIGITS))
        self._heading = StepHeading(state, self._digits)
        self._bars = PointBars(state, "step_pulls")
        self._upward: Range | None = None
        self._formula, self._sentence = Formula(state, height=44), Sentence()
        self._table = NumberTable(state, "step_points", tr("Each point's part in the gradient"))
        self._revealed: int | None = None
        picture = card(self._bars)
        notes = Notes(state, self._sentence, inset(state, self._formula), self._table, displaces=picture)
        self._layout = stretched(lay_out(self, picture, notes, self._heading), 0, 3)

    def work(self, fit: Fit) -> tuple[object, Callable[[], tuple[Fit, Gradient]]]:
        return fit, lambda: (fit, Gradient.of(fit.run, fit.previous or fit.state))

    def present(self, numbers: tuple[Fit, Gradient]) -> None:
        fit, gradient = numbers
        names, (score, term) = Names.of(fit.problem), chosen_weight(self.state, gradient.total.shape)
        self._heading.show_fit(fit)
        self._digits.setChecked(self.state.view[DIGITS])
        self._formula.show_latex(_formula(gradient))
        self._digits.setVisible(details := self.state.view[DETAILS])
        pull = self._show_bars(gradient, names, score, term)
        if details:
            self._sentence.say(_explanation(gradient, names.scores[score].strip()))
        else:
            held_back = tr("The penalty pulls towards 0.") if fit.run.penalty and term else ""
            summary = _summary(gradient, names.scores[score] + names.weights[term], pull)
            self._sentence.say(f"{summary} {held_back}".strip())
        self._table.show_content(self._content(gradient, names, score, term))
        long = details and gradient.run.batch_size > 6
        self._layout.setStretch(2, 5 if long else 0)  # a short table leaves its room to the bars
        self._reveal_hovered(gradient)

    def _show_bars(self, gradient: Gradient, names: Names, score: int, term: int) -> float:
        """Gives their mean or sum. Without the details, pulls are in the units of the weights above the canvas."""
        problem, batch = gradient.run.problem, gradient.batch
        points, note = self.points_to_draw(problem, MOST_BARS)
        if batch is not None:
            points = np.union1d(points, batch[sample_rows(len(batch), MOST_BARS)])
        details = PointDetails.of(problem, gradient.before.theta, points)
        converted = gradient.run.settings.standardize and not self.state.view[DETAILS]
        units = problem.to_shown[:, term] if converted else np.arange(len(names.terms)) == term
        pulls, mean = units @ details.pulls(score), -float(units @ gradient.of_loss[score])
        used = True if batch is None else batch[np.searchsorted(batch, points).clip(max=len(batch) - 1)] == points
        self._upward = steady_range(
            self._upward, 1.05 * min(pulls.min(), mean, -1e-12), 1.05 * max(pulls.max(), mean, 1e-12)
        )
        weight = names.scores[score] + names.weights[term]
        self._bars.title = tr("Each point's pull on {weight}", weight=weight)
        pull, caption = mean * gradient.scale, tr("sum {value}") if gradient.summed else tr("mean {value}")
        self._bars.caption = caption.format(value=figure(pull, 8) if self._digits.isChecked() else number(pull))
        along = tr("{pull} of each point", pull=_pull_name(gradient, names, term))
        self._bars.x_title = joined(tr("point by point") if converted else along, note)
        self._bars.show_bars(Bars(details, pulls, used, level=None if gradient.summed else mean), self._upward)
        return pull

    def _content(self, gradient: Gradient, names: Names, score: int, term: int) -> TableContent:
        settings, counted = gradient.run.settings, gradient.objective.cases is not None
        if names.symbolic:
            terms = list(range(1, len(names.terms))) if len(names.terms) <= 3 else [max(term, 1)]
            roomy = self.width() >= self.state.look.px(280 + 50 * (counted + settings.balance) + 125 * len(terms))
            terms = [max(term, 1)] if settings.balance and not roomy else terms
            weights = [0, *terms] if roomy and not self._digits.isChecked() else [0, max(term, 1)]
            inputs = {j: names.terms[j] for j in terms}
        else:  # the picture names the term, which leaves its columns narrow
            terms = [term] if term else []
            weights, inputs = [0, *terms], dict.fromkeys(terms, feature_letter(settings))
        slope = "p−y" if settings.loss == "log" else "δ"
        slope = f"κ{_bracketed(slope)}" if settings.balance else slope
        parts = [_bracketed(slope) + inputs[j] if j else slope for j in weights]
        headers = [*["n"] * counted, *["κ"] * settings.balance, *(inputs[j] for j in terms), "y", "z", "p", *parts]
        blank = [""] * (len(headers) - len(parts))
        footer = [
            Line(title, [*blank, *gradient.scale * values[score, weights]], strong=strong)
            for title, values, strong in _totals(gradient)
        ]
        lines = partial(self._lines, gradient, score, terms, weights)
        corner = tr("row") if by_table_row(gradient.run.problem.scene.data) else "i"
        return TableContent(
            corner, headers, gradient.objective.size, lines, footer, 8 if self._digits.isChecked() else 3
        )

    def _lines(self, gradient: Gradient, score: int, terms: list[int], weights: list[int], part: range) -> list[Line]:
        problem, rows, cases = gradient.run.problem, np.arange(part.start, part.stop), gradient.objective.cases
        points = problem.data.first_cases(rows) if gradient.batch is None else gradient.batch[rows]
        some = PointDetails.of(problem, gradient.before.theta, points)
        inputs = some.x[terms].T.tolist()
        if not gradient.run.settings.standardize:  # as the user typed them
            digits = 9 if self._digits.isChecked() else 4
            inputs = [[brief(value, digits) for value in x] for x in inputs]
        if some.balance is not None:
            inputs = [[c, *x] for c, x in zip(some.balance.tolist(), inputs, strict=True)]
        if cases is not None:
            inputs = [[f"×{n:,.0f}", *x] for n, x in zip(cases[rows], inputs, strict=True)]
        results = np.vstack([some.z[score], some.p[score], some.gradients(score)[weights]]).T.tolist()
        colours, data = self.state.look.theme.classes, problem.scene.data
        columns = zip(some.rows.tolist(), some.class_ids, inputs, some.y[score], results, strict=True)
        return [
            Line(f"{GLYPHS[k]} {point_number(data, at)}", [*x, f"{y:.0f}", *rest], colour=colours[k], row=at)
            for at, k, x, y, rest in columns
        ]

    def _reveal_hovered(self, gradient: Gradient) -> None:
        """Scroll to a point when it is first hovered in another view."""
        if self.state.view.hovered == self._revealed:
            return
        self._revealed = self.state.view.hovered
        if (point := training_point(gradient.run.problem, self._revealed)) is not None:
            rows = None if gradient.batch is None else gradient.run.problem.data.rows_of_cases(gradient.batch)
            for line in [point] if rows is None else np.flatnonzero(rows == point)[:1].tolist():
                self._table.reveal(line)


def _totals(gradient: Gradient) -> list[tuple[str, Floats, bool]]:
    """The lines under the table, and whether each is the gradient."""
    if not gradient.run.settings.l2:
        return [(tr("sum: the gradient") if gradient.summed else tr("mean: the gradient"), gradient.of_loss, True)]
    return [
        (tr("sum") if gradient.summed else tr("mean"), gradient.of_loss, False),
        (tr("penalty {term}", term=gradient.factors[0].times("w")), gradient.of_penalty, False),
        (tr("total: the gradient"), gradient.total, True),
    ]


def _pull_name(gradient: Gradient, names: Names, term: int) -> str:
    pull = "y−p" if gradient.run.settings.loss == "log" else "−δ"
    if gradient.run.settings.balance:
        pull = "κ(y−p)" if pull == "y−p" else "−κδ"
    if term and gradient.run.settings.standardize and not names.symbolic:  # the name is of the feature in its own units
        return _bracketed(pull) + "u"
    return names.times(_bracketed(pull), term) if term else pull


def _bracketed(slope: str) -> str:
    return slope if "δ" in slope or slope.endswith(")") else f"({slope})"


def _formula(gradient: Gradient) -> str:
    settings, classes = gradient.run.settings, len(gradient.total)
    slope = "(p_i - y_i)" if settings.loss == "log" else r"\delta_i"
    slope = r"\kappa_i\," * settings.balance + slope
    if gradient.batch is None:
        mean = r"\frac{\partial J}{\partial w_j} = " + r"\frac{1}{m}" * (not gradient.summed) + r" \sum_i"
        mean += "" if gradient.objective.cases is None else r" n_i\,"
    elif gradient.run.batch_size == 1:
        mean = r"\frac{\partial J_i}{\partial w_j} ="
    else:
        mean = r"\frac{\partial J_B}{\partial w_j} = " + r"\frac{1}{|B|}" * (not gradient.summed)
        mean += r" \sum_{i \in B}"
    if settings.loss == "log":
        rest = r"p = \sigma(z)" if classes == 1 else r"p = \mathrm{softmax}(z)"
    elif classes == 1:
        rest = r"\delta = 2(p - y)\,p\,(1 - p)"
    else:
        rest = r"\delta = p\,[p - y - \Sigma_k\, p_k (p_k - y_k)]"
    return rf"{mean} {slope}\,{feature_letter(settings)}_{{ij}} \qquad {rest}"


def _summary(gradient: Gradient, weight: str, pull: float) -> str:
    if gradient.batch_size == 1:
        text = tr("This step listens to one point only, whose pull on {weight} is {mean}.")
    elif gradient.batch is None and gradient.summed:
        text = tr("Each point pulls {weight} up or down, to fit itself better. The pulls add up to {sum}.")
    elif gradient.batch is None:
        text = tr("Each point pulls {weight} up or down, to fit itself better. The mean pull is {mean}.")
    elif gradient.summed:
        text = tr("This step listens to {count:,} of the points. Their pulls on {weight} add up to {sum}.")
    else:
        text = tr("This step listens to {count:,} of the points. Their mean pull on {weight} is {mean}.")
    return text.format(weight=weight, mean=number(pull), sum=number(pull), count=gradient.objective.total)


def _explanation(gradient: Gradient, glyph: str) -> str:
    settings = gradient.run.settings
    total = tr("The gradient is minus their sum.") if gradient.summed else tr("The gradient is minus the mean pull.")
    if gradient.batch is None:
        text = tr("At the old weights, each point pulls by {error} times its input.")
        text = text.format(error="y − p" if settings.loss == "log" else "−δ")
    elif gradient.batch_size == 1:
        text, total = tr("This step looks at one point only."), tr("The gradient is minus its pull.")
    else:
        text = tr("This step looks at the pulls of a mini-batch B of {count:,} points.", count=len(gradient.batch))
    if settings.l2:
        total = tr("The gradient goes against the pull, and adds the penalty's slope.")
    balanced = tr("To balance the classes, each pull counts κ times.") if settings.balance else ""
    return " ".join(filter(None, [text, total, balanced, glyph and tr("Here y = 1 means {glyph}.", glyph=glyph)]))
