"""The pinned model beside the one on screen."""

import numpy as np

from lrgui.app.background_value import BackgroundValue
from lrgui.app.state import AppState
from lrgui.core.arrays import Floats
from lrgui.core.link import decide
from lrgui.core.messages import tr
from lrgui.drawing.sketch import Sketch
from lrgui.formats.saved_scene import ViewRange
from lrgui.views.canvas import strokes
from lrgui.views.canvas.cloud import Cloud
from lrgui.views.canvas.numbers.along import Along
from lrgui.views.canvas.numbers.pinned import Pinned
from lrgui.views.canvas.numbers.projection import Projection, layout_of
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.canvas.numbers.traces import Trace
from lrgui.views.canvas.overlay import Label
from lrgui.views.common.typical import typical
from lrgui.views.common.wording import stated

PINK = 3  # among the colours of the classes
QUICK = 60  # weights up to which its lines are worked out within the frame


class PinnedLayer:
    def __init__(self, state: AppState) -> None:
        self._state = state
        self._lines: BackgroundValue[list[Trace]] = BackgroundValue(state)
        self._scores: BackgroundValue[Floats] = BackgroundValue(state)
        self.traces: list[Trace] = []
        self.rings = np.empty((2, 0))  # along w, the places of the rows that it gives another class
        self.note = ""

    def refresh(self, projection: Projection, view: ViewRange, cloud: Cloud | None) -> None:
        snapshot = self._state.view.pinned
        self.traces, self.rings, self.note = [], self.rings[:, :0], ""
        if not (snapshot and snapshot.model):
            self._scores.forget()
            return
        pinned = Pinned(snapshot.model, snapshot.scene.data, self._state.data)
        if obstacle := pinned.obstacle:
            self.note = obstacle
        elif isinstance(projection, Slice):
            self._trace(pinned, projection, view)
        elif pinned.missing:
            self.note = tr("the pinned model has features that these rows lack: put a feature across to see it")
        elif cloud:
            self._ring(pinned, projection, cloud)

    def _trace(self, pinned: Pinned, cut: Slice, view: ViewRange) -> None:
        state, layout = self._state, (layout_of(self._state), pinned.model)
        ids = state.snapshot.class_ids if state.model else list(range(cut.classes))
        key, quick = (cut, view, ids, pinned.class_ids), pinned.model.weights.size <= QUICK
        if (traces := self._lines.get(key, lambda: pinned.traces(cut, view, ids), quick=quick, layout=layout)) is None:
            return
        self.traces = traces
        if not self.traces:
            self.note = tr("the pinned model has no line in this view")
        elif pinned.missing:
            values = ", ".join(stated(pinned.own, typical(pinned.own).values, pinned.missing, 2))
            self.note = tr("dotted: the pinned model, at {values}", values=values)
        else:
            self.note = tr("dotted: the pinned model")

    def _ring(self, pinned: Pinned, along: Along, cloud: Cloud) -> None:
        """Its boundary is no line in this picture."""
        quick = pinned.model.weights.size <= QUICK
        scores = self._scores.get(pinned.model, lambda: pinned.scores(cloud.x), quick=quick, layout=cloud)
        if along.model and scores is not None:
            decisions = np.array(along.class_ids)[decide(cloud.scores(along.model), along.model.threshold)]
            other = pinned.disagrees(scores, decisions)
            self.rings = np.array(along.places(cloud.x, cloud.y, cloud.scores))[:, other]
            count = int(cloud.counts[other].sum())
            self.note = tr("pink rings: the pinned model gives another class ({count:,})", count=count)

    @property
    def shown(self) -> object:
        """It stays equal while the picture does."""
        return [line.tobytes() for _, line in self.traces], self.rings.tobytes()

    def draw(self, sketch: Sketch) -> list[Label]:
        labels = []
        for curve, line in self.traces:
            several = curve and (curve.level is not None or curve.class_id is not None)
            colour = strokes.colour_of(sketch.theme, curve) if several else sketch.theme.classes[PINK]
            strokes.dotted(sketch, line, colour)
            labels.append((tr("pinned"), line, colour))
        return [max(labels, key=lambda label: len(label[1]))] if labels else []

    def draw_rings(self, sketch: Sketch, marker_size: float) -> None:
        sketch.rings(self.rings[0], self.rings[1], sketch.theme.classes[PINK], marker_size + 11, 2)
