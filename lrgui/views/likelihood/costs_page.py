"""What a point costs against the probability that it gets, under both losses."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from lrgui.app.numerals import mean_name
from lrgui.app.text import GLYPHS
from lrgui.core.arrays import Floats, Labels
from lrgui.core.link import activate
from lrgui.core.losses import LOSSES
from lrgui.core.messages import tr
from lrgui.drawing.kept_picture import KeptPicture
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import Sentence, inset, lay_out
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.typeset import Formula
from lrgui.drawing.widgets import card
from lrgui.training.snapshot import Fit
from lrgui.views.common.details import Notes
from lrgui.views.common.live_page import LivePage
from lrgui.views.common.numbers import MOST_POINTS, PointDetails

CEILING = 5.0  # costlier points are drawn here
SCORES = np.linspace(-6, 6, 61)[None]


def _draw_curves(curves: list[tuple[int, str]], sketch: Sketch) -> None:
    """For each y, in its colour."""
    p = activate(SCORES)
    for y, colour in curves:
        for loss, width in (("log", 2.2), ("squared", 1.3)):
            sketch.curve(p[0], LOSSES[loss].value(SCORES, p, np.full_like(p, y)), colour, width, dashed=loss != "log")


def _draw_on_one_curve(sketch: Sketch, p: Floats, log: Floats, squared: Floats, class_ids: Labels) -> None:
    """So that no class is buried: the narrowest comes last, and those that reach the curve's end stand round it."""
    at_the_end = 1 - p < 2 * sketch.look.scale * sketch.frame.unit[0]
    classes = [(class_ids == k) & ~at_the_end for k in np.unique(class_ids[~at_the_end])]
    classes.sort(key=lambda own: p[own].min())
    for heights, size in ((squared, 7), (log, 11)):
        for own in classes:
            sketch.points(p[own], heights[own], class_ids[own], size)
    if len(ending := np.unique(class_ids[at_the_end])):
        sketch.points(np.ones(len(ending)), 0, ending, 11)


class CostsPlot(Plot):
    """With three or more classes there is one curve, by the probability of the point's own class."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "costs", tr("What each point costs"))
        self.details: PointDetails | None = None
        self._curves = KeptPicture()
        self.set_view((-0.03, 1.05), (-0.22, CEILING + 0.2))

    def depends_on(self) -> object:
        details = self.details
        return details and (details.problem, details.points, details.z, self.state.view.hovered)

    def draw(self, sketch: Sketch) -> None:
        if not (details := self.details):
            return
        sketch = self.zoomed(sketch)
        theme, ids, two = sketch.theme, details.problem.class_ids, len(details.p) == 1
        curves = [(0, theme.classes[ids[0]]), (1, theme.classes[ids[1]])] if two else [(1, theme.ink)]
        self._curves.draw(sketch, curves, partial(_draw_curves, curves))
        p, class_ids = details.p[0] if two else details.factors, details.class_ids
        log, squared = details.costs("log"), details.costs("squared")
        beyond, log = np.count_nonzero(log > CEILING), np.minimum(log, CEILING)
        if two:
            sketch.points(p, squared, class_ids, 7)
            sketch.points(p, log, class_ids, 11)
        else:
            _draw_on_one_curve(sketch, p, log, squared, class_ids)
        self.offer_for_hover(np.tile(details.rows, 2), np.tile(p, 2), np.r_[log, squared])
        for at in np.flatnonzero(details.rows == self.state.view.hovered)[:1]:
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


class CostsPage(LivePage[tuple[Fit, dict[str, float]]]):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._plot, self._formula = CostsPlot(state), Formula(state, height=30)
        sentence = Sentence(
            tr("A sure mistake costs without limit under log loss (solid), but at most 1 under squared loss (dashed).")
        )
        self._table = NumberTable(state, "likelihood_costs", tr("The cost under each loss"), 2, size=14)
        lay_out(self, card(self._plot), Notes(state, sentence, inset(state, self._formula), self._table))

    def work(self, fit: Fit) -> tuple[object, Callable[[], tuple[Fit, dict[str, float]]]]:
        def mean(loss: str) -> float:
            return replace(fit.problem.objective, loss=LOSSES[loss]).mean_loss(fit.state.theta)

        return fit, lambda: (fit, {loss: mean(loss) for loss in LOSSES})

    def present(self, numbers: tuple[Fit, dict[str, float]]) -> None:
        fit, means = numbers
        points, note = self.points_to_draw(fit.problem, MOST_POINTS)
        details = PointDetails.of(fit.problem, fit.state.theta, points)
        if len(details.p) == 1:
            self._formula.show_latex(r"-y \ln p - (1 - y) \ln (1 - p) \qquad\quad (p - y)^2")
            axis = tr("p, the probability of {glyph}", glyph=GLYPHS[fit.problem.class_ids[1]])
        else:
            self._formula.show_latex(r"-\ln P(y \mid x) \qquad\quad \Sigma_k\, (p_k - y_k)^2 / 2")
            axis = tr("p, the probability of the point's own class")
        self._plot.details, self._plot.x_title, self._plot.caption = details, axis, note

        hovered = np.flatnonzero(details.rows == self.state.view.hovered)
        at = hovered[0] if len(hovered) else details.costs("log").argmax()
        header = tr("hovered point") if len(hovered) else tr("worst in sample") if note else tr("worst-fitted point")
        lines = [
            Line(tr(loss.title), [details.costs(name)[at], means[name]], strong=name == fit.run.settings.loss)
            for name, loss in LOSSES.items()
        ]
        mean = tr("balanced mean: {name}") if fit.run.settings.balance else tr("mean of all: {name}")
        mean = mean.format(name=mean_name(fit.run.settings))
        self._table.show_content(TableContent.of("", [header, mean], lines, 6))
