"""The loss over two weights, made ready to draw: its range, its heights and its contour lines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from lrgui.app.background_value import ThrottledValue
from lrgui.app.ranges import steady_range
from lrgui.app.state import AppState
from lrgui.core.arrays import Flags, Floats
from lrgui.core.model import Model
from lrgui.drawing.field import contour, grid_spots
from lrgui.formats.saved_scene import ViewRange
from lrgui.solver.objective import Objective
from lrgui.solver.run import Run
from lrgui.views.landscape.numbers.surface import MOST_SCORES, Axes, Minimum, Plane, destination, sampled_objective
from lrgui.views.landscape.numbers.tangency import PlainLoss, Tangency

SHARES = (np.arange(1, 11) / 10.4) ** 2  # of the picture that lies below each contour: even rings in a round bowl
BUDGET = {False: 5_000_000, True: 600_000}  # scores to work out for a surface at rest, and for one that is moving
FURTHEST = 12  # times the usual range that the axes stretch to follow a run


@dataclass(frozen=True, eq=False)
class Contours:
    """Of one loss."""

    objective: Objective
    values: Floats  # on a grid, with one row for each weight up the map
    heights: Floats  # on that grid: from 0 to 1, in equal steps from one contour to the next
    lines: list[tuple[float, Floats]]
    minima: list[Minimum]  # only for a loss that is not convex

    @classmethod
    def of(cls, objective: Objective, values: Floats, view: ViewRange, minima: list[Minimum]) -> "Contours":
        minima = [minimum for minimum in minima if inside(minimum.spot, view)]
        levels = np.quantile(values, SHARES)
        heights = np.interp(values, [values.min(), *levels, values.max()], np.linspace(0, 1, len(levels) + 2))
        rims = [_rim(values, view, minimum) for minimum in minima[1:]]
        lines = [(level, line) for level in np.unique([*levels, *rims]) for line in contour(values, view, level)]
        return cls(objective, values, heights, [(level, _thinned(line)) for level, line in lines], minima)


def _rim(values: Floats, view: ViewRange, minimum: Minimum) -> float:
    """A level whose contour closes around a dip that the usual levels may step over."""
    distance = (np.abs(grid_spots(view, len(values)) - minimum.spot) / np.ptp(view, axis=1)).max(axis=-1)
    return float(values[(distance > 0.05) & (distance < 0.09)].min())


def _thinned(line: Floats) -> Floats:
    return line if len(line) < 120 else np.vstack([line[:-1:2], line[-1:]])


@dataclass(frozen=True, eq=False)
class LossMap:
    run: Run
    plane: Plane
    usual: ViewRange  # the range that the problem itself calls for
    ranges: ViewRange  # with room for the runs
    view: ViewRange  # and stretched to the shape of the plot
    contours: Mapping[str, Contours]
    tangency: Tangency | None = None  # with it, the contours are of the loss without the penalty

    @property
    def sample_size(self) -> int | None:
        size = next(iter(self.contours.values())).objective.total
        return size if size < self.run.objective.total else None

    @cached_property
    def unbounded(self) -> bool:
        """The classes are separated, and the log loss can be seen to fall all the way to the edge of this map."""
        optimum = self.run.optimum
        # Where only some classes are separated, multiples of θ are sure to do better only up to θ itself.
        falls = optimum.value == 0 or not inside(self.plane.spots(optimum.theta), self.view)
        on_the_way = self.plane.contains(0 * optimum.theta) and self.plane.contains(optimum.theta)
        return optimum.separated and (self.plane.whole or (falls and on_the_way))

    def model_at(self, spot: Floats) -> Model:
        return self.run.problem.model(self.plane.thetas(spot))

    def matches(self, run: Run, axes: Axes) -> bool:
        """It may be a moment old, but its axes still mean the same."""
        old, new = ((each.optimum.theta.shape, each.settings.standardize) for each in (self.run, run))
        return old == new and axes == self.plane.axes


class MapWorker:
    """Keeps a map up to date on a worker. Its axes move only when the problem or a run leaves them behind."""

    def __init__(self, state: AppState, margin: float) -> None:
        """`margin` is the room around the start and the optimum, in steps that move the typical score by 1."""
        self.margin = margin
        self._latest: ThrottledValue[LossMap] = ThrottledValue(state)
        self._visited = np.empty((0, 2))

    def latest(
        self,
        run: Run,
        losses: Sequence[str],
        plane: Plane,
        spots: Floats,
        shape: float,
        *,
        moving: bool = False,
        apart: bool = False,
    ) -> LossMap | None:
        """`spots` should be in view. `shape` is width over height. The answer may be for a moment ago.

        `apart` asks for the loss and the penalty each by itself, on a plane through the optimum.
        """
        old = self._latest.value
        old = old if old and old.matches(run, plane.axes) else None
        if (
            old is None
            or old.run.problem is not run.problem
            or not inside(spots := spots[inside(spots, old.usual, FURTHEST)], old.view, 0.97).all()
        ):
            self._visited = spots
        slice_at = not plane.whole and (plane.anchor.tobytes(), plane.directions.tobytes(), moving)
        key = run.problem, tuple(losses), plane.axes, slice_at, self._visited.tobytes(), shape, apart
        budget = BUDGET[moving and bool(slice_at)] // len(losses)
        ranges = old.ranges if old and bool(old.tangency) == apart else None
        if apart:
            work = partial(_map_apart, run, plane, self._visited, ranges, shape)
        else:
            work = partial(self._work_out, run, losses, plane, self._visited, ranges, shape, budget)
        new = self._latest.get(key, work)
        return new if new and new.matches(run, plane.axes) and set(losses) <= set(new.contours) else None

    def _work_out(
        self,
        run: Run,
        losses: Sequence[str],
        plane: Plane,
        visited: Floats,
        old: ViewRange | None,
        shape: float,
        budget: int,
    ) -> LossMap:
        objectives = {loss: sampled_objective(run.problem, loss) for loss in losses}
        minima = {loss: [] if each.loss.convex else plane.minima(each) for loss, each in objectives.items()}
        wanted = [np.zeros(2), plane.spots(destination(run))]
        if plane.whole:  # the minima of a mere slice come and go as the other weights move
            wanted += [minimum.spot for found in minima.values() for minimum in found]
        first = objectives[losses[0]]
        margin = np.maximum(self.margin * plane.units(first), 0.25 * np.ptp(wanted, axis=0))
        usual, ranges = _ranges_around(wanted, margin, visited, old)
        view = _with_equal_scales(ranges, shape)
        spots = _grid_for(first, view, budget)
        contours = {
            loss: Contours.of(each, plane.values(each, spots), view, minima[loss]) for loss, each in objectives.items()
        }
        return LossMap(run, plane, usual, ranges, view, contours)


def _map_apart(run: Run, plane: Plane, visited: Floats, old: ViewRange | None, shape: float) -> LossMap:
    plain = PlainLoss(run, plane)
    outline, lowest = plain.outline(), plain.lowest()
    wanted = [outline.min(axis=0), outline.max(axis=0), *lowest]
    size = np.ptp(wanted, axis=0).max()
    margin = np.full(2, 0.04 * size) if lowest and size > 1e-9 else plane.units(plain.sample)
    usual, ranges = _ranges_around(wanted, margin, visited, old, 0.02)
    view = _with_equal_scales(ranges, shape, np.inf)  # a circle must look like one
    values = plain.values(_grid_for(plain.sample, view, BUDGET[False] // 2))
    tangency = Tangency(outline, plain.touching(view), lowest)
    return LossMap(run, plane, usual, ranges, view, {"log": Contours.of(plain.sample, values, view, [])}, tangency)


def _ranges_around(
    wanted: list[Floats], margin: Floats, visited: Floats, old: ViewRange | None, spare: float = 0.12
) -> tuple[ViewRange, ViewRange]:
    """A map's `usual` and `ranges`."""
    low, high = np.min(wanted, axis=0) - margin, np.max(wanted, axis=0) + margin
    usual = (low[0], high[0]), (low[1], high[1])
    everything = np.vstack([low, high, visited[inside(visited, usual, FURTHEST)]])
    low, high = everything.min(axis=0), everything.max(axis=0)
    slack = 0.03 * (high - low)
    across, up = (steady_range(old and old[j], low[j] - slack[j], high[j] + slack[j], spare) for j in (0, 1))
    return usual, (across, up)


def _grid_for(objective: Objective, view: ViewRange, budget: int) -> Floats:
    scores = len(objective.targets) * min(objective.total, MOST_SCORES)
    return grid_spots(view, int(np.clip(np.sqrt(budget / scores), 32, 140)))


def inside(spots: Floats, view: ViewRange, times: float = 1) -> Flags:
    """Within `view`, grown this many times about its centre."""
    low, high = np.array(view).T
    return np.asarray((np.abs(2 * spots - (low + high)) <= times * (high - low)).all(axis=-1))


def _with_equal_scales(view: ViewRange, shape: float, most: float = 4) -> ViewRange:
    """One scale on both axes, so that the gradient is square to the contours; unless their units are far apart."""
    centres, (width, height) = np.mean(view, axis=1), np.ptp(view, axis=1)
    if not 1 / most < width / height / shape < most:
        return view
    x, y = max(width, height * shape) / 2, max(height, width / shape) / 2
    return (centres[0] - x, centres[0] + x), (centres[1] - y, centres[1] + y)
