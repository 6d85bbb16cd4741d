"""The case that the Predict page asks about: a diamond at its place, on its 95% interval."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from lrgui.app.background_value import BackgroundValue
from lrgui.app.ranges import Range
from lrgui.app.state import AppState
from lrgui.app.text import GLYPHS
from lrgui.core.arrays import Floats
from lrgui.core.distributions import Z_95
from lrgui.core.link import decide, probabilities, sigmoid
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.drawing.frame import Frame
from lrgui.drawing.sketch import AROUND, Sketch
from lrgui.formats.saved_scene import ViewRange
from lrgui.solver.inference import uncertainty
from lrgui.views.canvas import strokes
from lrgui.views.canvas.numbers.along import Along
from lrgui.views.canvas.numbers.projection import Projection, shown_model
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.canvas.numbers.traces import curves_of
from lrgui.views.common.case import shown_case
from lrgui.views.common.chances import probability_text

QUICK = 100  # weights up to which the interval is worked out within the frame
EDGE, ROOM = 0.01, 0.12  # shares of an axis: too close to its end, and what is then added


class Mark(NamedTuple):
    x: float
    y: float
    bar: tuple[float, float, float, float] | None = None  # its interval, from one place to another
    class_id: int | None = None  # if each class has a mark


def taking_in(ends: Range, value: float) -> Range:
    (low, high), span = ends, max(ends[1], value) - min(ends[0], value)
    if value < low + EDGE * span:
        return value - ROOM * span, high
    return (low, value + ROOM * span) if value > high - EDGE * span else ends


class CaseLayer:
    def __init__(self, state: AppState) -> None:
        self._state = state
        self._log_odds: BackgroundValue[Floats | None] = BackgroundValue(state)
        self._free = 2
        self.marks: list[Mark] = []
        self.note = self.text = ""

    def refresh(self, projection: Projection) -> None:
        state, x, (model, ids) = self._state, shown_case(self._state), shown_model(self._state, projection)
        self.marks, self.note, self.text = [], "", ""
        if x is None or not model:
            self._log_odds.forget()
            return
        z = model.scores(x[None])
        p, ends = probabilities(z)[:, 0].tolist(), self._interval(x, model)
        likeliest = int(decide(z, model.threshold)[0])
        named, self._free = 1 if len(p) == 2 else likeliest, 2
        if isinstance(projection, Along):
            across, up = (float(each[0]) for each in projection.places(x[None], np.array([ids[likeliest]], np.uint8)))
            bar = (ends[1, 0], up, ends[1, 1], up) if ends is not None and len(p) == 2 else None
            self.marks = [Mark(across, up, bar)]
        elif len(projection.axes) == 2:
            self.marks = [Mark(x[projection.axes[0]], x[projection.axes[1]])]
        else:
            self.marks, self._free = _on_curves(projection, ids, x, p, ends), 1
            self.marks.sort(key=lambda mark: mark.class_id != ids[named])
        self.text = ("p" if len(p) == 2 else f"P({GLYPHS[ids[named]]})") + f" = {probability_text(p[named])}"
        arrived, has_bar = state.fit and state.fit.status == "converged", self.marks[0].bar
        if ends is not None and arrived and not has_bar:
            low, high = map(probability_text, sigmoid(ends[named]).tolist())
            self.text += "\n" + tr("95%: {low} to {high}", low=low, high=high)
        if not has_bar:
            self.note = tr("diamond: the case")
        elif arrived:
            self.note = tr("diamond: the case, with its 95% interval")
        else:
            self.note = tr("diamond: the case, with its 95% interval at the optimum")

    def _interval(self, x: Floats, model: Model) -> Floats | None:
        """[classes, 2], in log-odds."""
        if not (fit := self._state.fit):
            return None

        @np.errstate(over="ignore")  # far out on a curve, the interval is rightly everything
        def work() -> Floats | None:
            if not (spread := uncertainty(fit.run)):
                return None
            z, error = np.hstack([spread.log_odds(x[None], k) for k in range(len(model.classes))])
            return np.column_stack([z - Z_95 * error, z + Z_95 * error])

        key = fit.run, x.tobytes()
        return self._log_odds.get(key, work, quick=model.weights.size <= QUICK, layout=key)

    def widened(self, view: ViewRange) -> ViewRange:
        """So that the case is in it."""
        if not self.marks or not np.isfinite(place := self.marks[0][:2]).all():
            return view
        x, y = np.clip(place, -1e100, 1e100).tolist()
        return taking_in(view[0], x), taking_in(view[1], y) if self._free == 2 else view[1]

    def is_at(self, position: QPointF, frame: Frame, reach: float) -> bool:
        return any(QLineF(position, frame.point(mark.x, mark.y)).length() <= reach for mark in self.marks)

    def draw(self, sketch: Sketch) -> None:
        theme = sketch.theme
        for x, y, bar, class_id in reversed(self.marks):
            colour = theme.accent if class_id is None else theme.classes[class_id]
            if bar:
                sketch.segments(*bar, theme.card, 7)
                sketch.segments(*bar, colour, 4)
            strokes.diamond(sketch, sketch.frame.point(x, y), colour)
            sketch.keep_clear(x, y, 24)
        for x, y, *_ in self.marks[:1]:
            spot, step = sketch.frame.point(x, y), sketch.look.px(10)
            spots = [spot + QPointF(step * across, step * down) for across, down in AROUND]
            if sketch.frame.box.contains(spot):
                further = [spot + QPointF(0, 3 * step * down) for down in (-1, 1)]  # past a row of points
                sketch.label_at(self.text, spots + further, theme.accent, needed=True, bold=True)


def _on_curves(cut: Slice, ids: list[int], x: Floats, p: list[float], ends: Floats | None) -> list[Mark]:
    level, marks = None if cut.curves is None else int(x[cut.curves]), []
    across = float(x[cut.axes[0]] + cut.aside(np.array(level or 0)))
    for curve in curves_of(cut, ids):
        if curve.level == level:
            low, high = (0, 0) if ends is None else sigmoid(ends[curve.row]).tolist()
            marks.append(
                Mark(across, p[curve.row], None if ends is None else (across, low, across, high), curve.class_id)
            )
    return marks
