"""The confidence band under the model's lines."""

import numpy as np

from lrgui.app.background_value import BackgroundValue
from lrgui.app.state import AppState
from lrgui.core.messages import tr
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.formats.saved_scene import ViewRange
from lrgui.solver.inference import uncertainty
from lrgui.views.canvas import strokes
from lrgui.views.canvas.cloud import Cloud
from lrgui.views.canvas.how_sure import shows_band, why_no_band
from lrgui.views.canvas.numbers.along import Along
from lrgui.views.canvas.numbers.band import Band, across_boundary, around_boundary, around_curves
from lrgui.views.canvas.numbers.projection import Projection, layout_of
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.canvas.numbers.traces import Trace, traces_of
from lrgui.views.canvas.options import BAND
from lrgui.views.canvas.overlay import Label

QUICK = 40  # weights up to which a band is worked out within the frame


class BandLayer:
    def __init__(self, state: AppState) -> None:
        self._state = state
        self._found: BackgroundValue[tuple[Band, list[Trace]]] = BackgroundValue(state)
        self.band: Band | None = None
        self._optimum: list[Trace] = []  # while the run is on its way there
        self.note = self.meaning = ""

    def refresh(self, projection: Projection, view: ViewRange, cloud: Cloud | None) -> None:
        state, fit = self._state, self._state.fit
        self.band, self._optimum, self.note, self.meaning = None, [], "", ""
        if not (fit and state.model and shows_band(state)):
            self._found.forget()
            return
        if reason := why_no_band(state):
            self.note = tr("No band. {reason}", reason=reason.text) if state.view[BAND] else ""
            return
        run, threshold, ids = fit.run, state.model.threshold, fit.problem.class_ids

        def work() -> tuple[Band, list[Trace]]:
            if not (spread := uncertainty(run)):
                return Band(), []
            if isinstance(cut := projection, Slice):
                lines = traces_of(run.problem.model(run.optimum.theta), ids, cut, view, threshold)
                if len(cut.axes) == 2:
                    return around_boundary(spread, cut, view, threshold), lines
                return around_curves(spread, ids, cut, view), lines
            if not cloud:
                return Band(), []
            return across_boundary(spread, cloud.x, cut.places(cloud.x, cloud.y)[1], threshold), []

        where = (projection.up, cloud) if isinstance(projection, Along) else (projection, view)
        quick, arrived = run.optimum.theta.size <= QUICK, fit.status == "converged"
        if found := self._found.get((run, threshold, where), work, quick=quick, layout=layout_of(state)):
            self.band, self._optimum = found[0], [] if arrived else found[1]
        if isinstance(projection, Along):
            self.note = tr("bars: the 95% intervals that cross the boundary, at the optimum")
        elif not arrived:
            self.note = tr("95% confidence band of the optimum, not of this step")
        else:
            self.note = tr("95% confidence band")
        if self.band and len(self.band.outlines) == 1:
            self.meaning = tr("the class is in doubt everywhere in view")
        elif self.band and self.band.outlines:
            self.meaning = tr("within it, the class is in doubt")

    def draw(self, sketch: Sketch) -> list[Label]:
        if not (band := self.band):
            return []
        theme = sketch.theme
        for curve, ribbon in band.ribbons:
            colour, low, high = strokes.colour_of(theme, curve), ribbon[:, :2], ribbon[:, ::2]
            tint = strokes.wash(theme) if len(band.ribbons) == 1 else faded(colour, 0.16)
            strokes.fill(sketch, [np.vstack([low, high[::-1]])], tint)
            for x, y in (low.T, high.T):
                sketch.curve(x, y, faded(colour, 0.35), sketch.hairline)
        strokes.fill(sketch, band.outlines, strokes.wash(theme))
        for x, y in map(np.transpose, band.edges):
            sketch.curve(x, y, faded(theme.accent, 0.75), 1.2)
        low, high, up = band.bars.T
        sketch.segments(low, up, high, up, faded(theme.accent, 0.6 if len(up) < 200 else 0.3), 2)
        for each, line in self._optimum:
            sketch.curve(line[:, 0], line[:, 1], strokes.colour_of(theme, each), 1.3)
        return [(tr("optimum"), line, strokes.colour_of(theme, each)) for each, line in self._optimum[:1]]
