"""The functions of one score that the theory rests on."""

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.link import sigmoid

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
