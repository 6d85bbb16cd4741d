"""The contours of the loss, and log loss beside squared loss."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QCheckBox

from lrgui.core.arrays import Floats
from lrgui.core.link import centred
from lrgui.core.losses import LOSSES
from lrgui.core.messages import tr
from lrgui.core.objective import Objective
from lrgui.core.teaching.landscape import Axes, Plane, chord_under, values_at
from lrgui.training.snapshot import Fit
from lrgui.ui.jobs import Rested
from lrgui.ui.panels.tabs.explanation import Explanation, Picker, chosen_number, note, shared
from lrgui.ui.panels.tabs.live_page import joined
from lrgui.ui.plots.landscape import LandscapePlot, hovered_cost, weight_names
from lrgui.ui.plots.margins import stand_beside
from lrgui.ui.plots.plot import Plot
from lrgui.ui.plots.ranges import Range, held
from lrgui.ui.plots.sketch import Sketch
from lrgui.ui.plots.terrain import Survey, Terrain
from lrgui.ui.state import AppState
from lrgui.ui.text import number
from lrgui.ui.widgets import Panel, card, column, describe, label, row

HOLDS = "optimum", "current"
FORMULAS = {"log": r"J=-\tfrac1m\,\Sigma\,\ln P(y_i\mid x_i)", "squared": r"J=\tfrac1m\,\Sigma\,(p_i-y_i)^2"}
SQUARED_FOR_K = r"J=\tfrac1{2m}\,\Sigma\,\Vert p_i-y_i\Vert^2"


def chosen_axes(state: AppState, fit: Fit) -> Axes:
    """At first b and w for one feature, and w₁ and w₂ for two."""
    first, size = len(fit.problem.data.features) - 1, fit.state.theta.size
    across, up = (chosen_number(state, key) for key in ("landscape_x", "landscape_y"))
    if across is None or up is None or int(across) == int(up) or not (0 <= across < size and 0 <= up < size):
        return first, first + 1
    return int(across), int(up)


def units(terrain: Terrain) -> str:
    return tr("standardised") if terrain.run.settings.standardize else tr("the data's units")


def units_and_sample(terrain: Terrain) -> str:
    return joined(units(terrain), tr("sample of {count}", count=terrain.sample_size) if terrain.sample_size else "")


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
        layout = row(label("→"), self._pickers[0], label("↑"), self._pickers[1], self._held)
        layout.setContentsMargins(state.look.px(9), 0, 0, 0)
        self.setLayout(shared(layout, 0, 2, 0, 2, 5))

    def plane_for(self, fit: Fit) -> Plane:
        if fit.problem is not self._problem:
            self._problem, self.names = fit.problem, weight_names(fit.problem)
        self._axes = chosen_axes(self.state, fit)
        for picker, axis in zip(self._pickers, self._axes, strict=True):
            picker.show_entries(self.names, axis)
        known = fit.run.optimum.located and fit.run.objective.loss.convex
        self.at_optimum = known and self.state.choices.get("landscape_held") != "current"
        holds = [tr("others: optimum"), tr("others: current")]
        others = len(self.names) > 2
        self._held.show_entries(holds if others else [tr("no other weights")], int(others and not self.at_optimum))
        self._held.setEnabled(known and others)
        return Plane.through(fit.run.optimum.theta if self.at_optimum else fit.state.theta, self._axes)

    def is_moving(self, fit: Fit) -> bool:
        return not self.at_optimum and self.state.playing and not fit.resting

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
        self._explanation = Explanation(state, (r"\theta\leftarrow\theta-\alpha\nabla J", 58, 32))
        self._held = note(state)
        self._standardize = QCheckBox(tr("Standardise"))
        describe(self._standardize, self._standardize.text(), tr("Off, the axes are the weights in the data's units."))
        self._standardize.clicked.connect(lambda on: state.configure(standardize=on))
        self._explanation.sentence.setText(tr("Click the map to start from there."))
        notes = shared(row(self._held, self._standardize), 1)
        notes.setContentsMargins(0, 0, state.look.px(7), 0)
        self.setLayout(
            shared(column(self._chooser, card(self._plot, notes), self._explanation, spacing=state.look.px(6)), 0, 1)
        )

    def refresh(self) -> None:
        if not (fit := self.state.snapshot.fit):
            return
        run, theta, plot = fit.run, fit.state.theta, self._plot
        plane, loss = self._chooser.plane_for(fit), run.settings.loss
        here, moving = plane.spots(theta), self._chooser.is_moving(fit)
        terrain = self._survey.terrain(run, [loss], plane, here[None], plot.frame.box.size(), moving=moving)
        plot.show_terrain(terrain, loss)
        plot.title, plot.caption = tr(LOSSES[loss].title), units_and_sample(terrain) if terrain else ""
        key = run.problem, theta.tobytes()
        gradient = self._gradient.get(key, lambda: run.objective.gradient(theta), quick=_is_cheap(fit))
        plot.gradient = gradient if gradient is not None and gradient.shape == theta.shape else None
        across, up = (self._chooser.names[axis] for axis in plane.axes)
        slopes = "…" if plot.gradient is None else ", ".join(map(number, plane.spots(plot.gradient)))
        value = (tr("J + penalty = {value}") if run.settings.l2 else "J = {value}").format(value=number(fit.value, 4))
        self._explanation.show_numbers(f"({across}, {up}) = ({', '.join(map(number, here))})\n∇J = ({slopes})\n{value}")
        self._held.setText(self._held_note(plane))
        self._standardize.setChecked(self.state.settings.standardize)

    def _held_note(self, plane: Plane) -> str:
        others = [at for at in range(plane.anchor.size) if at not in plane.axes]
        if len(others) == 1:
            name, value = self._chooser.names[others[0]], number(plane.anchor.flat[others[0]])
            return tr("{weight} is held at {value}.", weight=name, value=value)
        if not others:
            return tr("This is the whole landscape.")
        if self._chooser.at_optimum:
            return tr("The other {count} are held at the optimum.", count=len(others))
        return tr("The other {count} are held as they are now.", count=len(others))


@dataclass(frozen=True, eq=False)
class Slice:
    """Both losses along one straight line through the weights of the step shown."""

    terrain: Terrain
    axis: int  # 0 or 1: the map's axis along which the line is measured
    spots: Floats
    thetas: Floats
    values: dict[str, Floats]
    here: float
    now: dict[str, float]
    chord: tuple[int, int] | None

    @classmethod
    def of(cls, terrain: Terrain, theta: Floats) -> "Slice":
        """Up the map; but where squared loss has two minima, in the direction from one to the other."""
        plane, minima = replace(terrain.plane, anchor=centred(theta)), terrain.reliefs["squared"].minima
        way = minima[1].spot - minima[0].spot if len(minima) > 1 else np.array([0.0, 1.0])
        axis, here = int(np.argmax(np.abs(way) / np.ptp(terrain.view, axis=1))), plane.spots(theta)
        spots = here + np.outer(np.linspace(*terrain.view[axis], 91) - here[axis], way / way[axis])
        thetas = plane.thetas(spots)
        objectives = {loss: relief.objective for loss, relief in terrain.reliefs.items()}
        values = {loss: values_at(objective, thetas) for loss, objective in objectives.items()}
        now = {loss: objective.value(theta) for loss, objective in objectives.items()}
        return cls(terrain, axis, spots, thetas, values, here[axis], now, chord_under(values["squared"]))


class SlicedMap(LandscapePlot):
    line: Floats | None = None

    def draw_paths(self, sketch: Sketch, terrain: Terrain) -> None:
        if self.line is not None:
            sketch.curve(self.line[[0, -1], 0], self.line[[0, -1], 1], sketch.theme.ink, 1, dashed=True)
        super().draw_paths(sketch, terrain)


class SlicePlot(Plot):
    def __init__(self, state: AppState, loss: str) -> None:
        title = tr("Convex") if LOSSES[loss].convex else tr("Not convex")
        super().__init__(state, f"{loss}_slice", title)
        stand_beside(self)
        self._loss = loss
        self._cut: Slice | None = None
        self._heights: Range | None = None

    def show_slice(self, cut: Slice | None, names: list[str]) -> None:
        self._cut = cut
        if cut:
            values = cut.values[self._loss]
            self._heights = held(self._heights, values.min(), max(values.max(), values.min() * 1.001 + 1e-9))
            self.caption = "" if cut.chord or LOSSES[self._loss].convex else tr("elsewhere")
            self.x_title = names[cut.terrain.plane.axes[cut.axis]]
            self.set_view(cut.terrain.view[cut.axis], self._heights)

    def draw(self, sketch: Sketch) -> None:
        if not (cut := self._cut):
            return
        theme, x, y = sketch.theme, cut.spots[:, cut.axis], cut.values[self._loss]
        sketch.curve(x, y, theme.ink)
        ends = list(cut.chord or (15, 75))
        colour = theme.warning if cut.chord and not LOSSES[self._loss].convex else theme.muted
        sketch.curve(x[ends], y[ends], colour, 1.6, dashed=True)
        sketch.dots(x[ends], y[ends], colour, 8)
        if cost := hovered_cost(self.state, cut.terrain.run.problem, self._loss):
            self._draw_own_cost(sketch, x, cost, cut.thetas)
        sketch.dots(cut.here, cut.now[self._loss], theme.accent, 12)

    def _draw_own_cost(self, sketch: Sketch, x: Floats, cost: Objective, thetas: Floats) -> None:
        """Only its shape, stretched to the plot: one point's cost has another range than the mean."""
        own = values_at(cost, thetas)
        height = 0.05 + 0.9 * own / max(own.max(), 1e-300)
        sketch.curve(x, sketch.bottom + (sketch.top - sketch.bottom) * height, sketch.theme.good, 1.5)
        sketch.label_at(tr("this point, scaled"), [sketch.frame.box.topLeft()], sketch.theme.good, [(1, 1)])


class LossesPage(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._chooser, self._survey = PlaneChooser(state), Survey(state)
        self._slice: Rested[Slice] = Rested(state)
        self._maps = {loss: SlicedMap(state, f"{loss}_map", tr(LOSSES[loss].title)) for loss in FORMULAS}
        self._slices = {loss: SlicePlot(state, loss) for loss in FORMULAS}
        sentence = tr("A chord never passes under a convex curve. Click a map to train there with that loss.")
        self._explanation = Explanation(state, *((latex, 28, 56) for latex in FORMULAS.values()), sentence=sentence)
        self._units = note(state)
        rows = row(*self._maps.values(), spacing=0), row(*self._slices.values(), spacing=0)
        plots = card(shared(column(*rows, self._units, spacing=0), 4, 3))
        self.setLayout(shared(column(self._chooser, plots, self._explanation, spacing=state.look.px(6)), 0, 1))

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
            self._units.setText(joined(tr("Sliced along the dashes"), units_and_sample(terrain)))
        for loss, plot in self._maps.items():
            plot.show_terrain(terrain, loss)
            plot.line = cut.spots if cut else None
            plot.caption = tr("in use") if loss == fit.run.settings.loss else ""
            self._slices[loss].show_slice(cut, self._chooser.names)
        self._explanation.formulas[1].show_latex(FORMULAS["squared"] if len(theta) == 1 else SQUARED_FOR_K)
        text = tr("J + penalty = {value}") if fit.run.settings.l2 else "J = {value}"
        self._explanation.show_numbers(
            *(text.format(value=number(cut.now[loss], 4)) if cut else "" for loss in FORMULAS)
        )
