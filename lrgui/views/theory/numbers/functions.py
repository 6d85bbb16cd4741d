"""The functions of one score that the theory rests on, and softmax written out."""

from dataclasses import dataclass

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.link import per_class, sigmoid, softmax

NUDGE = 1e-4


@np.errstate(over="ignore")
def exponential(z: Floats) -> Floats:
    """eᶻ, which is also the odds p / (1 − p) at the score z."""
    result: Floats = np.exp(z)
    return result


def sigmoid_slope(z: Floats) -> Floats:
    """σ(1 − σ), with 1 − σ(z) as σ(−z), which keeps its digits."""
    return sigmoid(z) * sigmoid(-z)


def measured_slope(z: Floats) -> Floats:
    """Rise over run. σ has the same slope at −|z|, where its values are small and their difference exact."""
    return (sigmoid(NUDGE - np.abs(z)) - sigmoid(-NUDGE - np.abs(z))) / (2 * NUDGE)


def log_partition(eta: Floats) -> Floats:
    """a(η) = ln(1 + e^η), which makes Bernoulli's two probabilities sum to 1."""
    result: Floats = np.logaddexp(0, eta)
    return result


@dataclass(frozen=True, eq=False)
class Softmax:
    """One point's scores, one for each class."""

    z: Floats

    @classmethod
    def symmetric(cls, scores: Floats) -> "Softmax":
        """From a model's scores for one point, [scores, 1]. These sum to zero."""
        z = per_class(scores)[:, 0]
        return cls(z - z.mean())

    def against(self, reference: int) -> "Softmax":
        return Softmax(self.z - self.z[reference])

    @property
    def powers(self) -> Floats:
        return exponential(self.z)

    @property
    @np.errstate(over="ignore")
    def total(self) -> float:
        return float(self.powers.sum())

    @property
    def p(self) -> Floats:
        return softmax(self.z)
