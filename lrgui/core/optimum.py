"""The best weights, or the finding that there are none: what every claim about a run is measured against."""

from dataclasses import dataclass, replace

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.losses import LOSSES
from lrgui.core.objective import Evaluation
from lrgui.core.problem import Problem
from lrgui.core.second_order import line_search, newton_direction, pinned_hessian
from lrgui.core.separation import is_separable

MOST_STEPS = 200


@dataclass(frozen=True, eq=False)
class Optimum:
    """The optimum under log loss. When the classes are separated, a point far along the way to infinity."""

    theta: Floats
    at: Evaluation  # in whitened coordinates, with the Hessian
    steps: int
    separated: bool
    value: float  # the lowest value of the objective; when separated, the limit that it approaches


def find_optimum(problem: Problem, start: Floats) -> Optimum:
    """Newton's method until its step vanishes. That settles the question of separation in nearly every case."""
    space, y = problem.whitened, problem.data.y
    objective, penalised = replace(space.objective, loss=LOSSES["log"]), problem.scene.settings.l2 > 0
    here = objective.evaluate(start @ space.forward, hessian=True)
    for steps in range(MOST_STEPS):
        if not penalised and here.value * objective.size < np.log(2):  # every point has p > ½ for its own class
            return Optimum(here.theta @ space.back, here, steps, True, 0.0)
        direction, least_curvature = newton_direction(here)
        vanished = np.abs(direction).max() <= 1e-10 * max(np.abs(here.theta).max(), 1e-2)
        if vanished:
            break
        there = line_search(objective, here, direction, hessian=True)
        if there is here or (least_curvature < 1e-11 and here.value - there.value < 1e-15):
            break
        here = there
    in_doubt = not penalised and not (vanished and least_curvature > 1e-9)
    separated = in_doubt and is_separable(objective.design, y, len(problem.data.classes))
    return Optimum(here.theta @ space.back, here, steps, separated, here.value)


def standard_errors(problem: Problem, optimum: Optimum) -> Floats:
    """The roots of the diagonal of (mH)⁻¹, for the weights as they are shown."""
    pinned = pinned_hessian(optimum.at)
    covariance = (np.linalg.inv(pinned) - (pinned - optimum.at.hessian)) / problem.objective.size
    to_shown = np.kron(np.eye(len(optimum.theta)), problem.whitened.back @ problem.to_shown)
    return np.sqrt(np.abs(np.diag(to_shown.T @ covariance @ to_shown))).reshape(optimum.theta.shape)
