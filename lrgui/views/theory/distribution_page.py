"""The logistic distribution with free μ and γ, and its symmetry."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from lrgui.app.ranges import Range, round_up, steady_range
from lrgui.app.text import number
from lrgui.core.arrays import Floats
from lrgui.core.geometry import LogisticDistribution
from lrgui.core.messages import tr
from lrgui.core.typed_numbers import to_digits
from lrgui.drawing.draggable import DraggablePlot
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import FormulaRow, Sentence, SliderRow, inset, lay_out, stretched
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.widgets import Panel, card, column, row, toggle
from lrgui.views.common.details import Notes
from lrgui.views.common.distribution import (
    STEEP_SCORES,
    axis_title,
    chance,
    draw_distribution,
    mu_decimals,
    over_x,
    parameters,
)
from lrgui.views.common.pair import ScoredPair
from lrgui.views.theory.options import GAMMA, MU, OFFSET, Number, chosen_distribution

STANDARD: Range = (-8, 8)


class MirrorPlot(DraggablePlot):
    """F and f, with two points of F at the same distance `offset` on either side of μ."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "mirror", tr("Logistic distribution"), "t")
        self.shown, self.offset, self.span = LogisticDistribution(0, 1), 2.0, STANDARD
        self.fitted: LogisticDistribution | None = None
        self._pair: ScoredPair | None = None

    @property
    def mirrored(self) -> Floats:
        return np.array([self.shown.mu - self.offset, self.shown.mu + self.offset])

    def refresh(self) -> None:
        state = self.state
        pair = self._pair = ScoredPair.of(state)
        fitted = self.fitted = LogisticDistribution.of(pair.model) if pair and state.has_boundary else None
        mu, gamma = state.view[MU], state.view[GAMMA]
        self.x_title = "t"
        if pair and fitted:  # the model's curve stays on this axis, whatever the sliders say
            self.x_title = "t = " * over_x(pair) + axis_title(pair)
        if pair and fitted and mu is None and gamma is None:
            t = fitted.position(pair.z.clip(-12, 12) if len(pair.z) > 1 else STEEP_SCORES)  # further out, F is flat
            self.shown, self.span = fitted, steady_range(None if self.span is STANDARD else self.span, t.min(), t.max())
        else:
            self.shown = chosen_distribution(state)
            self.span = self._range_for(self.shown, fresh=mu is None and gamma is None)
        offset = state.view[OFFSET]
        if pair and fitted and pair.hovered:
            offset = float(fitted.position(pair.z)[-1]) - self.shown.mu
        self.offset = round_up((self.span[1] - self.span[0]) / 10) if offset is None else abs(offset)
        self.caption = parameters(self.shown)
        self.set_view(self.span, (-0.07, 1.12))  # with room for F's name above it

    def _range_for(self, shown: LogisticDistribution, *, fresh: bool) -> Range:
        """The axis holds still for whatever the sliders can reach."""
        for low, high in (STANDARD,) if fresh else (self.span, STANDARD):
            if low <= shown.mu <= high and (high - low) / 1000 <= shown.gamma <= high - low:
                return low, high
        return steady_range(None, shown.mu - 6 * shown.gamma, shown.mu + 6 * shown.gamma)

    def pick(self, spot: Floats) -> None:
        self.state.view.choose(OFFSET, to_digits(abs(spot[0] - self.shown.mu), 3))

    def depends_on(self) -> object:
        return self.shown, self.offset, self.shown is self.fitted, ScoredPair.sources(self.state)

    def draw(self, sketch: Sketch) -> None:
        sketch = self.zoomed(sketch)
        theme, t, pair = sketch.theme, self.mirrored, self._pair
        heights = self.shown.cdf(t)
        for x, y in zip(t, heights, strict=True):  # the dots and the sticks, which are drawn over the labels
            sketch.keep_clear(x, y)
            sketch.reserve([QRectF(*sketch.frame.points(x, [y, 0.5])).normalized().adjusted(-1, 0, 1, 0)])
        sketch.avoid(np.linspace(t[0], t[1], 25), np.full(25, 0.5))
        draw_distribution(sketch, self.shown, pair if self.shown is self.fitted else None)
        across, left_behind = sketch.across(), None if self.fitted is self.shown else self.fitted
        if left_behind:
            sketch.curve(across, left_behind.cdf(across), theme.muted, 1, dashed=True)
        sketch.curve(t, 0.5, theme.warning, 1, dashed=True)
        sketch.segments(t, 0.5, t, heights, theme.warning, 2.5)
        sketch.dots(t, heights, theme.warning, 12)
        for x, y, side in zip(t, heights, (-1, 1), strict=True):
            text = ("+" if side > 0 else "") + number(y - 0.5)
            sketch.label(text, x, (y + 0.5) / 2, theme.warning, [(side, 0), (side, side), (-side, 0)])
        if left_behind:
            name = tr("the model")
            if pair and left_behind.falling:  # it is not the curve of the canvas
                name = tr("the model's {probability}", probability=chance(pair, of_first=True))
            sketch.label_at(name, sketch.frame.points(across, left_behind.cdf(across))[90:45:-5], theme.muted, [(1, 1)])
        if pair and pair.hovered and self.fitted:
            hovered = self.fitted.position(pair.z[-1:])
            sketch.highlight(hovered, self.shown.cdf(hovered))


class DistributionPage(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._plot = MirrorPlot(state)
        self._mu = SliderRow(state, "μ", tr("Location μ"), partial(self._set, MU), "mu_slider")
        self._gamma = SliderRow(state, "ɣ", tr("Scale ɣ"), partial(self._set, GAMMA), "gamma_slider")
        name = tr("Distance of the mirrored points from μ")
        self._offset = SliderRow(state, "d", name, partial(state.view.choose, OFFSET), "offset_slider")
        self._follows = toggle(tr("Follow the model"), tr("Take μ and ɣ from the model"), self._toggle)
        self._heights = FormulaRow(state, r"F(t)=\dfrac{1}{1+e^{-(t-\mu)/\gamma}}", 46)
        self._symmetry = FormulaRow(state, r"F(\mu-d)-\tfrac12=-\left(F(\mu+d)-\tfrac12\right)", 34, 72)
        sentence = Sentence(
            tr("The curve is symmetric about (μ, ½). A change in μ moves it, and a smaller ɣ makes it steeper.")
        )
        sliders = stretched(row(column(self._mu, self._gamma, self._offset, spacing=2), self._follows), 1)
        notes = Notes(state, sentence, self._heights, self._symmetry, displaces=sentence)
        lay_out(self, card(self._plot, inset(state, sliders)), notes, least=120)

    def refresh(self) -> None:
        plot = self._plot
        plot.refresh()
        (low, high), shown = plot.span, plot.shown
        self._mu.show_value(shown.mu, low, high, mu_decimals(shown))
        self._gamma.show_value(shown.gamma, (high - low) / 100, (high - low) / 4)
        self._offset.show_value(plot.offset, 0, (high - low) / 2)
        self._follows.setEnabled(plot.fitted is not None)
        self._follows.setChecked(shown is plot.fitted)
        below, above = shown.cdf(plot.mirrored)
        self._heights.numbers.setText(f"F(μ + d) = {number(above)}\nF(μ − d) = {number(below)}")
        self._symmetry.numbers.setText(f"= {number(below - 0.5)}")

    def _set(self, option: Number, value: float) -> None:
        self._keep(self._plot.shown)
        self.state.view.choose(option, value)

    def _toggle(self) -> None:
        self._keep(None if self._follows.isChecked() else self._plot.shown)

    def _keep(self, distribution: LogisticDistribution | None) -> None:
        self.state.view.choose(MU, distribution.mu if distribution else None)
        self.state.view.choose(GAMMA, distribution.gamma if distribution else None)
