"""The contours of the loss, and log loss beside squared loss."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from operator import itemgetter

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.link import centred
from lrgui.core.losses import LOSSES
from lrgui.core.messages import tr
from lrgui.core.teaching.landscape import (
    Axes,
    Chord,
    Minimum,
    Plane,
    chord_under,
    destination,
    fastest_growing,
    share_of_growth,
    values_at,
)
from lrgui.training.snapshot import Fit
from lrgui.ui.jobs import Rested
from lrgui.ui.numerals import Names, objective_text
from lrgui.ui.panels.tabs.parts import (
    Sentence,
    Worked,
    chosen_number,
    inset,
    joined,
    lay_out,
    reading,
    shared,
    standardise_switch,
)
from lrgui.ui.panels.tabs.pickers import Picker
from lrgui.ui.plots.landscape import LandscapePlot
from lrgui.ui.plots.margins import stand_beside
from lrgui.ui.plots.plot import Plot
from lrgui.ui.plots.ranges import Range, held
from lrgui.ui.plots.sketch import Sketch
from lrgui.ui.plots.terrain import Survey, Terrain
from lrgui.ui.state import AppState
from lrgui.ui.text import number
from lrgui.ui.theme import faded
from lrgui.ui.widgets import Panel, card, column, label, row

HOLDS = "optimum", "current"
PLAIN_GAP = 0.15  # of a slice's height: a chord this far below the curve can be seen from the back row
FORMULAS = {"log": r"J=-\tfrac1m\,\Sigma\,\ln P(y_i\mid x_i)", "squared": r"J=\tfrac1m\,\Sigma\,(p_i-y_i)^2"}
SQUARED_FOR_K = r"J=\tfrac1{2m}\,\Sigma\,\Vert p_i-y_i\Vert^2"


def chosen_axes(state: AppState, fit: Fit) -> Axes:
    """At first b and w for one feature, and w₁ and w₂ for two; but under separation, two that really grow."""
    first, size = len(fit.problem.data.features) - 1, fit.state.theta.size
    across, up = (chosen_number(state, key) for key in ("landscape_x", "landscape_y"))
    if across is None or up is None or int(across) == int(up) or not (0 <= across < size and 0 <= up < size):
        usual = first, first + 1
        return (
            fastest_growing(fit.run) if fit.run.optimum.separated and share_of_growth(fit.run, usual) < 0.3 else usual
        )
    return int(across), int(up)


def can_hold_still(fit: Fit, axes: Axes) -> bool:
    """Whether the other weights have an optimum to be held at or, under separation, proportions to keep."""
    run = fit.run
    return run.objective.loss.convex and (
        run.optimum.located or (run.optimum.separated and share_of_growth(run, axes) > 0.02)
    )


def chosen_hold(state: AppState, fit: Fit) -> str:
    free = can_hold_still(fit, chosen_axes(state, fit))
    return "optimum" if free and state.choices.get("landscape_held") != "current" else "current"


def sample_note(terrain: Terrain | None) -> str:
    return tr("sample of {count}", count=terrain.sample_size) if terrain and terrain.sample_size else ""


def _is_cheap(fit: Fit) -> bool:
    return fit.run.objective.design.size * len(fit.state.theta) <= 20_000


class PlaneChooser(Panel):
    """Which two weights are mapped, and where the others are held. Its owner calls `plane_for`."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        names = tr("The weight along the map"), tr("The weight up the map")
        self._pickers = [Picker(name, partial(self._choose_axis, at)) for at, name in enumerate(names)]
        self._held = Picker(
            tr("Where the other weights are held"), lambda at: state.choose("landscape_held", HOLDS[at])
        )
        self._axes: Axes = 0, 1
        self._problem: object = None
        self.names: list[str] = []
        self.at_optimum = True
        self._note, self._standardise = reading("muted"), standardise_switch(state)
        first = shared(row(label("→"), self._pickers[0], label("↑"), self._pickers[1], self._held), 0, 2, 0, 2, 5)
        self.setLayout(column(first, shared(row(self._note, self._standardise), 1), spacing=state.look.px(4)))

    def plane_for(self, fit: Fit) -> Plane:
        if fit.problem is not self._problem:
            self._problem, self.names = fit.problem, Names.of(fit.problem).every_weight
        self._axes = chosen_axes(self.state, fit)
        for picker, axis in zip(self._pickers, self._axes, strict=True):
            picker.show_entries(self.names, axis)
        self.at_optimum, separated = chosen_hold(self.state, fit) == "optimum", fit.run.optimum.separated
        holds = [tr("others in step") if separated else tr("others at optimum"), tr("others as now")]
        others = len(self.names) > 2
        self._held.show_entries(holds if others else [tr("no other weights")], int(others and not self.at_optimum))
        self._held.setEnabled(others and can_hold_still(fit, self._axes))
        if self.at_optimum and separated and others:
            plane = Plane.scaling(destination(fit.run), self._axes)
            self._note.setText(tr("The others grow in step with these."))
        else:
            plane = Plane.through(fit.run.optimum.theta if self.at_optimum else fit.state.theta, self._axes)
            self._note.setText(self._held_note(plane))
        self._standardise.setChecked(self.state.settings.standardize)
        return plane

    def is_moving(self, fit: Fit) -> bool:
        return not self.at_optimum and self.state.playing and not fit.resting

    def _held_note(self, plane: Plane) -> str:
        others = [at for at in range(plane.anchor.size) if at not in plane.axes]
        if len(others) == 1:
            name, value = self.names[others[0]], number(plane.anchor.flat[others[0]])
            return tr("{weight} is held at {value}.", weight=name, value=value)
        if not others:
            return tr("This is the whole landscape.")
        if self.at_optimum:
            return tr("{count} others are held at the optimum.", count=len(others))
        return tr("{count} others are held as they are now.", count=len(others))

    def _choose_axis(self, which: int, weight: int) -> None:
        axes = list(self._axes[::-1] if weight == self._axes[1 - which] else self._axes)
        axes[which] = weight
        self.state.choose("landscape_x", axes[0])
        self.state.choose("landscape_y", axes[1])


class ContoursPage(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._chooser, self._survey = PlaneChooser(state), Survey(state)
        self._plot = LandscapePlot(state, "contours", tr("Loss"), roomy=True)
        self._gradient: Rested[Floats] = Rested(state)
        self._worked = Worked(state, r"\theta\leftarrow\theta-\alpha\nabla J", 58, 32)
        sentence = label(tr("Click the map to start from there."), "muted", wrap=True)
        lay_out(self, card(self._plot), card(inset(state, self._worked, sentence)), self._chooser)

    def refresh(self) -> None:
        if not (fit := self.state.snapshot.fit):
            return
        run, theta, plot = fit.run, fit.state.theta, self._plot
        plane, loss = self._chooser.plane_for(fit), run.settings.loss
        here, moving = plane.spots(theta), self._chooser.is_moving(fit)
        terrain = self._survey.terrain(run, [loss], plane, here[None], plot.frame.box.size(), moving=moving)
        plot.show_terrain(terrain, loss)
        endless = ""
        if terrain and loss == "log" and terrain.run.optimum.separated:
            endless = tr("no minimum: it falls for ever") if terrain.endless else tr("lower still outside this slice")
        plot.title, plot.caption = tr(LOSSES[loss].title), joined(endless, sample_note(terrain))
        key = run.problem, theta.tobytes()
        gradient = self._gradient.get(key, lambda: run.objective.gradient(theta), quick=_is_cheap(fit))
        plot.gradient = gradient if gradient is not None and gradient.shape == theta.shape else None
        across, up = (self._chooser.names[axis] for axis in plane.axes)
        slopes = "…" if plot.gradient is None else ", ".join(map(number, plane.spots(plot.gradient)))
        weights, value = ", ".join(map(number, here)), objective_text(fit.value, run.settings.l2)
        self._worked.numbers.setText(f"({across}, {up}) = ({weights})\n∇J = ({slopes})\n{value}")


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
            heights = values_at(squared, plane.thetas(spots))
            chord = chord_under(heights)
            if len(minima) > 1 and not tried and (ridge := _under_ridge(spots[:, axis], heights, axis, minima)):
                chord = ridge
            tried.append((chord.gap if chord else 0, axis, spots, heights, chord))
            if chord and chord.gap >= PLAIN_GAP:
                break
        _, axis, spots, heights, chord = max(tried, key=itemgetter(0))
        values = {"log": values_at(reliefs["log"].objective, plane.thetas(spots)), "squared": heights}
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
    def __init__(self, state: AppState, loss: str) -> None:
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
            self._heights = held(self._heights, values.min(), max(values.max(), values.min() * 1.001 + 1e-9))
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
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._chooser, self._survey = (
            PlaneChooser(state),
            Survey(state, margin=3.5),
        )  # far enough out to see the plateaus
        self._slice: Rested[Slice] = Rested(state)
        self._maps = {loss: SlicedMap(state, f"{loss}_map", tr(LOSSES[loss].title)) for loss in FORMULAS}
        self._slices = {loss: SlicePlot(state, loss) for loss in FORMULAS}
        self._worked = {loss: Worked(state, latex, 28) for loss, latex in FORMULAS.items()}
        text = tr(
            "Each slice follows the dashes. No chord passes below a convex curve. Click a map to train with its loss."
        )
        rows = row(*self._maps.values(), spacing=0), row(*self._slices.values(), spacing=0)
        lay_out(self, card(*rows), card(inset(state, *self._worked.values(), Sentence(text))), self._chooser)

    def refresh(self) -> None:
        if not (fit := self.state.snapshot.fit):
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
            self._worked[loss].numbers.setText(objective_text(cut.now[loss], fit.run.settings.l2) if cut else "")
        self._worked["squared"].formula.show_latex(FORMULAS["squared"] if len(theta) == 1 else SQUARED_FOR_K)
