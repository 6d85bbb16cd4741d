"""The model under the points, in the form that suits the projection: regions, or curves with names."""

from itertools import product

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QImage, QPainter

from lrgui.app.state import AppState
from lrgui.app.text import class_title
from lrgui.core.arrays import Flags, Floats
from lrgui.core.link import probabilities
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.drawing.sketch import Sketch
from lrgui.formats.saved_scene import ViewRange
from lrgui.views.canvas import overlay
from lrgui.views.canvas.cloud import Cloud
from lrgui.views.canvas.numbers.along import Along
from lrgui.views.canvas.numbers.projection import Projection, shown_model
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.canvas.numbers.traces import curves_of, places_across
from lrgui.views.canvas.overlay import Label
from lrgui.views.canvas.strokes import colour_of
from lrgui.views.common.layers import drawn
from lrgui.views.common.wording import level_name, short


def bounded_model(state: AppState, projection: Projection) -> Model | None:
    """The model as one of the axes, where the canvas draws its regions and their boundary."""
    model, _ = shown_model(state, projection)
    if not model or (isinstance(projection, Slice) and projection.has_named_curves):
        return None
    return projection.on_screen(model)


def with_regions(state: AppState, projection: Projection) -> Model | None:
    flat = isinstance(projection, Slice) and len(projection.axes) == 2 and not state.has_boundary
    return None if flat else bounded_model(state, projection)


def draw_shading(sketch: Sketch, state: AppState, projection: Projection, cloud: Cloud | None) -> None:
    layers = drawn(state.view)
    if layers & {"shading", "sides"} and (shown := with_regions(state, projection)):
        class_ids, paint = shown_model(state, projection)[1], overlay.shading if "shading" in layers else overlay.sides
        sketch.image(paint(shown, tuple(class_ids), sketch.frame.view, sketch.theme), sketch.frame.view, faint=True)
    if cloud and cloud.density:
        _draw_density(sketch, cloud.density, cloud.frame.view)  # under the lines, which it would hide


def _draw_density(sketch: Sketch, density: QImage, view: ViewRange) -> None:
    """It is smooth already and has the plot's size, so the screen gets a plain copy, which is far quicker."""
    if sketch.screen is None:
        sketch.image(density, view)
        return
    (left, right), (bottom, top) = view
    sketch.painter.save()
    sketch.painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform, False)
    sketch.painter.drawImage(QRectF(sketch.frame.point(left, top), sketch.frame.point(right, bottom)).toRect(), density)
    sketch.painter.restore()


def draw_lines(sketch: Sketch, state: AppState, projection: Projection) -> list[Label]:
    """Gives the lines that want a label, to be written over the points."""
    (model, class_ids), shown = shown_model(state, projection), with_regions(state, projection)
    layers = drawn(state.view)
    if isinstance(projection, Along) and projection.is_lead and "boundary" in layers:
        sketch.upright(0, sketch.theme.ink, 2.5, dashed=False)
        for text, side in ((tr("← classified wrongly"), -1), (tr("classified rightly →"), 1)):
            sketch.label(text, 0, sketch.top, sketch.theme.ink, [(side, 1)])
    if not (shown and model):
        return []
    linear = model.basis.degree == 1
    if len(shown.features) == 2:
        return overlay.draw_plane(sketch, shown, layers, linear=linear)
    return overlay.draw_curves(sketch, shown, class_ids, layers, linear=linear)


def draw_named_curves(sketch: Sketch, state: AppState, cut: Projection) -> list[Label]:
    """One for each class, or of two classes, one for each level."""
    model, theme, data = state.model, sketch.theme, state.data
    if not (model and isinstance(cut, Slice) and cut.has_named_curves):
        return []
    labels: list[Label] = []
    if cut.classes == 2 and "half" in drawn(state.view):
        sketch.level(model.threshold, theme.muted)
        if name := overlay.threshold_name(model):
            spots = np.column_stack([sketch.across(10)[1:-1], np.full(8, model.threshold)])
            labels.append((name, spots, theme.muted))
    if "curve" not in drawn(state.view):
        return labels
    x = places_across(cut, sketch.frame.view, 160)
    for curve in curves_of(cut, state.snapshot.class_ids):
        level, colour = curve.level or 0, colour_of(theme, curve)
        p = probabilities(cut.on_screen(model, curve.level).scores(x))[curve.row]
        spots = _draw_curve(sketch, cut, x[:, 0], p, level, colour)
        # A class is named where it is likeliest, and a level where its curve has left the others at 0 and 1.
        if curve.class_id is not None:
            labels.append((short(class_title(data.classes[curve.class_id])), _best_first(spots, spots[:, 1]), colour))
        elif cut.curves is not None:
            name = level_name(data.features, data.encoding, cut.curves, cut.levels[level])
            labels.append((name, _best_first(spots, abs(spots[:, 1] - 0.5) < 0.42), colour))
    return labels


def name_lanes(sketch: Sketch, state: AppState, cut: Slice, cloud: Cloud) -> None:
    """Which level each row of points belongs to, in the widest gap between them if that has room."""
    data, box, metrics = state.data, sketch.frame.box, QFontMetricsF(sketch.look.font(13))
    (left, right), curves = sketch.frame.view[0], cut.curves or 0
    for (level, value), y in product(enumerate(cut.levels), (0, 1)):
        across = cloud.x[(cloud.x[:, curves] == level) & (cloud.y == y), cut.axes[0]]
        edges = np.unique(np.clip(np.r_[left, across, right], left, right))
        gaps = np.round(np.diff(edges) / (right - left) * box.width())
        name, at = level_name(data.features, data.encoding, curves, value), gaps.argmax()
        if len(across) and gaps[at] > metrics.horizontalAdvance(name) + sketch.look.px(cloud.marker_size + 6):
            place = edges[at : at + 2].mean(), float(cut.lane_heights(np.array(y), level))
            sketch.label(name, *place, overlay.level_colour(sketch.theme, level), [(0, 0)])


def _draw_curve(sketch: Sketch, cut: Slice, x: Floats, p: Floats, level: int, colour: str) -> Floats:
    """Over a category it is a bar for each level. Gives the places for its name."""
    if cut.axes[0] not in cut.encoding.category:
        sketch.curve(x, p, colour, 2.5, dashed=level % 2 == 1)
        sketch.avoid(x, p)
        return np.column_stack([x, p])[-10:8:-10]
    x, half = x + cut.aside(np.array(level)), 0.46 * cut.bar_width
    sketch.segments(x - half, p, x + half, p, colour, 3)
    sketch.avoid(np.r_[x - half, x, x + half], np.tile(p, 3))
    return np.column_stack([x, p])


def _best_first(spots: Floats, merit: Floats | Flags) -> Floats:
    return spots[np.argsort(-1.0 * merit, kind="stable")]
