"""From features to polynomial terms, and from one set of terms to another.

A design matrix is [1 + terms, points]: one column a point, and a first row of ones for the intercept.
Weights are [scores, 1 + terms] with the intercept first, so that z = weights @ design.
"""

from dataclasses import dataclass
from functools import cache
from math import comb

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.messages import InputError, tr

MAX_DEGREE = 6
MIN_SPREAD = 1e-100  # of a feature that varies at all: its weight, and the square of that, stay finite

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
        design = np.empty((1 + len(self.terms), len(x)))
        u = design[1 : 1 + len(self.center)]
        np.subtract(x.T, np.array(self.center)[:, None], out=u)
        u /= np.array(self.scale)[:, None]
        if self.degree > 1:  # long before a power would overflow, p is 0 or 1
            limit = 1e200 ** (1 / self.degree)
            np.clip(u, -limit, limit, out=u)
        _fill_terms(design, len(u), self.degree)
        return design

    def change_to(self, other: "Basis") -> Floats:
        """The matrix M for which `weights @ M` is the same polynomial in `other`, less any terms that it lacks."""
        # u = shift + stretch·u′, and the binomial theorem expands each power of that.
        shift = [(new - old) / scale for old, new, scale in zip(self.center, other.center, self.scale, strict=True)]
        stretch = [new / old for old, new in zip(self.scale, other.scale, strict=True)]
        binomials, powers = _expansion(self.terms, other.terms)
        change: Floats = binomials * (np.array(shift + stretch) ** powers).prod(axis=-1)
        return change


@cache
def _expansion(old: Terms, new: Terms) -> tuple[Floats, Floats]:
    """For each old term uⁿ and new term u′ᵏ: n choose k, and the powers n − k of shift and k of stretch."""
    constant = (0,) * len(old[0])
    n, k = np.broadcast_arrays(np.array([constant, *old])[:, None], np.array([constant, *new]))
    binomials = np.vectorize(comb, [float])(n, k).prod(axis=-1)
    return binomials, np.concatenate([n - k, k], axis=-1) * (binomials[..., None] > 0.0).astype(np.float64)


def _fill_terms(design: Floats, features: int, degree: int) -> None:
    """Complete a design that holds only u. Each degree's terms are the last degree's times u₁, and then u₂ⁿ."""
    design[0] = 1
    start, end = 1, 1 + features
    for _ in range(1, degree):
        last, start, end = design[start:end], end, 2 * end - start + features - 1
        np.multiply(last, design[1], out=design[start : start + len(last)])
        if features == 2:
            np.multiply(last[-1], design[2], out=design[end - 1])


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
        design = self.basis.design(x)
        design -= self.mean[:, None]
        design /= self.spread[:, None]
        return design

    def change_to(self, other: "Coordinates") -> Floats:
        """The matrix M for which `θ @ M` gives the same scores in `other`."""
        change = np.eye(len(self.mean)) if self.basis == other.basis else self.basis.change_to(other.basis)
        if self.basis.degree > 1:  # only the higher terms have a mean and a spread of their own
            change = (change - self.mean[:, None] * change[0]) / self.spread[:, None]
        if other.basis.degree > 1:
            change[:, 0] += change @ other.mean
            change *= other.spread
        return change


def standardised(x: Floats, degree: int) -> tuple[Coordinates, Floats]:
    """Standardise the features, build the terms and standardise those. Gives the coordinates and the design."""
    features = x.shape[1]
    design = np.empty((1 + len(polynomial_terms(features, degree)), len(x)))
    u, higher = design[1 : 1 + features], design[1 + features :]
    np.subtract(x.T, x[0, :, None], out=u)  # exactly zero for a constant feature, which the mean would not give
    mean, spread = _centre(u)
    scale = spread.tolist()
    for j in range(features):
        if scale[j] < MIN_SPREAD:
            if u[j].any():
                raise InputError(tr("A feature varies by less than {limit:g}. Use a smaller unit.", limit=MIN_SPREAD))
            scale[j] = 1.0
        u[j] *= 1 / scale[j]
    _fill_terms(design, features, degree)
    coordinates = Coordinates.of(Basis(degree, tuple((x[0] + mean).tolist()), tuple(scale)))
    if degree > 1:
        mean, spread = _centre(higher)
        varies = spread > 1e-12  # what is left of a constant term is rounding
        coordinates.mean[1 + features :] = mean
        coordinates.spread[1 + features :] = spread = np.where(varies, spread, 1)
        higher *= (varies / spread)[:, None]
    return coordinates, design


def _centre(rows: Floats) -> tuple[Floats, Floats]:
    """Subtract each row's mean, in place. Gives the means and the standard deviations."""
    mean = rows.sum(axis=1) / rows.shape[1]
    rows -= mean[:, None]
    return mean, np.sqrt(np.einsum("ij,ij->i", rows, rows) / rows.shape[1])
