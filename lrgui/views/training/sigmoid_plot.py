"""The sigmoid, with every point at its score and its label."""

import numpy as np

from lrgui.app.ranges import round_up
from lrgui.core.link import logit, sigmoid
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.sticks import draw_sticks
from lrgui.views.common.distribution import STEEP_SCORES
from lrgui.views.common.layers import drawn
from lrgui.views.common.pair import ScoredPair


class SigmoidPlot(Plot):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "sigmoid", tr("Sigmoid"))
        self.caption = "σ(z) = 1 / (1 + e⁻ᶻ)"
        self._pair: ScoredPair | None = None
        self._reach = 6.0

    def refresh(self) -> None:
        pair = self._pair = ScoredPair.of(self.state)
        formula = "z = w·φ(x) + b" if pair and not pair.model.basis.additive else "z = w·x + b"
        self.x_title = pair.annotated(formula) if pair else formula
        furthest = max(6.0, float(np.abs(pair.z).max(initial=0))) if pair else 6.0
        if not self._reach / 3 < furthest <= self._reach or furthest == 6:
            self._reach = round_up(furthest, (1, 2, 4, 6, 10))
        margin = 1 / min(max(self.frame.box.height() / self.look.px(10) - 2, 3), 7.7)  # room for the largest marker
        if pair and pair.counts is not None and pair.hollow.any() and pair.counts.max() > 1:
            margin = 1 / max(self.frame.box.height() / self.look.px(17) - 2, 2.5)  # for two at a place
        self.set_view((-1.06 * self._reach, 1.06 * self._reach), (-margin, 1 + margin))

    def depends_on(self) -> object:
        return ScoredPair.sources(self.state)

    def draw(self, sketch: Sketch) -> None:
        pair, theme = self._pair, sketch.theme
        layers = drawn(self.state.view)
        if "boundary" in layers:
            sketch.upright(logit(pair.model.threshold) if pair else 0, theme.muted)
        if pair and "residuals" in layers:
            draw_sticks(sketch, pair.z, pair.y, sigmoid(pair.z), pair.class_ids, 0.75)
        z = np.r_[min(sketch.left, STEEP_SCORES[0]), STEEP_SCORES, max(sketch.right, STEEP_SCORES[-1])]
        sketch.curve(z, sigmoid(z), theme.ink)
        if pair:
            stacks = sketch.points(pair.z, pair.y, pair.class_ids, 10, pair.counts, pair.hollow, upright=True)
            self.offer_stacks(pair.rows, stacks, 10)
            if pair.hovered:
                z, y = pair.z[-1:], pair.y[-1]
                sketch.segments(z, y, z, sigmoid(z), theme.accent, 2)
                sketch.dots(z, sigmoid(z), theme.accent, 8)
                sketch.highlight(z, y, 7 + 10 * stacks.growth[stacks.of_point[-1]])
