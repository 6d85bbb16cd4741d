"""The best weights, or the finding that there are none: what every claim about a run is measured against."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Floats, sample_rows
from lrgui.core.link import per_class, probabilities
from lrgui.core.losses import LOSSES
from lrgui.core.model import Model
from lrgui.core.penalties import Penalty
from lrgui.core.steps import Evaluation, NewtonStep
from lrgui.solver import lasso
from lrgui.solver.interruption import Check
from lrgui.solver.objective import Objective
from lrgui.solver.problem import Problem
from lrgui.solver.second_order import MANY_WEIGHTS, limited_memory_bfgs, line_search, newton_direction, norm
from lrgui.solver.separation import Separation, margins
from lrgui.solver.whitening import Whitened

USUAL_STEPS = 15  # a descent that takes more has probably met separation
MOST_STEPS = 1_000
SMALL_STEP = 1e-7  # Newton's method squares its error, so one more such step reaches the last digit
TRUSTED_RCOND = 1e-11  # least curvature over greatest; below it, a step may be small through rounding alone
LEAST_RCOND = 1e-14  # and with less than this, rounding hides where the optimum is
STEADY = 0.5  # the most by which the last step may change the logarithm of any probability; the proof needs under 1
IDLE_STEPS = 20  # a far point holds the weights back until its p has run out of digits, gaining nothing meanwhile
RELEASE = 30  # how many times further out the far points are let at each stage
TIED = 10  # while the weights grow for ever, a margin that has stayed under this is probably on the boundary
SAME_LOSS, NEARLY_SAME_LOSS = 1e-8, 1e-5  # by which θ may miss φ's loss: to be the optimum, and to be of any use
SHORT_SEARCH, LONG_SEARCH = 1e9, 4e9  # multiplications: some tenths of a second, and a second or two
MANY_POINTS = 5_000  # from here on, it pays to solve a sample first
ROWS_A_TERM = 160  # with fewer, a sample says too little about so many weights
SAMPLE_EVERY = 8
MANY_TERMS = 32  # more than any curve in a plane has
CHEAP_STEPS = 100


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


class Descent(NamedTuple):
    """Where Newton's method ended, and the step that it would take from there."""

    objective: Objective
    here: Evaluation
    steps: int
    ahead: NewtonStep

    def settled(self, small: float = SMALL_STEP, least: float = TRUSTED_RCOND) -> bool:
        short = norm(self.ahead.direction) <= small * max(1, norm(self.here.theta))
        return short and self.ahead.rcond > least and self._keeps_probabilities()

    def _keeps_probabilities(self) -> bool:
        """A step that changes no probability by much proves that an optimum exists; a short one may still do so."""
        objective, direction = self.objective, self.ahead.direction
        if norm(direction) ** 2 * objective.total * objective.moments.trace() < STEADY**2 * objective.lightest:
            return True
        for x, _, _ in objective.blocks:
            p, change = probabilities(self.here.theta @ x), per_class(direction @ x)
            if (np.abs(change - (p * change).sum(axis=0))[p > 0] > STEADY).any():
                return False
        return True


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
    end = end or _descend(objective, _head_start(objective, check), USUAL_STEPS, check)
    separated = False
    if not end.settled():
        end, separated = _search_on(problem, end, check)
    here, ahead = end.here, end.ahead
    if end.objective.careful and space.objective.loss.convex and not separated:
        space = replace(space, objective=end.objective)

    if separated or not end.settled(10 * SMALL_STEP, LEAST_RCOND):
        lowest = 0.0 if separated and _all_correct(objective, here) else here.value
        found = Optimum(here.theta @ space.back, space, end.steps, lowest, separated)
    elif norm(here.theta) == 0 and norm(here.gradient) < 1e-16:  # as for XOR: a step would only add rounding
        return Optimum(problem.zeros(), space, end.steps, here.value, False, ahead.inverse_root)
    else:
        lowest = here.value + float(np.vdot(here.gradient, ahead.direction)) / 2
        theta = (here.theta + ahead.direction) @ space.back
        found = Optimum(theta, space, end.steps + 1, lowest, False, ahead.inverse_root)
    return found if space.whitener is None else _within_digits(problem, found, here.value, check)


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
        return _descend(objective, end.here, _affordable_steps(objective, LONG_SEARCH), check, end.steps), False
    separation = Separation(problem.data, problem.scene.settings.degree, check)

    def shows_separation(here: Evaluation) -> bool:
        weights = here.theta if space.whitener is None else here.theta @ space.whitener
        found = margins(here.theta, objective.design, problem.data.y)
        ties = np.flatnonzero(found < (0 if _all_correct(objective, here) else TIED))
        return separation.certifies(weights, space.source, ties)

    if problem.lacking_levels or shows_separation(end.here) or separation.by_linear_programme():
        return _descend(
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
        end = _descend(drawn_in, theta, steps + 2 * USUAL_STEPS, check, steps, small=1e-2)
        theta, steps, longest = end.here.theta, end.steps, longest * RELEASE
    return _descend(objective, theta, max(most_steps, steps + USUAL_STEPS), check, steps)


def _within_digits(problem: Problem, found: Optimum, value: float, check: Check) -> Optimum:
    """`found`, if θ has the digits to give the `value` that φ gave. Otherwise the best that θ can do."""
    model = problem.model(found.theta)
    losses = _with_log_loss(problem.objective).mean_loss(found.theta), _mean_log_loss(model, problem)
    lost = max(abs(loss + float(problem.objective.penalty.value(found.theta)) - value) for loss in losses)
    if lost <= SAME_LOSS:
        return found
    standard = _with_log_loss(problem.standard.objective)
    end = _descend(standard, problem.zeros(), min(100, _affordable_steps(standard, SHORT_SEARCH)), check)
    if lost <= NEARLY_SAME_LOSS and value < end.here.value:
        return replace(found, inverse_root=None)
    return replace(found, theta=end.here.theta @ problem.standard.back, space=problem.standard, inverse_root=None)


def _mean_log_loss(model: Model, problem: Problem) -> float:
    z, y = per_class(model.scores(problem.data.x)), problem.data.y
    return float(np.average(np.logaddexp.reduce(z) - z[y, np.arange(len(y))], weights=problem.objective.weights))


def _with_log_loss(objective: Objective) -> Objective:
    return objective if objective.loss.convex else replace(objective, loss=LOSSES["log"])


def _descend(
    objective: Objective,
    start: Evaluation | Floats,
    most_steps: int,
    check: Check = lambda: None,
    steps: int = 0,
    small: float = SMALL_STEP,
) -> Descent:
    """Step on from `start`, which took `steps` to reach, until more steps cannot help."""
    here = start if isinstance(start, Evaluation) else objective.evaluate(start, hessian=True)
    last_length, idle = np.inf, 0
    steep = 0.35 if objective.size >= MANY_POINTS else None  # a longer step costs much less than another Hessian
    while True:
        check()
        end = Descent(objective, here, steps, ahead := newton_direction(objective, here))
        length = norm(ahead.direction)
        # Steps that neither shrink nor gain anything are rounding noise, or lead off to infinity.
        gain = -float(np.vdot(here.gradient, ahead.direction))
        negligible = 1e-15 * here.value + 1e-16 if ahead.rcond > LEAST_RCOND else 1e-9 * here.value + 1e-13
        if objective.careful:
            arrived = end.settled(small, LEAST_RCOND) or idle > IDLE_STEPS
        else:
            arrived = length <= small or (length > last_length / 2 and gain < negligible)
        if arrived or steps >= most_steps or _all_correct(objective, here):
            return end
        there = line_search(objective, here, ahead.direction, steep).there
        if there is here:
            return end
        idle = idle + 1 if there.value > here.value * (1 - 1e-10) else 0
        here, steps, last_length = there, steps + 1, length


def _all_correct(objective: Objective, here: Evaluation) -> bool:
    """A total loss under ln 2 needs p > ½ for every point's own class: the classes are completely separated."""
    return here.value * objective.total < 0.69 * objective.lightest and not objective.penalty


def _affordable_steps(objective: Objective, work: float) -> int:
    weights = len(objective.targets) * len(objective.design)
    steps = work / (objective.size * (weights**2 + 150) + 20 * weights**3)
    return min(MOST_STEPS, int(steps) + (USUAL_STEPS if work == SHORT_SEARCH else 100))


def _resume(objective: Objective, theta: Floats) -> Descent | None:
    """After a small edit, the last optimum is a few steps from the new one. Far out, it says little about it."""
    end = _descend(objective, theta, most_steps=4)
    return end if _all_correct(objective, end.here) or end.settled() else None


def _head_start(objective: Objective, check: Check) -> Floats:
    """Zero; but for many points the optimum of a sample, from which about three steps on all of them remain.

    With many weights a Hessian costs as much as dozens of gradients, so those do nearly all the work.
    """
    scores, terms = len(objective.targets), len(objective.design)
    if terms >= MANY_TERMS and scores * terms >= MANY_WEIGHTS:
        for here, length in islice(limited_memory_bfgs(objective, np.zeros((scores, terms))), CHEAP_STEPS):
            check()
            if length < SMALL_STEP / 5 or _all_correct(objective, here):
                break
        return here.theta
    if objective.size < max(MANY_POINTS, ROWS_A_TERM * terms):
        return np.zeros((scores, terms))
    reach = np.einsum("ij,ij->j", objective.design, objective.design)
    chosen = reach > 4 * reach.mean()  # a curve fitted without the outlying points would go astray among them
    chosen[sample_rows(objective.size, objective.size // SAMPLE_EVERY)] = True
    chosen[objective.targets.argmax(axis=1)] = chosen[objective.targets.argmin(axis=1)] = True  # every class
    sample = objective.on(np.flatnonzero(chosen), counted=True)
    # A slight penalty keeps the optimum finite when the sample happens to be separated.
    sample = replace(
        sample,
        penalty=replace(sample.penalty or Penalty(), l2=max(sample.penalty.l2, sample.total**-2)),
    )
    end = _descend(sample, _head_start(sample, check), 30, check, small=0.05)
    return end.here.theta + end.ahead.direction if end.steps < 30 else end.here.theta
