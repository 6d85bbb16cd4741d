"""The model as a logistic distribution."""

from lrgui.app.ranges import Range, steady_range
from lrgui.core.geometry import LogisticDistribution
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.views.common.distribution import STEEP_SCORES, axis_title, draw_distribution, over_x, parameters
from lrgui.views.common.pair import ScoredPair


class DistributionPlot(Plot):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "distribution", tr("Logistic distribution"))
        self._pair: ScoredPair | None = None
        self._distribution: LogisticDistribution | None = None
        self._range: Range | None = None

    def refresh(self) -> None:
        pair = self._pair = ScoredPair.of(self.state)
        shown = self._distribution = LogisticDistribution.of(pair.model) if pair and self.state.has_boundary else None
        self.x_title, self.caption = axis_title(pair) if pair else tr("t, position along w"), ""
        if pair and shown:
            roomy = self.width() > self.look.px(500)
            below, length = ("w", "|w|") if over_x(pair) else ("‖w‖", "‖w‖")
            self.caption = parameters(shown, f"−b/{below} = " * roomy, f"1/{length} = " * roomy)
            t = shown.position(pair.z if len(pair.z) > 1 else STEEP_SCORES)
            self._range = steady_range(self._range, t.min(), t.max())
        self.set_view(self._range or (-6, 6), (-0.07, 1.07))

    def depends_on(self) -> object:
        return ScoredPair.sources(self.state)

    def draw(self, sketch: Sketch) -> None:
        sketch = self.zoomed(sketch)
        pair, distribution = self._pair, self._distribution
        if not pair:
            sketch.message(tr("The model's distribution appears with the first step."))
        elif not distribution:
            sketch.message(tr("At w = 0 there is no direction, so μ and ɣ are undefined."))
        else:
            draw_distribution(sketch, distribution, pair)
            t = distribution.position(pair.z)
            p = distribution.cdf(t)
            self.offer_for_hover(pair.rows, t, p)
            if pair.hovered:
                sketch.points(t[-1:], p[-1:], pair.class_ids[-1:], 10, hollow=pair.hollow[-1:])
                sketch.highlight(t[-1:], p[-1:], 17)
