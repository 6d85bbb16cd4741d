"""The function that is minimised: the mean loss J plus the penalty. It is `core/textbook.py`, a block at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from math import ceil, sqrt

import numpy as np

from lrgui.core.arrays import BLOCK, Flags, Floats, Ints
from lrgui.core.link import activate, for_each_score, probabilities
from lrgui.core.losses import Loss, curvature_bound
from lrgui.core.penalties import Penalty
from lrgui.core.steps import Evaluation
from lrgui.solver.interruption import before_a_block

BLOCK_NUMBERS = 262_144  # of a wide design, at a time
WIDE = 20  # terms, from which it pays that XᵀSX is symmetric
STACKED_SCORES = 32_768  # worked on at a time, for a stack of θ
NO_HESSIAN = np.zeros(0)


@dataclass(frozen=True, eq=False)
class Objective:
    design: Floats  # [1 + terms, rows]
    targets: Flags  # [scores, rows], true where the point is of the score's class
    loss: Loss
    penalty: Penalty
    cases: Floats | None = None  # [rows]: how many points each stands for, if not one
    balance: Floats | None = None  # [rows]: what each of its points weighs, if not 1; the mean over all points is 1
    careful: bool = False  # H is too ill-conditioned to solve with, so Newton's method works with its square root

    @cached_property
    def size(self) -> int:
        return int(self.design.shape[1])

    @cached_property
    def total(self) -> int:
        """m"""
        return self.size if self.cases is None else int(self.cases.sum())

    @cached_property
    def weights(self) -> Floats | None:
        """[rows]: each one's part in the sums, if not 1."""
        return self.cases if self.balance is None else _counted(self.balance, self.cases)

    @cached_property
    def lightest(self) -> float:
        """What the lightest point weighs."""
        return 1.0 if self.balance is None else float(self.balance.min())

    @cached_property
    def length(self) -> float:
        """Of the whole design, so no point's terms are longer."""
        return sqrt(np.vdot(self.design, self.design))

    @cached_property
    def moments(self) -> Floats:
        """XᵀX / m."""
        roots = (x if n is None else np.sqrt(n) * x for x, _, n in self.blocks)
        return reduce(np.add, (_products(root, root) for root in roots)) / self.total

    @cached_property
    def blocks(self) -> list[tuple[Floats, Flags, Floats | None]]:
        """The design, the targets and the weights, cut into blocks of rows."""
        most = max(256, min(2 * BLOCK // (1 + len(self.targets)), BLOCK_NUMBERS // len(self.design)))
        count = ceil(self.design[0].nbytes / 8 / most) or 1
        step = ceil(self.size / count) or 1
        parts = [slice(start, start + step) for start in range(0, self.size, step)]
        weights = None if self.weights is None else self.weights.astype(self.design.dtype, copy=False)
        return [(self.design[:, i], self.targets[:, i], _part(weights, i)) for i in parts]

    def each_block(self) -> Iterator[tuple[Floats, Flags, Floats | None]]:
        for block in self.blocks:
            before_a_block.get()()
            yield block

    def curves_above(self, least: float) -> bool:
        """Whether XᵀX / m is above this in every direction. Rows only add to it, so the first few often settle it."""
        few = self.design[:, : self.size // 50 + 4 * len(self.design)]
        share = self.lightest / self.total
        return _is_above(few @ few.T * share, least) or _is_above(self.moments, least)

    def on(self, rows: Ints, *, counted: bool = False) -> "Objective":
        """Each of these rows as one point or, if `counted`, as all that it stands for."""
        design, targets = self.design.take(rows, axis=1), self.targets.take(rows, axis=1)
        cases = _part(self.cases, rows) if counted else None
        return Objective(design, targets, self.loss, self.penalty, cases, _part(self.balance, rows))

    def bounds(self, batch: int) -> tuple[float, float]:
        """The most curvature, which is higher on a small batch; and the largest root mean square of a term."""
        moments, heaviest = self.moments, 1 if self.balance is None else self.balance.max()
        spread = np.linalg.eigvalsh(moments)[-1] + (heaviest * moments.trace() / batch if batch < self.total else 0)
        return float(self.penalty.l2 + curvature_bound(len(self.targets)) * spread), sqrt(moments.diagonal().max())

    def value(self, theta: Floats) -> float:
        return self.mean_loss(theta) + (float(self.penalty.value(theta)) if self.penalty else 0)

    def values(self, thetas: Floats) -> Floats:
        """Of a whole stack of θ."""
        scores, size = self.targets.shape
        if (step := STACKED_SCORES // (scores * size)) < 4:
            return np.array([self.value(theta) for theta in thetas])
        y, values = np.tile(self.targets, min(step, len(thetas))).astype(np.float64), self.penalty.value(thetas)
        for start in range(0, len(thetas), step):
            z = (thetas[start : start + step].swapaxes(0, 1) @ self.design).reshape(scores, -1)
            losses = self.loss.value(z, activate(z), y[:, : z.shape[1]])
            values[start : start + step] += _counted(losses.reshape(-1, size), self.weights).sum(axis=1) / self.total
        return values

    def mean_loss(self, theta: Floats) -> float:
        return sum(_sum(self.loss.value(z, p, y), n) for _, z, p, y, n in self._forward(theta)) / self.total

    def gradient(self, theta: Floats) -> Floats:
        """∇J = Xᵀ(p − y) / m for log loss, plus the penalty's."""
        summed = reduce(np.add, [_counted(self.loss.gradient(p, y), n) @ x.T for x, _, p, y, n in self._forward(theta)])
        return summed / self.total + self.penalty.gradient(theta) if self.penalty else summed / self.total

    def evaluate(self, theta: Floats, *, hessian: bool = False) -> Evaluation:
        """The value, the gradient and, on request, H = XᵀSX / m, in one pass over the points."""
        (scores, terms), m = theta.shape, self.total
        value, gradient, parts = 0.0, np.zeros(theta.shape), NO_HESSIAN
        for x, z, p, y, n in self._forward(theta):
            value += _sum(self.loss.value(z, p, y), n)
            exact = _exact_derivatives(z, y) if self.careful else None
            gradient += _counted(exact[0] if exact else self.loss.gradient(p, y), n) @ x.T
            if hessian:
                S = exact[1] if exact else _by_pairs(self.loss.hessian(p, y))
                part = _weighted_products(_counted(S, n), x, positive=self.loss.convex)
                parts = np.add(part, parts, out=part) if parts.size else part
        H = _assembled(parts / m, scores) if hessian else NO_HESSIAN
        value, gradient = value / m, gradient / m
        if penalty := self.penalty:
            value, gradient = value + float(penalty.value(theta)), gradient + penalty.gradient(theta)
            H = H + for_each_score(penalty.hessian(terms), scores) if hessian else H
        return Evaluation(theta, value, gradient, H)

    def hessian_root(self, theta: Floats) -> Iterator[Floats]:
        """Blocks of the rows √S·X / √m of log loss, and of the penalty's, whose products add up to H."""
        if self.penalty.l2:
            yield np.asarray(np.kron(np.eye(len(theta)), self.penalty.root(theta.shape[1])), np.float64)
        for x, z, p, _, n in self._forward(theta):
            if len(p) == 1:
                roots = np.sqrt(p * activate(-z))[None]
            else:  # diag(p) − ppᵀ = Σₖ pₖ(eₖ − p)(eₖ − p)ᵀ
                roots = np.sqrt(p)[:, None] * (np.eye(len(p))[..., None] - p)
            for root in roots * np.sqrt((1 if n is None else n) / self.total):
                yield (root[:, None] * x).reshape(theta.size, -1).T

    def _forward(self, theta: Floats) -> Iterator[tuple[Floats, Floats, Floats, Floats, Floats | None]]:
        """x, z, p, y and the weights, for one block of rows after another."""
        for x, y, cases in self.each_block():
            z = theta @ x
            yield x, z, activate(z), y.astype(z.dtype), cases


def _counted(values: Floats, cases: Floats | None) -> Floats:
    return values if cases is None else values * cases


def _part(values: Floats | None, rows: Ints | slice) -> Floats | None:
    return None if values is None else values[rows]


def _is_above(matrix: Floats, least: float) -> bool:
    try:
        np.linalg.cholesky(matrix - least * np.eye(len(matrix)))
    except np.linalg.LinAlgError:
        return False
    return True


def _sum(values: Floats, cases: Floats | None) -> float:
    return float(np.add.reduce(_counted(values, cases)))


@cache
def _pairs(scores: int) -> tuple[tuple[Ints, ...], Floats]:
    """The pairs of classes j < k, and for each the matrix (eⱼ − eₖ)(eⱼ − eₖ)ᵀ, as [scores, scores, pairs]."""
    first, second = pairs = np.triu_indices(scores, 1)
    contrasts = np.eye(scores)[:, first] - np.eye(scores)[:, second]
    return pairs, contrasts[:, None] * contrasts


def _by_pairs(S: Floats) -> Floats:
    """Each point's curvature between each pair of classes."""
    return S[0] if len(S) == 1 else -S[_pairs(len(S))[0]]


def _exact_derivatives(z: Floats, y: Floats) -> tuple[Floats, Floats]:
    """p − y and `_by_pairs` of log loss, with no 1 − p: below 1e-16 that is 0, yet a far point still pulls."""
    p, own = probabilities(z), np.r_[1 - y, y] if len(y) == 1 else y
    rivals, (first, second) = p * (1 - own), _pairs(len(p))[0]
    return (rivals - own * rivals.sum(axis=0))[-len(y) :], p[first] * p[second]


def _assembled(parts: Floats, scores: int) -> Floats:
    """S is symmetric and its rows sum to zero, so the pairs of classes say all there is to say about H."""
    if scores == 1:
        return parts
    terms, matrices = parts.shape[1], _pairs(scores)[1]
    blocks = matrices @ parts.reshape(-1, terms**2)
    return blocks.reshape(scores, scores, terms, terms).swapaxes(1, 2).reshape(scores * terms, -1)


def _weighted_products(weights: Floats, x: Floats, *, positive: bool) -> Floats:
    """XᵀSX for each row of weights as S, stacked. It first multiplies the two that give the fewest rows."""
    terms = len(x)
    if terms >= WIDE and positive:  # NumPy does half the work for a matrix times its own transpose
        return np.concatenate([root @ root.T for root in (row * x for row in np.sqrt(weights))])
    if terms < len(weights):
        return (weights @ (x[:, None] * x).reshape(terms**2, -1).T).reshape(-1, terms)
    if terms >= WIDE:
        return np.concatenate([row * x @ x.T for row in weights])
    return _products((weights[:, None] * x).reshape(len(weights) * terms, -1), x)


def _products(a: Floats, b: Floats) -> Floats:
    """abᵀ. For a few long rows, separate dot products are several times quicker than a matrix product."""
    products: Floats = np.vecdot(a[:, None], b) if len(a) * len(b) <= 36 else a @ b.T
    return products
