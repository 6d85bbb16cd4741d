"""The function that is minimised: the mean loss J plus the penalty (λ/2)‖w‖²."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import BLOCK, Flags, Floats, Ints
from lrgui.core.link import activate
from lrgui.core.losses import Loss


class Evaluation(NamedTuple):
    """The objective at θ. The Hessian is by θ.ravel(), and is empty unless it was asked for."""

    theta: Floats
    value: float
    gradient: Floats
    hessian: Floats


@dataclass(frozen=True, eq=False)
class Objective:
    design: Floats  # [1 + terms, m]
    targets: Flags  # [scores, m], true where the point is of the score's class
    loss: Loss
    penalty: Floats  # the penalty's Hessian: λ times the identity, but 0 for the intercept
    careful: bool = False  # H is too ill-conditioned to solve with, so Newton's method works with its square root

    @cached_property
    def size(self) -> int:
        return int(self.design.shape[1])

    @cached_property
    def penalised(self) -> bool:
        return bool(np.count_nonzero(self.penalty))

    @cached_property
    def moments(self) -> Floats:
        """XᵀX / m."""
        return reduce(np.add, (_products(x, x) for x, _ in self.blocks)) / self.size

    @cached_property
    def blocks(self) -> list[tuple[Floats, Flags]]:
        """The design and the targets, cut into blocks of points."""
        step = 2 * BLOCK // (1 + len(self.targets))
        return [(self.design[:, i : i + step], self.targets[:, i : i + step]) for i in range(0, self.size, step)]

    def on(self, points: Ints) -> "Objective":
        return Objective(self.design.take(points, axis=1), self.targets.take(points, axis=1), self.loss, self.penalty)

    def value(self, theta: Floats) -> float:
        return self.mean_loss(theta) + self.penalty_at(theta)

    def penalty_at(self, theta: Floats) -> float:
        return abs(float(np.vdot(theta @ self.penalty, theta))) / 2  # rounding must not turn it into a reward

    def mean_loss(self, theta: Floats) -> float:
        return sum(float(self.loss.value(z, p, y).sum()) for _, z, p, y in self._forward(theta)) / self.size

    def gradient(self, theta: Floats) -> Floats:
        """∇J = Xᵀ(p − y) / m for log loss, plus λw."""
        slope = reduce(np.add, [self.loss.slope(p, y) @ x.T for x, _, p, y in self._forward(theta)])
        return slope / self.size + theta @ self.penalty if self.penalised else slope / self.size

    def evaluate(self, theta: Floats, *, hessian: bool = False) -> Evaluation:
        """The value, the gradient and, on request, H = XᵀSX / m, in one pass over the points."""
        (scores, terms), size = theta.shape, self.size
        pairs, pair_at = _score_pairs(scores)  # S is symmetric, so each pair of scores is worked out once
        total, slope, bend = 0.0, np.zeros(theta.shape), np.zeros((len(pairs) * terms, terms) if hessian else 0)
        for x, z, p, y in self._forward(theta):
            total += float(self.loss.value(z, p, y).sum())
            slope += self.loss.slope(p, y) @ x.T
            if hessian:
                bend += _weighted_products(self.loss.curvature(p, y).reshape(scores**2, -1), pairs, x)
        if hessian and scores > 1:
            bend = bend.reshape(-1, terms, terms)[pair_at].swapaxes(1, 2).reshape(theta.size, theta.size)
        value, gradient, bend = total / size, slope / size, bend / size
        if self.penalised:
            value, gradient = value + self.penalty_at(theta), gradient + theta @ self.penalty
            bend = bend + for_each_score(self.penalty, scores) if hessian else bend
        return Evaluation(theta, value, gradient, bend)

    def hessian_root(self, theta: Floats) -> Iterator[Floats]:
        """Blocks of the rows √S·X / √m of log loss, whose products add up to H."""
        for x, _, p, _ in self._forward(theta):
            # diag(p) − ppᵀ = Σₖ pₖ(eₖ − p)(eₖ − p)ᵀ
            roots = np.sqrt(p * (1 - p))[None] if len(p) == 1 else np.sqrt(p)[:, None] * (np.eye(len(p))[..., None] - p)
            for root in roots / np.sqrt(self.size):
                yield (root[:, None] * x).reshape(theta.size, -1).T

    def _forward(self, theta: Floats) -> Iterator[tuple[Floats, Floats, Floats, Floats]]:
        """x, z, p and y, for one block of points after another."""
        for x, y in self.blocks:
            z = theta @ x
            yield x, z, activate(z), y.astype(np.float64)


def for_each_score(matrix: Floats, scores: int) -> Floats:
    """A matrix that acts on one row of θ, made to act on θ.ravel()."""
    if scores == 1:
        return matrix
    return (np.eye(scores)[:, None, :, None] * matrix[:, None]).reshape(scores * len(matrix), -1)


@cache
def _score_pairs(scores: int) -> tuple[Ints, Ints]:
    """Where the pairs j ≤ k lie in a flattened square, and which of them each [j, k] is."""
    square = np.arange(scores**2).reshape(scores, scores)
    pairs, pair_at = np.unique(np.minimum(square, square.T), return_inverse=True)
    return pairs, pair_at.reshape(scores, scores)


def _weighted_products(weights: Floats, rows: Ints, x: Floats) -> Floats:
    """XᵀSX for each of these rows of weights as S, stacked. It first multiplies the two that give the fewest rows."""
    terms = len(x)
    if terms < len(rows):
        return (weights @ (x[:, None] * x).reshape(terms**2, -1).T)[rows].reshape(-1, terms)
    return _products(((weights if len(rows) == 1 else weights[rows])[:, None] * x).reshape(len(rows) * terms, -1), x)


def _products(a: Floats, b: Floats) -> Floats:
    """abᵀ. For a few long rows, separate dot products are several times quicker than a matrix product."""
    products: Floats = np.vecdot(a[:, None], b) if len(a) * len(b) <= 36 else a @ b.T
    return products
