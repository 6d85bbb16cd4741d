"""What each training point contributes at given weights."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from lrgui.core.arrays import Floats, Ints, Labels
from lrgui.core.link import activate
from lrgui.core.losses import LOSSES
from lrgui.solver.problem import Problem

_scene_rows: WeakKeyDictionary[Problem, Ints] = WeakKeyDictionary()


def scene_rows(problem: Problem) -> Ints:
    """The row of the scene's data that each training point is."""
    if problem not in _scene_rows:
        _scene_rows[problem] = np.flatnonzero(~problem.held_out)
    return _scene_rows[problem]


def training_point(problem: Problem, row: int | None) -> int | None:
    """The reverse: None for a row that is held out or is not there."""
    if row is None or row >= len(problem.held_out) or problem.held_out[row]:
        return None
    return int(np.searchsorted(scene_rows(problem), row))


@dataclass(frozen=True, eq=False)
class PointDetails:
    """Some of the training points. z, p and y are [scores, points]."""

    problem: Problem
    points: Ints  # among the training points
    rows: Ints  # of the scene's data
    x: Floats  # [1 + terms, points], as the optimiser sees them
    y: Floats
    z: Floats
    p: Floats

    @classmethod
    def of(cls, problem: Problem, theta: Floats, points: Ints) -> "PointDetails":
        some = problem.objective.on(points)
        z = theta @ some.design
        rows = scene_rows(problem)[points]
        return cls(problem, points, rows, some.design, some.targets.astype(np.float64), z, activate(z))

    @property
    def class_ids(self) -> Labels:
        return self.problem.scene.data.y[self.rows]

    @property
    def slopes(self) -> Floats:
        """The derivative of each point's loss by its scores: p − y for log loss."""
        return self.problem.objective.loss.gradient(self.p, self.y)

    def gradients(self, score: int) -> Floats:
        """(p − y)x, as [1 + terms, points]. The mean over the points is the gradient."""
        gradients: Floats = self.slopes[score] * self.x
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
