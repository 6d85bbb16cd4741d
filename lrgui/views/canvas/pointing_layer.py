"""What the words beside the canvas are about, for a class that cannot see a pointer."""

import numpy as np

from lrgui.app.state import AppState
from lrgui.core.link import sigmoid
from lrgui.core.messages import tr
from lrgui.drawing.sketch import Sketch
from lrgui.views.canvas.numbers.projection import Projection
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.common.chances import odds_text, probability_text
from lrgui.views.common.layers import drawn

CLEAR_OF_THE_CURVE = ((1.2, 1.3), (-1.2, -1.3), (1.2, -1.3), (-1.2, 1.3), (0, 3), (-0.4, 3.5), (0.4, -3.5))


def probe_place(state: AppState, cut: Projection) -> tuple[float, ...]:
    """Along each axis, while the Theory tab describes a place that is not a point."""
    view = state.view
    if view.tab != "theory" or view.hovered is not None or view.probe is None or not isinstance(cut, Slice):
        return ()
    return tuple(view.probe[list(cut.axes)].tolist()) if len(view.probe) == len(cut.values) else ()


def draw_probe(sketch: Sketch, place: tuple[float, ...]) -> None:
    """Cross hairs, or with one feature a line, since the height then means nothing."""
    theme = sketch.theme
    if len(place) == 1:
        sketch.upright(place[0], theme.accent, 2)
    elif place:
        (x, y), (across, up) = place, 17 * sketch.look.scale * np.diag(sketch.frame.unit)
        for colour, width in ((theme.card, 6), (theme.accent, 2.5)):
            sketch.segments(x - across, y - up, x + across, y + up, colour, width)
        sketch.rings(x, y, theme.accent, 19, 2.5)
        sketch.keep_clear(x, y, 34)


def draw_reading(sketch: Sketch, state: AppState) -> None:
    """With one feature, the hovered point's place on the curve."""
    data, model, row, layers = state.data, state.model, state.view.hovered, drawn(state.view)
    if row is None or not model or not data.planar or (len(data.features), len(data.classes)) != (1, 2):
        return
    if layers >= {"readout", "curve"} and "residuals" not in layers:
        z, x, accent = model.scores(data.x[[row]])[0], float(data.x[row, 0]), sketch.theme.accent
        p = float(sigmoid(z)[0])
        lines = [f"p = {probability_text(p)}"] + [tr("odds {odds}", odds=odds_text(float(z[0])))] * ("odds" in layers)
        radius = -9 * sketch.look.scale * sketch.frame.unit[1]  # of the point's marker
        sketch.curve(x, [np.clip(p, data.y[row] - radius, data.y[row] + radius), p], accent, 1.5, dashed=True)
        sketch.dots(x, p, accent, 11)
        sketch.keep_clear(x, data.y[row], 27)
        sketch.label_at("\n".join(lines), [sketch.frame.point(x, p)], accent, CLEAR_OF_THE_CURVE, bold=True)
