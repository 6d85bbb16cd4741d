"""What one point costs, and the first two derivatives of that cost by the point's scores.

z, p and y are [scores, points]; y is 1 where the point is of the score's class, and 0 elsewhere.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.messages import phrase


@dataclass(frozen=True)
class Loss:
    title: str
    convex: bool
    value: Callable[[Floats, Floats, Floats], Floats]  # (z, p, y) → [points]
    gradient: Callable[[Floats, Floats], Floats]  # (p, y) → [scores, points]
    hessian: Callable[[Floats, Floats], Floats]  # (p, y) → [scores, scores, points]


def curvature_bound(scores: int) -> float:
    """Neither loss curves more than this in any direction."""
    return 1 / 4 if scores == 1 else 1 / 2


def log_loss(z: Floats, p: Floats, y: Floats) -> Floats:
    """−y ln p − (1 − y) ln(1 − p), which is −ln P(y | x).

    It is found from the scores, as a probability that has rounded to 0 would give infinity.
    """
    # The likeliest class has p ≥ 1/K, so its logarithm is safe, and ln p(y) is lower by the gap in score.
    if len(z) == 1:
        gap, likeliest = np.maximum(z[0], 0) - y[0] * z[0], np.maximum(p[0], 1 - p[0])
    else:
        gap, likeliest = z.max(axis=0) - (y * z).sum(axis=0), p.max(axis=0)
    cost: Floats = gap - np.log(likeliest)
    return cost


def log_gradient(p: Floats, y: Floats) -> Floats:
    return p - y


def log_hessian(p: Floats, y: Floats) -> Floats:
    """p(1 − p); for K classes, diag(p) − ppᵀ."""
    hessian: Floats = 1 - p[None] if len(p) == 1 else np.eye(len(p))[:, :, None] - p
    hessian *= p[:, None]  # in place: a second array of this size would cost more than the arithmetic
    return hessian


def squared_loss(z: Floats, p: Floats, y: Floats) -> Floats:
    """(p − y)²; for K classes half the sum over the classes, which is the same thing at K = 2."""
    cost: Floats = ((_every_class(p) - _every_class(y)) ** 2).sum(axis=0) / 2
    return cost


def squared_gradient(p: Floats, y: Floats) -> Floats:
    """2(p − y)p(1 − p) for two classes: it vanishes where the model is sure, even when it is wrong."""
    scores, p = len(p), _every_class(p)
    error = p - _every_class(y)
    gradient: Floats = p * (error - (p * error).sum(axis=0))
    return gradient[-scores:]


def squared_hessian(p: Floats, y: Floats) -> Floats:
    scores, p, y = len(p), _every_class(p), _every_class(y)
    gradient, jacobian = squared_gradient(p, y), log_hessian(p, y)
    second_order = gradient[:, None] * (np.eye(len(p))[:, :, None] - p) - p[:, None] * gradient
    hessian: Floats = np.einsum("ikn,kjn->ijn", jacobian, jacobian) + second_order
    return hessian[-scores:, -scores:]


def _every_class(p: Floats) -> Floats:
    return np.concatenate([1 - p, p]) if len(p) == 1 else p


LOSSES = {
    "log": Loss(phrase("Log loss"), True, log_loss, log_gradient, log_hessian),
    "squared": Loss(phrase("Squared loss"), False, squared_loss, squared_gradient, squared_hessian),
}
