"""Maps of the loss over two weights: the optimum, the path so far and the way down."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lrgui.app.numerals import Names, term_titles
from lrgui.app.ranges import padded
from lrgui.app.text import number
from lrgui.core.arrays import Floats, Ints
from lrgui.core.messages import tr
from lrgui.drawing.draggable import DraggablePlot
from lrgui.drawing.frame import Frame
from lrgui.drawing.images import as_image, rgb
from lrgui.drawing.kept_picture import KeptPicture
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import joined
from lrgui.drawing.sketch import AROUND, Colour, Sketch
from lrgui.drawing.theme import faded
from lrgui.solver.lasso import steepest
from lrgui.training.both_runs import Yours
from lrgui.training.snapshot import Fit
from lrgui.views.common.numbers import hovered_cost
from lrgui.views.common.your_run import name_both, your_line, your_mark
from lrgui.views.landscape.numbers.loss_map import LossMap, inside
from lrgui.views.landscape.numbers.surface import Plane
from lrgui.views.landscape.numbers.tangency import Tangency

MOST_PATHS = 5
LONGEST_THICK = 1_500  # pixels: a longer line is drawn thin, or it would hide the rest
BESIDE_A_RING = [(x * 1.15, y) for y in (-1.5, 1.5, 0) for x in (1, -1)] + [(0, -2), (0, 2), (1, 3), (-1, 3)]


def axis_titles(loss_map: LossMap, *, with_terms: bool) -> list[str]:
    """A symbol may be followed by its term. A name already says it."""
    problem, axes = loss_map.run.problem, loss_map.plane.axes
    if not ((names := Names.of(problem)).symbolic and with_terms):
        return [names.every_weight[axis] for axis in axes]
    suffixes = ["", *(f" ({term[:24]})" for term in term_titles(problem.model(problem.zeros())))]
    return [names.every_weight[axis] + suffixes[axis % len(suffixes)] for axis in axes]


def path_positions(count: int, most: int = 240) -> Ints:
    """Every early step, which are the long ones, then ever fewer."""
    if count <= most:
        return np.arange(count)
    positions, half = np.arange(most), most // 2
    spread = half * ((count - 1) / half) ** (positions[: most - half] / (most - half - 1))
    positions[half:] = np.maximum(positions[half:], np.rint(spread))
    return positions


def traced_paths(plane: Plane, fit: Fit) -> Iterator[tuple[Floats, bool]]:
    """The spots of each, and whether it ends at the step shown. A new path begins wherever the weights were set."""
    trace = fit.trace
    twice = np.flatnonzero(trace.steps[1:] == trace.steps[:-1])
    jumps = twice[(trace.thetas[twice] != trace.thetas[twice + 1]).any(axis=(1, 2))] + 1
    shown = trace.count_up_to(fit.step)
    paths = [(start, end) for start, end in pairwise([0, *jumps, len(trace.steps)]) if end - start > 1]
    for start, end in paths[-MOST_PATHS:]:
        current = start < shown <= end
        if not current or shown < end:
            yield plane.spots(trace.thetas[start + path_positions(end - start)]), False
        if current:
            so_far = trace.thetas[start + path_positions(shown - start)]
            yield plane.spots(np.concatenate([so_far, fit.state.theta[None]])), True


def named_minima(loss_map: LossMap, loss: str) -> list[tuple[Floats, str]]:
    """Where they are, and what to write there."""
    contours, optimum = loss_map.contours[loss], loss_map.run.optimum
    if contours.objective.loss.convex:
        return [(loss_map.plane.spots(optimum.theta), tr("optimum"))] * optimum.located
    text = tr("minimum {value}") if loss_map.plane.whole else tr("low point {value}")
    return [(spot, text.format(value=number(value, 4))) for spot, value in contours.minima]


class MapPlot(DraggablePlot):
    """Its page gives it a map. A click starts training from that spot."""

    def __init__(self, state: LiveState, name: str, title: str, *, roomy: bool = False) -> None:
        super().__init__(state, name, title)
        self.roomy = roomy
        if roomy:
            self.setMinimumHeight(self.look.px(200))
            self.set_margins(left=self.look.px(22))
        else:
            self.make_narrow()
            self.set_margins(left=self.look.px(20), right=8)
        self.loss_map: LossMap | None = None
        self.loss = "log"
        self.setAccessibleDescription(tr("Click to start training from those weights."))
        self._background = KeptPicture()
        self._labels: tuple[object, list[tuple[str, list[QPointF]]]] = None, []  # of the contours

    def show_map(self, loss_map: LossMap | None, loss: str) -> None:
        if loss_map and (loss_map, loss) != (self.loss_map, self.loss):
            shape = self.shape
            self.set_view(*loss_map.view)
            if self.shape != shape:  # the axis has widened, which calls for a new map
                self.state.redraw()
            converted = tr("standardised") * (self.roomy and loss_map.run.settings.standardize)
            titles = axis_titles(loss_map, with_terms=self.roomy)
            self.x_title, self.y_title = (joined(title, converted) for title in titles)
        self.loss_map, self.loss = loss_map, loss

    @property
    def shape(self) -> float:
        """Width over height, rounded so that a pixel more does not call for a new map."""
        return round(float(np.clip(self.frame.box.width() / max(self.frame.box.height(), 1), 0.3, 3)), 2)

    def pick(self, spot: Floats) -> None:
        if loss_map := self.loss_map:
            self.state.set_weights(loss_map.model_at(spot))

    def draw(self, sketch: Sketch) -> None:
        if not (loss_map := self.loss_map):
            return
        sketch, tangency, minima = self.zoomed(sketch), loss_map.tangency, named_minima(loss_map, self.loss)
        self._background.draw(sketch, (loss_map, self.loss), partial(self._draw_background, loss_map))
        for (x, y), _ in minima:
            sketch.keep_clear(x, y, 17)
        if tangency:
            sketch.avoid(*np.vstack([tangency.contour, tangency.outline]).T)
            for x, y in tangency.lowest:
                sketch.keep_clear(x, y, 8)
        self.draw_paths(sketch, loss_map)
        if self.roomy:  # on a small map, a label could land beside the wrong ring
            for (x, y), name in minima:
                sketch.label(name, x, y, sketch.theme.ink, BESIDE_A_RING)
            if tangency:
                _label_tangency(sketch, tangency)
            if self._labels[0] != (wanted := (loss_map, self.loss, sketch.frame)):
                self._labels = wanted, list(_contour_labels(loss_map.contours[self.loss].lines, sketch.frame))
            for text, spots in self._labels[1]:
                sketch.label_at(text, spots, sketch.theme.muted, [(0, 0)])

    def _draw_background(self, loss_map: LossMap, sketch: Sketch) -> None:
        theme, contours = sketch.theme, loss_map.contours[self.loss]
        tint, half_cell = (rgb(theme.accent) - rgb(theme.card)) * 0.3, 0.5 / (len(contours.heights) - 1)
        shading = as_image(rgb(theme.card) + tint * (1 - contours.heights[..., None]))
        sketch.image(shading, (padded(*loss_map.view[0], half_cell), padded(*loss_map.view[1], half_cell)))
        for _, line in contours.lines:
            sketch.curve(line[:, 0], line[:, 1], faded(theme.muted, 0.6), sketch.hairline)
        if loss_map.tangency:
            _draw_tangency(sketch, loss_map.tangency)
        for (x, y), _ in named_minima(loss_map, self.loss):
            sketch.dots(x, y, theme.ink, 6)
            if not loss_map.tangency:  # it would hide the touch
                sketch.rings(x, y, theme.ink, 17, 1.6)

    def draw_paths(self, sketch: Sketch, loss_map: LossMap) -> None:
        raise NotImplementedError


class LandscapePlot(MapPlot):
    """With the window's own run. `gradient` is set by the page, when it has one for the step shown."""

    gradient: Floats | None = None
    line: Floats | None = None  # of a slice through the map

    def pick(self, spot: Floats) -> None:
        self.state.document.configure(loss=self.loss)
        super().pick(spot)

    def depends_on(self) -> object:
        state = self.state
        hovered = None if state.view.hovered is None else (state.view.hovered, state.data)
        return self.loss_map, self.loss, self.gradient, self.line, state.snapshot, state.homework.shown, hovered

    def draw_paths(self, sketch: Sketch, loss_map: LossMap) -> None:
        fit, plane, theme = self.state.fit, loss_map.plane, sketch.theme
        if self.line is not None:
            sketch.curve(self.line[[0, -1], 0], self.line[[0, -1], 1], theme.ink, 1, dashed=True)
        if not fit or not loss_map.matches(fit.run, plane.axes):
            return
        here = plane.spots(fit.state.theta)
        sketch.keep_clear(*here)
        if fit.run.settings.loss == self.loss:
            _draw_trace(sketch, plane, fit)
        if cost := hovered_cost(self.state, fit.problem, self.loss):
            name = tr("this point's pull") if self.roomy else ""
            _draw_way_down(sketch, plane, here, cost.gradient(fit.state.theta), name, theme.good)
        if self.gradient is not None:
            penalty, theta = fit.run.penalty, fit.state.theta
            slope = steepest(theta, self.gradient, penalty.slopes(theta.shape[1]))
            name = tr("downhill") if penalty else "−∇J"
            _draw_way_down(sketch, plane, here, slope, name, theme.warning)
        sketch.dots(here[0], here[1], theme.accent, 9 if loss_map.tangency else 13)
        if (yours := self.state.yours) and fit.run.settings.loss == self.loss:
            _draw_yours(sketch, plane, fit, yours)


def _draw_tangency(sketch: Sketch, tangency: Tangency) -> None:
    theme, (x, y) = sketch.theme, tangency.outline.T
    sketch.level(0, theme.muted, sketch.hairline, dashed=False)
    sketch.upright(0, theme.muted, sketch.hairline, dashed=False)
    sketch.area(x, y, faded(theme.good, 0.25))
    sketch.curve(x, y, theme.good, 2.5)
    sketch.curve(tangency.contour[:, 0], tangency.contour[:, 1], theme.ink, 2.2)
    for x, y in tangency.lowest:
        sketch.dots(x, y, theme.ink, 8)


def _label_tangency(sketch: Sketch, tangency: Tangency) -> None:
    for x, y in tangency.lowest:
        sketch.label(tr("lowest J"), x, y, sketch.theme.ink, [(0, -1.3), (0, 1.3), *AROUND])
    if (outline := tangency.outline).any():
        x, y = outline[np.hypot(*(outline - tangency.contour[0]).T).argmax()]  # across from where they touch
        side = np.sign([x, -y]).tolist()
        sketch.label(tr("equal penalty"), x, y, sketch.theme.good, [(side[0], side[1]), *AROUND])


def _contour_labels(lines: list[tuple[float, Floats]], frame: Frame) -> Iterator[tuple[str, list[QPointF]]]:
    """Each with its spots, on the side away from zero, where paths seldom are."""
    longest = dict(sorted(lines, key=lambda contour: len(contour[1])))
    for level in sorted(longest)[2::2]:
        spots = longest[level][inside(longest[level], frame.view, 0.84)]
        furthest = np.argsort(-np.hypot(*(frame.pixels(*spots.T) - frame.pixels(0, 0)).T))[:24:8]
        yield number(level, 2), frame.points(*spots[furthest].T)


def _draw_trace(sketch: Sketch, plane: Plane, fit: Fit) -> None:
    """Earlier paths, and steps after the one shown, are faint."""
    accent = sketch.theme.accent
    for spots, current in traced_paths(plane, fit):
        if current:
            gaps = _draw_path(sketch, spots, accent, 2.2)
            x, y = spots[:-1][gaps > sketch.look.px(6)][:60].T
            sketch.dots(x, y, accent, 7)
        else:
            _draw_path(sketch, spots, faded(accent, 0.55), 1.6)
        sketch.rings(spots[0, 0], spots[0, 1], accent, 9, 1.5)


def _draw_yours(sketch: Sketch, plane: Plane, fit: Fit, yours: Yours) -> None:
    trace, view = yours.runs.your_trace, sketch.frame.view
    spots, shown = plane.spots(trace.thetas), trace.count_up_to(fit.step)
    past, future = spots[path_positions(shown)], spots[shown - 1 :]
    if yours.theta is not None:
        past = np.vstack([past, plane.spots(yours.theta)])
    for part, faint in ((future[path_positions(len(future))], True), (past, False)):
        # Drawn in towards the middle, so that a step to far away keeps its direction.
        centre, reach = np.mean(view, axis=1), 3 * np.ptp(view, axis=1)
        near = centre + (part - centre) / np.maximum(1, np.abs((part - centre) / reach).max(axis=1, keepdims=True))
        your_line(sketch, near[:, 0], near[:, 1], 2.6, faint=faint)
    if in_view := yours.theta is not None and inside(past[-1], view):
        your_mark(sketch, *past[-1])
    names = tr("correct##run"), tr("yours") if in_view else tr("yours, off the map")
    name_both(sketch, names, plane.spots(fit.state.theta)[None], past[inside(past, view)], sketch.theme.accent)


def _draw_path(sketch: Sketch, spots: Floats, colour: Colour, width: float) -> Floats:
    """Gives the length of each step in pixels."""
    x, y = spots.T
    gaps: Floats = np.hypot(*np.diff(sketch.frame.pixels(x, y), axis=0).T)
    sketch.curve(x, y, colour, sketch.hairline if gaps.sum() > sketch.look.px(LONGEST_THICK) else width)
    return gaps


def _draw_way_down(sketch: Sketch, plane: Plane, here: Floats, gradient: Floats, name: str, colour: str) -> None:
    """The way that a small step of descent goes. The arrow shrinks as the slope does, but stays readable."""
    way = -plane.spots(gradient) / sketch.frame.unit
    if not (length := float(np.hypot(*way))) > 0.05:
        return
    longest = 0.3 * min(sketch.frame.box.width(), sketch.frame.box.height())
    reach = longest * np.sqrt(length / (length + 3))
    tail = sketch.frame.point(*here)
    tip = tail + QPointF(*way / length * reach)
    sketch.arrow(tail, tip, sketch.theme.card, 5.5)  # sets it off from the path and the contours
    sketch.arrow(tail, tip, colour, 3)
    half = QPointF(4, 4) * sketch.look.scale
    sketch.reserve(QRectF(tail - half, tail + half).translated((tip - tail) * 0.15 * k) for k in range(7))
    if name and reach > sketch.look.px(16):
        x, y = np.sign(way)
        sketch.label_at(
            name, [tip, (tail + tip) / 2], colour, [(x, y), (x, -y), (-x, y), (1.5 * x, -2 * y), (-1.5 * x, 2 * y)]
        )
