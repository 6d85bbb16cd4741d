"""How far the best weights, and what they predict, would vary from sample to sample."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.distributions import Z_95
from lrgui.core.features import Basis
from lrgui.core.link import per_class, sigmoid, softmax

NUMBERS_AT_A_TIME = 1_000_000


@dataclass(frozen=True, eq=False)
class Uncertainty:
    """The best weights, and a root R of their covariance: (mH)⁻¹ = RRᵀ.

    R keeps twice the digits that the covariance would, which a feature far from zero, such as a date, needs.
    """

    basis: Basis
    weights: Floats  # [scores, 1 + terms]
    root: Floats  # [scores, 1 + terms, any number]

    @property
    def std_err(self) -> Floats:
        """Shaped like the weights."""
        return np.asarray(np.sqrt(np.vecdot(self.root, self.root)))

    def between(self, first: int, second: int) -> "Uncertainty":
        """Of the two-class model that sets the second of these classes against the first."""
        each_class = per_class(np.eye(len(self.weights)))
        contrast = (each_class[second] - each_class[first])[None]
        return Uncertainty(self.basis, contrast @ self.weights, np.tensordot(contrast, self.root, 1))

    def log_odds(self, x: Floats, class_id: int = 1) -> tuple[Floats, Floats]:
        """Of one class against all the others, and its standard error. With two classes, SE(z)² = xᵀ(mH)⁻¹x."""
        values, errors = np.empty((2, len(x)))
        for part, design in self._designs(x):
            z = per_class(self.weights @ design)
            z[class_id], own = -np.inf, z[class_id].copy()
            slopes = -softmax(z)  # of the log-odds, by each class's score
            slopes[class_id] = 1
            spread = np.einsum("kn,knr->nr", slopes[-len(self.weights) :], design.T @ self.root)
            values[part], errors[part] = own - np.logaddexp.reduce(z), np.sqrt(np.vecdot(spread, spread))
        return values, errors

    def interval(self, x: Floats, class_id: int = 1) -> tuple[Floats, Floats]:
        """The 95% interval of a class's probability at each row of x: σ(z ± 1.96 SE(z))."""
        z, error = self.log_odds(x, class_id)
        return sigmoid(z - Z_95 * error), sigmoid(z + Z_95 * error)

    def _designs(self, x: Floats) -> Iterator[tuple[slice, Floats]]:
        step = max(1, NUMBERS_AT_A_TIME // self.weights.size)
        for start in range(0, len(x), step):
            yield slice(start, start + step), self.basis.design(x[start : start + step])
