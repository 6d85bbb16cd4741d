"""What the canvas shows: the points, the model, and the layers over them."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF

from lrgui.app.background_value import BackgroundValue, ThrottledValue
from lrgui.app.text import GLYPHS
from lrgui.core.arrays import Floats, Ints
from lrgui.core.formula import display_name
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.core.remembered import remembered
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.stacks import wholly_held
from lrgui.formats.saved_scene import ViewRange
from lrgui.views.canvas import overlay
from lrgui.views.canvas.band_layer import BandLayer
from lrgui.views.canvas.case_layer import CaseLayer
from lrgui.views.canvas.cloud import Cloud, are_many
from lrgui.views.canvas.history_layer import HistoryLayer
from lrgui.views.canvas.line_layer import LineLayer, as_classifier
from lrgui.views.canvas.model_layer import draw_lines, draw_named_curves, draw_shading
from lrgui.views.canvas.numbers.along import Along
from lrgui.views.canvas.numbers.projection import Projection, Projector, columns_of, shown_model
from lrgui.views.canvas.numbers.proportions import Proportions
from lrgui.views.canvas.numbers.slice import Slice, feature_range
from lrgui.views.canvas.numbers.wording import along_titles
from lrgui.views.canvas.options import shows_proportions
from lrgui.views.canvas.overlay import Arrow
from lrgui.views.canvas.pinned_layer import PinnedLayer
from lrgui.views.canvas.pointing_layer import draw_probe, draw_reading, probe_place
from lrgui.views.canvas.points import FAINT, MOST_RINGS, Points
from lrgui.views.canvas.residual_layer import Residuals, has_room_for_sticks
from lrgui.views.canvas.samples_layer import SamplesLayer
from lrgui.views.canvas.trail_layer import TrailLayer
from lrgui.views.common.case import CASE
from lrgui.views.common.layers import drawn, line_stands_alone
from lrgui.views.common.numbers import held_cases
from lrgui.views.common.pair import ScoredPair
from lrgui.views.common.wording import event

QUICK_CLOUD = 3_000  # up to this many points are sorted out within the frame, if they have few features

_are_many = remembered(are_many)


class CanvasPicture(Plot):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "canvas", tr("Canvas"), "x", "y")
        self.pointer: QPointF | None = None
        self.arrow: Arrow | None = None
        self.projector = Projector(state)
        self.observed: Proportions | None = None
        self._cloud: ThrottledValue[Cloud] = ThrottledValue(state)
        self._observed: BackgroundValue[Proportions] = BackgroundValue(state)
        self._in_a_figure = False
        self._brought_in: object = None
        self._points, self._sample = Points(state), Points(state)
        self.band, self.case, self.pinned = BandLayer(state), CaseLayer(state), PinnedLayer(state)
        self.samples, self.least_squares = SamplesLayer(state, self), LineLayer(state)
        self.history, self._trail = HistoryLayer(state), TrailLayer(state)

    @property
    def projection(self) -> Projection:
        return self.projector.projection

    @property
    def cloud(self) -> Cloud | None:
        """It may be a moment old, but is of these columns."""
        return self._cloud.of_layout(columns_of(self.state.data)) if self.projector.ready else None

    def refresh(self) -> None:
        self.projector.follow()
        data, projection = self.state.data, self.projection
        cut = projection if isinstance(projection, Slice) else None
        quick = len(data) * max(1, len(data.features) / 4) <= QUICK_CLOUD
        if not cut:
            self._ask_for_cloud(None, quick=quick or _are_many(data))  # a sample is soon taken
        self.case.refresh(projection)
        self.least_squares.refresh()
        if not data.planar:
            self.projector.fit_view(lambda: self.case.widened(self._extent()))
        self._bring_in_the_case()
        self._name_axes()
        box, (across, up) = None, self.state.view.ranges
        up = self.least_squares.widened(cut.rug_range if cut and cut.rug else up)
        while box != self.frame.box:  # longer numbers widen the y axis, which leaves less room for x
            box = self.frame.box
            self.set_view(*self._with_equal_units((across, up)))
        if cut:
            self._ask_for_cloud(cut, quick=quick)
        if cut and shows_proportions(self.state):
            work, layout = partial(Proportions.of, data, cut), (cut.axes, cut.levels)
            self._observed.get((data, cut), work, quick=quick, layout=layout)
        else:
            self._observed.forget()
        self.observed = self._observed.value
        if self.projector.ready:
            self.band.refresh(projection, self.frame.view, self.cloud)
            self.pinned.refresh(projection, self.frame.view, self.cloud)
            self.samples.refresh(projection, self.frame, self.cloud)
            self.history.refresh(projection, self.frame.view, self.cloud)
        if (hint := self._hint()) != self.state.view.hint:
            self.state.view.hint = hint

    def _bring_in_the_case(self) -> None:
        """When it moves or the view is fitted afresh, so that the user can still look elsewhere."""
        view, shown = self.state.view, self._with_equal_units(self.state.view.ranges)
        asked = bool(self.case.marks) and (view[CASE], self.projector.axes, view.fitted)
        if asked != self._brought_in and self.case.widened(shown) != shown:
            if view.ranges is view.fitted:
                view.fit(self.case.widened(view.ranges))
            else:
                view.ranges = self.case.widened(view.ranges)
        self._brought_in = asked

    def _hint(self) -> str:
        cut, view = self.projection, self.state.view
        if not isinstance(cut, Slice):
            return tr("Hover over a point to see its row. Click it to change its class or delete it.")
        if view.tool == "point" and self.case.marks:
            return tr("Drag the diamond to ask about another case. It is never trained on.")
        if view.tool == "point" and cut.has_named_curves and not view.touch:
            text = tr("Click adds {first}, right-click adds {other}. Hover over a point to see its row.")
            return text.format(first=GLYPHS[view.active_class], other=GLYPHS[self.state.other_class])
        return ""

    def _ask_for_cloud(self, cut: Slice | None, *, quick: bool) -> None:
        data, frame, theme, fit = self.state.data, self.frame, self.look.theme, self.state.fit
        held = held_cases(self.state)
        key = data, cut and (cut.axes, frame), fit and held is not None and fit.problem
        self._cloud.get(key, lambda: Cloud.of(data, cut, frame, theme, held), quick=quick, layout=columns_of(data))

    def _extent(self) -> ViewRange:
        data, projection, shown = self.state.data, self.projection, self.state.view.ranges
        if isinstance(projection, Slice):
            return projection.extent(data, self.state.model)
        if not (cloud := self.cloud):
            return shown
        across, up = projection.extent(cloud.x, cloud.y, cloud.scores, self.projector.best)
        if isinstance(j := projection.up, Model):
            return across, up
        return across, feature_range(data, j, [projection.model] if projection.model else [], j)

    def _name_axes(self) -> None:
        data, projection, axes = self.state.data, self.projection, self.projector.axes
        if isinstance(projection, Along):
            self.x_title, self.y_title = along_titles(projection, data) if self.projector.ready else ("", " ")
            self.y_title = tr("the direction in which yours differs") if self.projector.apart else self.y_title
        else:
            probability = tr("probability") if data.planar or len(data.classes) > 2 else f"P({event(data, 1)})"
            probability = probability if "curve" in drawn(self.state.view) else "y"
            self.x_title, self.y_title, *_ = *(display_name(data.features[j]) for j in projection.axes), probability
        self.y_axis.probability = axes.against_probability and not self.least_squares.line
        for axis, j in ((self.x_axis, axes.across), (self.y_axis, axes.up)):
            category = None if j is None else data.encoding.category.get(j)
            axis.stand_for(category.levels if category else (), dates=j in data.encoding.dates)

    @property
    def _probe(self) -> tuple[float, ...]:
        wanted = self.pointer is None and (self.property("staged") or not self._in_a_figure)
        return probe_place(self.state, self.projection) if wanted else ()

    def depends_on(self) -> object:
        state = self.state
        hand = self.pointer, state.view.selected, state.view.tool, state.view.active_class, state.view.touch
        picture = self._cloud.value, self.projection, self.observed
        answers = self.band.band, self.case.marks, self.case.text, self.pinned.shown, self.samples.shown
        layers = self._probe, self.least_squares.line, state.homework.shown, answers
        return ScoredPair.sources(state), state.document.scene, state.document.last_patch, picture, hand, layers

    def _with_equal_units(self, view: ViewRange) -> ViewRange:
        """Where the two ranges are alike, widen one so that a unit is as long on both axes and angles are true."""
        box, (width, height), data = self.frame.box, (high - low for low, high in view), self.state.data
        if len(data.features) == 1 or not data.planar or not 0.6 < width / height < 1.7 or box.isEmpty():
            return view
        unit = max(width / box.width(), height / box.height())
        more_x, more_y = (unit * box.width() - width) / 2, (unit * box.height() - height) / 2
        return (view[0][0] - more_x, view[0][1] + more_x), (view[1][0] - more_y, view[1][1] + more_y)

    def draw(self, sketch: Sketch) -> None:
        if self.projector.outdated:  # Qt may paint between a change of columns and the next frame
            self.state.redraw()
            return
        if self.property("staged"):
            sketch = self.zoomed(sketch)
        state, projection = self.state, self.projection
        model, _ = shown_model(state, projection)
        draw_shading(sketch, state, projection, self.cloud)
        layers, line = drawn(state.view), self.least_squares.line
        others, line_names = self.least_squares.draw(sketch, projection, layers)
        others += self.band.draw(sketch)
        residuals = self._residuals()
        if residuals and self.cloud:
            residuals.draw(sketch, self.cloud)
        self.samples.draw(sketch)
        crowded = self.band.band or self.samples.lines or state.yours
        self._trail.draw(sketch, projection, wanted="trail" in layers and not crowded)
        labels = self.history.draw(sketch, draw_lines(sketch, state, projection))
        names = [*draw_named_curves(sketch, state, projection), *line_names]
        labels = [*self.pinned.draw(sketch), *self.samples.draw_latest(sketch), *labels[:1], *others, *labels[1:]]
        if not len(state.data) and not model and isinstance(self.projection, Slice):
            self._invite(sketch)
        if observed := self.observed:
            overlay.draw_proportions(sketch, observed)
        self._draw_points(sketch, (line and as_classifier(line)) if line_stands_alone(layers) else model)
        if residuals and state.view.hovered is not None:
            residuals.light(sketch, state.view.hovered)
        has_arrow = "arrow" in layers and state.data.planar and state.has_boundary
        self.arrow = self._arrow_of(model) if model and has_arrow else None
        if self.arrow:
            self.history.draw_arrow(sketch)
            self.arrow.draw(sketch)
        self.case.draw(sketch)
        draw_probe(sketch, self._probe)
        if self.property("staged"):
            draw_reading(sketch, state)
        self.history.draw_names(sketch)
        for label in labels:
            overlay.draw_label(sketch, *label, or_beside=self.projector.axes.against_probability)
        for name in names:
            overlay.draw_name(sketch, *name)
        for row in {state.view.hovered, state.view.selected}:
            if row is not None and self.projector.ready:
                spot, growth = self._marker_of(row)
                x, y = sketch.frame.value(spot)
                sketch.highlight(x, y, 27 + 18 * (growth - 1))

    def _invite(self, sketch: Sketch) -> None:
        state = self.state
        first, other = GLYPHS[state.view.active_class], GLYPHS[state.other_class]
        text = tr("Tap to add {first}") if state.view.touch else tr("Click to add {first}\nRight-click to add {other}")
        sketch.message(text.format(first=first, other=other), 20)
        if not (state.suspended or self.look.presenting or self._in_a_figure):
            below = sketch.frame.box.center() + QPointF(0, self.look.px(44))
            text = tr("New to logistic regression? Start from the Lessons menu.")
            sketch.label_at(text, [below], sketch.theme.accent, [(0, 1)])

    def _residuals(self) -> Residuals | None:
        state, layers = self.state, drawn(self.state.view)
        model = self.least_squares.line if (of_line := line_stands_alone(layers)) else state.model
        wanted = "residuals" in layers and has_room_for_sticks(state)
        return Residuals(state, self.projection, model, of_line=of_line) if model and wanted else None

    def _arrow_of(self, model: Model) -> Arrow | None:
        return Arrow.of(model, self.frame)

    def _marker_of(self, row: int) -> tuple[QPointF, float]:
        rows = np.array([row])
        hollow = bool(wholly_held(self.state.data, rows, held_cases(self.state))[0])
        return self._points.marker_of(row, hollow=hollow) or (self.frame.points(*self.places(rows))[0], 1)

    def places(self, rows: Ints) -> tuple[Floats, Floats]:
        if self.projector.outdated:
            self.refresh()
        return self.projection.places(self.state.data.x[rows], self.state.data.y[rows])

    def _draw_points(self, sketch: Sketch, model: Model | None) -> None:
        state, cloud = self.state, self.cloud
        if not cloud:
            self._points.drawn = None
            return
        if cloud.density:
            note = tr("density of the points; zoom in to see each one")
            sketch.label_at(note, [sketch.frame.box.topRight()], sketch.theme.muted, [(-1, 1)])
        self._points.draw(sketch, cloud, self.projection, model, FAINT if self.samples.cloud else 1)
        if self.samples.cloud:
            self._sample.draw(sketch, self.samples.cloud, self.projection, None)
        self.pinned.draw_rings(sketch, cloud.marker_size)
        self.history.draw_rings(sketch, cloud.marker_size)
        for which, stacks, _ in self._points.drawn[1] if self._points.drawn else []:
            self.offer_stacks(cloud.rows[which], stacks, cloud.marker_size)
        patch = state.document.last_patch
        left_out = cloud.density or cloud.sampled or cloud.data is not state.data
        if patch and left_out and 0 < len(patch.y) <= MOST_RINGS:
            sketch.points(*self.places(patch.added), patch.y, cloud.marker_size)
        fit = state.fit
        if fit and state.model and fit.previous and fit.run.optimizer.batch:
            used = fit.run.batch(fit.previous.age)[:MOST_RINGS]
            x, y = fit.problem.data.x[used], np.array(fit.problem.class_ids, np.uint8)[fit.problem.data.y[used]]
            sketch.rings(*self.projection.places(x, y), sketch.theme.good, 30, 3.5)
