"""What is added to the loss to keep the weights small."""

from dataclasses import dataclass

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.link import centred


@dataclass(frozen=True, eq=False)
class Penalty:
    """λ₁‖w‖₁ + (λ/2)‖w‖², never on the bias. It is false when both are 0.

    ‖w‖₁ has a corner at zero, so it has no part in the gradient or the Hessian: `shrink` deals with it.
    """

    l2: float = 0.0
    l1: float = 0.0
    change: Floats | None = None  # for weights φ in other coordinates: θ = φ @ change

    def __bool__(self) -> bool:
        return self.l2 > 0 or self.l1 > 0

    def value(self, theta: Floats) -> Floats:
        """Of θ, or of each of a stack."""
        w = self._without_bias(theta)
        return np.asarray((self.l2 * w * w / 2 + self.l1 * np.abs(w)).sum(axis=(-2, -1)))

    def gradient(self, theta: Floats) -> Floats:
        pull = self.l2 * self._without_bias(theta)
        return pull if self.change is None else pull @ self.change.T

    def hessian(self, terms: int) -> Floats:
        """By one row of θ."""
        return self.gradient(np.eye(terms))

    def root(self, terms: int) -> Floats:
        """R, where that Hessian is RᵀR."""
        return np.asarray(np.sqrt(self.l2) * self._without_bias(np.eye(terms)).T)

    def slopes(self, terms: int) -> Floats:
        """How steeply λ₁‖w‖₁ rises with each weight of a row. `change` may only rescale the weights."""
        slopes = self.l1 * (np.ones(terms) if self.change is None else self.change.diagonal())
        slopes[0] = 0
        return slopes

    def shrink(self, theta: Floats, rate: float | Floats) -> Floats:
        """The soft threshold: each weight moves αλ₁ towards zero, and stops there."""
        reach = rate * self.slopes(theta.shape[-1])
        return theta - np.clip(theta, -reach, reach)

    def centred(self, theta: Floats) -> Floats:
        """K ≥ 3 rows of weights are made to sum to zero. L1 decides their sums itself, and leaves only the biases'."""
        return np.concatenate([centred(theta[..., :1]), theta[..., 1:]], axis=-1) if self.l1 else centred(theta)

    def _without_bias(self, theta: Floats) -> Floats:
        w = theta.copy() if self.change is None else theta @ self.change
        w[..., 0] = 0
        return w
