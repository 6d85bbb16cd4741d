"""From features to polynomial terms, and from one set of terms to another.

A design matrix is [1 + terms, points]: one column a point, and a first row of ones for the intercept.
Weights are [scores, 1 + terms] with the intercept first, so that z = weights @ design.
"""

from dataclasses import dataclass
from functools import cache
from math import comb, prod

import numpy as np

from lrgui.core.arrays import Floats

MAX_DEGREE = 6

Terms = tuple[tuple[int, ...], ...]


@cache
def polynomial_terms(features: int, degree: int) -> Terms:
    """Exponents in the order x₁, x₂, x₁², x₁x₂, x₂², …"""
    if features == 1:
        return tuple((total,) for total in range(1, degree + 1))
    return tuple((total - second, second) for total in range(1, degree + 1) for second in range(total + 1))


@dataclass(frozen=True)
class Basis:
    """The terms up to `degree` of u = (x − center) / scale."""

    degree: int
    center: tuple[float, ...]
    scale: tuple[float, ...]

    @classmethod
    def raw(cls, features: int, degree: int) -> "Basis":
        return cls(degree, (0.0,) * features, (1.0,) * features)

    @property
    def terms(self) -> Terms:
        return polynomial_terms(len(self.center), self.degree)

    def design(self, x: Floats) -> Floats:
        features = len(self.center)
        design = np.empty((1 + len(self.terms), len(x)))
        design[0] = 1
        for j in range(features):
            np.subtract(x[:, j], self.center[j], out=design[1 + j])
            design[1 + j] /= self.scale[j]
        for row, term in enumerate(self.terms[features:], 1 + features):
            j = 0 if term[0] else 1  # each term is an earlier one times one more uⱼ
            earlier = tuple(power - (i == j) for i, power in enumerate(term))
            np.multiply(design[1 + self.terms.index(earlier)], design[1 + j], out=design[row])
        return design

    def change_to(self, other: "Basis") -> Floats:
        """The matrix M for which `weights @ M` is the same polynomial in `other`, less any terms that it lacks."""
        # u = shift + stretch·u′, and the binomial theorem expands each power of that.
        shift = [(new - old) / scale for old, new, scale in zip(self.center, other.center, self.scale, strict=True)]
        stretch = [new / old for old, new in zip(self.scale, other.scale, strict=True)]

        def part(j: int, n: int, k: int) -> float:
            return comb(n, k) * shift[j] ** (n - k) * stretch[j] ** k if k <= n else 0.0

        constant, features = (0,) * len(shift), range(len(shift))
        return np.array(
            [
                [prod(map(part, features, old, new)) for new in (constant, *other.terms)]
                for old in (constant, *self.terms)
            ]
        )


@dataclass(frozen=True, eq=False)
class Coordinates:
    """What an optimiser sees: each term of `basis`, less its `mean`, over its `spread`. Weights here are called θ."""

    basis: Basis
    mean: Floats  # [1 + terms], 0 for the intercept
    spread: Floats  # [1 + terms], 1 for the intercept

    @classmethod
    def of(cls, basis: Basis) -> "Coordinates":
        size = 1 + len(basis.terms)
        return cls(basis, np.zeros(size), np.ones(size))

    def design(self, x: Floats) -> Floats:
        return (self.basis.design(x) - self.mean[:, None]) / self.spread[:, None]

    def change_to(self, other: "Coordinates") -> Floats:
        """The matrix M for which `θ @ M` gives the same scores in `other`."""
        if other is self:
            return np.eye(len(self.mean))
        to_terms, from_terms = np.diag(1 / self.spread), np.diag(other.spread)
        to_terms[:, 0] -= self.mean / self.spread
        from_terms[:, 0] += other.mean
        return to_terms @ self.basis.change_to(other.basis) @ from_terms


def standardised(x: Floats, degree: int) -> tuple[Coordinates, Floats]:
    """Standardise the features, build the terms and standardise those. Gives the coordinates and the design."""
    center, scale = zip(*map(_center_and_scale, x.T), strict=True)
    coordinates = Coordinates.of(Basis(degree, center, scale))
    design = coordinates.basis.design(x)
    for row in range(1 + x.shape[1], len(design)):
        coordinates.mean[row] = design[row].mean()
        design[row] -= coordinates.mean[row]
        spread = np.sqrt(design[row] @ design[row] / len(x))
        if spread > 1e-12:
            coordinates.spread[row] = spread
            design[row] /= spread
        else:
            design[row] = 0  # a constant term: what is left is rounding
    return coordinates, design


def _center_and_scale(feature: Floats) -> tuple[float, float]:
    offsets = feature - feature[0]  # exactly zero for a constant feature, which the mean would not give
    mean = offsets.mean()
    offsets -= mean
    return float(feature[0] + mean), float(np.sqrt(offsets @ offsets / len(feature))) or 1.0
