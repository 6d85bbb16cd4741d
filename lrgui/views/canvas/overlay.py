"""The model on the canvas, for two features and for one."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QImage

from lrgui.core.arrays import Floats
from lrgui.core.geometry import through
from lrgui.core.link import probabilities
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.drawing.field import COARSE, FINE, boundary, grid_design, is_straight
from lrgui.drawing.sketch import Frame, Sketch, as_image, rgb
from lrgui.drawing.theme import Theme, faded
from lrgui.formats.saved_scene import ViewRange
from lrgui.training.snapshot import Fit

TRAIL = 5

Label = tuple[str, Floats, str]  # its text, its line and its colour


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
    if not fit:
        return []
    origin = fit.step - fit.state.age
    steps = [origin + 3**power for power in range(20) if 3**power < fit.state.age][-TRAIL:]
    if fit.state.age < 9:
        steps = list(range(max(origin, fit.step - TRAIL), fit.step))
    return [fit.problem.model(fit.trace.thetas[fit.trace.count_up_to(step) - 1]) for step in steps]


def draw_plane(sketch: Sketch, model: Model, trail: list[Model]) -> list[Label]:
    """Gives the lines that want a label, to be written over the points."""
    view, theme = sketch.frame.view, sketch.theme
    for age, earlier in enumerate(reversed(trail if is_straight(model) else trail[-2:])):
        for line in boundary(earlier, view, model.threshold, COARSE):
            _draw_faint(sketch, line, age)
    levels = [(model.threshold, "", 2.5)]
    if len(model.classes) == 2:
        levels = [(model.threshold, _boundary_name(model), 2.5), (0.1, "p = 0.1", 1), (0.9, "p = 0.9", 1)]
        levels += [(0.5, _boundary_name(replace(model, threshold=0.5)), 1)] * (model.threshold != 0.5)
    labels = []
    for level, name, width in levels:
        colour, lines = theme.ink if width > 1 else theme.muted, boundary(model, view, level)
        for line in lines:
            sketch.curve(line[:, 0], line[:, 1], colour, width, dashed=width == 1)
        if name and lines:
            labels.append((name, max(lines, key=len), colour))
    return labels


def draw_curves(sketch: Sketch, model: Model, class_ids: list[int], trail: list[Model]) -> list[Label]:
    """One feature: the probability against x."""
    theme, view, x = sketch.theme, sketch.frame.view, sketch.across(200)
    edges = boundary(model, view, model.threshold)
    for line in edges:
        sketch.upright(line[0, 0], theme.ink, 1.5)
    curves = probabilities(model.scores(x[:, None]))
    if len(curves) > 2:
        for class_id, p in zip(class_ids, curves, strict=True):
            sketch.curve(x, p, theme.classes[class_id], 2.5)
        return []
    for age, earlier in enumerate(reversed(trail)):
        _draw_faint(sketch, np.column_stack([x, probabilities(earlier.scores(x[:, None]))[1]]), age)
    sketch.level(model.threshold, theme.muted)
    sketch.curve(x, curves[1], theme.ink, 2.5)
    return [
        (_boundary_name(model), np.array([[line[0, 0], 0.15], [line[0, 0], 0.85]]), theme.ink) for line in edges[:1]
    ]


def draw_label(sketch: Sketch, text: str, line: Floats, colour: str) -> None:
    """On the line, near its lower end, where the arrow is not."""
    if line[0, 1] > line[-1, 1]:
        line = line[::-1]
    along = np.array([0.09, 0.17, 0.25, 0.91, 0.83, 0.35, 0.65, 0.5]) * (len(line) - 1)
    spots = sketch.frame.points(*(np.interp(along, np.arange(len(line)), values) for values in line.T))
    sketch.label_at(text, spots, colour, [(0, 0)])


def _draw_faint(sketch: Sketch, line: Floats, age: int) -> None:
    sketch.curve(line[:, 0], line[:, 1], faded(sketch.theme.ink, 0.26 - 0.04 * age), sketch.hairline)


def _boundary_name(model: Model) -> str:
    if model.threshold != 0.5:
        return tr("threshold p = {value:g}", value=model.threshold)
    return "w·x + b = 0" if model.basis.degree == 1 else "z = 0"


def shading(model: Model, class_ids: list[int], view: ViewRange, theme: Theme) -> QImage:
    """The likeliest class's colour, fading to the background where the model is unsure."""
    centres = tuple((low + (high - low) / FINE / 2, high - (high - low) / FINE / 2) for low, high in view)
    p = probabilities(model.weights @ grid_design(model.basis, centres, FINE)).astype(np.float32)
    chance, ground = 1 / len(p), rgb(theme.card)
    tints = np.array([rgb(theme.classes[k]) - ground for k in class_ids]) * (theme.shading / (1 - chance))
    return as_image((np.maximum(p - chance, 0).T @ tints + ground).reshape(FINE, FINE, 3))
