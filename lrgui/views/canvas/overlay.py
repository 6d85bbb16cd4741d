"""The model on the canvas, as a model of its one or two axes."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QImage

from lrgui.core.arrays import Floats
from lrgui.core.geometry import through
from lrgui.core.link import decide, probabilities
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.drawing.field import FINE, boundary, grid_design, is_straight
from lrgui.drawing.frame import Frame
from lrgui.drawing.images import as_image, rgb
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import Theme
from lrgui.formats.saved_scene import ViewRange
from lrgui.views.canvas.numbers.proportions import Proportions
from lrgui.views.common.layers import Layers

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

    def draw(self, sketch: Sketch) -> None:
        sketch.arrow(self.tail, self.tip, sketch.theme.accent)
        way = self.tip - self.tail
        x, y = np.sign(way.x()), np.sign(way.y())
        spots = [self.tail + way * share for share in (1, 0.6, 0.3)]  # the tip may be among points
        sketch.label_at("w", spots, sketch.theme.accent, [(x, y), (x, -y), (-x, y), (0, y), (-x, 0)])
        size = QPointF(7, 7) * sketch.look.scale
        along = [self.tail + way * share for share in (0.25, 0.5, 0.75, 1)]
        sketch.reserve(QRectF(spot - size, spot + size) for spot in along)

    def turned(self, model: Model, arrow: "Arrow", frame: Frame) -> Model:
        """`model`, whose arrow this is, with its arrow pulled into `arrow`: twice as long is twice as steep."""
        way = np.array((arrow.tip - arrow.tail).toTuple())
        steepness = np.hypot(*(model.coef[0] / model.basis.scale * frame.unit))
        slope = way / QLineF(self.tail, self.tip).length() * steepness
        return through(model, frame.value(self.tail), slope / frame.unit)


def _longest(frame: Frame) -> float:
    return 0.22 * min(frame.box.width(), frame.box.height())


def draw_plane(sketch: Sketch, model: Model, layers: Layers, *, linear: bool) -> list[Label]:
    """Gives the lines that want a label, to be written over the points."""
    view, theme = sketch.frame.view, sketch.theme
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


def draw_curves(sketch: Sketch, model: Model, class_ids: list[int], layers: Layers, *, linear: bool) -> list[Label]:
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
    if "half" in layers:
        sketch.level(model.threshold, theme.muted)
    if "curve" in layers:
        sketch.curve(x, curves[1], theme.ink, 2.5)
        sketch.avoid(x, curves[1])
    name = _boundary_name(model, layers, linear)
    return [(name, np.array([[line[0, 0], 0.15], [line[0, 0], 0.85]]), theme.ink) for line in edges[:1] if name]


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


def threshold_name(model: Model) -> str:
    """The usual ½ needs none."""
    return "" if model.threshold == 0.5 else tr("threshold τ = {value:g}", value=model.threshold)


def _boundary_name(model: Model, layers: Layers, linear: bool) -> str:
    if name := threshold_name(model):
        return name
    if not layers & {"equation", "score"}:
        return ""
    return "w·x + b = 0" if linear else "z = 0"


@lru_cache(1)
def sides(model: Model, class_ids: tuple[int, ...], view: ViewRange, theme: Theme) -> QImage:
    """The predicted class's colour, with nothing on how sure the model is."""
    ground = rgb(theme.card)
    tints = np.array([rgb(theme.classes[k]) - ground for k in class_ids]) * 0.6 * theme.shading
    return as_image((tints[decide(_cell_scores(model, view), model.threshold)] + ground).reshape(FINE, FINE, 3))


def _cell_scores(model: Model, view: ViewRange) -> Floats:
    centres = tuple((low + (high - low) / FINE / 2, high - (high - low) / FINE / 2) for low, high in view)
    return model.weights @ grid_design(model.basis, centres, FINE)


@lru_cache(1)
def shading(model: Model, class_ids: tuple[int, ...], view: ViewRange, theme: Theme) -> QImage:
    """The likeliest class's colour, fading to the background where the model is unsure."""
    p = probabilities(_cell_scores(model, view).clip(-1e30, 1e30).astype(np.float32))
    chance, ground = 1 / len(p), rgb(theme.card)
    tints = np.array([rgb(theme.classes[k]) - ground for k in class_ids]) * (theme.shading / (1 - chance))
    return as_image((np.maximum(p - chance, 0).T @ tints + ground).reshape(FINE, FINE, 3))
