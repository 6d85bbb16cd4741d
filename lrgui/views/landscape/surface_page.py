"""The loss as a surface in three dimensions, with the descent on it."""

from dataclasses import replace
from functools import partial

import numpy as np

from lrgui.app.numerals import objective_text
from lrgui.app.ranges import Range, steady_range
from lrgui.core.arrays import Floats
from lrgui.core.losses import LOSSES
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import Sentence, inset, joined, lay_out, stretched
from lrgui.drawing.surface.camera import OBLIQUE
from lrgui.drawing.surface.plot import SurfacePlot
from lrgui.drawing.surface.relief import Terrain, hidden_share
from lrgui.drawing.surface.space import Space
from lrgui.drawing.surface.turn_back import TurnBack
from lrgui.drawing.widgets import Panel, card, row
from lrgui.training.snapshot import Fit
from lrgui.views.landscape.contours_page import PlaneChooser, sample_note, separation_note
from lrgui.views.landscape.map_plot import BESIDE_A_RING, LONGEST_THICK, axis_titles, named_minima, traced_paths
from lrgui.views.landscape.numbers.loss_map import LossMap
from lrgui.views.landscape.options import TILT, TURN

MARGINS = {True: 2.0, False: 9.0}  # for a convex loss; and far enough out for the other's plateaus to be flat
TURNS = (*OBLIQUE, 10.0, 100.0, -170.0, -80.0)  # the last four look along a narrow valley
SURROUNDINGS = np.mgrid[-2:3, -2:3].reshape(2, -1).T * 0.1
LOW_TO_HIGH = ("#3d8fd9", "#4fc3c8", "#9fdca0", "#f3e58a")


class LossSurface(SurfacePlot):
    """Its page gives it a map. A click starts training from that spot."""

    tallest = 1.25

    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "loss_surface", tr("Loss"), TURN, TILT)
        self.ramp = tuple((colour, 0.75) for colour in LOW_TO_HIGH)
        self.loss_map: LossMap | None = None
        self._heights: Range | None = None
        self._titles = ["", ""]

    @property
    def loss(self) -> str:
        return next(iter(self.loss_map.contours)) if self.loss_map else "log"

    def show_map(self, loss_map: LossMap | None) -> None:
        if loss_map is self.loss_map:
            return
        before, self.loss_map, self.terrain = self.loss_map, loss_map, None
        if not loss_map:
            return
        run, values = loss_map.run, loss_map.contours[self.loss].values
        same_problem = before is not None and before.run.problem is run.problem
        low, high = steady_range(self._heights if same_problem else None, values.min(), values.max(), 0.01)
        self._heights = low, high = max(low, 0), high
        self.terrain = terrain = Terrain((values - low) / (high - low))
        if not (before and same_problem and before.view == loss_map.view):
            self.choose_turn(partial(self._cost_of_turn, loss_map, terrain), 0.2, TURNS)
        self.title, self._titles = tr(LOSSES[self.loss].title), axis_titles(loss_map, with_terms=True)

    def _cost_of_turn(self, loss_map: LossMap, terrain: Terrain, turn: float) -> float:
        """Chiefly how much of the minima's surroundings is hidden; then, how high the near side stands."""
        camera, view = replace(self.camera, turn=turn, tilt=TILT.default), np.array(loss_map.view)
        spots = [spot for spot, _ in named_minima(loss_map, self.loss)] or [view.mean(axis=1)]
        centres = 2 * (np.array(spots) - view[:, 0]) / np.ptp(view, axis=1) - 1
        around = (centres[:, None] + SURROUNDINGS).reshape(-1, 2).clip(-1, 1)
        near = terrain.heights(*camera.unturned(np.linspace(-0.5, 0.5, 5), -0.8)).mean()
        return hidden_share(terrain, camera, around) + 0.2 * float(near) + 0.1 * (turn not in OBLIQUE)

    def follow(self) -> None:
        if (loss_map := self.loss_map) and self._heights:
            across, away = self._titles
            self.set_axes((*loss_map.view, self._heights), (across, away, tr("Loss")))
            fit = self.state.fit
            value = objective_text(fit.value, fit.run, mean=True) if fit else ""
            self.caption = joined(separation_note(loss_map, self.loss), sample_note(loss_map), value)

    def depends_on(self) -> object:
        return super().depends_on(), self.state.snapshot

    def pick(self, spot: Floats) -> None:
        if loss_map := self.loss_map:
            self.state.set_weights(loss_map.model_at(spot))

    def draw_lines(self, space: Space) -> None:
        space.mesh(0.1)
        lines = self.loss_map.contours[self.loss].lines if self.loss_map else []
        contours = [space.at(line, level) for level, line in lines]
        space.lines(contours, space.sketch.theme.ink, space.sketch.hairline, 0.3, behind=0)

    def draw_on(self, space: Space) -> None:
        if not (loss_map := self.loss_map):
            return
        sketch, theme, fit = space.sketch, space.sketch.theme, self.state.fit
        minima = [(space.on_surface(spot), name) for spot, name in named_minima(loss_map, self.loss)]
        for place, _ in minima:
            for _ in space.layers(place, 6, 0.5):
                sketch.dots(*space.flat(place), theme.ink, 6)
                sketch.rings(*space.flat(place), theme.ink, 19, 1.6)
            space.keep_clear(place, 19)
        if fit and loss_map.matches(fit.run, loss_map.plane.axes) and fit.run.settings.loss == self.loss:
            _draw_descent(space, loss_map, fit)
        for place, name in minima:
            space.label(name, place, theme.ink, BESIDE_A_RING)


def _draw_descent(space: Space, loss_map: LossMap, fit: Fit) -> None:
    sketch, accent = space.sketch, space.sketch.theme.accent
    for spots, current in traced_paths(loss_map.plane, fit):
        path, steps = space.draped(spots), space.on_surface(spots)
        gaps = np.hypot(*np.diff(sketch.frame.pixels(*space.flat(steps)), axis=0).T)
        width = sketch.hairline if gaps.sum() > sketch.look.px(LONGEST_THICK) else 3 if current else 1.6
        space.lines([path], accent, width, 1 if current else 0.55)
        if current:
            space.dots(steps[:-1][gaps > sketch.look.px(8)][:60], accent, 8)
            sketch.avoid(*space.flat(path))
    here = space.on_surface(loss_map.plane.spots(fit.state.theta))
    space.dots(here, accent, 15)
    space.keep_clear(here, 15)


class LossSurfacePage(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._chooser = PlaneChooser(state, MARGINS[True])
        self._plot, self._sentence = LossSurface(state), Sentence()
        notes = inset(state, stretched(row(self._sentence, TurnBack(self._plot)), 1))
        lay_out(self, card(self._plot), card(notes), self._chooser)

    def refresh(self) -> None:
        if not (fit := self.state.fit):
            return
        convex = fit.run.objective.loss.convex
        self._chooser.maps.margin = MARGINS[convex]
        plane, loss_map = self._chooser.map_for(fit, [fit.run.settings.loss], 1)
        self._plot.show_map(loss_map)
        self._plot.follow()
        if not (convex or fit.run.penalty):
            text = tr("Where the model is sure, squared loss is flat, and descent stalls. Click to start from there.")
        elif not plane.whole:
            text = tr("The path is laid on this slice of the loss. Drag to turn it, or click to start from there.")
        else:
            text = tr("Training heads downhill. Drag to turn it, or click to start from there.")
        self._sentence.say(text)
