"""The markers on the canvas, solid and faint, with rings round those that the model gets wrong."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF

from lrgui.app.background_value import BackgroundValue
from lrgui.app.text import GLYPHS
from lrgui.core.arrays import Flags, Floats, Ints
from lrgui.core.geometry import leads
from lrgui.core.link import decide
from lrgui.core.model import Model
from lrgui.drawing.live import LiveState
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.stacks import Stacks
from lrgui.views.canvas.cloud import Cloud
from lrgui.views.canvas.model_layer import name_lanes
from lrgui.views.canvas.numbers.projection import Projection, shown_model
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.common.layers import drawn

MOST_RINGS = 600  # among more points than this, rings would hide them
MOST_IN_A_RUG = 24  # markers that have room for their numbers
FAINT = 0.25


class Layer(NamedTuple):
    which: Flags  # of the cloud's rows
    stacks: Stacks
    opacity: float


def decisions_on(cut: Slice, model: Model, x: Floats) -> Ints:
    """The class that the picture gives each row: at its place and on its own curve, with the rest held."""
    decisions = np.zeros(len(x), np.intp)
    for level in range(max(1, len(cut.levels))):
        mine = np.ones(len(x), bool) if cut.curves is None else x[:, cut.curves] == level
        decisions[mine] = decide(cut.on_screen(model, level).scores(x[:, cut.axes][mine]), model.threshold)
    return decisions


class Points:
    def __init__(self, state: LiveState) -> None:
        self._state = state
        self._far: BackgroundValue[Flags] = BackgroundValue(state)
        self._layers: BackgroundValue[list[Layer]] = BackgroundValue(state)
        self.drawn: tuple[Cloud, list[Layer]] | None = None  # unless they are of older data

    def draw(self, sketch: Sketch, cloud: Cloud, projection: Projection, model: Model | None, dim: float = 1) -> None:
        state, size, frame = self._state, cloud.marker_size, sketch.frame
        faint, wrong = np.zeros(len(cloud.rows), bool), None
        in_a_plane = isinstance(projection, Slice) and len(projection.axes) == 2
        in_a_rug = isinstance(projection, Slice) and projection.rug
        ringed = "rings" in drawn(state.view) and len(cloud.rows) <= MOST_RINGS
        if model and ringed and not in_a_rug and (in_a_plane or not cloud.crowded):
            z = cloud.scores(model)
            decisions = decide(z, model.threshold)
            # With w = 0 the bias still gives every point one class, unless it is a tie.
            if state.has_boundary or (np.abs(leads(z, model.threshold).max(axis=0)) > 1e-7).any():
                wrong = np.array(shown_model(state, projection)[1])[decisions] != cloud.y
        if isinstance(cut := projection, Slice) and cut.held:
            faint = np.array(self._far.get((cloud, cut), lambda: cut.far(cloud.x), quick=True))
            if model:  # so that no solid point, and no solid ring, is at odds with the picture
                faint |= decisions_on(cut, model, cloud.x) != decide(cloud.scores(model), model.threshold)

        def laid_out() -> list[Layer]:
            parts = [(faint, FAINT)] * bool(faint.any()) + [(~faint, 1.0)]
            return [
                Layer(which, cloud.stacks(projection, which, frame, sketch.look.scale), shade) for which, shade in parts
            ]

        key = cloud, frame, sketch.look.scale, projection, faint.tobytes()
        layers = self._layers.get(key, laid_out, quick=True) or []
        for which, stacks, opacity in layers:
            sketch.painter.setOpacity(opacity * dim)
            if wrong is not None and opacity == dim == 1:
                sketch.marker_rings(stacks, np.bincount(stacks.of_point, wrong[which]) > 0, size)
            sketch.markers(stacks, size)
        sketch.painter.setOpacity(1)
        if dim == 1 and not cloud.crowded and not (in_a_rug and len(cloud.rows) > MOST_IN_A_RUG):
            sketch.counts(
                layers[-1].stacks, size, ringed=not in_a_rug, outward=isinstance(projection, Slice) and not in_a_plane
            )
        if isinstance(projection, Slice) and projection.has_named_lanes and dim == 1 and not cloud.density:
            name_lanes(sketch, state, projection, cloud)
        self.drawn = (cloud, layers) if cloud.data is state.data else None

    def _sharing(self, row: int) -> list[tuple[Stacks, int]]:
        """The markers of the points that have the same features as this one."""
        if not self.drawn or self.drawn[0].data is not self._state.data:
            return []
        cloud, layers = self.drawn
        x = self._state.data.x[row]
        same = cloud.x[:, 0] == x[0]  # which spares comparing most rows in full
        same[same] = (cloud.x[same] == x).all(axis=1)
        return [(stacks, at) for which, stacks, _ in layers for at in stacks.of_point[same[which]].tolist()]

    def marker_of(self, row: int, *, hollow: bool) -> tuple[QPointF, float] | None:
        """Where this point is drawn, and how many times the usual size."""
        for stacks, at in self._sharing(row):
            if (stacks.class_ids[at], stacks.hollow[at]) == (self._state.data.y[row], hollow):
                return QPointF(*stacks.centres[at]), float(stacks.growth[at])
        return None

    def numbers_at(self, row: int) -> list[str]:
        """A line on how many cases of each class are at this one's place, unless it is alone."""
        data, counts = self._state.data, np.zeros(len(GLYPHS), int)
        for stacks, at in self._sharing(row):
            counts[stacks.class_ids[at]] += stacks.counts[at]
        listed = "   ".join(f"{GLYPHS[k]} × {count:,}" for k, count in enumerate(counts.tolist()) if count)
        return [listed] * int(counts.sum() > data.row_cases[row])
