"""The probability as a surface over two features, with the points at heights 0 and 1."""

from functools import lru_cache, partial

import numpy as np

from lrgui.app.ranges import Range, steady_range
from lrgui.app.text import GLYPHS
from lrgui.core.arrays import Floats
from lrgui.core.features import Basis
from lrgui.core.formula import display_name
from lrgui.core.geometry import between
from lrgui.core.link import logit, sigmoid
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.drawing.field import contour, grid_spots
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import Sentence, inset, joined, lay_out, stretched
from lrgui.drawing.sketch import AROUND
from lrgui.drawing.surface.camera import off_aslant
from lrgui.drawing.surface.plot import SurfacePlot
from lrgui.drawing.surface.relief import Terrain
from lrgui.drawing.surface.space import Space
from lrgui.drawing.surface.turn_back import TurnBack
from lrgui.drawing.theme import is_dark
from lrgui.drawing.widgets import Panel, button, card, row
from lrgui.formats.saved_scene import ViewRange
from lrgui.views.common.chances import probability_text
from lrgui.views.common.held_popover import HeldPopover
from lrgui.views.common.options import HELD
from lrgui.views.common.pair import ScoredPair
from lrgui.views.common.pickers import Picker
from lrgui.views.common.typical import extent, held_values
from lrgui.views.common.wording import event, sample_of, short, stated
from lrgui.views.likelihood.options import ACROSS, AWAY, TILT, TURN, floor_features, numbers_of

LABEL_PLACES = np.array([0.12, 0.88, 0.3, 0.7, 0.5])  # along the boundary
MOST_STICKS = 60  # among more points than this, only the hovered one has its stick


@lru_cache(2)
def _floor_design(basis: Basis, features: tuple[int, ...], held: tuple[float, ...], view: ViewRange) -> Floats:
    """The terms on a square grid. Scores of the first degree are exact between the points of any."""
    size = 9 if basis.degree == 1 and not basis.encoding.interactions else 56
    x = np.tile(held, (size**2, 1))
    x[:, features] = grid_spots(view, size).reshape(-1, 2)
    return basis.design(x)


class ProbabilitySurface(SurfacePlot):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "probability_surface", tr("Probability"), TURN, TILT)
        self._pair: ScoredPair | None = None
        self._spots = np.empty((0, 2))  # of its points
        self._floor: dict[object, Range] = {}  # by feature
        self._held: list[int] = []

    def follow(self) -> None:
        state, data, features = self.state, self.state.data, floor_features(self.state)
        self._pair = pair = ScoredPair.of(state) if features and len(data) else None
        if not pair:
            self.terrain = None
            return
        names = [(state.restorations, data.features[j]) for j in features]
        self._floor = {name: self._range(name, j) for name, j in zip(names, features, strict=True)}
        view, self._spots = (self._floor[names[0]], self._floor[names[1]]), data.x[pair.rows][:, features]
        self._held = [j for j in range(len(data.features)) if j not in features]
        held = held_values(state.document.committed, state.view[HELD]) if self._held else (0.0, 0.0)

        @np.errstate(over="ignore", invalid="ignore")  # a feature may be held absurdly far out
        def scores(model: Model) -> Floats:
            z = model.weights[0] @ _floor_design(model.basis, tuple(features), held, view)
            z = np.nan_to_num(z.clip(-1e12, 1e12))
            return np.asarray(z.reshape(round(len(z) ** 0.5), -1))

        z = scores(pair.model)
        if not self.terrain or not np.array_equal(z, self.terrain.values):
            self.terrain = Terrain(z, logistic=True)
        if fit := state.fit:  # where training is heading, so that the angle holds still meanwhile
            places = (state.snapshot.class_ids.index(k) for k in pair.classes)
            z = scores(between(fit.problem.model(fit.run.optimum.theta), *places))
        uphill = np.array([(z[:, -1] - z[:, 0]).mean(), (z[-1] - z[0]).mean()])
        sloping = np.abs(uphill).sum() > 0.4 * np.ptp(z)  # a hill looks alike from every side
        self.choose_turn(partial(off_aslant, uphill * sloping), 20)

        theme = self.look.theme
        low, high = (theme.classes[k] for k in pair.classes)
        self.ramp = (low, 0.55), (theme.accent, 0.5 if is_dark(theme.card) else 0.16), (high, 0.55)
        for axis, j in zip(self.floor_axes, features, strict=True):
            axis.stand_for((), dates=j in data.encoding.dates)
        across, away = (display_name(data.features[j]) for j in features)
        self.set_axes((*view, (0, 1)), (across, away, tr("probability")))
        first, second = (GLYPHS[k] for k in pair.classes)
        named = second if data.planar or len(data.classes) > 2 else event(data, 1)
        among = tr("P({second} | {first} or {second})", first=first, second=second)
        self.title = among if pair.among_others else f"P({named})"
        values = tr("Held: {values}", values=", ".join(stated(data, held, self._held, 2))) if self._held else ""
        sampled = pair.counts is None and len(pair.rows) < len(data)
        self.caption = joined(values, sample_of(len(pair.rows) - pair.hovered) * sampled)

    def depends_on(self) -> object:
        return super().depends_on(), ScoredPair.sources(self.state), self.state.settings

    def draw_on(self, space: Space) -> None:
        if not (pair := self._pair) or not self.terrain:
            return
        sketch, theme, count = space.sketch, space.sketch.theme, len(pair.rows) - pair.hovered
        points, feet = space.at(self._spots, pair.y), space.at(self._spots, sigmoid(pair.z))
        if count <= MOST_STICKS and not self._held:
            for k in pair.classes:
                own = np.flatnonzero(pair.class_ids[:count] == k)
                space.sticks(points[own], feet[own], theme.classes[k], 1.5)
        threshold, boundary = pair.model.threshold, []
        if self.state.has_boundary:
            lines = contour(self.terrain.values, self.ranges[:2], logit(threshold))
            boundary = [space.draped(line) for line in lines]
            for line in boundary:
                line[:, 2] = threshold  # on a cliff, the least error across would be a large one in height
            space.lines(boundary, theme.ink, 2.5)
        size = 12 if count <= 150 else 8
        for which in space.layers(points[:count], size, 0.55):
            counts = None if pair.counts is None else pair.counts[:count][which]
            class_ids, hollow = pair.class_ids[:count][which], pair.hollow[:count][which]
            sketch.points(*space.flat(points[:count][which]), class_ids, size, counts, hollow)
        self.offer_for_hover(pair.rows, *space.flat(points))
        if pair.hovered:
            self._draw_hovered(space, pair, np.array([points[-1], feet[-1]]))
        for line in sorted(boundary, key=len)[-1:]:
            some = line[(len(line) * LABEL_PLACES).astype(np.intp)]
            spots = sketch.frame.points(*space.flat(some[space.in_sight(some)]))
            sketch.label_at(f"p = {threshold:.3g}", spots, theme.ink)

    def _draw_hovered(self, space: Space, pair: ScoredPair, stick: Floats) -> None:
        sketch, accent, (x, y) = space.sketch, space.sketch.theme.accent, space.flat(stick)
        space.sticks(stick[:1], stick[1:], accent, 4, behind=0.55)
        sketch.dots(x[-1], y[-1], accent, 10)
        sketch.points(x[:1], y[:1], pair.class_ids[-1:], 13, hollow=pair.hollow[-1:])
        sketch.highlight(x[0], y[0], 25)
        space.keep_clear(stick[:1], 25)
        p = probability_text(float(sigmoid(pair.z[-1])))
        text = tr("its own p = {p}", p=p) if self._held else f"p = {p}"
        sides = [(1.2, 0), (-1.2, 0), *AROUND, (0, 2.5), (0, -2.5)]
        sketch.label_at(text, [sketch.frame.point(x[-1], y[-1])], accent, sides, needed=True, bold=True)
        space.keep_clear(np.linspace(stick[0], stick[1], 16), 6)

    def _range(self, name: object, j: int) -> Range:
        low, high, _ = extent(self.state.data, j)
        return steady_range(self._floor.get(name), low, high, 0.03)


class ProbabilitySurfacePage(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._plot, self._sentence = ProbabilitySurface(state), Sentence()
        names = tr("The first feature along the floor"), tr("The second feature along the floor")
        self._pickers = [Picker(name, partial(self._choose, at)) for at, name in enumerate(names)]
        self._hold = button(tr("Hold") + " ▾", tr("Where the features that are not shown are held"), self._ask_to_hold)
        self._choices = card(inset(state, row(*self._pickers, self._hold)))
        notes = inset(state, stretched(row(self._sentence, TurnBack(self._plot)), 1))
        lay_out(self, card(self._plot), card(notes)).insertWidget(0, self._choices)

    def refresh(self) -> None:
        data, features = self.state.data, floor_features(self.state)
        self._choices.setVisible(sliced := len(data.features) > 2)
        if sliced:
            numbers = numbers_of(data)
            entries = [short(display_name(data.features[j]), 40) for j in numbers]
            for picker, j in zip(self._pickers, features, strict=False):
                picker.show_entries(entries, numbers.index(j))
            text = tr("This is a slice, with the other features held. A point's own p may lie off it. Drag to turn it.")
        elif self.state.fit and self.state.fit.problem.held is not None:
            text = tr("The likelihood grows as the surface nears the solid points. Hollow ones are held out.")
        else:
            text = tr("The likelihood grows as the surface nears the points, at heights 0 and 1. Drag to turn it.")
        self._sentence.say(text)

    def _choose(self, which: int, entry: int) -> None:
        """Taking the other one's feature swaps the two."""
        data, features = self.state.data, floor_features(self.state)
        j = numbers_of(data)[entry]
        features = features[::-1] if j == features[1 - which] else features
        features[which] = j
        for option, each in zip((ACROSS, AWAY), features, strict=True):
            self.state.view.choose(option, data.features[each])

    def _ask_to_hold(self) -> None:
        shown = floor_features(self.state)
        others = [j for j in range(len(self.state.data.features)) if j not in shown]
        HeldPopover(self.state, self._hold, HELD, others).pop_up()
