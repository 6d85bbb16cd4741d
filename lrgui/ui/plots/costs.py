"""What a point costs against the probability that it gets, under both losses."""

import numpy as np

from lrgui.core.link import activate
from lrgui.core.losses import LOSSES
from lrgui.core.messages import tr
from lrgui.core.teaching.point_details import PointDetails
from lrgui.ui.plots.plot import Plot
from lrgui.ui.plots.sketch import Sketch
from lrgui.ui.state import AppState
from lrgui.ui.text import GLYPHS

CEILING = 5.0  # costlier points are drawn here
SCORES = np.linspace(-6, 6, 61)[None]


class CostsPlot(Plot):
    """With three or more classes there is one curve, by the probability of the point's own class."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state, "costs", tr("What each point costs"))
        self.details: PointDetails | None = None
        self.set_view((-0.03, 1.03), (-0.15, CEILING + 0.2))

    def show_details(self, details: PointDetails) -> None:
        self.details = details
        self.viewport().update()

    def draw(self, sketch: Sketch) -> None:
        if not (details := self.details):
            return
        theme, ids, two = sketch.theme, details.problem.class_ids, len(details.p) == 1
        curves = [(0, theme.classes[ids[0]]), (1, theme.classes[ids[1]])] if two else [(1, theme.ink)]
        grid = activate(SCORES)
        for y, colour in curves:
            for loss, width in (("log", 2.2), ("squared", 1.3)):
                cost = LOSSES[loss].value(SCORES, grid, np.full_like(grid, y))
                sketch.curve(grid[0], cost, colour, width, dashed=loss == "squared")
        p, class_ids = details.p[0] if two else details.factors, details.class_ids
        log, squared = details.costs("log"), details.costs("squared")
        beyond, log = np.count_nonzero(log > CEILING), np.minimum(log, CEILING)
        sketch.points(p, squared, class_ids, 7)
        sketch.points(p, log, class_ids, 11)
        self.offer_for_hover(np.tile(details.rows, 2), np.tile(p, 2), np.r_[log, squared])
        for at in np.flatnonzero(details.rows == self.state.hovered):
            sketch.segments(p[at], squared[at], p[at], log[at], theme.accent, 2)
            sketch.highlight(p[at], [log[at], squared[at]], 17)
        if two:
            sketch.label(f"{GLYPHS[ids[1]]} −ln p", 0.07, 3, curves[1][1], [(1, 0)])
            sketch.label(f"{GLYPHS[ids[0]]} −ln(1 − p)", 0.93, 3, curves[0][1], [(-1, 0)])
            sketch.label("(1 − p)²", -0.025, 1, curves[1][1], [(1, -1)])
            sketch.label("p²", 1.02, 1, curves[0][1], [(-1, -1)])
        else:
            sketch.label("−ln p", 0.07, 3, theme.ink, [(1, 0)])
            sketch.label("≤ (1 − p)²", -0.025, 1, theme.ink, [(1, -1)])
        if beyond:
            sketch.label(tr("points off the scale: {count}", count=beyond), 0.5, CEILING, theme.muted, [(0, 0.5)])
