"""The canvas as a cut through the features: one or two on its axes, and the others held.

Clicked points are the plainest case, with nothing to hold.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import log10, prod

import numpy as np

from lrgui.app.ranges import EMPTY, PROBABILITY, Range, around_feature, padded
from lrgui.core.arrays import Flags, Floats, Ints, Labels
from lrgui.core.encoding import Encoding
from lrgui.core.features import Basis
from lrgui.core.link import per_class, probabilities
from lrgui.core.model import Model
from lrgui.data.dataset import Dataset
from lrgui.formats.saved_scene import ViewRange

RUG, COUNTED_RUG = 0.17, 0.28  # the room beyond 0 and 1; with nothing held, points pile up and have numbers
LANE, MOST_NAMED_LANES = 0.11, 3  # there, each curve's piles have a lane of this height


@dataclass(frozen=True)
class Slice:
    axes: tuple[int, ...]  # the feature across, and the one up unless that is the probability
    values: tuple[float, ...]  # one for each feature; those of the axes and of `curves` play no part
    spreads: tuple[float, ...]  # what “far” is measured in
    encoding: Encoding
    classes: int
    curves: int | None = None  # a category that has a curve for each level
    rug: bool = False  # against the probability, the points stand clear of 0 and 1

    @cached_property
    def held(self) -> list[int]:
        return [j for j in range(len(self.values)) if j not in self.axes and j != self.curves]

    @property
    def levels(self) -> tuple[str, ...]:
        """Those that have a curve."""
        return () if self.curves is None else self.encoding.category[self.curves].levels

    def places(self, x: Floats, y: Labels) -> tuple[Floats, Floats]:
        """Across and up. Against the probability, a point stands at its label."""
        if len(self.axes) == 2:
            return self._in_band(x, y, self.axes[0]), self._in_band(x, y, self.axes[1])
        across, heights = x[:, self.axes[0]], y / (self.classes - 1)
        if self.rug and self.classes > 2:  # among the curves, a middle class would read as a probability
            heights = -0.03 - 0.12 * (y + 0.2 + 0.6 * self._lanes(x)) / self.classes
        elif self.has_named_lanes:
            heights = self.lane_heights(y, x[:, self.curves])
        elif self.rug:
            heights += np.where(y == 0, -1, 1) * ((0.045 if self.held else 0.075) + 0.085 * self._lanes(x))
        if self.axes[0] in self.encoding.category:
            under_its_bar = self.aside(x[:, self.curves]) if self.side_by_side else 0
            across = across + under_its_bar + 0.8 * self.bar_width * (self._scatter(x, 41.421) - 0.5)
        return across, heights

    def _in_band(self, x: Floats, y: Labels, j: int) -> Floats:
        """A level is a band, in which the classes stand side by side."""
        if j not in self.encoding.category:
            return x[:, j]
        return x[:, j] + 0.7 * ((y + 0.1 + 0.8 * self._scatter(x, 41.421 + j)) / self.classes - 0.5)

    @property
    def rug_range(self) -> Range:
        if self.classes > 2:
            return -RUG, PROBABILITY[1]
        room = LANE * (len(self.levels) + 0.7) if self.has_named_lanes else RUG if self.held else COUNTED_RUG
        return -room, 1 + room

    @property
    def has_named_lanes(self) -> bool:
        few = self.classes == 2 and 1 < len(self.levels) <= MOST_NAMED_LANES
        return self.rug and few and not (self.held or self.side_by_side)

    def lane_heights(self, y: Labels | Ints, levels: Floats | int) -> Floats:
        return np.asarray(y + np.where(y == 0, -LANE, LANE) * (1 + levels))

    @property
    def has_named_curves(self) -> bool:
        """Rather than the shaded regions of clicked points."""
        several = self.curves is not None or (self.classes > 2 and bool(self.held))
        return len(self.axes) == 1 and (several or self.axes[0] in self.encoding.category)

    @property
    def side_by_side(self) -> bool:
        """Over a category, the curves are bars, which share each level's width."""
        return self.curves is not None and self.axes[0] in self.encoding.category

    @property
    def bar_width(self) -> float:
        return 0.8 / max(1, len(self.levels))

    def aside(self, levels: Floats | Ints) -> Floats:
        """How far from the middle the bars of these curves stand."""
        return np.asarray((levels - (len(self.levels) - 1) / 2) * self.bar_width * self.side_by_side)

    def _lanes(self, x: Floats) -> Floats:
        """From 0 to 1, with a lane for each curve."""
        lanes = self._scatter(x, 61.803)
        return lanes if self.curves is None or self.side_by_side else (x[:, self.curves] + lanes) / len(self.levels)

    def _scatter(self, x: Floats, turns: float) -> Floats:
        """From 0 to 1, as if at random, but from the held features: equal rows stay together, and edits move none."""
        mixed = sum(
            x[:, j] * (k + 2) ** 0.5 / 10 ** round(log10(self.spreads[j] or 1)) for k, j in enumerate(self.held[:8])
        )
        return np.asarray((mixed * turns + 0.5) % 1 + np.zeros(len(x)))

    def features_at(self, place: Floats, model: Model | None = None) -> Floats:
        """The row that a place on the canvas stands for. Of several curves, the nearest gives its level."""
        x = self.moved(np.array(self.values), place)
        if self.side_by_side:
            x[self.curves] = np.abs(x[self.axes[0]] + self.aside(np.arange(len(self.levels))) - place[0]).argmin()
        elif self.curves is not None and model:
            rows = np.tile(x, (len(self.levels), 1))
            rows[:, self.curves] = range(len(rows))
            x[self.curves] = np.abs(probabilities(model.scores(rows))[-1] - place[1]).argmin()
        return x

    def moved(self, x: Floats, place: Floats) -> Floats:
        """The row x at another place. A category goes to the nearest level."""
        x = x.copy()
        for j, value in zip(self.axes, place.tolist(), strict=False):
            category = self.encoding.category.get(j)
            x[j] = min(max(round(value), 0), len(category.levels) - 1) if category else value
        return x

    def offset(self, travel: Floats) -> Floats:
        """A way across the canvas as a change in each number."""
        offset = np.zeros(len(self.values))
        for j, length in zip(self.axes, travel.tolist(), strict=False):
            offset[j] = 0 if j in self.encoding.category else length
        return offset

    def on_screen(self, model: Model, level: int | None = None) -> Model:
        """The model of the axes alone that gives the same scores on this slice, or on one level's curve."""
        if self.axes == tuple(range(len(self.values))):
            return model
        basis, weights = self.carried(model.basis, model.weights, level)
        return replace(model, features=tuple(model.features[j] for j in self.axes), basis=basis, weights=weights)

    def carried(self, basis: Basis, weights: Floats, level: int | None = None) -> tuple[Basis, Floats]:
        """The terms of the axes alone, and any stack of weights in those terms."""
        cut, change = _cut(basis, self.axes, self._values_on(level))
        return cut, weights @ change

    def rows_at(self, places: Floats, level: int | None = None) -> Floats:
        """The rows that many places stand for, on one level's curve."""
        x = np.tile(self._values_on(level), (len(places), 1))
        for j, values in zip(self.axes, places.T, strict=False):
            category = self.encoding.category.get(j)
            x[:, j] = values.round().clip(0, len(category.levels) - 1) if category else values
        return x

    def _values_on(self, level: int | None) -> tuple[float, ...]:
        return tuple(level if j == self.curves and level is not None else each for j, each in enumerate(self.values))

    def far(self, x: Floats) -> Flags:
        """At another level of a held category, or unlike in the held numbers. Of normal data, four in ten are near."""
        far, squares, count = np.zeros(len(x), bool), np.zeros(len(x)), 0
        for j in self.held:
            if j in self.encoding.category:
                far |= x[:, j] != self.values[j]
            elif self.spreads[j]:
                squares += (np.minimum(np.abs(x[:, j] - self.values[j]) / self.spreads[j], 1e9)) ** 2
                count += 1
        far |= squares > (count**0.5 - 0.4) ** 2
        return far

    def extent(self, data: Dataset, model: Model | None = None) -> ViewRange:
        shown = [self.on_screen(model, k) for k in range(max(1, len(self.levels)))] if model and not len(data) else []
        ranges = [feature_range(data, j, shown, at) for at, j in enumerate(self.axes)]
        return ranges[0], ranges[1] if len(ranges) == 2 else PROBABILITY


def feature_range(data: Dataset, j: int, models: Sequence[Model] = (), place: int = 0) -> Range:
    """With no points, it goes by `models`, in which the feature has this `place`."""
    if category := data.encoding.category.get(j):
        return -0.5, len(category.levels) - 0.5
    return around_feature(data, j, 0.06) if len(data) else telling_range(models, place)


def telling_range(models: Sequence[Model], j: int) -> Range:
    """With no points to go by: where curves were fitted, or where each model's probabilities go from 1% to 99%."""
    ends: list[float] = []
    for model in models:
        basis, weights = model.basis, per_class(model.weights)
        intercept, slope = (weights[-1] - weights[0])[[0, basis.rows[((j, 1),)]]].tolist()
        share = intercept / len(basis.numbers)  # so that the middle of two such ranges is on the boundary
        u = [(z - share) / slope for z in (-5, 5)] if basis.degree == 1 and slope else EMPTY
        ends += [basis.center[j] + basis.scale[j] * each for each in u]
    return padded(min(ends), max(ends), 0) if ends and max(map(abs, ends)) < 1e100 else EMPTY


@lru_cache(16)
def _cut(basis: Basis, axes: tuple[int, ...], values: tuple[float, ...]) -> tuple[Basis, Floats]:
    """The terms of the axes alone, and the matrix that takes weights there: each term becomes a multiple of one."""
    encoding, place = basis.encoding, {j: k for k, j in enumerate(axes)}
    categories = tuple(encoding.category[j]._replace(feature=k) for j, k in place.items() if j in encoding.category)
    crossed = ((0, 1),) * any(set(pair) == set(axes) for pair in encoding.interactions)
    center, scale = (tuple(each[j] for j in axes) for each in (basis.center, basis.scale))
    cut = Basis(basis.degree, center, scale, Encoding(categories, interactions=crossed))
    at_held = basis.design(np.array([values], float))[:, 0].tolist()
    targets = [cut.rows[tuple(sorted((place[j], n) for j, n in term if j in place))] for term in basis.rows]
    factors = [prod(at_held[basis.rows[((j, n),)]] for j, n in term if j not in place) for term in basis.rows]
    return cut, np.eye(len(cut.rows))[targets] * np.array(factors, float)[:, None]
