"""The numbers of one point. None subtracts probabilities, so all keep their digits far from the boundary."""

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.link import logit, sigmoid, softmax


def softplus(z: Floats) -> Floats:
    """ln(1 + e^z), which is also −ln(1 − p)."""
    result: Floats = np.logaddexp(0, z)
    return result


def of_score(score: float, x: float, y: float) -> dict[str, float]:
    z, sign = np.array(score), 2 * y - 1
    p, rest, own, other = sigmoid(z), sigmoid(-z), sigmoid(sign * z), sigmoid(-sign * z)
    error, slope = -sign * other, p * rest
    values = {
        "x": x,
        "y": y,
        "z": z,
        "p": p,
        "rest": rest,
        "own": own,
        "gap": -np.tanh(z / 2) / 2,  # σ(−z) − ½
        "minus_gap": np.tanh(z / 2) / 2,
        "error": error,
        "slope": slope,
        "cost": softplus(-sign * z),
        "dc_dp": -sign / own,
        "dc_dw": error * x,
        "d2c": slope * x * x,
        "q": error**2,
        "dq": 2 * error * slope,
        "d2q": 2 * own * other**2 * (3 * own - 1),
        "a": softplus(z),
        "minus_z": -z,
    }
    return {name: float(value) for name, value in values.items()}


def of_weights(weights: Floats, column: int, z: float, slope: float, threshold: float) -> dict[str, float]:
    """`weights` are in the data's units."""
    b, length = weights[0], np.hypot.reduce(weights[1:], initial=0)
    values = {"b": b, "w": weights[column], "tau": threshold, "cut": logit(threshold)}
    values |= {"t": (z - b) / length, "mu": -b / length, "gamma": 1 / length, "d": z / length, "f": slope * length}
    return {name: float(value) for name, value in values.items()}


def of_classes(scores: Floats, k: int, reference: int) -> dict[str, float]:
    """A sum of powers is kept as its logarithm, as it soon overflows."""
    lead, total = scores[k] - scores[reference], np.logaddexp.reduce(scores)
    values = {"z_k": scores[k], "ln_C": total, "p_k": softmax(scores)[k], "lead": lead, "share": sigmoid(lead)}
    return {name: float(value) for name, value in (values | {"ln_C_K": total - scores[reference]}).items()}
