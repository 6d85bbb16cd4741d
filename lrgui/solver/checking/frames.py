"""The ways in which a program may have laid out its weights and scaled its features."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.core.features import MAX_DEGREE, Basis, TooManyTerms
from lrgui.data.dataset import Dataset
from lrgui.solver.checking.history import Record
from lrgui.solver.coordinates import Coordinates, standardised
from lrgui.solver.objective import Objective
from lrgui.solver.problem import Problem, check_terms
from lrgui.solver.selection import without_feature

Bias = Literal["first", "last", "column", "none"]
Scaling = Literal["raw", "standard", "sample", "range", "features", "terms", "centred", "largest"]  # `words` says how


@dataclass(frozen=True)
class Layout:
    bias: Bias
    degree: int
    place: int | None  # of the bias in a row of the history
    ones: int | None = None  # the feature that is all ones, and so stands for the bias
    usual: bool = True  # or else it is believed only if steps fit it

    def columns(self, width: int) -> Ints:
        """Where the bias and each term are in a row of the history. A bias that is not there is one past its end."""
        place = width if self.place is None else self.place
        return np.array([place, *(k for k in range(width) if k != place)])


@dataclass(frozen=True, eq=False)
class Frame:
    """The training points as a program saw them. Weights in a frame have the bias first."""

    data: Dataset
    layout: Layout
    scaling: Scaling
    coordinates: Coordinates
    objective: Objective  # with no penalty; without a bias, the design's first row is zeros

    @property
    def size(self) -> int:
        """The weights, with the bias."""
        return len(self.objective.design)

    @property
    def width(self) -> int:
        """The weights in a row of the history."""
        return self.size - (self.layout.bias == "none")

    @cached_property
    def columns(self) -> Ints:
        return self.layout.columns(self.width)

    def arranged(self, rows: Floats) -> Floats:
        return np.column_stack([rows, np.zeros(len(rows))])[:, self.columns]

    def record(self, record: Record) -> Record:
        return Record(self.arranged(record.values), self.arranged(record.rounding), record.noise)

    def in_data_units(self, weights: Floats) -> Floats:
        return weights @ self.coordinates.change_to(Coordinates(self.data.basis(self.layout.degree)))

    @cached_property
    def y(self) -> Floats:
        return self.data.y.astype(np.float64)

    @cached_property
    def shares(self) -> Floats:
        """Each row's part in a mean."""
        weights = self.objective.weights
        return (np.ones(len(self.y)) if weights is None else weights) / self.objective.total

    @cached_property
    def magnitudes(self) -> Floats:
        return np.abs(self.objective.design)

    @cached_property
    def typical(self) -> Floats:
        """The mean size of each term."""
        return self.magnitudes @ self.shares

    @cached_property
    def largest(self) -> Floats:
        return np.asarray(self.magnitudes.max(axis=1))

    @cached_property
    def coupling(self) -> Floats:
        """|X|ᵀ|X| / m, a quarter of which bounds each entry of the Hessian."""
        return self.magnitudes * self.shares @ self.magnitudes.T

    @cached_property
    def error_growth(self) -> float:
        """How many times a single rounding error the gradient may be out, by its long sums and by centring."""
        basis, mean, spread = self.coordinates.basis, self.coordinates.mean, self.coordinates.spread
        offsets = [*np.divide(basis.center, basis.scale), *(() if mean is None or spread is None else mean / spread)]
        return float(4 + np.sqrt(len(self.y)) / 8 + np.abs(offsets).max())


def layouts(data: Dataset, degree: int, width: int, bias_at: int | None = None) -> list[Layout]:
    """Those that have this many weights, the likeliest first."""
    numbers = data.basis(1).numbers if len(data.features) > 1 else []
    ones = next((j for j in numbers if data.x[0, j] == 1 and (data.x[:, j] == 1).all()), None)
    rest, found = without_feature(data, ones), []
    if ones is not None and degree == 1 and len((basis := data.basis(1)).products) == width:
        found.append(Layout("column", 1, basis.rows[((ones, 1),)] - 1, ones))
    elif bias_at is not None and degree == 1 and bias_at < width == len(data.basis(1).rows):
        found.append(Layout("column", 1, bias_at))
    for each in range(1, MAX_DEGREE + 1) if degree == 1 and rest.basis(1).numbers else [degree]:
        source, left_out = (data, None) if each == 1 else (rest, ones)
        try:
            if len(source.basis(each).rows) == width:
                found += [Layout("first", each, 0, left_out, each == degree)]
                found += [Layout("last", each, width - 1, left_out, each == degree)]
        except TooManyTerms:
            break
    if ones is None and len(data.basis(degree).products) == width:
        found.append(Layout("none", degree, None, usual=False))
    return found


def frames(problem: Problem, possible: list[Layout]) -> Iterator[Frame]:
    """One at a time, as each holds a design matrix."""
    for degree, ones in dict.fromkeys((layout.degree, layout.ones) for layout in possible):
        data = without_feature(problem.data, ones)
        check_terms(data, basis := data.basis(degree))
        for scaling, coordinates, design in _scalings(data, basis, problem.objective.cases):
            for layout in possible:
                if (layout.degree, layout.ones) == (degree, ones):
                    rows = np.vstack([0 * design[0], design[1:]]) if layout.bias == "none" else design
                    yield Frame(data, layout, scaling, coordinates, replace(problem.objective, design=rows))


def _scalings(data: Dataset, basis: Basis, cases: Floats | None) -> Iterator[tuple[Scaling, Coordinates, Floats]]:
    raw = basis.design(data.x)
    yield "raw", Coordinates(basis), raw
    standard, design = standardised(data.x, basis, cases)
    yield "standard", standard, design

    def scaled(scaling: Scaling, mean: Floats, spread: Floats) -> tuple[Scaling, Coordinates, Floats]:
        mean, spread = np.r_[0, mean[1:]], np.where(np.ptp(raw, axis=1) > 0, spread, 1)
        return scaling, Coordinates(basis, mean, spread), (raw - mean[:, None]) / spread[:, None]

    mean = np.average(raw, axis=1, weights=cases)
    spread = np.sqrt(np.average((raw - mean[:, None]) ** 2, axis=1, weights=cases))
    yield scaled("sample", mean, spread * np.sqrt(data.total / (data.total - 1)))
    yield scaled("range", raw.min(axis=1), np.ptp(raw, axis=1))
    if standard.mean is not None and basis.numbers:
        yield "features", Coordinates(standard.basis), standard.basis.design(data.x)
    if not basis.additive:
        yield scaled("terms", mean, spread)
    yield scaled("centred", mean, np.ptp(raw, axis=1))
    if (raw.min(axis=1) > 0).any(where=np.ptp(raw, axis=1) > 0) and raw.min() >= 0:  # or it is "range", or not done
        yield scaled("largest", 0 * mean, raw.max(axis=1))
