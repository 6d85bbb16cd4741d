"""A function of the score, with a probe on it that can be dragged."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF

from lrgui.app.ranges import Range
from lrgui.core.arrays import Floats
from lrgui.drawing.draggable import DraggablePlot
from lrgui.drawing.live import LiveState
from lrgui.drawing.sketch import Sketch
from lrgui.views.common.pair import ScoredPair
from lrgui.views.theory.options import SCORE

REACH = 6.0

Function = Callable[[Floats], Floats]


class ScoreCurve(DraggablePlot):
    """Its page sets `z`, and `pair` if the points are to ride on the curve. With a `slope` it has a tangent."""

    def __init__(
        self, state: LiveState, name: str, title: str, function: Function, heights: Range, slope: Function | None = None
    ) -> None:
        super().__init__(state, name, title)
        self.z, self.hovered, self.tangent_label = 0.0, False, ""
        self.pair: ScoredPair | None = None
        self._function, self._heights, self._slope = function, heights, slope
        self.make_narrow(110)

    def refresh(self) -> None:
        self.set_view((-1.04 * REACH, 1.04 * REACH), self._heights)

    def pick(self, spot: Floats) -> None:
        self.state.view.choose(SCORE, round(float(spot[0]), 2))

    def depends_on(self) -> object:
        return self.z, self.hovered, self.tangent_label, self.pair and ScoredPair.sources(self.state)

    def draw(self, sketch: Sketch) -> None:
        theme, across = sketch.theme, sketch.across()
        sketch.level(0, theme.border, dashed=False)
        sketch.curve(across, self._function(across).clip(max=3 * sketch.top), theme.ink)
        if pair := self.pair:
            heights = self._function(pair.z)
            stacks = sketch.points(pair.z, heights, pair.class_ids, 9, pair.counts, pair.hollow)
            self.offer_stacks(pair.rows, stacks, 9)
        z = np.array([self.z])
        height = self._function(z)
        sketch.upright(self.z, theme.accent)
        if not (sketch.left < self.z < sketch.right and height[0] < sketch.top):
            self._point_beyond(sketch, float(height[0]))
            return
        if self._slope:
            run = np.array([-2.2, 2.2])
            sketch.curve(z + run, height + self._slope(z) * run, theme.accent, 2.5)
        sketch.dots(z, height, theme.accent, 13)
        if self.hovered:
            sketch.highlight(z, height, 23)
        if self.tangent_label:
            sketch.label(self.tangent_label, self.z, height[0], theme.accent, [(-1.15, -1.3), (1.15, 1.3)])

    def _point_beyond(self, sketch: Sketch, height: float) -> None:
        """An arrow at the edge, towards a probe that is outside the picture."""
        spot, margin = sketch.frame.point(self.z, min(height, 1e9)), self.look.px(5)
        inner = sketch.frame.box.adjusted(margin, margin, -margin, -margin)
        tip = QPointF(min(max(spot.x(), inner.left()), inner.right()), min(max(spot.y(), inner.top()), inner.bottom()))
        way = QPointF(0, -1) if sketch.left < self.z < sketch.right else QPointF(np.sign(self.z), 0)
        sketch.arrow(tip - way * self.look.px(26), tip, sketch.theme.accent)
