"""The likelihood of the training points, kept as its logarithm because the product itself soon underflows."""

import math
from dataclasses import dataclass, replace

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.core.losses import LOSSES
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run
from lrgui.views.common.numbers import PointDetails


def mean_loss(problem: Problem, theta: Floats, loss: str) -> float:
    """Under either loss, whichever is being trained on."""
    return replace(problem.objective, loss=LOSSES[loss]).mean_loss(theta)


def factors_at_optimum(run: Run, points: Ints) -> Floats:
    """Completely separated classes have no optimum, but every factor approaches 1."""
    if run.optimum.separated and not run.optimum.value:
        return np.ones(len(points))
    return PointDetails.of(run.problem, run.optimum.theta, points).factors


@dataclass(frozen=True)
class Likelihood:
    loss: float  # J = −ℓ/m
    count: int  # m

    @classmethod
    def at(cls, problem: Problem, theta: Floats) -> "Likelihood":
        return cls(mean_loss(problem, theta, "log"), len(problem.data))

    @classmethod
    def at_optimum(cls, run: Run) -> "Likelihood":
        """For separated classes, the limit that is approached."""
        return cls(run.lowest_loss, run.objective.size)

    @property
    def logarithm(self) -> float:
        """ℓ"""
        return -self.loss * self.count

    def scientific(self, decimals: int) -> tuple[float, int]:
        """L as digits × 10^exponent, with the digits rounded and from 1 to under 10."""
        exponent, fraction = divmod(self.logarithm / math.log(10), 1)
        digits = round(10**fraction, decimals)
        return (digits, int(exponent)) if digits < 10 else (1.0, int(exponent) + 1)
