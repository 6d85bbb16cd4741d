"""What each training point contributes at given weights, and the likelihood of them all."""

import math
from dataclasses import dataclass, replace

import numpy as np

from lrgui.app.state import AppState
from lrgui.core.arrays import Floats, Ints, Labels
from lrgui.core.limits import MAX_POINTS
from lrgui.core.link import activate
from lrgui.core.losses import LOSSES
from lrgui.core.remembered import remembered
from lrgui.data.dataset import Dataset
from lrgui.solver.objective import Objective
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run

MOST_POINTS = 500  # that a plot draws one by one


def needs_a_sample(data: Dataset, most: int) -> bool:
    """Counts are sampled as their rows written out would be. A few rows with too many cases for that are used whole."""
    return data.total > most and (data.total <= MAX_POINTS or len(data) > most)


def on_a_sample(problem: Problem, most: int) -> Objective:
    data, objective = problem.data, problem.objective
    return objective.on(data.sample(most)) if needs_a_sample(data, most) else objective


def by_table_row(data: Dataset) -> bool:
    """Whether points go by their rows in the file. Those that could have been clicked are counted from 1."""
    return data.table_rows is not None and (not data.planar or data.cases is not None)


def point_number(data: Dataset, row: int) -> str:
    """A point that was added to a table has no row in the file."""
    return str(data.table_rows[row] or "+") if data.table_rows is not None and by_table_row(data) else str(row + 1)


@remembered
def scene_rows(problem: Problem) -> Ints:
    """The row of the scene's data that each training row is."""
    return np.flatnonzero(~problem.held_out)


def held_cases(state: AppState) -> Ints | None:
    """How many cases of each row of the scene's data training never sees. It may lag an edit."""
    return state.fit.problem.held if state.fit else None


def training_point(problem: Problem, row: int | None) -> int | None:
    """The reverse: None for a row that is held out or is not there."""
    if row is None or row >= len(problem.held_out) or problem.held_out[row]:
        return None
    return int(np.searchsorted(scene_rows(problem), row))


@dataclass(frozen=True, eq=False)
class PointDetails:
    """Some of the training points. z, p and y are [scores, points]."""

    problem: Problem
    points: Ints  # among the training cases
    rows: Ints  # of the scene's data
    x: Floats  # [1 + terms, points], as the optimiser sees them
    y: Floats
    z: Floats
    p: Floats
    balance: Floats | None  # what each weighs, if the classes are balanced

    @classmethod
    def of(cls, problem: Problem, theta: Floats, points: Ints) -> "PointDetails":
        some = problem.objective.on(own_rows := problem.data.rows_of_cases(points))
        z = theta @ some.design
        rows = scene_rows(problem)[own_rows]
        return cls(problem, points, rows, some.design, some.targets.astype(np.float64), z, activate(z), some.balance)

    @property
    def class_ids(self) -> Labels:
        return self.problem.scene.data.y[self.rows]

    @property
    def slopes(self) -> Floats:
        """The derivative of each point's loss by its scores: p − y for log loss."""
        return self.problem.objective.loss.gradient(self.p, self.y)

    def gradients(self, score: int) -> Floats:
        """(p − y)x, as [1 + terms, points]. The mean over the points is the gradient."""
        gradients: Floats = self.slopes[score] * self.x * (1 if self.balance is None else self.balance)
        return gradients

    def pulls(self, score: int) -> Floats:
        """(y − p)x: the way that each point moves the weights, since descent goes against the gradient."""
        return -self.gradients(score)

    def costs(self, loss: str) -> Floats:
        return LOSSES[loss].value(self.z, self.p, self.y)

    @property
    def factors(self) -> Floats:
        """The probability that each point's own class gets: p^y (1 − p)^(1 − y)."""
        return np.exp(-self.costs("log"))


def hovered_cost(state: AppState, problem: Problem, loss: str) -> Objective | None:
    row, data = state.view.hovered, state.data
    return None if row is None else problem.of_one_point(data.x[row], int(data.y[row]), loss)


@dataclass(frozen=True)
class Likelihood:
    """Kept as its logarithm, because the product itself soon underflows."""

    loss: float  # J = −ℓ/m
    count: int  # m

    @classmethod
    def at(cls, problem: Problem, theta: Floats) -> "Likelihood":
        """Every case counts once, even if the classes are balanced."""
        return cls(replace(problem.objective, loss=LOSSES["log"], balance=None).mean_loss(theta), problem.data.total)

    @classmethod
    def at_optimum(cls, run: Run) -> "Likelihood":
        """For separated classes, the limit that is approached."""
        if run.settings.balance and run.optimum.value:
            return cls.at(run.problem, run.optimum.theta)
        return cls(run.lowest_loss, run.objective.total)

    @property
    def logarithm(self) -> float:
        """ℓ"""
        return -self.loss * self.count

    def scientific(self, decimals: int) -> tuple[float, int]:
        """L as digits × 10^exponent, with the digits rounded and from 1 to under 10."""
        exponent, fraction = divmod(self.logarithm / math.log(10), 1)
        digits = round(10**fraction, decimals)
        return (digits, int(exponent)) if digits < 10 else (1.0, int(exponent) + 1)
