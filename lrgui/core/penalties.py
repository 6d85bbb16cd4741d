"""What is added to the loss to keep the weights small."""

from dataclasses import dataclass

import numpy as np

from lrgui.core.arrays import Floats


@dataclass(frozen=True, eq=False)
class Penalty:
    """(λ/2)‖w‖², never on the bias. It is false when λ = 0."""

    l2: float = 0.0
    change: Floats | None = None  # for weights φ in other coordinates: θ = φ @ change

    text = "λ‖w‖²/2"
    gradient_latex = r"\lambda w"
    hessian_latex = r"\lambda I_w"

    def __bool__(self) -> bool:
        return self.l2 > 0

    def value(self, theta: Floats) -> Floats:
        """Of θ, or of each of a stack."""
        w = self._without_bias(theta)
        return np.asarray((self.l2 * w * w).sum(axis=(-2, -1)) / 2)

    def gradient(self, theta: Floats) -> Floats:
        pull = self.l2 * self._without_bias(theta)
        return pull if self.change is None else pull @ self.change.T

    def hessian(self, terms: int) -> Floats:
        """By one row of θ."""
        return self.gradient(np.eye(terms))

    def _without_bias(self, theta: Floats) -> Floats:
        w = theta.copy() if self.change is None else theta @ self.change
        w[..., 0] = 0
        return w
