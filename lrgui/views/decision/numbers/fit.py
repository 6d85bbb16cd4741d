"""Whether the model fits: its calibration, its residuals and its statistics."""

from dataclasses import dataclass

import numpy as np

from lrgui.core.arrays import Floats, Ints, sample_rows
from lrgui.core.distributions import wilson_interval
from lrgui.core.link import per_class, probabilities
from lrgui.solver.goodness import FEWEST_CASES, Goodness, HosmerLemeshow, hosmer_lemeshow
from lrgui.solver.groups import GROUPS, Groups, log_odds_of
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run
from lrgui.solver.summary import has_best
from lrgui.training.snapshot import Fit
from lrgui.views.common.numbers import MOST_POINTS

LARGEST_KEPT = 100  # residuals that a sample always has
UNUSUAL = 2  # the size of a residual that is worth a look


@dataclass(frozen=True, eq=False)
class Calibration:
    """Of one class against the rest. Each array has one number for each group."""

    problem: Problem
    theta: Floats
    position: int  # of the class, among the model's
    groups: Groups

    @classmethod
    def of(cls, problem: Problem, theta: Floats, position: int) -> "Calibration":
        """The groups are those of the Hosmer–Lemeshow test or, with too few cases for that, two halves."""
        z, most = theta @ problem.objective.design, GROUPS if problem.data.total >= FEWEST_CASES else 2
        groups = Groups.of(log_odds_of(per_class(z), position), probabilities(z), problem.data, most)
        return cls(problem, theta, position, groups)

    @property
    def class_id(self) -> int:
        return self.problem.class_ids[self.position]

    @property
    def predicted(self) -> Floats:
        return np.asarray(self.groups.expected[self.position] / self.groups.sizes)

    @property
    def observed(self) -> Floats:
        return np.asarray(self.groups.observed[self.position] / self.groups.sizes)

    @property
    def interval(self) -> tuple[Floats, Floats]:
        return wilson_interval(self.observed, self.groups.sizes)

    @property
    def gap(self) -> float:
        """Between observed and predicted, on average over the cases."""
        return float(np.average(np.abs(self.observed - self.predicted), weights=self.groups.sizes))

    def group_of(self, row: int) -> int:
        """Of a training row."""
        z = per_class(self.theta @ self.problem.objective.design[:, row : row + 1])
        return min(int(np.searchsorted(self.groups.tops, log_odds_of(z, self.position)[0])), len(self.groups) - 1)


@dataclass(frozen=True, eq=False)
class Residuals:
    """One for each training row, which every case of that row has. With three or more classes they have no sign."""

    problem: Problem
    pearson: bool
    values: Floats
    drawn: Ints  # all the rows, or an even sample and the largest
    worst: int
    worst_p: float  # the probability that its own class gets
    unusual: int  # cases

    @classmethod
    def of(cls, problem: Problem, theta: Floats, *, pearson: bool) -> "Residuals":
        """With p for a case's own class, the deviance residual is √(−2 ln p) and Pearson's is √((1 − p)/p)."""
        data, z = problem.data, per_class(theta @ problem.objective.design)
        log_odds = np.choose(data.y, [log_odds_of(z, k) for k in range(len(z))])
        costs = np.logaddexp(0, -log_odds)
        sizes = np.exp(np.minimum(-log_odds / 2, 300)) if pearson else np.sqrt(2 * costs)
        drawn = np.arange(len(data))
        if len(data) > MOST_POINTS:
            largest = np.argpartition(sizes, -LARGEST_KEPT)[-LARGEST_KEPT:]
            drawn = np.union1d(largest, sample_rows(len(data), MOST_POINTS - LARGEST_KEPT))
        values, worst = np.where(data.y == 0, -sizes, sizes) if len(z) == 2 else sizes, int(costs.argmax())
        unusual = int(np.sum((sizes > UNUSUAL) * data.row_cases))
        return cls(problem, pearson, values, drawn, worst, float(np.exp(-costs[worst])), unusual)


@dataclass(frozen=True, eq=False)
class Statistics:
    goodness: Goodness
    test: HosmerLemeshow | str

    @classmethod
    def of(cls, run: Run, theta: Floats) -> "Statistics":
        return cls(Goodness.of(run, theta), hosmer_lemeshow(run, theta))


def short_of_optimum(fit: Fit) -> bool:
    return has_best(fit.run) and fit.status != "converged"


def best_weights(fit: Fit) -> Floats:
    """Models are compared at their best, however far training has come. One with no optimum is taken as it stands."""
    return fit.run.optimum.theta if has_best(fit.run) else fit.state.theta
