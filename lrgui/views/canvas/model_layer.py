"""The model under the points, in the form that suits the projection: regions, or curves with names."""

from lrgui.app.state import AppState
from lrgui.app.text import class_title
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.drawing.sketch import Sketch
from lrgui.views.canvas import overlay
from lrgui.views.canvas.cloud import Cloud
from lrgui.views.canvas.numbers.along import Along
from lrgui.views.canvas.numbers.projection import Projection, shown_model
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.canvas.overlay import Label
from lrgui.views.common.layers import drawn
from lrgui.views.common.wording import level_name, short


def bounded_model(state: AppState, projection: Projection) -> Model | None:
    """The model as one of the axes, where the canvas draws its regions and their boundary."""
    model, _ = shown_model(state, projection)
    if not model or (isinstance(projection, Slice) and projection.has_named_curves):
        return None
    return projection.on_screen(model)


def _with_regions(state: AppState, projection: Projection) -> Model | None:
    flat = isinstance(projection, Slice) and len(projection.axes) == 2 and not state.has_boundary
    return None if flat else bounded_model(state, projection)


def draw_shading(sketch: Sketch, state: AppState, projection: Projection, cloud: Cloud | None) -> None:
    layers = drawn(state.view)
    if layers & {"shading", "sides"} and (shown := _with_regions(state, projection)):
        class_ids, paint = shown_model(state, projection)[1], overlay.shading if "shading" in layers else overlay.sides
        sketch.image(paint(shown, class_ids, sketch.frame.view, sketch.theme), sketch.frame.view, faint=True)
    if cloud and cloud.density:
        sketch.image(cloud.density, cloud.frame.view)  # under the lines, which it would hide


def draw_lines(sketch: Sketch, state: AppState, projection: Projection, *, trailed: bool) -> list[Label]:
    """Gives the lines that want a label, to be written over the points."""
    (model, class_ids), shown = shown_model(state, projection), _with_regions(state, projection)
    layers = drawn(state.view)
    if isinstance(projection, Along) and projection.is_lead and "boundary" in layers:
        sketch.upright(0, sketch.theme.ink, 2.5, dashed=False)
        for text, side in ((tr("← classified wrongly"), -1), (tr("classified rightly →"), 1)):
            sketch.label(text, 0, sketch.top, sketch.theme.ink, [(side, 1)])
    if not (shown and model):
        return []
    trail, linear = [], model.basis.degree == 1
    if trailed and "trail" in layers and isinstance(projection, Slice) and not shown.basis.encoding.categories:
        trail = [projection.on_screen(earlier) for earlier in overlay.earlier_models(state.fit)]
    if len(shown.features) == 2:
        return overlay.draw_plane(sketch, shown, trail, layers, linear=linear)
    return overlay.draw_curves(sketch, shown, class_ids, trail, layers, linear=linear)


def draw_named_curves(sketch: Sketch, state: AppState, cut: Projection) -> list[Label]:
    """One for each class, or of two classes, one for each level."""
    model, theme, data = state.model, sketch.theme, state.data
    if not (model and isinstance(cut, Slice) and cut.has_named_curves):
        return []
    if cut.classes == 2 and "half" in drawn(state.view):
        sketch.level(model.threshold, theme.muted)
    if "curve" not in drawn(state.view):
        return []
    if cut.classes > 2:
        shown, ids = cut.on_screen(model), enumerate(state.snapshot.class_ids)
        curves = [(short(class_title(data.classes[k])), shown, row, theme.classes[k]) for row, k in ids]
    else:
        j = cut.curves
        names = [""] if j is None else [level_name(data.features, data.encoding, j, each) for each in cut.levels]
        curves = [(name, cut.on_screen(model, k), 1, overlay.level_colour(theme, k)) for k, name in enumerate(names)]
    return [label for label in overlay.draw_probabilities(sketch, cut, curves) if label[0]]
