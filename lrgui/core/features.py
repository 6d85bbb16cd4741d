"""From features to terms, and from one set of terms to another.

A design matrix is [1 + terms, points]: one column a point, and a first row of ones for the intercept.
Weights are [scores, 1 + terms] with the intercept first, so that z = weights @ design.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, groupby, pairwise, product
from math import comb, prod

import numpy as np

from lrgui.core.arrays import Floats, transpose_less
from lrgui.core.encoding import PLAIN, Encoding
from lrgui.core.limits import MAX_TERMS
from lrgui.core.messages import InputError, tr

MAX_DEGREE = 6

Factor = tuple[int, int]  # a number and its power, or a category and one of its levels, counted from 1
Term = tuple[Factor, ...]  # a product, in the order of the features; () is the constant
Terms = tuple[tuple[int, ...], ...]  # the same with an entry for every feature, 0 where it plays no part


class TooManyTerms(InputError):
    pass


@lru_cache(64)
def _products(features: int, degree: int, encoding: Encoding) -> tuple[Term, ...]:
    """Each feature alone; then x₁², x₁x₂, x₂², … of the numbers; then the interactions that are not among those."""
    alone = [[(j, 1)] for j in range(features)]
    for j, levels, reference in encoding.categories:
        alone[j] = [(j, 1 + level) for level in range(len(levels)) if level != reference]
    numbers = [j for j in range(features) if j not in encoding.category]
    pairs = dict.fromkeys((min(pair), max(pair)) for pair in encoding.interactions)
    crossed = [(a, b) for a, b in pairs if degree == 1 or a in encoding.category or b in encoding.category]
    count = sum(map(len, alone)) + comb(len(numbers) + degree, degree) - 1 - len(numbers)
    if (count := count + sum(len(alone[a]) * len(alone[b]) for a, b in crossed)) > MAX_TERMS:
        message = tr("This model has {count:,} weights a class, and the limit is {limit:,}.")
        raise TooManyTerms(message.format(count=count, limit=MAX_TERMS))
    powers = (each for total in range(2, degree + 1) for each in combinations_with_replacement(numbers, total))
    return (
        *((factor,) for factors in alone for factor in factors),
        *(tuple((j, len(list(same))) for j, same in groupby(each)) for each in powers),
        *(term for a, b in crossed for term in product(alone[a], alone[b])),
    )


@dataclass(frozen=True)
class Basis:
    """The terms up to `degree` of u = (x − center) / scale. A category has center 0 and scale 1."""

    degree: int
    center: tuple[float, ...]
    scale: tuple[float, ...]
    encoding: Encoding = PLAIN

    @classmethod
    def raw(cls, features: int, degree: int, encoding: Encoding = PLAIN) -> "Basis":
        return cls(degree, (0.0,) * features, (1.0,) * features, encoding)

    @cached_property
    def products(self) -> tuple[Term, ...]:
        return _products(len(self.center), self.degree, self.encoding)

    @property
    def terms(self) -> Terms:
        """Exponents in the order x₁, x₂, x₁², x₁x₂, x₂², …"""
        return tuple(tuple(powers.get(j, 0) for j in range(len(self.center))) for powers in map(dict, self.products))

    @property
    def numbers(self) -> list[int]:
        """The features that are not categories."""
        return [j for j in range(len(self.center)) if j not in self.encoding.category]

    @property
    def additive(self) -> bool:
        """No term is a product, so a feature adds the same to the score whatever the others are."""
        return not self.encoding.interactions and (self.degree == 1 or not self.numbers)

    @cached_property
    def rows(self) -> dict[Term, int]:
        """Where each term is in the design."""
        return {term: row for row, term in enumerate(((), *self.products))}

    def split(self, term: Term) -> tuple[int, int]:
        """The rows whose product is this term: an earlier term, and a single feature or level."""
        (j, n), *rest = term
        if n == 1 or j in self.encoding.category:
            return self.rows[tuple(rest)], self.rows[term[:1]]
        return self.rows[(j, n - 1), *rest], self.rows[((j, 1),)]

    @cached_property
    def runs(self) -> list[tuple[slice, slice]]:
        """Each stretch of numbers between the categories: its features, and their rows in the design."""
        edges = pairwise([-1, *self.encoding.category, len(self.center)])
        spans = [(a + 1, self.rows[((a + 1, 1),)], b - a - 1) for a, b in edges if b - a > 1]
        return [(slice(j, j + count), slice(row, row + count)) for j, row, count in spans]

    def design(self, x: Floats) -> Floats:
        design = np.empty((len(self.rows), len(x)))
        for features, rows in self.runs:
            u = design[rows]
            transpose_less(x[:, features], np.array(self.center[features]), out=u)
            u /= np.array(self.scale[features])[:, None]
            if not self.additive:  # long before a product would overflow, p is 0 or 1
                limit = 1e200 ** (1 / max(2, self.degree))
                np.clip(u, -limit, limit, out=u)
        return self.filled(design, x)

    def filled(self, design: Floats, x: Floats) -> Floats:
        """`design` has the rows of u. This writes the rest: the ones, the levels of x's categories and the products."""
        design[0], category = 1, self.encoding.category
        first = 0 if category else len(self.center)
        for row, term in enumerate(self.products[first:], 1 + first):
            (j, n), out = term[0], design[row]
            if len(term) > 1 or (n > 1 and j not in category):
                parent, factor = self.split(term)
                np.multiply(design[parent], design[factor], out=out)
            elif j in category:  # 1 − min(|x − level|, 1), so that a missing level stays NaN
                np.abs(np.subtract(x[:, j], n - 1, out=out), out=out)
                np.subtract(1, np.minimum(out, 1, out=out), out=out)
        return design

    def change_to(self, other: "Basis", places: Sequence[int | None] | None = None) -> Floats:
        """The matrix M for which `weights @ M` gives the same scores in `other`, less any terms that it lacks.

        `places` says where each feature is in `other`. One that is not there is held at its center or its reference.
        """
        if self.additive and not places and self.encoding == other.encoding and self.products == other.products:
            return self._change_of_units(other)
        change = np.zeros((len(self.rows), len(other.rows)))
        for term, row in self.rows.items():
            for parts in product(*(self._in_terms_of(other, j, places[j] if places else j, n) for j, n in term)):
                if (column := other.rows.get(tuple(sorted(new for new, _ in parts if new[1])))) is not None:
                    change[row, column] += prod(weight for _, weight in parts)
        return change

    def _change_of_units(self, other: "Basis") -> Floats:
        """The usual case, in which each term is u = shift + stretch·u′. A level's shift is 0, and its stretch 1."""
        change = np.zeros((len(self.rows),) * 2)
        features = [j for ((j, _),) in self.products]
        change.flat[:: len(change) + 1] = [1, *(other.scale[j] / self.scale[j] for j in features)]
        change[1:, 0] = [(other.center[j] - self.center[j]) / self.scale[j] for j in features]
        return change

    def _in_terms_of(self, other: "Basis", j: int, k: int | None, n: int) -> list[tuple[Factor, float]]:
        """The factor (j, n) as a sum of factors of `other`'s feature k, where (k, 0) is the constant."""
        old, new = self.encoding.category.get(j), None if k is None else other.encoding.category.get(k)
        if k is None or bool(old) != bool(new):
            return []
        if old and new:
            if (name := old.levels[n - 1]) not in new.levels:
                return []
            if (level := new.levels.index(name)) != new.reference:
                return [((k, 1 + level), 1.0)]
            return [((k, 0), 1.0), *(((k, 1 + each), -1.0) for each in range(len(new.levels)))]
        # u = shift + stretch·u′, and the binomial theorem expands each power of that.
        shift, stretch = float(other.center[k] - self.center[j]) / self.scale[j], other.scale[k] / self.scale[j]
        return [((k, i), comb(n, i) * prod([shift] * (n - i) + [stretch] * i)) for i in range(n + 1)]

    def moved(self, numbers_center: Sequence[float], numbers_scale: Sequence[float]) -> "Basis":
        """The same terms of another u."""
        center, scale = np.zeros(len(self.center)), np.ones(len(self.center))
        center[self.numbers], scale[self.numbers] = numbers_center, numbers_scale
        return replace(self, center=tuple(center.tolist()), scale=tuple(scale.tolist()))
