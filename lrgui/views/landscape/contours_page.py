"""The contours of the loss."""

from functools import partial

import numpy as np

from lrgui.app.background_value import ThrottledValue
from lrgui.app.numerals import Names, objective_text
from lrgui.app.text import number
from lrgui.core.arrays import Floats
from lrgui.core.losses import LOSSES
from lrgui.core.messages import tr
from lrgui.core.notation import factors
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import FormulaRow, inset, joined, lay_out, reading, standardise_switch, stretched, switch
from lrgui.drawing.widgets import Panel, card, column, label, row
from lrgui.solver.run import Run
from lrgui.training.snapshot import Fit
from lrgui.views.common.pickers import Picker
from lrgui.views.common.wording import sample_of
from lrgui.views.landscape.map_plot import LandscapePlot, axis_titles
from lrgui.views.landscape.numbers.loss_map import LossMap, MapWorker
from lrgui.views.landscape.numbers.surface import Axes, Plane, destination
from lrgui.views.landscape.numbers.tangency import has_tangency
from lrgui.views.landscape.options import ACROSS, APART, HOLD, HOLDS, UP, can_hold_still, chosen_axes, chosen_hold

DESCENT = r"w\leftarrow w-\alpha\nabla J"
SOFT_DESCENT = r"w\leftarrow\mathrm{soft}(w-\alpha\nabla J)"


def sample_note(loss_map: LossMap | None) -> str:
    return sample_of(loss_map.sample_size if loss_map else None)


def separation_note(loss_map: LossMap | None, loss: str) -> str:
    if not (loss_map and loss == "log" and loss_map.run.optimum.separated):
        return ""
    return tr("no minimum: it falls for ever") if loss_map.unbounded else tr("lower still outside this slice")


def _tangency_sentence(loss_map: LossMap) -> str:
    run, names = loss_map.run, axis_titles(loss_map, with_terms=False)
    zeros = [name for name, weight in zip(names, loss_map.plane.spots(run.optimum.theta), strict=True) if not weight]
    if len(zeros) == 2:
        return tr("The penalty holds both weights at zero, so its shape has shrunk to a point.")
    if not run.penalty.l1:
        return tr("The optimum is where a contour just touches the circle.")
    if zeros:
        return tr("A contour first touches the diamond at a corner, so {weight} is exactly zero.", weight=zeros[0])
    return tr("A contour touches the diamond on a side, so neither weight is zero.")


def _formula(run: Run) -> str:
    """What the gradient beside it is made of or, for plain descent, the step. Other optimisers step otherwise."""
    if run.settings.l2:
        return rf"g=\nabla J+{factors(run.settings)[0].latex} w"
    if run.settings.optimizer != "gd":
        return ""
    return SOFT_DESCENT if run.penalty.l1 else DESCENT


class PlaneChooser(Panel):
    """Which two weights are mapped, and where the others are held. Its owner calls `map_for`."""

    def __init__(self, state: LiveState, margin: float) -> None:
        super().__init__(state)
        self.maps = MapWorker(state, margin)
        names = tr("The weight along the map"), tr("The weight up the map")
        self._pickers = [Picker(name, partial(self._choose_axis, at)) for at, name in enumerate(names)]
        self._hold = Picker(tr("Where the other weights are held"), lambda at: state.view.choose(HOLD, HOLDS[at]))
        self._axes: Axes = 0, 1
        self.names: list[str] = []
        self._note, self._standardise = reading("muted"), standardise_switch(state)
        self._first = stretched(
            row(label("→"), self._pickers[0], label("↑"), self._pickers[1], self._hold), 0, 2, 0, 2, 5
        )
        self._second = stretched(row(self._note, self._standardise), 1)
        self.setLayout(column(self._first, self._second, spacing=state.look.px(4)))

    def _plane_for(self, fit: Fit, *, at_optimum: bool) -> Plane:
        names = Names.of(fit.problem)
        self.names = names.every_weight
        if names.symbolic != self._note.isVisibleTo(self):  # names need the whole row, so the list replaces the note
            self._note.setVisible(names.symbolic)
            home, place = (self._first, 4) if names.symbolic else (self._second, 0)
            home.insertWidget(place, self._hold, 5)
        self._axes = chosen_axes(self.state, fit)
        for picker, axis in zip(self._pickers, self._axes, strict=True):
            picker.show_entries(self.names, axis)
            picker.setMinimumWidth(self.state.look.px(74 if len(names.scores) > 1 else 60))  # for a class's glyph
        separated, others = fit.run.optimum.separated, len(self.names) > 2
        holds = [tr("others in step") if separated else tr("others at optimum"), tr("others as now")]
        self._hold.show_entries(holds if others else [tr("no other weights")], int(others and not at_optimum))
        self._hold.setEnabled(others and can_hold_still(fit, self._axes))
        if at_optimum and separated and others:
            plane = Plane.scaling(destination(fit.run), self._axes)
            self._note.setText(tr("The others grow in step with these."))
        else:
            anchor = fit.run.optimum.theta if at_optimum else fit.state.theta
            plane = Plane.through(anchor, self._axes, fit.run.penalty)
            self._note.setText(self._held_note(plane, at_optimum=at_optimum))
        self._standardise.setChecked(self.state.settings.standardize)
        return plane

    def map_for(
        self, fit: Fit, losses: list[str], shape: float, *, apart: bool = False
    ) -> tuple[Plane, LossMap | None]:
        at_optimum = chosen_hold(self.state, fit) == "optimum"
        plane = self._plane_for(fit, at_optimum=at_optimum)
        moving = not at_optimum and self.state.playback.playing and not fit.resting
        thetas, yours = [fit.state.theta], self.state.yours
        here = plane.spots(np.array([*thetas, yours.theta] if yours and yours.theta is not None else thetas))
        return plane, self.maps.latest(fit.run, losses, plane, here, shape, moving=moving, apart=apart)

    def _held_note(self, plane: Plane, *, at_optimum: bool) -> str:
        if (others := plane.anchor.size - 2) == 1:
            other = 3 - sum(plane.axes)
            return tr("{weight} is held at {value}.", weight=self.names[other], value=number(plane.anchor.flat[other]))
        if not others:
            return tr("This is the whole landscape.")
        if at_optimum:
            return tr("{count} others are held at the optimum.", count=others)
        return tr("{count} others are held as they are now.", count=others)

    def _choose_axis(self, which: int, weight: int) -> None:
        axes = list(self._axes[::-1] if weight == self._axes[1 - which] else self._axes)
        axes[which] = weight
        self.state.view.choose(ACROSS, axes[0])
        self.state.view.choose(UP, axes[1])


class ContoursPage(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._chooser = PlaneChooser(state, margin=1.4)
        self._plot = LandscapePlot(state, "contours", tr("Loss"), roomy=True)
        self._gradient: ThrottledValue[Floats] = ThrottledValue(state)
        self._formula = FormulaRow(state, DESCENT, 58, 32)
        self._sentence = label(role="muted", wrap=True)
        tip = tr("Show the loss and the penalty each by itself. Off, the contours are those of their sum.")
        self._apart = switch("penalty_apart", tr("Penalty apart"), tip, partial(state.view.choose, APART))
        notes = inset(state, self._formula, stretched(row(self._sentence, self._apart), 1))
        lay_out(self, card(self._plot), card(notes), self._chooser)

    def refresh(self) -> None:
        if not (fit := self.state.fit):
            return
        run, theta, plot, loss = fit.run, fit.state.theta, self._plot, fit.run.settings.loss
        possible = chosen_hold(self.state, fit) == "optimum" and has_tangency(run, chosen_axes(self.state, fit))
        self._apart.setVisible(possible)
        self._apart.setChecked(wanted := self.state.view[APART])
        plane, loss_map = self._chooser.map_for(fit, [loss], plot.shape, apart=possible and wanted)
        tangency = loss_map and loss_map.tangency
        self._sentence.setText(
            _tangency_sentence(loss_map) if loss_map and tangency else tr("Click the map to start from there.")
        )
        self._formula.formula.show_latex(_formula(run))
        plot.show_map(loss_map, loss)
        unbounded = separation_note(loss_map, loss)
        penalised = tr("without the penalty") if tangency else tr("with the penalty") if run.penalty else ""
        plot.title = tr(LOSSES[loss].title) + " / m" * run.settings.book.summed_loss
        plot.caption = joined(unbounded, penalised, sample_note(loss_map))
        key, quick = (run.problem, theta.tobytes()), run.objective.design.size * len(theta) <= 20_000
        gradient = self._gradient.get(key, lambda: run.objective.gradient(theta), quick=quick)
        plot.gradient = gradient if gradient is not None and gradient.shape == theta.shape else None
        across, up = (self._chooser.names[axis] for axis in plane.axes) if fit.problem.data.planar else ("→", "↑")
        slopes = "…" if plot.gradient is None else ", ".join(map(number, plane.spots(plot.gradient) * run.loss_scale))
        weights, value = ", ".join(map(number, plane.spots(theta))), objective_text(fit.value, run)
        gradient_name = "g" if run.settings.l2 else "∇J"
        self._formula.numbers.setText(f"({across}, {up}) = ({weights})\n{gradient_name} = ({slopes})\n{value}")
