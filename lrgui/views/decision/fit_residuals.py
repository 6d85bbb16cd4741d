"""Each point's residual, in the order of the points."""

import numpy as np

from lrgui.app.ranges import round_up
from lrgui.app.text import number
from lrgui.core.arrays import Floats, Ints
from lrgui.core.messages import tr
from lrgui.core.remembered import remembered
from lrgui.data.dataset import Dataset
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.views.common.numbers import scene_rows, training_point
from lrgui.views.decision.numbers.fit import LARGEST_KEPT, UNUSUAL, Residuals
from lrgui.views.decision.numbers.fit_wording import point_title

LEAST_TOP = 3
SIDES = [(1.2, 0), (-1.2, 0), (0, -1.4), (0, 1.4), (1, -1.2), (-1, -1.2), (1, 1.2), (-1, 1.2)]


class ResidualsPlot(Plot):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "residuals", tr("Residuals"))
        self.residuals: Residuals | None = None
        self.x_axis.whole_numbers = True
        self.setMinimumHeight(self.look.px(146))

    def show_residuals(self, residuals: Residuals) -> None:
        self.residuals, problem = residuals, residuals.problem
        self.title = tr("Pearson residuals") if residuals.pearson else tr("Deviance residuals")
        self.x_title = tr("point") if problem.scene.data.table_rows is None else tr("row of the table")
        sampled = len(residuals.drawn) < len(residuals.values)
        self.caption = tr("the {count} largest, and a sample", count=LARGEST_KEPT) if sampled else ""
        places = _places(problem.scene.data, scene_rows(problem)[residuals.drawn])
        margin = 0.5 + 0.03 * np.ptp(places)
        top = 1.08 * round_up(max(LEAST_TOP, abs(residuals.values[residuals.worst])), (1, 1.5, 2, 3, 4, 6, 8, 10))
        bottom = -top if len(problem.class_ids) == 2 else -0.05 * top
        self.set_view((float(places.min() - margin), float(places.max() + margin)), (bottom, top))

    def depends_on(self) -> object:
        return self.residuals, self.state.view.hovered

    def draw(self, sketch: Sketch) -> None:
        if not (residuals := self.residuals):
            return
        theme, problem, drawn = sketch.theme, residuals.problem, residuals.drawn
        data, rows = problem.scene.data, scene_rows(problem)
        sketch.level(0, theme.muted, dashed=False)
        for level in (-UNUSUAL, UNUSUAL):
            sketch.level(level, theme.muted)
        size, cases = 11 if len(drawn) <= 100 else 8, problem.data.cases
        x, y = _places(data, rows[drawn]), residuals.values[drawn]
        stacks = sketch.points(x, y, data.y[rows[drawn]], size, None if cases is None else cases[drawn])
        self.offer_stacks(rows[drawn], stacks, size)
        hovered = training_point(problem, self.state.view.hovered)
        named = residuals.worst if hovered is None else hovered
        place, value = float(_places(data, rows[[named]])[0]), float(residuals.values[named])
        if hovered is not None:
            sketch.points(place, value, data.y[rows[[named]]], size)  # a sample may lack it
            sketch.highlight(place, value, size + 9)
        else:
            sketch.rings(place, value, theme.ink, size + 8)
        text = tr("{point}: {value}", point=point_title(residuals, named), value=number(value, 2))
        sketch.label(text, place, value, theme.ink if hovered is None else theme.accent, SIDES)


def _places(data: Dataset, rows: Ints) -> Floats:
    return _numbers(data)[rows].astype(np.float64)


@remembered
def _numbers(data: Dataset) -> Ints:
    """Points that were added to a table come after its last row."""
    if (numbers := data.table_rows) is None:
        return np.arange(1, len(data) + 1)
    last = numbers.max(initial=0, where=True if data.test is None else ~data.test)
    return np.where(numbers, numbers, last + np.cumsum(numbers == 0))
