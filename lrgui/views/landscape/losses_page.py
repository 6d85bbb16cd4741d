"""Log loss beside squared loss."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import itemgetter

import numpy as np

from lrgui.app.jobs import Rested
from lrgui.app.numerals import objective_text
from lrgui.app.ranges import Range, steady_range
from lrgui.core.arrays import Floats
from lrgui.core.link import centred
from lrgui.core.losses import LOSSES
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.margins import stand_beside
from lrgui.drawing.page_parts import (
    FormulaRow,
    Sentence,
    inset,
    lay_out,
)
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.drawing.widgets import Panel, card, row
from lrgui.views.landscape.contours_page import PlaneChooser, sample_note
from lrgui.views.landscape.map_plot import LandscapePlot
from lrgui.views.landscape.numbers.surface import Chord, Minimum, chord_under
from lrgui.views.landscape.terrain import Survey, Terrain

PLAIN_GAP = 0.15  # of a slice's height: a chord this far below the curve can be seen from the back row


FORMULAS = {"log": r"J=-\tfrac1m\,\Sigma\,\ln P(y_i\mid x_i)", "squared": r"J=\tfrac1m\,\Sigma\,(p_i-y_i)^2"}


SQUARED_FOR_K = r"J=\tfrac1{2m}\,\Sigma\,\Vert p_i-y_i\Vert^2"


@dataclass(frozen=True, eq=False)
class Slice:
    """Both losses along one straight line through the weights of the step shown."""

    terrain: Terrain
    axis: int  # 0 or 1: the map's axis along which the line is measured
    spots: Floats
    values: dict[str, Floats]
    here: float
    now: dict[str, float]
    chord: tuple[int, int] | None

    @classmethod
    def of(cls, terrain: Terrain, theta: Floats) -> "Slice":
        """Along the first line with a chord plainly below the squared loss, or else the line that comes nearest."""
        plane, reliefs = replace(terrain.plane, anchor=centred(theta)), terrain.reliefs
        here, minima, squared = plane.spots(theta), reliefs["squared"].minima, reliefs["squared"].objective
        tried: list[tuple[float, int, Floats, Floats, Chord | None]] = []
        for axis, spots in _lines_through(here, terrain):
            heights = squared.values(plane.thetas(spots))
            chord = chord_under(heights)
            if len(minima) > 1 and not tried and (ridge := _under_ridge(spots[:, axis], heights, axis, minima)):
                chord = ridge
            tried.append((chord.gap if chord else 0, axis, spots, heights, chord))
            if chord and chord.gap >= PLAIN_GAP:
                break
        _, axis, spots, heights, chord = max(tried, key=itemgetter(0))
        values = {"log": reliefs["log"].objective.values(plane.thetas(spots)), "squared": heights}
        now = {loss: relief.objective.value(theta) for loss, relief in reliefs.items()}
        return cls(terrain, axis, spots, values, here[axis], now, (chord.first, chord.last) if chord else None)


def _under_ridge(along: Floats, heights: Floats, axis: int, minima: list[Minimum]) -> Chord | None:
    """The ridge between two valleys says it best. Its gap is a share of the height between them."""
    first, last = sorted(int(np.abs(along - low.spot[axis]).argmin()) for low in minima[:2])
    ridge = chord_under(heights[first : last + 1])
    return ridge and Chord(first + ridge.first, first + ridge.last, ridge.gap)


def _lines_through(here: Floats, terrain: Terrain) -> Iterator[tuple[int, Floats]]:
    """Each with the axis that it is measured along: from one minimum to another, up the map, towards zero, across."""
    minima, spans = terrain.reliefs["squared"].minima, np.ptp(terrain.view, axis=1)
    between = [minima[1].spot - minima[0].spot] if len(minima) > 1 else []
    for way in (*between, np.array([0.0, 1.0]), here, np.array([1.0, 0.0]), spans, spans * (1, -1)):
        if way.any():
            axis = int(np.argmax(np.abs(way) / spans))
            yield axis, here + np.outer(np.linspace(*terrain.view[axis], 91) - here[axis], way / way[axis])


class SlicedMap(LandscapePlot):
    line: Floats | None = None

    def draw_paths(self, sketch: Sketch, terrain: Terrain) -> None:
        if self.line is not None:
            sketch.curve(self.line[[0, -1], 0], self.line[[0, -1], 1], sketch.theme.ink, 1, dashed=True)
        super().draw_paths(sketch, terrain)


class SlicePlot(Plot):
    def __init__(self, state: LiveState, loss: str) -> None:
        super().__init__(state, f"{loss}_slice", tr("Convex") if LOSSES[loss].convex else tr("Not convex"))
        stand_beside(self)
        self._loss = loss
        self._cut: Slice | None = None
        self._heights: Range | None = None
        self._under: tuple[int, int] | None = None  # the ends of a chord that passes under the curve

    def show_slice(self, cut: Slice | None, names: list[str]) -> None:
        self._cut = cut
        if cut:
            values = cut.values[self._loss]
            self._heights = steady_range(self._heights, values.min(), max(values.max(), values.min() * 1.001 + 1e-9))
            convex = LOSSES[self._loss].convex
            self._under = None if convex else cut.chord
            self.title = tr("Not convex") if self._under else tr("Convex") if convex else tr("Convex here")
            self.caption = tr("chord below") if self._under else tr("chord above")
            self.setAccessibleName(self.title)
            self.x_title = names[cut.terrain.plane.axes[cut.axis]]
            self.set_view(cut.terrain.view[cut.axis], self._heights)

    def draw(self, sketch: Sketch) -> None:
        if not (cut := self._cut):
            return
        theme, x, y = sketch.theme, cut.spots[:, cut.axis], cut.values[self._loss]
        ends = list(self._under or (6, len(x) - 7))
        colour, span = theme.warning if self._under else theme.good, slice(ends[0], ends[1] + 1)
        chord, stripe = np.interp(x[span], x[ends], y[ends]), sketch.frame.box.width() / len(x) / self.look.scale
        sketch.segments(x[span], chord, x[span], y[span], faded(colour, 0.3 if self._under else 0.15), stripe)
        sketch.curve(x, y, theme.ink)
        sketch.curve(x[ends], y[ends], colour, 2)
        sketch.dots(x[ends], y[ends], colour, 8)
        sketch.dots(cut.here, cut.now[self._loss], theme.accent, 12)


class LossesPage(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._chooser, self._survey = (
            PlaneChooser(state),
            Survey(state, margin=3.5),
        )  # far enough out to see the plateaus
        self._slice: Rested[Slice] = Rested(state)
        self._maps = {loss: SlicedMap(state, f"{loss}_map", tr(LOSSES[loss].title)) for loss in FORMULAS}
        self._slices = {loss: SlicePlot(state, loss) for loss in FORMULAS}
        self._worked = {loss: FormulaRow(state, latex, 28) for loss, latex in FORMULAS.items()}
        text = tr(
            "Each slice follows the dashes. No chord passes below a convex curve. Click a map to train with its loss."
        )
        rows = row(*self._maps.values(), spacing=0), row(*self._slices.values(), spacing=0)
        lay_out(self, card(*rows), card(inset(state, *self._worked.values(), Sentence(text))), self._chooser)

    def refresh(self) -> None:
        if not (fit := self.state.fit):
            return
        theta, plane, size = fit.state.theta, self._chooser.plane_for(fit), self._maps["log"].frame.box.size()
        here, moving = plane.spots(theta)[None], self._chooser.is_moving(fit)
        terrain = self._survey.terrain(fit.run, list(FORMULAS), plane, here, size, moving=moving)
        cut = None
        if terrain:
            quick = fit.run.objective.targets.size <= 200
            cut = self._slice.get((terrain, theta.tobytes()), lambda: Slice.of(terrain, theta), quick=quick)
            cut = cut if cut and cut.terrain.suits(fit.run, plane.axes) else None
        for loss, plot in self._maps.items():
            plot.show_terrain(terrain, loss)
            plot.line = cut.spots if cut else None
            plot.caption = tr("in use") if loss == fit.run.settings.loss else sample_note(terrain)
            self._slices[loss].show_slice(cut, self._chooser.names)
            self._worked[loss].numbers.setText(objective_text(cut.now[loss], fit.run.settings.penalty) if cut else "")
        self._worked["squared"].formula.show_latex(FORMULAS["squared"] if len(theta) == 1 else SQUARED_FOR_K)
