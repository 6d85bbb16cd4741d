"""What a figure's legend lists: the marks that were drawn, and that the picture does not name itself."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from lrgui.app.text import GLYPHS, class_title
from lrgui.core.messages import phrase, tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.markers import Marker
from lrgui.drawing.marks import Stroke
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.canvas.picture import CanvasPicture
from lrgui.views.canvas.residual_layer import has_room_for_sticks
from lrgui.views.common.layers import drawn as drawn_layers

BATCH_RING = 3.5  # the width that tells the ring of a mini-batch's point from other green rings
BOUNDARY = phrase("decision boundary")
PATH = [("accent", False, phrase("path of the weights"))]
HELD_OUT = phrase("held out")
LOSS_LINES = [("accent", False, phrase("training")), ("warning", False, HELD_OUT)]
GUESSING = [("muted", True, phrase("guessing"))]
# By a plot's object name, lines that it does not label: their colour in the theme, whether dashed, and their meaning.
LINES = {
    "loss": LOSS_LINES,
    "holdout_loss": LOSS_LINES,
    "roc": GUESSING,
    "precision_recall": GUESSING,
    "step_pulls": [("ink", True, phrase("mean"))],
    "contours": PATH,
    "loss_surface": PATH,
}


@dataclass(frozen=True)
class Key:
    text: str
    draw: Callable[[Sketch], object] = field(compare=False)  # its swatch, from −1 to 1 each way


def note_marks(plots: Sequence[Plot]) -> None:
    """Draw each once, out of sight, so that its marks are those of this step."""
    scrap = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(scrap) as painter:
        for plot in plots:
            plot.render(painter, QRectF(), plot.viewport().rect())


def shared_keys(state: LiveState, plots: Sequence[Plot], words: str) -> list[Key]:
    """Of the points, and of the canvas. `words` is the figure's other text, which may name a class by its glyph."""
    canvases = [plot for plot in plots if isinstance(plot, CanvasPicture)]
    return [*_point_keys(state, plots, words), *(key for canvas in canvases for key in _canvas_keys(canvas))]


def line_keys(plot: Plot) -> list[Key]:
    """None unless all of them are drawn: the loss of the training points, alone, needs no name."""
    keys = []
    for colour, dashed, text in LINES.get(plot.objectName(), ()):
        wanted = getattr(plot.look.theme, colour), dashed
        if not (drawn := [each for each in plot.marks.strokes if (each.colour, each.dashed) == wanted]):
            return []
        given = text == HELD_OUT and plot.state.data.has_test_rows
        keys.append(_line(tr("test##rows") if given else tr(text), max(drawn)))
    return keys


def _point_keys(state: LiveState, plots: Sequence[Plot], words: str) -> Iterator[Key]:
    look, theme, names = state.look, state.look.theme, state.data.classes
    words += "".join(plot.title + plot.caption + plot.x_title + plot.y_title for plot in plots)
    shown = {k for k, glyph in enumerate(GLYPHS) if glyph in words}
    shown -= {0} if len(shown) == 1 else set()  # alone, ● may be any dot
    for plot in plots:
        coloured = {k for k, colour in enumerate(theme.classes) if colour in plot.marks.colours}
        shown |= plot.marks.classes
        if coloured & {0, 1}:  # the later classes' colours also serve for other things
            shown |= coloured
        if isinstance(plot, CanvasPicture):  # its shading has them all, whichever points are in view
            shown |= set(state.snapshot.class_ids)
    for k in sorted(shown & set(range(len(names)))):
        yield _marker(class_title(names[k]), Marker.of_class(look, k))
    if any(plot.marks.hollow for plot in plots):
        yield _marker(tr("hollow: not trained on"), Marker(0, look.px(11), theme.card, theme.muted, 1.9 * look.scale))
    if any(plot.marks.ringed for plot in plots):
        yield _marker(tr("ringed: classified wrongly"), Marker(0, look.px(18), None, theme.ink, 1.2 * look.scale))


def _canvas_keys(canvas: CanvasPicture) -> Iterator[Key]:
    look, theme, cut = canvas.look, canvas.look.theme, canvas.projection
    if (theme.good, BATCH_RING) in canvas.marks.rings:
        yield _marker(tr("used in this step"), Marker(0, look.px(17), None, theme.good, BATCH_RING * look.scale))
    if "residuals" in drawn_layers(canvas.state.view) and has_room_for_sticks(canvas.state):
        yield Key(tr("residual"), lambda sketch: sketch.segments(0, -0.7, 0, 0.7, theme.muted, 2.2))
    if isinstance(cut, Slice) and cut.has_named_curves:
        return
    thick, thin = Stroke(theme.ink, 1, 2.5, False), Stroke(theme.ink, 1, 1.5, True)
    is_curve = isinstance(cut, Slice) and len(cut.axes) == 1
    for stroke, text in ((thick, tr("probability") if is_curve else tr(BOUNDARY)), (thin, tr(BOUNDARY))):
        if stroke in canvas.marks.strokes:
            yield _line(text, stroke)
    if trail := [each for each in canvas.marks.strokes if each.colour == theme.ink and each.opacity < 0.3]:
        yield _line(tr("earlier steps"), max(trail))


def _marker(text: str, marker: Marker) -> Key:
    return Key(text, lambda sketch: marker.paint(sketch.painter, sketch.frame.point(0, 0)))


def _line(text: str, stroke: Stroke) -> Key:
    colour = faded(stroke.colour, stroke.opacity)
    return Key(text, lambda sketch: sketch.level(0, colour, stroke.width, dashed=stroke.dashed))
