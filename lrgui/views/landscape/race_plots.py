"""The runners of a race as paths, as loss curves, and as boundaries or predictions."""

from functools import lru_cache

import numpy as np

from lrgui.app.ranges import PROBABILITY, Range, steady_range
from lrgui.app.text import one_line
from lrgui.core.arrays import Floats
from lrgui.core.formula import display_name
from lrgui.core.geometry import between
from lrgui.core.link import per_class, probabilities, sigmoid
from lrgui.core.messages import tr
from lrgui.drawing.field import COARSE, boundary
from lrgui.drawing.kept_picture import KeptPicture
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import Theme, faded
from lrgui.views.common.pair import ScoredPair
from lrgui.views.landscape.map_plot import LONGEST_THICK, MapPlot, path_positions
from lrgui.views.landscape.numbers.loss_map import LossMap
from lrgui.views.landscape.numbers.race import STEPS, RaceAtStep, RunnerPath
from lrgui.views.landscape.numbers.surface import destination

DASHES = (), (2, 2.5), (12, 3, 3, 3), (8, 4), (12, 3, 2, 3, 2, 3), (18, 5), (4, 6)  # pixels on, off, on, …
WIDTH = 2.2
BINS = 16  # of the score, in which predictions are averaged


def runner_colour(theme: Theme, number: int) -> str:
    """Not those of the first two classes, which share the picture of the boundaries."""
    colours = theme.accent, theme.good, theme.warning, theme.ink, theme.classes[3], theme.classes[6], theme.muted
    return colours[number % len(colours)]


def draw_line(sketch: Sketch, x: Floats, y: Floats, number: int) -> None:
    """In the colour and pattern of this runner. The dashes are cut here, as Qt takes ten times longer over it."""
    dashes = DASHES[(number + number // len(DASHES)) % len(DASHES)]  # a colour that comes round again gets another
    colour, pixels = runner_colour(sketch.theme, number), sketch.frame.pixels(x, y)
    along = np.zeros(len(pixels))
    np.hypot(*(pixels[1:] - pixels[:-1]).T).cumsum(out=along[1:])
    if (excess := along[-1] / sketch.look.px(LONGEST_THICK)) > 1:
        sketch.curve(x, y, faded(colour, max(0.25, 0.8 / excess)), sketch.hairline)
        bold = along < along[-1] / excess / 2  # its start
        x, y, along, pixels = x[bold], y[bold], along[bold], pixels[bold]
    if not dashes:
        sketch.curve(x, y, colour, WIDTH)
        return
    edges = _dash_edges(dashes, sketch.look.scale)
    cuts = np.concatenate([along, edges[: edges.searchsorted(along[-1])]])
    cuts.sort()
    on = edges.searchsorted(cuts[:-1], side="right") % 2 == 0
    spots = np.array([np.interp(cuts, along, each) for each in pixels.T]).T
    sketch.segments_at(spots[:-1][on], spots[1:][on], colour, WIDTH)


@lru_cache(32)
def _dash_edges(dashes: tuple[float, ...], scale: float) -> Floats:
    """How far along the longest line each dash and each gap ends, in pixels."""
    return np.cumsum(np.tile(np.array(dashes, float) * scale, int(LONGEST_THICK / sum(dashes)) + 2))


class _OverThePoints(Plot):
    """The runners, over faint points that the window's own steps do not move."""

    def __init__(self, state: LiveState, name: str, title: str) -> None:
        super().__init__(state, name, title)
        self.make_narrow()
        self.race: RaceAtStep | None = None
        self._pair: ScoredPair | None = None
        self._points = KeptPicture()

    def depends_on(self) -> object:
        pair = self._pair
        return pair and (self.race, self.state.data, pair.classes, pair.rows, pair.hovered)

    def draw_points(self, sketch: Sketch, pair: ScoredPair, x: Floats, y: Floats) -> None:
        def draw(under: Sketch) -> None:
            under.painter.setOpacity(0.5)
            under.points(x, y, pair.class_ids, 7, hollow=pair.hollow)
            under.painter.setOpacity(1)

        self._points.draw(sketch, [each.tobytes() for each in (x, y, pair.class_ids, pair.hollow)], draw)
        self.offer_for_hover(pair.rows, x, y)
        if pair.hovered:
            sketch.highlight(x[-1:], y[-1:], 15)


class RacePaths(MapPlot):
    race: RaceAtStep | None = None

    def depends_on(self) -> object:
        return self.loss_map, self.loss, self.race

    def pick(self, spot: Floats) -> None:
        self.state.playback.reset()  # the race starts where the timeline does
        super().pick(spot)

    def draw_paths(self, sketch: Sketch, loss_map: LossMap) -> None:
        if not (race := self.race):
            return
        heads = {}
        for number, path in race.paths.items():
            spots = loss_map.plane.spots(path.thetas[path_positions(path.reached(race.step) + 1, 160)])
            draw_line(sketch, spots[:, 0], spots[:, 1], number)
            heads[number] = spots[-1]
        x, y = loss_map.plane.spots(race.result.start)
        sketch.rings(x, y, sketch.theme.ink, 10, 1.5)
        for number, (x, y) in heads.items():
            sketch.dots(x, y, runner_colour(sketch.theme, number), 10)


class RaceLosses(Plot):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "race_losses", tr("Loss"))
        self.x_axis.powers_of_ten = True
        self._race: RaceAtStep | None = None
        self._by_passes = False
        self._heights: Range | None = None
        self._restorations = state.restorations

    def show_race(self, race: RaceAtStep | None, *, by_passes: bool) -> None:
        self._race, self._by_passes = race, by_passes
        self.x_title = tr("passes over the data") if by_passes else tr("step")
        if not race or not (paths := race.paths.values()):
            return
        first = -np.log10(max(path.run.steps_per_epoch for path in paths)) if by_passes else 0.0
        lowest, start = min(path.values.min() for path in paths), max(path.values[0] for path in paths)
        if all(path.run.objective.loss.convex for path in paths):
            lowest = min(lowest, race.result.base.optimum.value)
        highest = min(max(path.values.max() for path in paths), start + 0.6 * (start - lowest))
        if self._restorations != self.state.restorations:  # another scene owes nothing to the last one's axis
            self._restorations, self._heights = self.state.restorations, None
        self._heights = steady_range(self._heights, lowest, max(highest, lowest + 1e-3))
        self.set_view((first - 0.4, np.log10(STEPS) + 0.1), self._heights)

    def depends_on(self) -> object:
        return self._race

    def draw(self, sketch: Sketch) -> None:
        """Step 0 has no place on a logarithmic axis, so it stands just before the first."""
        if not (race := self._race):
            return
        sketch, heads = self.zoomed(sketch), {}
        if self._by_passes:
            sketch.upright(0, sketch.theme.muted)  # one pass
        for number, path in race.paths.items():
            steps = np.maximum(np.arange(len(path.values)), 0.5)
            x = np.log10(steps / path.run.steps_per_epoch if self._by_passes else steps)
            y = path.values.clip(max=2 * sketch.top - sketch.bottom)
            now = path.reached(race.step)
            later, shown = now + path_positions(len(y) - now, 100), path_positions(now + 1, 120)
            sketch.curve(x[later], y[later], faded(runner_colour(sketch.theme, number), 0.25), sketch.hairline)
            draw_line(sketch, x[shown], y[shown], number)
            heads[number] = x[now], min(y[now], sketch.top)
        for number, (at, value) in heads.items():
            sketch.dots(at, value, runner_colour(sketch.theme, number), 10)


class RaceBoundaries(_OverThePoints):
    """The canvas in small, for one pair of classes. With one feature it shows each runner's curve."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "race_boundaries", tr("Boundaries"))
        self._lines: dict[tuple[object, ...], list[Floats]] = {}

    def refresh(self) -> None:
        pair = self._pair = ScoredPair.of(self.state)
        self.title = tr("Curves##of probability") if len(self.state.data.features) == 1 else tr("Boundaries")
        self.x_title = pair.note if pair and pair.note else one_line(display_name(self.state.data.features[0]))
        self.set_view(*self.state.view.ranges)

    def draw(self, sketch: Sketch) -> None:
        pair, data = self._pair, self.state.data
        if not pair or not data.planar or pair.rows.max(initial=-1) >= len(data):
            return
        x, y = data.x[pair.rows, 0], data.x[pair.rows, 1] if len(data.features) == 2 else pair.y
        self.draw_points(sketch, pair, x, y)
        if self.race:
            self._draw_runners(sketch, self.race, pair.model.classes)

    def _draw_runners(self, sketch: Sketch, race: RaceAtStep, classes: tuple[str, ...]) -> None:
        known, self._lines = self._lines, {}
        for number, path in race.paths.items():
            step = path.reached(race.step)
            key = path.run, step, classes, sketch.frame.view
            lines = self._lines[key] = known[key] if key in known else self._lines_of(sketch, path, step, classes)
            for line in lines:
                draw_line(sketch, line[:, 0], line[:, 1], number)

    @staticmethod
    def _lines_of(sketch: Sketch, path: RunnerPath, step: int, classes: tuple[str, ...]) -> list[Floats]:
        model = path.run.problem.model(path.thetas[step])
        if not set(classes) <= set(model.classes) or not path.run.problem.data.planar:  # a moment behind an edit
            return []
        model = between(model, *map(model.classes.index, classes))
        if len(model.features) == 1:
            x = sketch.across(60)
            return [np.column_stack([x, probabilities(model.scores(x[:, None]))[1]])]
        return boundary(model, sketch.frame.view, 0.5, COARSE)


class RacePredictions(_OverThePoints):
    """For data that no plane can show: each runner's mean p, along the scores that the optimum gives the points.

    A runner that has learnt nothing is level, and one that has arrived lies on the sigmoid.
    """

    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "race_predictions", tr("Mean prediction"))
        self._built_for: object = None
        self._design = self._z = np.empty(0)
        self._classes = [0, 1]  # of the pair, among the race's
        self._range: Range | None = None

    def refresh(self) -> None:
        pair, data, self._pair = ScoredPair.of(self.state), self.state.data, None
        if not pair or not len(pair.rows) or not self.race:
            return
        base = self.race.result.base
        raced = base.problem.data
        if (raced.features, raced.encoding) != (data.features, data.encoding):  # a moment behind an edit
            return
        if not set(pair.model.classes) <= set(raced.classes):
            return
        self._pair, self._classes = pair, [raced.classes.index(name) for name in pair.model.classes]
        if (wanted := (base, data, pair.classes, pair.rows.tobytes())) != self._built_for:
            self._built_for, self._design = wanted, base.problem.coordinates.design(data.x[pair.rows])
            self._z = self._scores(destination(base))
        self.x_title = pair.annotated(tr("z at the optimum") if base.optimum.located else tr("z far downhill"))
        self._range = steady_range(self._range, min(self._z.min(), -1), max(self._z.max(), 1))
        self.set_view(self._range, PROBABILITY)

    def draw(self, sketch: Sketch) -> None:
        if not (pair := self._pair) or not (race := self.race):
            return
        z = self._z
        self.draw_points(sketch, pair, z, pair.y)
        cases = np.arange(len(z)) < len(z) - pair.hovered if pair.counts is None else pair.counts
        bins = np.digitize(z, np.linspace(sketch.left, sketch.right, BINS))
        sizes = np.bincount(bins, cases)
        for number, path in race.paths.items():
            p = sigmoid(self._scores(path.thetas[path.reached(race.step)]))
            x, y = (np.bincount(bins, cases * each)[sizes > 0] / sizes[sizes > 0] for each in (z, p))
            draw_line(sketch, x, y, number)

    def _scores(self, theta: Floats) -> Floats:
        first, second = per_class(theta)[self._classes]
        z: Floats = (second - first) @ self._design
        return z
