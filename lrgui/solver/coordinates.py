"""The coordinates that an optimiser works in: the terms, standardised or as they are."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lrgui.core.arrays import Floats, transpose_less
from lrgui.core.features import Basis
from lrgui.core.messages import InputError, tr

MIN_SPREAD = 1e-100  # of a feature that varies at all: its weight, and the square of that, stay finite
CONSTANT = 1e-12  # the spread that rounding leaves in a constant term


@dataclass(frozen=True, eq=False)
class Coordinates:
    """Each term of `basis`, less its `mean`, over its `spread`. Weights here are called θ."""

    basis: Basis
    mean: Floats | None = None  # [1 + terms], 0 for the intercept; None leaves the terms as they are
    spread: Floats | None = None  # [1 + terms], 1 for the intercept

    def design(self, x: Floats) -> Floats:
        design = self.basis.design(x)
        if self.mean is not None and self.spread is not None:
            design -= self.mean[:, None]
            design /= self.spread[:, None]
        return design

    def change_to(self, other: "Coordinates", places: Sequence[int | None] | None = None) -> Floats:
        """The matrix M for which `θ @ M` gives the same scores in `other`."""
        same = self.basis == other.basis and not places
        change = np.eye(len(self.basis.rows)) if same else self.basis.change_to(other.basis, places)
        if self.mean is not None and self.spread is not None:
            change = (change - self.mean[:, None] * change[0]) / self.spread[:, None]
        if other.mean is not None and other.spread is not None:
            change[:, 0] += change @ other.mean
            change *= other.spread
        return change


def standardised(x: Floats, raw: Basis, cases: Floats | None) -> tuple[Coordinates, Floats]:
    """Standardise the numbers, build the terms and standardise those. Gives the coordinates and the design."""
    design, center, scale = np.empty((len(raw.rows), len(x))), list(raw.center), list(raw.scale)
    for features, rows in raw.runs:
        u, first = design[rows], x[0, features]
        transpose_less(x[:, features], first, out=u)  # exactly zero for a constant, which the mean would not give
        mean, spread = _centre(u, cases)
        if spread.min() < MIN_SPREAD:
            if u[spread < MIN_SPREAD].any():
                raise InputError(tr("A feature varies by less than {limit:g}. Use a smaller unit.", limit=MIN_SPREAD))
            spread[spread < MIN_SPREAD] = 1
        u *= 1 / spread[:, None]
        center[features], scale[features] = (first + mean).tolist(), spread.tolist()
    basis = Basis(raw.degree, tuple(center), tuple(scale), raw.encoding)
    raw.filled(design, x)
    edges = [1, *(edge for _, rows in raw.runs for edge in (rows.start, rows.stop)), len(design)]
    if not (others := [slice(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b]):
        return Coordinates(basis), design
    means, spreads = np.zeros(len(design)), np.ones(len(design))
    for rows in others:
        means[rows], spread = _centre(design[rows], cases)
        spreads[rows] = np.where(spread > CONSTANT, spread, 1)
        design[rows] *= ((spread > CONSTANT) / spreads[rows])[:, None]
    return Coordinates(basis, means, spreads), design


def _centre(rows: Floats, cases: Floats | None) -> tuple[Floats, Floats]:
    """Subtract each row's mean, in place. Gives the means and the standard deviations."""
    total = rows.shape[1] if cases is None else cases.sum()
    mean = (rows.sum(axis=1) if cases is None else rows @ cases) / total
    rows -= mean[:, None]
    squares = np.vecdot(rows, rows) if cases is None else np.array([row * cases @ row for row in rows])
    return mean, np.sqrt(squares / total)
