"""The best weights, or the finding that there are none: what every claim about a run is measured against."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.dataset import sample_rows
from lrgui.core.link import centred
from lrgui.core.losses import LOSSES
from lrgui.core.objective import Evaluation, Objective
from lrgui.core.problem import Problem
from lrgui.core.second_order import line_search, newton_direction, norm, pinned_hessian
from lrgui.core.separation import Check, is_separable

USUAL_STEPS = 15  # a descent that takes more has probably met separation
MOST_STEPS = 2_000
SMALL_STEP = 1e-7  # Newton's method squares its error, so one more such step reaches the last digit
FIRM = 1e-11  # with less firmness than this, a step may be small through rounding alone
FLAT = 1e-14  # and with less than this, rounding hides where the optimum is
MANY_POINTS = 5_000  # from here on, it pays to solve a sample first
SAMPLE_EVERY = 8


@dataclass(frozen=True, eq=False)
class Optimum:
    """The optimum under log loss. When the classes are separated, a point far along the way to infinity."""

    theta: Floats
    at: Evaluation  # beside θ, in whitened coordinates, with the Hessian
    steps: int  # of Newton's method, on all the points
    separated: bool
    value: float  # the lowest value of the objective; when separated, the limit that it approaches
    located: bool  # false when separated, or so nearly that 64-bit numbers cannot tell where the optimum is


class Descent(NamedTuple):
    """Where Newton's method ended, and the step that it would take from there."""

    here: Evaluation
    steps: int
    direction: Floats
    firmness: float

    def settled(self, small: float = SMALL_STEP, firm: float = FIRM) -> bool:
        return self.firmness > firm and norm(self.direction) <= small * max(1, norm(self.here.theta))


def find_optimum(problem: Problem, start: Floats, check: Check = lambda: None) -> Optimum:
    """Newton's method until its step vanishes. That settles the question of separation in nearly every case.

    `start` only saves time: one that does not lead straight to the answer is given up for a fresh one.
    A hard case can take seconds, so `check` is called now and then, and may raise to give up the search.
    """
    space = problem.whitened
    objective = space.objective if space.objective.loss.convex else replace(space.objective, loss=LOSSES["log"])
    end = _resume(objective, start @ space.forward) if start.any() else None
    end = end or _descend(objective, objective.evaluate(_head_start(objective), hessian=True), USUAL_STEPS, check=check)
    separated = False
    if not (end.settled() or _all_correct(objective, end.here)):
        y, classes = problem.data.y, len(problem.data.classes)
        separated = not problem.objective.penalised and is_separable(objective.design, y, classes, check)
        most_steps = _affordable_steps(objective) if separated else MOST_STEPS
        end = _descend(objective, end.here, most_steps, end.steps, check=check)
    here, steps, direction, _ = end
    if _all_correct(objective, here):
        return Optimum(here.theta @ space.back, here, steps, True, 0.0, False)
    if separated or not end.settled(10 * SMALL_STEP, FLAT):
        return Optimum(here.theta @ space.back, here, steps, separated, here.value, False)
    if norm(here.theta) == 0 and norm(here.gradient) < 1e-16:  # as for XOR: a step would only add rounding
        return Optimum(problem.zeros(), here, steps, False, here.value, True)
    value = here.value + float(np.vdot(here.gradient, direction)) / 2
    return Optimum((here.theta + direction) @ space.back, here, steps + 1, False, value, True)


def standard_errors(problem: Problem, optimum: Optimum, contrasts: Floats | None = None) -> Floats:
    """The roots of the diagonal of (mH)⁻¹, for the weights as they are shown, or for `contrasts` @ those.

    For K ≥ 3 each contrast must sum to zero over the classes, so that what pins H has no effect on it.
    """
    contrasts = centred(np.eye(len(optimum.theta))) if contrasts is None else contrasts
    one_score = problem.whitened.back @ problem.to_shown
    picks = (contrasts.T[:, None, :, None] * one_score[:, None]).reshape(optimum.at.theta.size, -1)  # Kronecker
    variances = (picks * np.linalg.solve(pinned_hessian(optimum.at), picks)).sum(axis=0)
    errors: Floats = np.sqrt(variances / problem.objective.size)
    return errors.reshape(len(contrasts), -1)


def _descend(
    objective: Objective,
    here: Evaluation,
    most_steps: int,
    steps: int = 0,
    small: float = SMALL_STEP,
    check: Check = lambda: None,
) -> Descent:
    """Step on from `here`, which took `steps` to reach, until more steps cannot help."""
    last_length = np.inf
    steep = 0.35 if objective.size >= MANY_POINTS else None  # a longer step costs much less than another Hessian
    while True:
        check()
        direction, firmness = newton_direction(objective, here)
        length = norm(direction)
        # Steps that neither shrink nor gain anything are rounding noise, or lead off to infinity.
        gain = -np.vdot(here.gradient, direction)
        negligible = 1e-15 * here.value + 1e-16 if firmness > FLAT else 1e-9 * here.value + 1e-13
        futile = length > last_length / 2 and gain < negligible
        if length <= small or futile or steps >= most_steps or _all_correct(objective, here):
            return Descent(here, steps, direction, firmness)
        there = line_search(objective, here, direction, hessian=True, steep=steep)
        if there is here:
            return Descent(here, steps, direction, firmness)
        here, steps, last_length = there, steps + 1, length


def _all_correct(objective: Objective, here: Evaluation) -> bool:
    """A total loss under ln 2 needs p > ½ for every point's own class: the classes are completely separated."""
    return here.value * objective.size < 0.69 and not objective.penalised


def _affordable_steps(objective: Objective) -> int:
    """How far to follow weights that grow for ever: for about as many steps as take a few tenths of a second."""
    weights = len(objective.targets) * len(objective.design)
    return min(100, USUAL_STEPS + int(1e9 / (objective.size * (weights**2 + 150) + 20 * weights**3)))


def _resume(objective: Objective, theta: Floats) -> Descent | None:
    """After a small edit, the last optimum is a few steps from the new one. Far out, it says little about it."""
    end = _descend(objective, objective.evaluate(theta, hessian=True), most_steps=4)
    return end if _all_correct(objective, end.here) or end.settled() else None


def _head_start(objective: Objective) -> Floats:
    """Zero; but for many points the optimum of a sample, from which about three steps on all of them remain."""
    scores, terms = len(objective.targets), len(objective.design)
    if objective.size < MANY_POINTS:
        return np.zeros((scores, terms))
    reach = np.einsum("ij,ij->j", objective.design, objective.design)
    chosen = reach > 4 * reach.mean()  # a curve fitted without the outlying points would go astray among them
    chosen[sample_rows(objective.size, objective.size // SAMPLE_EVERY)] = True
    sample = objective.on(np.flatnonzero(chosen))
    # A slight penalty keeps the optimum finite when the sample happens to be separated.
    sample = replace(sample, penalty=sample.penalty + np.eye(terms) / sample.size**2)
    end = _descend(sample, sample.evaluate(_head_start(sample), hessian=True), most_steps=30, small=0.05)
    return end.here.theta + end.direction if end.steps < 30 else end.here.theta
