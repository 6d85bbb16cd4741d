"""The function that is minimised: the mean loss J plus the penalty (λ/2)‖w‖²."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.core.link import activate
from lrgui.core.losses import Loss

BLOCK = 16_384  # numbers worked on at a time: few enough to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The objective at θ. The Hessian is by θ.ravel(), and is empty unless it was asked for."""

    theta: Floats
    value: float
    gradient: Floats
    hessian: Floats


@dataclass(frozen=True, eq=False)
class Objective:
    design: Floats  # [1 + terms, m]
    targets: Floats  # [scores, m], zeros and ones
    loss: Loss
    penalty: Floats  # the penalty's Hessian: λ times the identity, but 0 for the intercept

    @property
    def size(self) -> int:
        return int(self.design.shape[1])

    @cached_property
    def moments(self) -> Floats:
        """XᵀX / m."""
        return self.design @ self.design.T / self.size

    def on(self, points: Ints) -> "Objective":
        return replace(self, design=self.design[:, points], targets=self.targets[:, points])

    def value(self, theta: Floats) -> float:
        return self.mean_loss(theta) + self.penalty_at(theta)

    def penalty_at(self, theta: Floats) -> float:
        return float(np.vdot(theta @ self.penalty, theta)) / 2

    def mean_loss(self, theta: Floats) -> float:
        return sum(float(self.loss.value(z, p, y).sum()) for _, z, p, y in self._forward(theta)) / self.size

    def gradient(self, theta: Floats) -> Floats:
        """∇J = Xᵀ(p − y) / m for log loss, plus λw."""
        gradient = theta @ self.penalty
        for x, _, p, y in self._forward(theta):
            gradient += self.loss.slope(p, y) @ x.T / self.size
        return gradient

    def evaluate(self, theta: Floats, *, hessian: bool = False) -> Evaluation:
        """The value, the gradient and, on request, H = XᵀSX / m, in one pass over the points."""
        scores, terms = theta.shape
        total, slope = 0.0, np.zeros_like(theta)
        bend = np.zeros((scores, terms, scores, terms) if hessian else 0)
        for x, z, p, y in self._forward(theta):
            total += float(self.loss.value(z, p, y).sum())
            slope += self.loss.slope(p, y) @ x.T
            if hessian:
                curvature = self.loss.curvature(p, y)
                for j, k in combinations_with_replacement(range(scores), 2):
                    bend[j, :, k] += (x * curvature[j, k]) @ x.T
                    bend[k, :, j] = bend[j, :, k]
        if hessian:
            bend /= self.size
            for k in range(scores):
                bend[k, :, k] += self.penalty
            bend = bend.reshape(theta.size, theta.size)
        value = total / self.size + self.penalty_at(theta)
        return Evaluation(theta, value, slope / self.size + theta @ self.penalty, bend)

    def _forward(self, theta: Floats) -> Iterator[tuple[Floats, Floats, Floats, Floats]]:
        """x, z, p and y, for one block of points after another."""
        step = BLOCK // len(theta)
        for start in range(0, self.size, step):
            x = self.design[:, start : start + step]
            z = theta @ x
            yield x, z, activate(z), self.targets[:, start : start + step]
