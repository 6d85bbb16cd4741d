"""What the canvas shows: the points, the model, and the numbers under the pointer."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from lrgui.app.background_value import BackgroundValue, ThrottledValue
from lrgui.app.text import GLYPHS, number
from lrgui.core.arrays import Flags, Floats, Ints
from lrgui.core.formula import display_name
from lrgui.core.geometry import leads, odds
from lrgui.core.link import decide, probabilities
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.stacks import Stacks
from lrgui.formats.saved_scene import ViewRange
from lrgui.views.canvas.cloud import Cloud, heights
from lrgui.views.canvas.equation import EquationLine
from lrgui.views.canvas.overlay import Arrow, draw_curves, draw_label, draw_plane, earlier_models, shading
from lrgui.views.common.pair import ScoredPair

QUICK_CLOUD = 3_000  # up to this many points are sorted out within the frame
MOST_RINGS = 600  # among more points than this, rings would hide them


def readout(model: Model, class_ids: list[int], x: Floats) -> str:
    z = model.scores(x[None])
    p = probabilities(z)[:, 0]
    if len(p) > 2:
        return "   ".join(f"{GLYPHS[class_ids[k]]} {p[k]:.2f}" for k in np.argsort(-p)[:4])
    ratio = odds(abs(score := float(z[0, 0])))
    shown = f"{ratio:.1f}" if ratio < 1000 else number(ratio, 2)
    chances = f"{shown} : 1" if score >= 0 else f"1 : {shown}"
    return tr("z = {z}   p = {p}   odds {odds}", z=number(score, 2), p=number(p[1], 3), odds=chances)


def _favours_a_class(model: Model, x: Floats) -> bool:
    """With w = 0 the bias still gives every point one class, unless it is a tie."""
    return bool((np.abs(leads(model.scores(x), model.threshold).max(axis=0)) > 1e-7).any())


class CanvasPicture(Plot):
    heading_height = 38

    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "canvas", tr("Canvas"), "x", "y")
        self.pointer: QPointF | None = None
        self.arrow: Arrow | None = None
        self._cloud: ThrottledValue[Cloud] = ThrottledValue(state)
        self._stacks: BackgroundValue[Stacks] = BackgroundValue(state)
        self._markers: tuple[Cloud, Stacks] | None = None  # as last drawn
        self._equation = EquationLine(self.look)

    def refresh(self) -> None:
        data = self.state.data
        self.x_title = display_name(data.features[0])
        self.y_title = display_name(data.features[1]) if len(data.features) == 2 else tr("probability")
        box = None
        while box != self.frame.box:  # longer numbers widen the y axis, which leaves less room for x
            box = self.frame.box
            self.set_view(*self._with_equal_units(self.state.view.ranges))
        frame, theme, fit, held_out = self.frame, self.look.theme, self.state.fit, self._held_out
        key = data, frame, fit and held_out is not None and fit.problem
        self._cloud.get(key, lambda: Cloud.of(data, frame, theme, held_out), quick=len(data) <= QUICK_CLOUD)

    @property
    def _held_out(self) -> Flags | None:
        fit = self.state.fit
        return fit.problem.held_out if fit and self.state.settings.holdout else None

    def depends_on(self) -> object:
        state = self.state
        hand = self.pointer, state.view.selected, state.view.tool, state.view.active_class
        return ScoredPair.sources(state), state.document.scene, state.document.last_patch, self._cloud.value, hand

    def _with_equal_units(self, view: ViewRange) -> ViewRange:
        """Where the two ranges are alike, widen one so that a unit is as long on both axes and angles are true."""
        box, (width, height) = self.frame.box, (high - low for low, high in view)
        if len(self.state.data.features) == 1 or not 0.6 < width / height < 1.7 or box.isEmpty():
            return view
        unit = max(width / box.width(), height / box.height())
        more_x, more_y = (unit * box.width() - width) / 2, (unit * box.height() - height) / 2
        return (view[0][0] - more_x, view[0][1] + more_x), (view[1][0] - more_y, view[1][1] + more_y)

    def draw_heading(self, painter: QPainter, strip: QRectF) -> None:
        self._equation.draw(painter, strip, self.state)

    def draw(self, sketch: Sketch) -> None:
        state, model, theme = self.state, self.state.model, sketch.theme
        class_ids, view, cloud, labels = state.snapshot.class_ids, sketch.frame.view, self._cloud.value, []
        shown = model if model and (state.has_boundary or len(model.features) == 1) else None
        if shown:
            sketch.image(shading(shown, class_ids, view, theme), view)
        if cloud and cloud.density and len(cloud.data.features) == len(state.data.features):
            sketch.image(cloud.density, cloud.frame.view)  # under the lines, which it would hide
        if shown and len(shown.features) == 2:
            labels = draw_plane(sketch, shown, earlier_models(state.fit))
        elif shown:
            labels = draw_curves(sketch, shown, class_ids, earlier_models(state.fit))
        elif not len(state.data):
            first, other = GLYPHS[state.view.active_class], GLYPHS[state.other_class]
            sketch.message(tr("Click to add {first}\nRight-click to add {other}", first=first, other=other), 20)
        self._draw_points(sketch, model)
        self.arrow = self._arrow_of(model) if model and state.has_boundary else None
        if self.arrow:
            sketch.arrow(self.arrow.tail, self.arrow.tip, theme.accent)
            way = self.arrow.tip - self.arrow.tail
            x, y = np.sign(way.x()), np.sign(way.y())
            sketch.label_at("w", [self.arrow.tip], theme.accent, [(x, y), (x, -y), (-x, y)])
        for label in labels:
            draw_label(sketch, *label)
        for row in {state.view.hovered, state.view.selected}:
            if row is not None:
                spot, growth = self._marker_of(row)
                x, y = sketch.frame.value(spot)
                sketch.highlight(x, y, 27 + 18 * (growth - 1))
        self._draw_readout(sketch, model)

    def _arrow_of(self, model: Model) -> Arrow | None:
        return Arrow.of(model, self.frame)

    def _sharing(self, row: int) -> Ints:
        """The markers of the points that have the same features as this one."""
        if not self._markers:
            return np.empty(0, np.intp)
        cloud, stacks = self._markers
        return stacks.of_point[np.flatnonzero((cloud.data.x[cloud.rows] == self.state.data.x[row]).all(axis=1))]

    def _marker_of(self, row: int) -> tuple[QPointF, float]:
        """Where this point is drawn, and how many times the usual size."""
        if self._markers:
            stacks, held_out = self._markers[1], self._held_out
            kind = self.state.data.y[row], held_out is not None and held_out.take(row, mode="clip")
            for at in self._sharing(row):
                if (stacks.class_ids[at], stacks.hollow[at]) == kind:
                    return QPointF(*stacks.centres[at]), float(stacks.growth[at])
        return self.frame.points(*self._positions(np.array([row])))[0], 1

    def _positions(self, rows: Ints) -> tuple[Floats, Floats]:
        data = self.state.data
        return data.x[rows, 0], heights(data.x[rows], data.y[rows], len(data.classes))

    def _draw_points(self, sketch: Sketch, model: Model | None) -> None:
        state, cloud, self._markers = self.state, self._cloud.value, None
        if cloud and len(cloud.data.features) == len(state.data.features):
            if cloud.density:
                note = tr("density of the points; zoom in to see each one")
                sketch.label_at(note, [sketch.frame.box.topRight()], sketch.theme.muted, [(-1, 1)])
            self._draw_markers(sketch, cloud, model)
        patch = state.document.last_patch
        if patch and 0 < len(patch.y) <= MOST_RINGS and cloud and (cloud.density or cloud.data is not state.data):
            sketch.points(*self._positions(patch.added), patch.y, cloud.marker_size)
        fit = state.fit
        if fit and fit.previous and fit.run.optimizer.batch:
            used = fit.run.batch(fit.previous.age)[:MOST_RINGS]
            x, y = fit.problem.data.x[used], np.array(fit.problem.class_ids, np.uint8)[fit.problem.data.y[used]]
            sketch.rings(x[:, 0], heights(x, y, len(state.data.classes)), sketch.theme.good, 30, 3.5)

    def _draw_markers(self, sketch: Sketch, cloud: Cloud, model: Model | None) -> None:
        data, rows, size, frame = cloud.data, cloud.rows, cloud.marker_size, sketch.frame
        stacks = self._stacks.get((cloud, frame), lambda: cloud.stacks(frame, self.look.scale), quick=True)
        assert stacks
        x, y = data.x[rows], data.y[rows]
        if model and len(rows) <= MOST_RINGS and (self.state.has_boundary or _favours_a_class(model, x)):
            wrong = np.zeros(len(stacks.counts), bool)
            predicted = np.array(self.state.snapshot.class_ids)[decide(model.scores(x), model.threshold)]
            wrong[stacks.of_point] = predicted != y
            sketch.marker_rings(stacks, wrong, size)
        sketch.markers(stacks, size)
        sketch.counts(stacks, size, ringed=True)
        if data is self.state.data:
            self._markers = cloud, stacks
            self.offer_stacks(rows, stacks, size)

    def _draw_readout(self, sketch: Sketch, model: Model | None) -> None:
        state, parts = self.state, []
        if state.view.hovered is not None:
            x, spot = state.data.x[state.view.hovered], self._marker_of(state.view.hovered)[0]
            parts = self._numbers_at(state.view.hovered)
        elif self.pointer is not None:
            x, spot = sketch.frame.value(self.pointer)[: len(state.data.features)], self.pointer
        else:
            return
        if model:
            parts.insert(0, readout(model, state.snapshot.class_ids, x))
        if parts and sketch.frame.box.contains(spot):
            sketch.readout("\n".join(parts), spot)

    def _numbers_at(self, row: int) -> list[str]:
        """A line on how many points of each class are at this one's place, unless it is alone."""
        if not self._markers:
            return []
        stacks, here = self._markers[1], self._sharing(row)
        counts = np.bincount(stacks.class_ids[here], stacks.counts[here]).astype(int).tolist()
        listed = "   ".join(f"{GLYPHS[k]} × {count:,}" for k, count in enumerate(counts) if count)
        return [listed] * (sum(counts) > 1)
