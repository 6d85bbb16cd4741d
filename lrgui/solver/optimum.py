"""The best weights, or the finding that there are none: what every claim about a run is measured against."""

from dataclasses import dataclass, replace
from math import log

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.link import per_class
from lrgui.core.losses import LOSSES
from lrgui.core.model import Model
from lrgui.core.steps import Evaluation
from lrgui.solver import lasso
from lrgui.solver.head_start import head_start
from lrgui.solver.interruption import Check
from lrgui.solver.newton import LEAST_RCOND, SMALL_STEP, Descent, all_correct, descend
from lrgui.solver.objective import Objective
from lrgui.solver.problem import Problem
from lrgui.solver.second_order import norm
from lrgui.solver.separation import Separation, margins
from lrgui.solver.whitening import Whitened

USUAL_STEPS = 15  # a descent that takes more has probably met separation
MOST_STEPS = 1_000
RELEASE = 30  # how many times further out the far points are let at each stage
TIED = 10  # while the weights grow for ever, a margin that has stayed under this is probably on the boundary
SAME_LOSS, NEARLY_SAME_LOSS = 1e-8, 1e-5  # by which θ may miss φ's loss: to be the optimum, and to be of any use
SHORT_SEARCH, LONG_SEARCH = 1e9, 4e9  # multiplications: some tenths of a second, and a second or two


@dataclass(frozen=True, eq=False)
class Optimum:
    """The optimum under log loss. When the classes are separated, a point far along the way to infinity."""

    theta: Floats
    space: Whitened  # where Newton's method works best on this problem
    steps: int  # of Newton's method, on all the points
    value: float  # the lowest value of the objective; when separated, the limit that it approaches
    separated: bool = False
    inverse_root: Floats | None = None  # of H in `space`
    support: lasso.Support | None = None  # in its place, under L1

    @property
    def located(self) -> bool:
        """False when separated, or when 64-bit numbers cannot tell or cannot hold the best weights."""
        return self.inverse_root is not None or self.support is not None


def find_optimum(problem: Problem, start: Floats, check: Check = lambda: None) -> Optimum:
    """Newton's method until its step vanishes. That settles the question of separation in nearly every case.

    `start` only saves time: one that does not lead straight to the answer is given up for a fresh one.
    A hard case can take a second or two, so `check` is called now and then, and may raise to give up the search.
    """
    space = problem.whitened
    objective = _with_log_loss(space.objective)
    if objective.penalty.l1:
        return _sparse_optimum(space, start, check)
    end = _resume(objective, start @ space.forward) if start.any() else None
    end = end or descend(objective, _fresh_start(objective, check), USUAL_STEPS, check)
    separated = False
    if not end.settled():
        end, separated = _search_on(problem, end, check)
    here, ahead = end.here, end.ahead
    if end.objective.careful and space.objective.loss.convex and not separated:
        space = replace(space, objective=end.objective)

    if separated or not end.settled(10 * SMALL_STEP, LEAST_RCOND):
        lowest = 0.0 if separated and all_correct(objective, here.value) else here.value
        found = Optimum(here.theta @ space.back, space, end.steps, lowest, separated)
    elif norm(here.theta) == 0 and norm(here.gradient) < 1e-16:  # as for XOR: a step would only add rounding
        return Optimum(problem.zeros(), space, end.steps, here.value, False, ahead.inverse_root)
    else:
        lowest = here.value + float(np.vdot(here.gradient, ahead.direction)) / 2
        theta = (here.theta + ahead.direction) @ space.back
        found = Optimum(theta, space, end.steps + 1, lowest, False, ahead.inverse_root)
    return found if space.whitener is None else _within_digits(problem, found, here.value, check)


def _fresh_start(objective: Objective, check: Check) -> Evaluation:
    """A head start can go astray, among huge counts for one. Zero's loss is ln K."""
    here = objective.evaluate(head_start(objective, check), hessian=True)
    astray = here.value > log(max(2, len(here.theta))) + SAME_LOSS
    return objective.evaluate(0 * here.theta, hessian=True) if astray else here


def _sparse_optimum(space: Whitened, start: Floats, check: Check) -> Optimum:
    objective = _with_log_loss(space.objective)
    here, steps = lasso.descend(objective, start @ space.forward, check)
    support = lasso.Support.at(objective, here)
    if not support and start.any():
        return _sparse_optimum(space, 0 * start, check)
    return Optimum((support or here).theta @ space.back, space, steps, here.value, support=support)


def _search_on(problem: Problem, end: Descent, check: Check) -> tuple[Descent, bool]:
    """After the usual steps: whether the classes are separated, and as many more steps as are worth taking."""
    objective, space = end.objective, problem.whitened
    if objective.penalty:
        end = descend(objective, end.here, _affordable_steps(objective, SHORT_SEARCH) + end.steps, check, end.steps)
        if end.settled():
            return end, False
        again = _descend_among_far_points(replace(objective, careful=True), check, end.steps)
        return again if again.here.value <= end.here.value * (1 + SAME_LOSS) else end, False
    separation = Separation(problem.data, problem.scene.settings.degree, check)

    def shows_separation(here: Evaluation) -> bool:
        weights = here.theta if space.whitener is None else here.theta @ space.whitener
        found = margins(here.theta, objective.design, problem.data.y)
        ties = np.flatnonzero(found < (0 if all_correct(objective, here.value) else TIED))
        return separation.certifies(weights, space.source, ties)

    if problem.lacking_levels or shows_separation(end.here) or separation.by_linear_programme():
        return descend(
            objective, end.here, min(100, _affordable_steps(objective, SHORT_SEARCH)), check, end.steps
        ), True
    end = _descend_among_far_points(replace(objective, careful=True), check, end.steps)
    return end, not end.settled() and shows_separation(end.here)


def _descend_among_far_points(objective: Objective, check: Check, steps: int) -> Descent:
    """A far point has no curvature until a step runs into it. So draw such points in, and let them out in stages."""
    lengths = np.sqrt(np.einsum("ij,ij->j", objective.design, objective.design))
    theta, longest = np.zeros((len(objective.targets), len(objective.design))), RELEASE * float(np.median(lengths))
    most_steps = steps + _affordable_steps(objective, LONG_SEARCH)
    while longest < lengths.max() and steps < most_steps:
        drawn_in = replace(objective, design=objective.design / np.maximum(1, lengths / longest))
        end = descend(drawn_in, theta, steps + 2 * USUAL_STEPS, check, steps, small=1e-2)
        theta, steps, longest = end.here.theta, end.steps, longest * RELEASE
    return descend(objective, theta, max(most_steps, steps + USUAL_STEPS), check, steps)


def _within_digits(problem: Problem, found: Optimum, value: float, check: Check) -> Optimum:
    """`found`, if θ has the digits to give the `value` that φ gave. Otherwise the best that θ can do."""
    model = problem.model(found.theta)
    losses = _with_log_loss(problem.objective).mean_loss(found.theta), _mean_log_loss(model, problem)
    lost = max(abs(loss + float(problem.objective.penalty.value(found.theta)) - value) for loss in losses)
    if lost <= SAME_LOSS:
        return found
    standard = _with_log_loss(problem.standard.objective)
    end = descend(standard, problem.zeros(), min(100, _affordable_steps(standard, SHORT_SEARCH)), check)
    if lost <= NEARLY_SAME_LOSS and value < end.here.value:
        return replace(found, inverse_root=None)
    return replace(found, theta=end.here.theta @ problem.standard.back, space=problem.standard, inverse_root=None)


def _mean_log_loss(model: Model, problem: Problem) -> float:
    z, y = per_class(model.scores(problem.data.x)), problem.data.y
    return float(np.average(np.logaddexp.reduce(z) - z[y, np.arange(len(y))], weights=problem.objective.weights))


def _with_log_loss(objective: Objective) -> Objective:
    return objective if objective.loss.convex else replace(objective, loss=LOSSES["log"])


def _affordable_steps(objective: Objective, work: float) -> int:
    weights = len(objective.targets) * len(objective.design)
    steps = work / (objective.size * (weights**2 + 150) + 20 * weights**3)
    return min(MOST_STEPS, int(steps) + (USUAL_STEPS if work == SHORT_SEARCH else 100))


def _resume(objective: Objective, theta: Floats) -> Descent | None:
    """After a small edit, the last optimum is a few steps from the new one. Far out, it says little about it."""
    end = descend(objective, theta, most_steps=4)
    return end if all_correct(objective, end.here.value) or end.settled() else None
