"""What a press, a drag and a release do on the canvas."""

from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from lrgui.core.arrays import Floats
from lrgui.core.geometry import shifted
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.data.edits import Patch
from lrgui.drawing.frame import Frame
from lrgui.drawing.live import LiveState
from lrgui.views.canvas.numbers.projection import Projection
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.canvas.options import chosen_axes, offer_features
from lrgui.views.canvas.overlay import Arrow
from lrgui.views.common.case import set_case, the_case

BRUSHES = {"spray": 34, "erase": 18}  # radius in pixels
SHORTEST_ARROW = 8  # pixels; a shorter one has no direction to speak of


class Gesture:
    """A press that adds a point, unless it travels far enough to be a drag, which pans."""

    slack = 12  # pixels that a shaky hand may move during a click

    def __init__(self, state: LiveState, frame: Frame, projection: Projection, start: QPointF, class_id: int) -> None:
        self.state, self.frame, self.projection, self.start, self.class_id = state, frame, projection, start, class_id
        self.data, self.view = state.document.committed, state.view.ranges
        self.dragging = False

    def move(self, position: QPointF) -> None:
        travelled = position - self.start
        self.dragging |= np.hypot(travelled.x(), travelled.y()) >= self.slack * self.state.look.scale
        if self.dragging and self.data is self.state.document.committed:  # a key may have changed the points meanwhile
            self.drag(position)

    def release(self) -> None:
        if self.data is self.state.document.committed:
            self.drop() if self.dragging else self.click()

    def click(self) -> None:
        if cut := self.slice_or_explain():
            point = cut.features_at(self.place_of(self.start), self.state.model)
            self.state.document.patch(Patch.adding(self.data, point[None], self.class_id))

    def drag(self, position: QPointF) -> None:
        dx, dy = self.travel(position) * (1, chosen_axes(self.state).free - 1)
        (left, right), (bottom, top) = self.view
        self.state.view.ranges = ((left - dx, right - dx), (bottom - dy, top - dy))

    def drop(self) -> None:
        pass

    def slice_or_explain(self, text: str = "") -> Slice | None:
        """Only on a slice does a place stand for a row."""
        if isinstance(self.projection, Slice):
            return self.projection
        text = text or tr("Along w, a place stands for many rows, so no point can be put there.")
        self.state.view.say(offer_features(self.state, text))
        return None

    def place_of(self, position: QPointF, pixels: float = 0.1) -> Floats:
        """Rounded to so many pixels or finer: the digits beyond mean nothing, and clutter a hand calculation."""
        decimals = np.ceil(-np.log10(np.abs(self.frame.unit) * pixels)).astype(int)
        values = map(round, self.frame.value(position).tolist(), decimals.tolist())
        return np.array(list(values))

    def travel(self, position: QPointF) -> Floats:
        return self.place_of(position) - self.place_of(self.start)


class Pan(Gesture):
    slack = 0

    def click(self) -> None:
        pass


class MoveCase(Gesture):
    """It stays in the view, and on its own curve."""

    slack = 2

    def click(self) -> None:
        pass

    def drag(self, position: QPointF) -> None:
        if not (cut := self.slice_or_explain(tr("Along w, a place stands for many cases, so this one stays put."))):
            return
        low, high = np.transpose(self.frame.view)
        inside = np.clip(self.frame.value(position), low + 0.02 * (high - low), high - 0.02 * (high - low))
        place = self.place_of(self.frame.point(*inside), 3)
        x = cut.moved(the_case(self.state), place)
        if cut.side_by_side:
            x[cut.curves] = cut.features_at(place)[cut.curves]
        set_case(self.state, x)


class Edit(Gesture):
    """A drag that shapes one patch, which Undo takes back as a whole."""

    patch: Patch | None = None

    def shape(self, patch: Patch) -> None:
        self.state.document.draft(patch)
        self.patch = patch

    def drop(self) -> None:
        if self.patch:
            self.state.document.patch(self.patch)


class MovePoint(Edit):
    slack = 4

    def __init__(self, state: LiveState, frame: Frame, projection: Projection, start: QPointF, row: int) -> None:
        super().__init__(state, frame, projection, start, int(state.document.committed.y[row]))
        self.row = row

    def click(self) -> None:
        self.state.view.selected = self.row

    def drag(self, position: QPointF) -> None:
        if cut := self.slice_or_explain():
            x = self.data.x[self.row]
            place = x[list(cut.axes)] + self.travel(position)[: len(cut.axes)]
            self.shape(Patch.changing(self.row, cut.moved(x, place), self.class_id))


class Spray(Edit):
    slack = 0

    def drag(self, position: QPointF) -> None:
        if not (cut := self.slice_or_explain()):
            return
        random = np.random.default_rng([self.state.settings.seed, len(self.state.data)])
        offsets = random.normal(0, BRUSHES["spray"] * self.state.look.scale / 2, (1 if self.patch else 5, 2))
        points = [cut.features_at(self.place_of(position + QPointF(*offset)), self.state.model) for offset in offsets]
        self.patch = self.state.document.draft_points(np.array(points), self.class_id)


class Erase(Edit):
    slack = 0
    _last: QPointF | None = None

    @cached_property
    def _places(self) -> tuple[Floats, Floats]:
        return self.projection.places(self.data.x, self.data.y)

    def drag(self, position: QPointF) -> None:
        """Everything near the line from the last position, so that a quick stroke leaves no gaps."""
        (x, y), last, self._last = self._places, self._last or position, position
        radius = BRUSHES["erase"] * self.state.look.scale
        xs, reach = (self.frame.value(last)[0], self.frame.value(position)[0]), radius * self.frame.unit[0]
        near = np.flatnonzero((x >= min(xs) - reach) & (x <= max(xs) + reach))
        offsets = self.frame.pixels(x[near], y[near]) - (last.x(), last.y())
        stroke = np.array([position.x() - last.x(), position.y() - last.y()])
        offsets -= (offsets @ stroke / max(stroke @ stroke, 1)).clip(0, 1)[:, None] * stroke
        erased = self.patch.removed if self.patch else near[:0]
        rows = np.union1d(erased, near[np.hypot(*offsets.T) <= radius])
        if len(rows) > len(erased):
            self.shape(Patch(removed=rows))


class MoveBoundary(Gesture):
    """Slides the boundary, or turns it by its arrow. Training waits for the hand, then goes on from there."""

    def __init__(
        self, state: LiveState, frame: Frame, projection: Projection, start: QPointF, model: Model, arrow: Arrow | None
    ) -> None:
        super().__init__(state, frame, projection, start, state.view.active_class)
        self.model, self.arrow = model, arrow
        self.pulled: tuple[Arrow, Model] | None = None  # the arrow in the hand, and the model that it stands for
        self._halted = False

    def drag(self, position: QPointF) -> None:
        if not (cut := self.slice_or_explain(tr("Along w, the boundary stays where it is and the points move."))):
            return
        if not self._halted:
            self.state.playback.trainer.set_playing(False)
            self._halted = True
        if self.arrow:
            pulled = Arrow(self.arrow.tail, self.arrow.tip + position - self.start)
            if QLineF(pulled.tail, pulled.tip).length() >= SHORTEST_ARROW * self.state.look.scale:
                self.pulled = pulled, self.arrow.turned(self.model, pulled, self.frame)
                self.state.set_weights(self.pulled[1])
        else:
            self.state.set_weights(shifted(self.model, cut.offset(self.travel(position))))

    def release(self) -> None:
        super().release()
        self.state.playback.set_playing(self.state.playback.playing)
