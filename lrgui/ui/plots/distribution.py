"""The model as a logistic distribution."""

import numpy as np

from lrgui.core.geometry import LogisticDistribution
from lrgui.core.messages import tr
from lrgui.ui.plots.pair import ScoredPair
from lrgui.ui.plots.plot import Plot
from lrgui.ui.plots.ranges import Range, held, round_up
from lrgui.ui.plots.sigmoid import BEND
from lrgui.ui.plots.sketch import Sketch
from lrgui.ui.state import AppState
from lrgui.ui.text import number


def draw_distribution(sketch: Sketch, distribution: LogisticDistribution) -> None:
    """F and f on one axis. f is scaled by a round factor, and says so, where it would be too tall or too flat."""
    theme, mu = sketch.theme, distribution.mu
    t = np.sort(np.r_[sketch.across(24), distribution.position(BEND).clip(sketch.left, sketch.right)])
    peak = float(distribution.density(np.array([mu]))[0])
    factor = 1.0 if 0.04 <= peak <= 1 else round_up(0.3 / peak)
    density = factor * distribution.density(t)
    sketch.area(t, density, theme.accent_soft)
    sketch.curve(t, density, theme.accent)
    sketch.curve(t, distribution.cdf(t), theme.ink)
    sketch.dots(mu, 0.5, theme.ink)
    sketch.label("(μ, ½)", mu, 0.5, theme.ink, [(-1, -1), (1, 1)])
    right = t[-1:] - (sketch.right - sketch.left) * 0.02
    sketch.label("F(t)", right[0], distribution.cdf(right)[0], theme.ink, [(-1, 1), (-1, -1)])
    name = "f(t)" if factor == 1 else f"{factor:g} × f(t)"
    sketch.label(name, right[0], factor * distribution.density(right)[0] + 0.04, theme.accent, [(-1, -1), (-1, 1)])


class DistributionPlot(Plot):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, "distribution", tr("Logistic distribution"))
        self._pair: ScoredPair | None = None
        self._distribution: LogisticDistribution | None = None
        self._range: Range | None = None

    def refresh(self) -> None:
        pair = self._pair = ScoredPair.of(self.state)
        shown = self._distribution = LogisticDistribution.of(pair.model) if pair and self.state.has_boundary else None
        self.x_title, self.caption = tr("t, position along w"), ""
        if pair:
            curved = pair.model.basis.degree > 1
            self.x_title = pair.annotated(tr("t = w·φ(x)/‖w‖, among the terms") if curved else self.x_title)
        if pair and shown:
            mu, gamma = number(shown.mu, 2), number(shown.gamma, 2)
            roomy = self.width() > self.look.px(500)
            self.caption = f"μ = −b/‖w‖ = {mu}    γ = 1/‖w‖ = {gamma}" if roomy else f"μ = {mu}   γ = {gamma}"
            t = shown.position(pair.z if len(pair.z) > 1 else BEND)
            self._range = held(self._range, t.min(), t.max())
        self.set_view(self._range or (-6, 6), (-0.07, 1.07))

    def depends_on(self) -> object:
        return ScoredPair.sources(self.state)

    def draw(self, sketch: Sketch) -> None:
        pair, distribution = self._pair, self._distribution
        if not pair:
            sketch.message(tr("The model's distribution appears with the first step."))
        elif not distribution:
            sketch.message(tr("At w = 0 there is no direction, so μ and γ are undefined."))
        else:
            draw_distribution(sketch, distribution)
            t = distribution.position(pair.z)
            p = distribution.cdf(t)
            self.offer_for_hover(pair.rows, t, p)
            if pair.hovered:
                sketch.points(t[-1:], p[-1:], pair.class_ids[-1:], 10)
                sketch.highlight(t[-1:], p[-1:], 17)
