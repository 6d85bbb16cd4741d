"""The logistic distribution with free μ and γ, and its symmetry."""

from functools import partial

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.geometry import LogisticDistribution
from lrgui.core.messages import tr
from lrgui.ui.panels.tabs.parts import (
    Dial,
    Sentence,
    Worked,
    chosen_number,
    inset,
    lay_out,
    shared,
)
from lrgui.ui.plots.distribution import axis_title, chance, draw_distribution, over_x
from lrgui.ui.plots.draggable import DraggablePlot
from lrgui.ui.plots.pair import ScoredPair
from lrgui.ui.plots.ranges import Range, held, round_up
from lrgui.ui.plots.sigmoid import BEND
from lrgui.ui.plots.sketch import Sketch
from lrgui.ui.state import AppState
from lrgui.ui.text import number
from lrgui.ui.widgets import Panel, button, card, column, row

STANDARD: Range = (-8, 8)


def chosen_distribution(state: AppState) -> LogisticDistribution:
    """The model's, until μ or γ is chosen."""
    mu, gamma, pair = chosen_number(state, "theory_mu"), chosen_number(state, "theory_gamma"), state.pair()
    if mu is None and gamma is None and pair and state.has_boundary and (fitted := LogisticDistribution.of(pair[0])):
        return fitted
    return LogisticDistribution(mu or 0.0, max(abs(gamma or 1.0), 1e-150))


class MirrorPlot(DraggablePlot):
    """F and f, with two points of F at the same distance `offset` on either side of μ."""

    def __init__(self, state: AppState) -> None:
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
        mu, gamma = chosen_number(state, "theory_mu"), chosen_number(state, "theory_gamma")
        self.x_title = "t"
        if pair and fitted and mu is None and gamma is None:
            t = fitted.position(pair.z.clip(-12, 12) if len(pair.z) > 1 else BEND)  # further out, F is flat
            self.shown, self.span = fitted, held(None if self.span is STANDARD else self.span, t.min(), t.max())
            self.x_title = axis_title(pair)
        else:
            self.shown = chosen_distribution(state)
            self.span = self._range_for(self.shown, fresh=mu is None and gamma is None)
        offset = chosen_number(state, "theory_offset")
        if pair and fitted and pair.hovered:
            offset = float(fitted.position(pair.z)[-1]) - self.shown.mu
        self.offset = round_up((self.span[1] - self.span[0]) / 10) if offset is None else abs(offset)
        self.caption = f"μ = {number(self.shown.mu, 2)}   γ = {number(self.shown.gamma, 2)}"
        self.set_view(self.span, (-0.07, 1.07))

    def _range_for(self, shown: LogisticDistribution, *, fresh: bool) -> Range:
        """The axis holds still for whatever the sliders can reach."""
        for low, high in (STANDARD,) if fresh else (self.span, STANDARD):
            if low <= shown.mu <= high and (high - low) / 1000 <= shown.gamma <= high - low:
                return low, high
        return held(None, shown.mu - 6 * shown.gamma, shown.mu + 6 * shown.gamma)

    def pick(self, spot: Floats) -> None:
        self.state.choose("theory_offset", float(f"{abs(spot[0] - self.shown.mu):.3g}"))

    def draw(self, sketch: Sketch) -> None:
        theme, t, pair = sketch.theme, self.mirrored, self._pair
        heights = self.shown.cdf(t)
        for spot in zip(t, heights, strict=True):
            sketch.keep_clear(*spot)
        draw_distribution(sketch, self.shown, pair if self.shown is self.fitted else None)
        if self.fitted and self.fitted is not self.shown:
            across = sketch.across()
            sketch.curve(across, self.fitted.cdf(across), theme.muted, 1, dashed=True)
            spots = [sketch.frame.point(x, y) for x, y in zip(across, self.fitted.cdf(across), strict=True)]
            name = tr("the model")
            if pair and over_x(pair):
                name = tr("the model's {probability}", probability=chance(pair, of_first=self.fitted.falling))
            sketch.label_at(name, spots[75::10], theme.muted, [(1, 1)])
        sketch.curve(t, 0.5, theme.warning, 1, dashed=True)
        sketch.segments(t, 0.5, t, heights, theme.warning, 2.5)
        sketch.dots(t, heights, theme.warning, 12)
        for x, y, side in zip(t, heights, (-1, 1), strict=True):
            text = ("+" if side > 0 else "") + number(y - 0.5)
            sketch.label(text, x, (y + 0.5) / 2, theme.warning, [(side, 0), (side, side), (-side, 0)])
        if pair and pair.hovered and self.fitted:
            hovered = self.fitted.position(pair.z[-1:])
            sketch.highlight(hovered, self.shown.cdf(hovered))


class DistributionPage(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._plot = MirrorPlot(state)
        self._mu = Dial(state, "μ", tr("Location μ"), partial(self._set, "theory_mu"))
        self._gamma = Dial(state, "γ", tr("Scale γ"), partial(self._set, "theory_gamma"))
        name = tr("Distance of the mirrored points from μ")
        self._offset = Dial(state, "d", name, partial(state.choose, "theory_offset"))
        self._follows = button(tr("Follow the model"), tr("Take μ and γ from the model"), self._toggle)
        self._follows.setCheckable(True)
        self._heights = Worked(state, r"F(t)=\dfrac{1}{1+e^{-(t-\mu)/\gamma}}", 46)
        self._symmetry = Worked(state, r"F(\mu-d)-\tfrac12=-\left(F(\mu+d)-\tfrac12\right)", 34, 76)
        sentence = Sentence(
            tr("The curve is symmetric about (μ, ½). A change in μ moves it, and a smaller γ makes it steeper.")
        )
        dials = shared(row(column(self._mu, self._gamma, self._offset, spacing=2), self._follows), 1)
        notes = card(inset(state, self._heights, self._symmetry, sentence))
        lay_out(self, card(self._plot, inset(state, dials)), notes)

    def refresh(self) -> None:
        plot = self._plot
        plot.refresh()
        (low, high), shown = plot.span, plot.shown
        self._mu.show_value(shown.mu, low, high)
        self._gamma.show_value(shown.gamma, (high - low) / 100, (high - low) / 4)
        self._offset.show_value(plot.offset, 0, (high - low) / 2)
        self._follows.setEnabled(plot.fitted is not None)
        self._follows.setChecked(shown is plot.fitted)
        below, above = shown.cdf(plot.mirrored)
        self._heights.numbers.setText(f"F(μ + d) = {number(above)}\nF(μ − d) = {number(below)}")
        self._symmetry.numbers.setText(f"= {number(below - 0.5)}")

    def _set(self, key: str, value: float) -> None:
        self._keep(self._plot.shown)
        self.state.choose(key, value)

    def _toggle(self) -> None:
        self._keep(None if self._follows.isChecked() else self._plot.shown)

    def _keep(self, distribution: LogisticDistribution | None) -> None:
        self.state.choose("theory_mu", distribution and distribution.mu)
        self.state.choose("theory_gamma", distribution and distribution.gamma)
