"""The model on the canvas, as a model of its one or two axes."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QImage

from lrgui.core.arrays import Floats
from lrgui.core.geometry import through
from lrgui.core.link import decide, probabilities
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.drawing.field import COARSE, FINE, boundary, grid_design, is_straight
from lrgui.drawing.frame import Frame
from lrgui.drawing.sketch import Sketch, as_image, rgb
from lrgui.drawing.theme import Theme, faded
from lrgui.formats.saved_scene import ViewRange
from lrgui.training.snapshot import Fit
from lrgui.views.canvas.numbers.proportions import Proportions
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.common.layers import Layers

TRAIL = 5

Label = tuple[str, Floats, str]  # its text, its line and its colour
Curve = tuple[str, Model, int, str]  # its name, its model of one feature, the class that it is for, and its colour


@dataclass(frozen=True)
class Arrow:
    """w on the screen: square to the boundary whatever the axes' units, and longer the steeper the model is."""

    tail: QPointF
    tip: QPointF

    @classmethod
    def of(cls, model: Model, frame: Frame) -> "Arrow | None":
        if not is_straight(model) or len(model.features) == 1 or not (lines := boundary(model, frame.view, 0.5)):
            return None
        start, end = sorted(lines[0], key=lambda point: -point[1])
        tail, longest = frame.point(*(0.72 * start + 0.28 * end)), _longest(frame)
        slope = model.coef[0] / model.basis.scale * frame.unit * longest  # the rise in z over the longest arrow
        steepness = float(np.hypot(*slope))
        return cls(tail, tail + QPointF(*slope / steepness) * longest * (0.25 + 0.75 * steepness / (steepness + 2)))

    def turned(self, model: Model, arrow: "Arrow", frame: Frame) -> Model:
        """`model`, whose arrow this is, with its arrow pulled into `arrow`: twice as long is twice as steep."""
        way = np.array((arrow.tip - arrow.tail).toTuple())
        steepness = np.hypot(*(model.coef[0] / model.basis.scale * frame.unit))
        slope = way / QLineF(self.tail, self.tip).length() * steepness
        return through(model, frame.value(self.tail), slope / frame.unit)


def _longest(frame: Frame) -> float:
    return 0.22 * min(frame.box.width(), frame.box.height())


def earlier_models(fit: Fit | None) -> list[Model]:
    """The trail, oldest first: the models at the last few steps of 1, 3, 9, 27, … since the run began."""
    if not fit or fit.state.theta.size > 250:  # so many weights are slow to convert
        return []
    origin = fit.step - fit.state.age
    steps = [origin + 3**power for power in range(20) if 3**power < fit.state.age][-TRAIL:]
    if fit.state.age < 9:
        steps = list(range(max(origin, fit.step - TRAIL), fit.step))
    return [fit.problem.model(fit.trace.thetas[fit.trace.count_up_to(step) - 1]) for step in steps]


def draw_plane(sketch: Sketch, model: Model, trail: list[Model], layers: Layers, *, linear: bool) -> list[Label]:
    """Gives the lines that want a label, to be written over the points."""
    view, theme = sketch.frame.view, sketch.theme
    for age, earlier in enumerate(reversed(trail if is_straight(model) else trail[-2:])):
        for line in boundary(earlier, view, model.threshold, COARSE):
            _draw_faint(sketch, line, age)
    two = len(model.classes) == 2
    levels = [(model.threshold, _boundary_name(model, layers, linear) * two, 2.5)] * ("boundary" in layers)
    if two and "contours" in layers:
        levels += [(0.1, "p = 0.1", 1), (0.9, "p = 0.9", 1)]
        levels += [(0.5, _boundary_name(replace(model, threshold=0.5), layers, linear), 1)] * (model.threshold != 0.5)
    labels = []
    for level, name, width in levels:
        colour, lines = theme.ink if width > 1 else theme.muted, boundary(model, view, level)
        for line in lines:
            sketch.curve(line[:, 0], line[:, 1], colour, width, dashed=width == 1)
        if name and lines:
            labels.append((name, max(lines, key=len), colour))
    return labels


def draw_curves(
    sketch: Sketch, model: Model, class_ids: list[int], trail: list[Model], layers: Layers, *, linear: bool
) -> list[Label]:
    """One feature: the probability against x."""
    theme, view, x = sketch.theme, sketch.frame.view, sketch.across(200)
    edges = boundary(model, view, model.threshold) if "boundary" in layers else []
    for line in edges:
        sketch.upright(line[0, 0], theme.ink, 1.5)
    curves = probabilities(model.scores(x[:, None]))
    if len(curves) > 2:
        for class_id, p in zip(class_ids, curves, strict=True):
            if "curve" in layers:
                sketch.curve(x, p, theme.classes[class_id], 2.5)
        return []
    for age, earlier in enumerate(reversed(trail)):
        _draw_faint(sketch, np.column_stack([x, probabilities(earlier.scores(x[:, None]))[1]]), age)
    if "half" in layers:
        sketch.level(model.threshold, theme.muted)
    if "curve" in layers:
        sketch.curve(x, curves[1], theme.ink, 2.5)
        sketch.avoid(x, curves[1])
    name = _boundary_name(model, layers, linear)
    return [(name, np.array([[line[0, 0], 0.15], [line[0, 0], 0.85]]), theme.ink) for line in edges[:1] if name]


def draw_probabilities(sketch: Sketch, cut: Slice, curves: list[Curve]) -> list[Label]:
    """Several probabilities against one feature. Each label has the places where it may go, the best first."""
    labels, category = [], cut.encoding.category.get(cut.axes[0])
    for at, (name, model, row, colour) in enumerate(curves):
        x = np.arange(len(category.levels), dtype=float) if category else sketch.across(160)
        p = probabilities(model.scores(x[:, None]))[row]
        if category:
            x, half = x + cut.aside(np.array(at)), 0.46 * cut.bar_width
            sketch.segments(x - half, p, x + half, p, colour, 3)
            sketch.avoid(np.r_[x - half, x, x + half], np.tile(p, 3))
            spots = np.column_stack([x, p])
        else:
            sketch.curve(x, p, colour, 2.5, dashed=cut.classes == 2 and at % 2 == 1)
            sketch.avoid(x, p)
            spots = np.column_stack([x, p])[-10:8:-10]
        # A class is named where it is likeliest, and a level where its curve has left the others at 0 and 1.
        merit = spots[:, 1] if cut.classes > 2 else (abs(spots[:, 1] - 0.5) < 0.42) * 1.0
        labels.append((name, spots[np.argsort(-merit, kind="stable")], colour))
    return labels


def draw_name(sketch: Sketch, name: str, spots: Floats, colour: str) -> None:
    """Beside its curve, clear of the others."""
    sides = [(0, -1.4), (0, 1.4), (1, -1.3), (-1, 1.3), (-1, -1.3), (1, 1.3), (0, -2.2), (0, 2.2)]
    sketch.label_at(name, sketch.frame.points(*spots[:8].T), colour, sides, needed=True, bold=True)


def draw_proportions(sketch: Sketch, observed: Proportions) -> None:
    """A disc's area is in proportion to its cases, down to the least that can be seen."""
    most, theme = observed.totals.max(initial=1), sketch.theme
    sizes = np.maximum(6, min(30, 8 * most**0.5) * np.sqrt(observed.totals / most))
    for k in observed.shown_classes:
        shares = observed.shares(k)
        for level in np.unique(observed.levels).tolist():
            colour = theme.classes[k] if len(observed.shown_classes) > 1 else level_colour(theme, level)
            mine = observed.levels == level
            sketch.discs(observed.across[mine], shares[mine], sizes[mine], colour)
        for x, y, size in zip(observed.across.tolist(), shares.tolist(), sizes.tolist(), strict=True):
            sketch.keep_clear(x, y, size)


def level_colour(theme: Theme, level: int) -> str:
    """None is that of either of two classes."""
    return (theme.accent, theme.ink, *theme.classes[2:4], *theme.classes[5:], theme.warning)[level]


def draw_label(
    sketch: Sketch, text: str, line: Floats, colour: str, *, strong: bool = False, or_beside: bool = False
) -> None:
    """On the line, near its lower end, where the arrow is not."""
    if line[0, 1] > line[-1, 1]:
        line = line[::-1]
    along = np.array([0.09, 0.17, 0.25, 0.91, 0.83, 0.35, 0.65, 0.5]) * (len(line) - 1)
    spots = sketch.frame.points(*(np.interp(along, np.arange(len(line)), values) for values in line.T))
    sides = [(0, 0), (1, 1), (-1, -1), (1.2, 1.5)] if or_beside else [(0, 0)]
    sketch.label_at(text, spots, colour, sides, bold=strong)


def _draw_faint(sketch: Sketch, line: Floats, age: int) -> None:
    sketch.curve(line[:, 0], line[:, 1], faded(sketch.theme.ink, 0.26 - 0.04 * age), sketch.hairline)


def _boundary_name(model: Model, layers: Layers, linear: bool) -> str:
    if model.threshold != 0.5:
        return tr("threshold τ = {value:g}", value=model.threshold)
    if not layers & {"equation", "score"}:
        return ""
    return "w·x + b = 0" if linear else "z = 0"


def sides(model: Model, class_ids: list[int], view: ViewRange, theme: Theme) -> QImage:
    """The predicted class's colour, with nothing on how sure the model is."""
    ground = rgb(theme.card)
    tints = np.array([rgb(theme.classes[k]) - ground for k in class_ids]) * 0.6 * theme.shading
    return as_image((tints[decide(_cell_scores(model, view), model.threshold)] + ground).reshape(FINE, FINE, 3))


def _cell_scores(model: Model, view: ViewRange) -> Floats:
    centres = tuple((low + (high - low) / FINE / 2, high - (high - low) / FINE / 2) for low, high in view)
    return model.weights @ grid_design(model.basis, centres, FINE)


def shading(model: Model, class_ids: list[int], view: ViewRange, theme: Theme) -> QImage:
    """The likeliest class's colour, fading to the background where the model is unsure."""
    p = probabilities(_cell_scores(model, view).clip(-1e30, 1e30).astype(np.float32))
    chance, ground = 1 / len(p), rgb(theme.card)
    tints = np.array([rgb(theme.classes[k]) - ground for k in class_ids]) * (theme.shading / (1 - chance))
    return as_image((np.maximum(p - chance, 0).T @ tints + ground).reshape(FINE, FINE, 3))
