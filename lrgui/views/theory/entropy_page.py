"""Maximum entropy: the sums that training matches, and the entropy of other probabilities that keep them."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from lrgui.app.background_value import ThrottledValue
from lrgui.app.numerals import mean_name
from lrgui.app.ranges import PROBABILITY, Range, round_up, steady_range
from lrgui.app.text import GLYPHS, number
from lrgui.core.arrays import Floats
from lrgui.core.link import sigmoid
from lrgui.core.messages import tr
from lrgui.core.typed_numbers import to_digits
from lrgui.drawing.draggable import DraggablePlot
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import FormulaRow, Sentence, SliderRow, inset, joined, lay_out, stretched
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.drawing.widgets import Panel, card, group, row
from lrgui.solver.inference import how_separated
from lrgui.views.common.details import Notes
from lrgui.views.common.options import DETAILS, chosen_pair
from lrgui.views.common.wording import sample_of
from lrgui.views.theory.numbers.entropy import EntropyNumbers
from lrgui.views.theory.options import SHIFT

MET = 1e-5  # of the relative gap between two sums


class ProbabilitiesPlot(Plot):
    """Each point's probability, pushed off the sigmoid, under a bar as long as their entropy."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "moved", tr("Probabilities"), "z", "p")
        self.numbers: EntropyNumbers | None = None
        self.shift = self._reach = 0.0
        self._share: float | None = None  # of the model's entropy; the details have a plot of it instead

    def refresh(self) -> None:
        furthest = float(np.quantile(np.abs(self.numbers.z), 0.9)) if self.numbers else 0
        reach = 1.1 * round_up(max(furthest, 2))
        self._reach = self._reach if reach <= self._reach < 2.2 * reach else reach
        self.set_view((-self._reach, self._reach), PROBABILITY)
        self.title, self._share = tr("Probabilities"), None
        if self.numbers and (perturbed := self.numbers.perturbed) and not self.state.view[DETAILS]:
            now = perturbed.entropy(self.shift)
            self.title, self._share = tr("Entropy {value}", value=number(now)), now / max(perturbed.entropy(0), 1e-300)

    def depends_on(self) -> object:
        return self.numbers, self.shift, self.state.data, self.state.view.hovered

    def draw(self, sketch: Sketch) -> None:
        sketch = self.zoomed(sketch)
        across = sketch.across(60)
        sketch.curve(across, sigmoid(across), sketch.theme.ink, 1.5)
        if not (numbers := self.numbers):
            return
        z, fitted = numbers.z, sigmoid(numbers.z)
        p = numbers.perturbed.share(self.shift, numbers.pair) if numbers.perturbed else fitted
        few = len(z) <= 30
        if self.shift:
            sketch.segments(z, fitted, z, p, faded(sketch.theme.accent, 0.6), 2 if few else sketch.hairline)
        data = numbers.fit.problem.scene.data
        sketch.points(z, p, data.y[numbers.rows], 13 if few else 9 if len(z) < 150 else 6)
        if data is self.state.data:
            self.offer_for_hover(numbers.rows, z, p)
            hovered = np.flatnonzero(numbers.rows == self.state.view.hovered)[:1]
            sketch.highlight(z[hovered], p[hovered], 23 if few else 17)

    def draw_heading(self, painter: QPainter, strip: QRectF) -> None:
        """The whole bar is the model's entropy, which no other probabilities fill."""
        if self._share is None:
            super().draw_heading(painter, strip)
            return
        theme, px = self.look.theme, self.look.px
        used = self.write(painter, self.title, strip, Qt.AlignmentFlag.AlignLeft, theme.ink, bold=True)
        bar = strip.adjusted(max(used + px(8), px(110)), px(7), -px(9), -px(5))
        painter.fillRect(bar, faded(theme.warning, 0.3))
        bar.setWidth(bar.width() * self._share)
        painter.fillRect(bar, QColor(theme.accent))


class EntropyPlot(DraggablePlot):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "entropy", tr("Entropy"), tr("shift"))
        self.make_narrow()
        self._numbers: EntropyNumbers | None = None
        self._shift = 0.0
        self._heights: Range | None = None
        self._reach = 1.0

    def show_shift(self, numbers: EntropyNumbers, shift: float) -> None:
        self._numbers, self._shift = numbers, shift
        if numbers.perturbed:
            reach = 1.15 * round_up(max(np.abs(numbers.shifts).max() / 1.1, 1e-12), (1, 2, 3, 5, 6, 10))
            self._reach = self._reach if reach <= self._reach < 1.6 * reach else reach
            peak = numbers.perturbed.entropy(0)
            self._heights = steady_range(self._heights, min(numbers.entropies.min(), peak - 0.002), peak)
        self.set_view((-self._reach, self._reach), self._heights or (0, 1))

    def pick(self, spot: Floats) -> None:
        self.state.view.choose(SHIFT, to_digits(spot[0], 2))

    def depends_on(self) -> object:
        return self._numbers, self._shift

    def draw(self, sketch: Sketch) -> None:
        numbers, theme = self._numbers, sketch.theme
        if numbers and (perturbed := numbers.perturbed):
            sketch.upright(0, theme.muted)
            sketch.curve(numbers.shifts, numbers.entropies, theme.ink)
            sketch.dots(self._shift, perturbed.entropy(self._shift), theme.accent, 13)
            sketch.label(tr("the model"), 0, sketch.bottom, theme.muted, [(0, -1)])
        elif numbers:
            sketch.message(_no_freedom(numbers), 13)


def _no_freedom(numbers: EntropyNumbers) -> str:
    if numbers.fit.problem.shown.basis.numbers:
        return tr("Here the sums fix every probability. Add more points.")
    return tr("Here the sums fix the probability of every level.")


class EntropyPage(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._latest: ThrottledValue[EntropyNumbers] = ThrottledValue(state)
        self._probabilities, self._entropy = ProbabilitiesPlot(state), EntropyPlot(state)
        self._sums = NumberTable(state, "sums", tr("The sums of the data and of the model"), most_lines=4, size=14)
        name = tr("Move the probabilities, keeping the sums")
        self._slider = SliderRow(state, tr("shift"), name, partial(state.view.choose, SHIFT), "shift_slider")
        self._formula = FormulaRow(state, r"E/m=-\tfrac1m\,\Sigma_i\,\Sigma_k\;p_{ik}\ln p_{ik}", 40, 52)
        self._sentence = Sentence()
        hill = group(self._entropy)
        for plot in (self._probabilities, self._entropy):
            plot.setMinimumHeight(state.look.px(130))
        picture = card(stretched(row(self._probabilities, hill, spacing=0), 1, 1), inset(state, self._slider))
        formula = group(inset(state, self._formula))
        lay_out(self, picture, Notes(state, self._sentence, formula, self._sums, also=[hill], displaces=formula))

    def refresh(self) -> None:
        fit, pair = self.state.fit, chosen_pair(self.state)
        if not fit or not pair:
            return
        first, second = (fit.problem.class_ids.index(class_id) for class_id in pair[1:])
        key = fit.problem, fit.state.theta.tobytes(), first, second
        quick = fit.problem.data.total * fit.state.theta.size <= 2_000
        if numbers := self._latest.get(key, lambda: EntropyNumbers.of(fit, first, second), quick=quick):
            self._show(numbers)

    def _show(self, numbers: EntropyNumbers) -> None:
        fit, perturbed = numbers.fit, numbers.perturbed
        low, high = perturbed.limits if perturbed else (0.0, 0.0)
        shift = min(max(self.state.view[SHIFT], low), high)
        self._show_sums(numbers)
        self._probabilities.numbers, self._probabilities.shift = numbers, shift
        self._probabilities.refresh()
        self._entropy.show_shift(numbers, shift)
        self._slider.setEnabled(high - low > 1e-12)
        low, high = (low, high) if self._slider.isEnabled() else (-1, 1)
        self._slider.show_value(shift, low, high, 3)
        sample = sample_of(len(numbers.rows)) * (len(numbers.rows) < fit.problem.data.total)
        self._probabilities.x_title = joined("z", sample) if sample else tr("{symbol}, the score", symbol="z")
        self._entropy.caption = number(perturbed.entropy(shift), 4) if perturbed else ""
        entropy = tr("the model's: {value}", value=number(numbers.sums.entropy, 4))
        self._formula.numbers.setText(f"{entropy}\n{mean_name(fit.run.settings)} = {number(fit.value, 4)}")
        if fit.run.optimum.separated:
            text = tr("{separated}, so the sums meet only in the limit, as probabilities reach 0 and 1.")
            text = text.format(separated=how_separated(fit.run))
        elif self.state.view[DETAILS]:
            text = tr("At the optimum the model's sums meet the data's, and its mean entropy E/m equals {name}.")
            text = text.format(name=mean_name(fit.run.settings))
        elif not perturbed:
            text = _no_freedom(numbers)
        elif shift:
            text = tr("These probabilities have the same sums Σp and Σpx as the sigmoid's, but {less} less entropy.")
            text = text.format(less=number(max(perturbed.entropy(0) - perturbed.entropy(shift), 0)))
        else:
            text = tr("Entropy measures doubt. Shift the points off the sigmoid, keeping Σp and Σpx: it only falls.")
        self._sentence.say(text)

    def _show_sums(self, numbers: EntropyNumbers) -> None:
        """A gap fades as it closes, and then turns green."""
        sums, theme, ids = numbers.sums, self.state.look.theme, numbers.fit.problem.class_ids
        gaps, relative = sums.gaps, sums.relative_gaps

        def line(j: int) -> Line:
            gap = relative[j]
            tint = faded(theme.good, 0.2) if gap < MET else faded(theme.warning, 0.06 + 0.4 * gap**0.5)
            return Line(numbers.names[j], [sums.observed[j], sums.expected[j], gaps[j]], tints={2: tint})

        corner = tr("term x, for {glyph}", glyph=GLYPHS[ids[numbers.pair[1]]])
        headers = [tr("data Σyx"), tr("model Σpx"), tr("gap")]
        self._sums.show_content(TableContent(corner, headers, len(gaps), lambda part: list(map(line, part))))
