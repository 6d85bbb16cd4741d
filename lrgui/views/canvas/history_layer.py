"""A student's weights beside the correct ones, at the step shown."""

import numpy as np

from lrgui.app.state import AppState
from lrgui.core.arrays import Floats
from lrgui.core.link import decide
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.drawing.field import boundary
from lrgui.drawing.sketch import Sketch
from lrgui.formats.saved_scene import ViewRange
from lrgui.training.both_runs import Yours
from lrgui.views.canvas.cloud import Cloud
from lrgui.views.canvas.numbers.along import Along
from lrgui.views.canvas.numbers.apart import on_the_axes
from lrgui.views.canvas.numbers.projection import Projection
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.canvas.numbers.traces import traces_of
from lrgui.views.canvas.overlay import Arrow, Label, draw_label
from lrgui.views.common.your_run import your_colour, your_line


class HistoryLayer:
    def __init__(self, state: AppState) -> None:
        self._state = state
        self.lines: list[Floats] = []
        self._edges: list[Floats] = []  # against the probability, the boundary under its curve
        self._curves: list[Floats] = []  # and the correct curves, to be named
        self._names: list[Label] = []
        self.rings = np.empty((2, 0))  # where the boundary is no line, the rows that it gives the other class
        self.note = ""

    def refresh(self, projection: Projection, view: ViewRange, cloud: Cloud | None) -> None:
        self.lines, self._edges, self._curves, self.rings, self.note = [], [], [], self.rings[:, :0], ""
        if not (yours := self._state.yours):
            return
        if not yours.model:
            self.note = tr("your weights have overflowed, so only the correct ones are drawn")
            return
        self.note = tr("the equation and the shading are the correct run's")
        if isinstance(projection, Slice):
            self._trace(yours.model, projection, view)
        elif projection.model:
            self._along(yours, yours.model, projection, view, cloud)
        if not (self.lines or self.rings.size) and yours.model.coef.any():
            self.note = tr("your boundary is not in this view")

    def _trace(self, own: Model, cut: Slice, view: ViewRange) -> None:
        def lines(model: Model) -> list[Floats]:
            return [line for _, line in traces_of(model, self._state.snapshot.class_ids, cut, view, own.threshold)]

        self.lines = lines(own)
        if len(cut.axes) == 1 and self._state.model:
            self._curves = lines(self._state.model)
            self._edges = [] if cut.has_named_curves else boundary(cut.on_screen(own), view, own.threshold)

    def _along(self, yours: Yours, own: Model, along: Along, view: ViewRange, cloud: Cloud | None) -> None:
        assert along.model
        if isinstance(along.up, Model):
            if along.model.coef.any():
                self.lines = boundary(on_the_axes(yours.runs, own, along.model, along.up), view, own.threshold)
        elif cloud:
            other = decide(cloud.scores(own), own.threshold) != decide(cloud.scores(along.model), own.threshold)
            self.rings = np.array(along.places(cloud.x, cloud.y, cloud.scores))[:, other]
            self.note = tr("pink rings: your weights give the other class")

    def draw(self, sketch: Sketch, labels: list[Label]) -> list[Label]:
        """Takes the labels of the correct model's lines, and gives those that it has not taken over."""
        self._names = []
        for line in self.lines:
            your_line(sketch, line[:, 0], line[:, 1], 3.5)
        for line in self._edges:
            your_line(sketch, line[0, 0], [sketch.bottom, sketch.top], 1.5)
        if not self._state.yours:
            return labels
        theme, ink = sketch.theme, sketch.theme.ink
        correct = self._curves or [line for _, line, colour in labels if colour == ink]
        for name, lines, colour in (tr("correct##run"), correct, ink), (tr("yours"), self.lines, your_colour(theme)):
            self._names += [(name, max(lines, key=len), colour)] if lines else []
        return [label for label in labels if label[2] != ink]

    def draw_arrow(self, sketch: Sketch) -> None:
        """Weights of the wrong sign have the right boundary, so only their arrow gives them away."""
        yours, colour = self._state.yours, your_colour(sketch.theme)
        if yours and yours.model and yours.runs.verdict.fault and (arrow := Arrow.of(yours.model, sketch.frame)):
            sketch.arrow(arrow.tail, arrow.tip, colour)

    def draw_names(self, sketch: Sketch) -> None:
        for name in self._names:
            draw_label(sketch, *name, strong=True)

    def draw_rings(self, sketch: Sketch, marker_size: float) -> None:
        sketch.rings(self.rings[0], self.rings[1], your_colour(sketch.theme), marker_size + 11, 2)
