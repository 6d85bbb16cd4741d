"""The loss over two weights, made ready to draw: its range, its shading and its contour lines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtGui import QImage

from lrgui.app.jobs import Rested
from lrgui.app.ranges import steady_range
from lrgui.app.text import number
from lrgui.core.arrays import Flags, Floats
from lrgui.drawing.field import contour, grid
from lrgui.drawing.live import LiveState
from lrgui.drawing.sketch import Sketch, as_image, rgb
from lrgui.drawing.theme import Theme, faded
from lrgui.formats.saved_scene import ViewRange
from lrgui.solver.objective import Objective
from lrgui.solver.run import Run
from lrgui.views.landscape.numbers.surface import Axes, Minimum, Plane, destination, surveyed

SHARES = (np.arange(1, 11) / 10.4) ** 2  # of the picture that lies below each contour: even rings in a round bowl
EFFORT = {False: 5_000_000, True: 600_000}  # scores to work out for a surface at rest, and for one that is moving
FURTHEST = 12  # times the usual range that the axes stretch to follow a run


@dataclass(frozen=True, eq=False)
class Relief:
    """One loss."""

    objective: Objective
    shading: QImage
    contours: list[tuple[float, Floats]]
    minima: list[Minimum]  # only for a loss that is not convex

    @classmethod
    def of(cls, objective: Objective, values: Floats, view: ViewRange, minima: list[Minimum], theme: Theme) -> "Relief":
        levels = np.quantile(values, SHARES)
        height = np.interp(values, [values.min(), *levels, values.max()], np.linspace(0, 1, len(levels) + 2))
        ground = rgb(theme.card)
        shading = as_image(ground + (rgb(theme.accent) - ground) * 0.3 * (1 - height[..., None]))
        rims = [_rim(values, view, minimum) for minimum in minima[1:]]
        lines = [(level, line) for level in np.unique([*levels, *rims]) for line in contour(values, view, level)]
        return cls(objective, shading, [(level, _thinned(line)) for level, line in lines], minima)


def _rim(values: Floats, view: ViewRange, minimum: Minimum) -> float:
    """A level whose contour closes around a dip that the usual levels may step over."""
    across, up = (
        np.abs(axis - at) / np.ptp(axis) for axis, at in zip(grid(view, len(values)), minimum.spot, strict=True)
    )
    distance = np.maximum(across, up[:, None])
    return float(values[(distance > 0.05) & (distance < 0.09)].min())


def _thinned(line: Floats) -> Floats:
    return line if len(line) < 120 else np.vstack([line[:-1:2], line[-1:]])


@dataclass(frozen=True, eq=False)
class Terrain:
    run: Run
    plane: Plane
    usual: ViewRange  # the range that the problem itself calls for
    ranges: ViewRange  # with room for the runs
    view: ViewRange  # and stretched to the shape of the plot
    reliefs: Mapping[str, Relief]

    @property
    def sample_size(self) -> int | None:
        size = next(iter(self.reliefs.values())).objective.size
        return size if size < self.run.objective.size else None

    @property
    def whole(self) -> bool:
        """The model has no weights but these two."""
        return self.plane.anchor.size == 2

    @cached_property
    def endless(self) -> bool:
        """The classes are separated, and the log loss can be seen to fall all the way to the edge of this map."""
        optimum = self.run.optimum
        # Where only some classes are separated, multiples of θ are sure to do better only up to θ itself.
        falls = optimum.value == 0 or not _inside(self.plane.spots(optimum.theta)[None], self.view, 1)[0]
        on_the_way = self.plane.contains(0 * optimum.theta) and self.plane.contains(optimum.theta)
        return optimum.separated and (self.whole or (falls and on_the_way))

    def suits(self, run: Run, axes: Axes) -> bool:
        """It may be a moment old, but its axes still mean the same."""
        old, new = ((each.optimum.theta.shape, each.settings.standardize) for each in (self.run, run))
        return old == new and axes == self.plane.axes

    def draw(self, sketch: Sketch, loss: str) -> None:
        relief = self.reliefs[loss]
        half_cells = [(high - low) / (relief.shading.width() - 1) / 2 for low, high in self.view]
        across, up = ((low - half, high + half) for (low, high), half in zip(self.view, half_cells, strict=True))
        sketch.image(relief.shading, (across, up))
        for _, line in relief.contours:
            sketch.curve(line[:, 0], line[:, 1], faded(sketch.theme.muted, 0.6), 1 / sketch.look.scale)

    def label_contours(self, sketch: Sketch, loss: str) -> None:
        """On the side away from zero, where paths seldom are."""
        longest = dict(sorted(self.reliefs[loss].contours, key=lambda contour: len(contour[1])))
        for level in sorted(longest)[2::2]:
            spots = sketch.frame.pixels(*longest[level][_inside(longest[level], self.view, 0.84)].T)
            furthest = np.argsort(-np.hypot(*(spots - sketch.frame.pixels(0, 0)).T))[:24:8]
            sketch.label_at(
                number(level, 2), [QPointF(*spot) for spot in spots[furthest]], sketch.theme.muted, [(0, 0)]
            )


class Survey:
    """Keeps a terrain up to date on a worker. Its axes move only when the problem or a run leaves them behind."""

    def __init__(self, state: LiveState, margin: float = 1.4) -> None:
        """`margin` is the room around the start and the optimum, in steps that move the typical score by 1."""
        self._state, self._margin = state, margin
        self._latest: Rested[Terrain] = Rested(state)
        self._visited = np.empty((0, 2))

    def terrain(
        self, run: Run, losses: Sequence[str], plane: Plane, spots: Floats, size: QSizeF, *, moving: bool = False
    ) -> Terrain | None:
        """`spots` should be in view. The answer may be for a moment ago."""
        old = self._latest.value
        old = old if old and old.suits(run, plane.axes) else None
        if (
            old is None
            or old.run.problem is not run.problem
            or not _inside(spots := spots[_inside(spots, old.usual, FURTHEST)], old.view, 0.97).all()
        ):
            self._visited = spots
        visited, margin, theme = self._visited, self._margin, self._state.look.theme
        shape = round(float(np.clip(size.width() / max(size.height(), 1), 0.3, 3)), 2)
        slice_at = plane.anchor.size > 2 and (plane.anchor.tobytes(), plane.directions.tobytes(), moving)
        key = run.problem, tuple(losses), plane.axes, slice_at, visited.tobytes(), shape
        effort = EFFORT[moving and bool(slice_at)] // len(losses)
        ranges = old.ranges if old else None
        new = self._latest.get(key, lambda: _survey(run, losses, plane, visited, ranges, shape, effort, margin, theme))
        return new if new and new.suits(run, plane.axes) and set(losses) <= set(new.reliefs) else None


def _inside(spots: Floats, view: ViewRange, times: float) -> Flags:
    """Within `view`, grown this many times about its centre."""
    within: Flags = np.abs(spots - np.mean(view, axis=1)) <= times * np.ptp(view, axis=1) / 2
    return within[:, 0] & within[:, 1]


def _survey(
    run: Run,
    losses: Sequence[str],
    plane: Plane,
    visited: Floats,
    old: ViewRange | None,
    shape: float,
    effort: int,
    room: float,
    theme: Theme,
) -> Terrain:
    objectives = {loss: surveyed(run.problem, loss) for loss in losses}
    minima = {loss: [] if each.loss.convex else plane.minima(each) for loss, each in objectives.items()}
    sights = [np.zeros(2), plane.spots(destination(run))]
    if plane.anchor.size == 2:  # the minima of a mere slice come and go as the other weights move
        sights += [minimum.spot for found in minima.values() for minimum in found]
    first = objectives[losses[0]]
    margin = np.maximum(room * plane.units(first), 0.25 * np.ptp(sights, axis=0))
    low, high = np.min(sights, axis=0) - margin, np.max(sights, axis=0) + margin
    usual = (low[0], high[0]), (low[1], high[1])
    everything = np.vstack([low, high, visited[_inside(visited, usual, FURTHEST)]])
    low, high = everything.min(axis=0), everything.max(axis=0)
    slack = 0.03 * (high - low)
    across, up = (steady_range(old and old[j], low[j] - slack[j], high[j] + slack[j]) for j in (0, 1))
    view = _squared_up((across, up), shape)
    axes = grid(view, int(np.clip(np.sqrt(effort / first.targets.size), 32, 140)))
    reliefs = {
        loss: Relief.of(each, plane.surface(each, *axes), view, _in_view(minima[loss], view), theme)
        for loss, each in objectives.items()
    }
    return Terrain(run, plane, usual, (across, up), view, reliefs)


def _in_view(minima: list[Minimum], view: ViewRange) -> list[Minimum]:
    return [minimum for minimum in minima if _inside(minimum.spot[None], view, 1)[0]]


def _squared_up(view: ViewRange, shape: float) -> ViewRange:
    """One scale on both axes, so that the gradient is square to the contours; unless their units are far apart."""
    centres, (width, height) = np.mean(view, axis=1), np.ptp(view, axis=1)
    if not 1 / 4 < width / height / shape < 4:
        return view
    x, y = max(width, height * shape) / 2, max(height, width / shape) / 2
    return (centres[0] - x, centres[0] + x), (centres[1] - y, centres[1] + y)
