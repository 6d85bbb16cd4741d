"""The least-squares line, with the stretches where it gives no probability."""

from dataclasses import replace

import numpy as np

from lrgui.app.background_value import BackgroundValue
from lrgui.app.ranges import Range
from lrgui.app.state import AppState
from lrgui.app.view import Notice
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.drawing.field import boundary
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.solver.least_squares import least_squares
from lrgui.views.canvas import strokes
from lrgui.views.canvas.numbers.projection import Projection, columns_of
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.canvas.options import chosen_axes, offer_features
from lrgui.views.canvas.overlay import Label
from lrgui.views.common.layers import Layers, drawn

QUICK = 50_000  # rows times features up to which it is fitted within the frame
ROOM: Range = (-0.4, 1.4)  # of the probability's axis


def why_no_line(state: AppState) -> Notice | None:
    axes, data = chosen_axes(state), state.data
    if len(data.classes) > 2:
        return Notice(tr("The least-squares line is for two classes."))
    if axes.across is None:
        return offer_features(state, tr("Along w, the least-squares line has no place."))
    if axes.across in data.encoding.category or axes.up in data.encoding.category:
        return Notice(tr("The least-squares line needs numbers on the axes."))
    return None


def as_classifier(line: Model, level: float = 0.5) -> Model:
    """The model whose boundary is where ŷ is at this level."""
    return replace(line, weights=line.weights - level * np.eye(1, line.weights.size))


class LineLayer:
    def __init__(self, state: AppState) -> None:
        self._state = state
        self._found: BackgroundValue[Model] = BackgroundValue(state)
        self.line: Model | None = None
        self.wanted = False

    def refresh(self) -> None:
        state, self.line, columns = self._state, None, columns_of(self._state.data)
        self.wanted = "least_squares" in drawn(state.view) and not why_no_line(state)
        if self.wanted and state.model and state.fit and columns_of(data := state.fit.problem.data) == columns:
            self.line = self._found.get(data, lambda: least_squares(data), quick=data.x.size <= QUICK, layout=columns)
        else:
            self._found.forget()

    def widened(self, up: Range) -> Range:
        """So that it can be seen to leave 0 and 1."""
        if self.wanted and chosen_axes(self._state).against_probability:
            return min(up[0], ROOM[0]), max(up[1], ROOM[1])
        return up

    def draw(self, sketch: Sketch, cut: Projection, layers: Layers) -> tuple[list[Label], list[Label]]:
        """Gives the labels that go on their lines, and the names that go beside theirs."""
        if not (self.line and isinstance(cut, Slice)):
            return [], []
        if len(cut.axes) == 2:
            return _draw_in_plane(sketch, cut.on_screen(self.line)), []
        _draw_impossible_zones(sketch)
        lines = [cut.on_screen(self.line, level) for level in range(max(1, len(cut.levels)))]
        names = [_draw_line(sketch, line, crossing="half" in layers and len(lines) == 1) for line in lines]
        return _zone_labels(sketch, lines[0]), names[0]


def _draw_in_plane(sketch: Sketch, line: Model) -> list[Label]:
    theme, labels = sketch.theme, []
    for level, text in ((0.5, tr("least squares: ŷ = ½")), (0, "ŷ = 0"), (1, "ŷ = 1")):
        colour, width = (theme.good, 2.5) if level == 0.5 else (theme.warning, 1.2)
        for each in boundary(as_classifier(line, level), sketch.frame.view, 0.5):
            sketch.curve(each[:, 0], each[:, 1], colour, width)
            labels.append((text, each, colour))
    return labels


def _draw_impossible_zones(sketch: Sketch) -> None:
    left, right, warning = sketch.left, sketch.right, sketch.theme.warning
    for edge, end in ((1, sketch.top), (0, sketch.bottom)):
        zone = [np.array([(left, edge), (right, edge), (right, end), (left, end)])]
        strokes.fill(sketch, zone, faded(sketch.theme.card, 1))  # the shading would make mud of it
        strokes.fill(sketch, zone, faded(warning, 0.07))
        sketch.level(edge, faded(warning, 0.4), dashed=False)


def _zone_labels(sketch: Sketch, line: Model) -> list[Label]:
    """Each from the side on which the line enters its zone."""
    ends = [sketch.left, sketch.right][:: 1 if line.coef[0, 0] > 0 else -1]
    return [
        (text, np.column_stack([x, [0.3 * edge + 0.7 * end] * 2]), sketch.theme.warning)
        for text, x, edge, end in (
            (tr("above 1: impossible"), ends[::-1], 1, sketch.top),
            (tr("below 0: impossible"), ends, 0, sketch.bottom),
        )
    ]


def _draw_line(sketch: Sketch, line: Model, *, crossing: bool) -> list[Label]:
    theme, x = sketch.theme, sketch.across(81)
    (offset, rise), y = line.weights[0].tolist(), line.scores(x[:, None])[0]
    sketch.avoid(x, y)
    possible = x[[0, -1]]
    if np.ptp(y) > 1e-9:
        zero, middle, one = ((level - offset) / rise for level in (0, 0.5, 1))
        possible = np.clip(sorted((zero, one)), sketch.left, sketch.right)
        for ends in np.array([(sketch.left, possible[0]), (possible[1], sketch.right)]):
            sketch.curve(ends, offset + rise * ends, theme.warning, 4)
        if crossing:
            sketch.upright(middle, theme.good, 1.5)
            sketch.dots(middle, 0.5, theme.good, 11)
    sketch.curve(possible, offset + rise * possible, theme.good, 2.5)
    places = np.interp([0.25, 0.75, 0.15, 0.85, 0.35, 0.65], (0, 1), possible)
    name = tr("least squares"), np.column_stack([places, offset + rise * places]), theme.good
    return [name] if np.ptp(possible) else []
