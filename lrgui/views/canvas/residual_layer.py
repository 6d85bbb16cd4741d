"""Residual sticks: from each point to the curve, as long as the model is wrong there."""

from lrgui.app.state import AppState
from lrgui.app.text import number
from lrgui.core.arrays import Floats
from lrgui.core.link import sigmoid
from lrgui.core.model import Model
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.sticks import BESIDE, draw_lit_stick, draw_sticks
from lrgui.views.canvas.cloud import Cloud
from lrgui.views.canvas.numbers.projection import Projection
from lrgui.views.canvas.options import chosen_axes


def has_room_for_sticks(state: AppState) -> bool:
    """Only where each point's own probability is on a curve. The sigmoid plot has room for them on any data."""
    axes, data = chosen_axes(state), state.data
    return axes.against_probability and len(data.classes) == 2 and not axes.held(len(data.features))


class Residuals:
    def __init__(self, state: AppState, cut: Projection, model: Model, *, of_line: bool) -> None:
        self._state, self._cut, self._model, self._of_line = state, cut, model, of_line

    def _fitted(self, x: Floats) -> Floats:
        z = self._model.scores(x)[0]
        return z if self._of_line else sigmoid(z)

    def draw(self, sketch: Sketch, cloud: Cloud) -> None:
        across = self._cut.places(cloud.x, cloud.y)[0]
        opacity = 0.75 if self._state.view.hovered is None else 0.35
        draw_sticks(sketch, across, cloud.y.astype(float), self._fitted(cloud.x), cloud.y, opacity)

    def light(self, sketch: Sketch, row: int) -> None:
        data, accent, symbol = self._state.data, sketch.theme.accent, "ŷ" if self._of_line else "p"
        x, y = data.x[[row]], data.y[[row]]
        across, label, fitted = float(self._cut.places(x, y)[0][0]), float(y[0]), float(self._fitted(x)[0])
        clear = sketch.look.px(12) * sketch.frame.unit[1] * (1 if fitted < label else -1)  # of the point's marker
        start = label + clear if abs(clear) < abs(fitted - label) else fitted
        heights = draw_lit_stick(sketch, across, start, fitted, accent)
        sketch.dots(across, fitted, accent, 11)
        sketch.keep_clear(across, label, 27)
        text = f"{symbol} − y = {number(fitted - label)}"
        sketch.label_at(text, sketch.frame.points(across, heights), accent, BESIDE, needed=True, bold=True)
