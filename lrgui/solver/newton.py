"""Newton's method on a convex objective, run until more steps cannot help."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.link import per_class, probabilities
from lrgui.core.steps import Evaluation, NewtonStep
from lrgui.solver.interruption import Check
from lrgui.solver.objective import Objective
from lrgui.solver.second_order import line_search, newton_direction, norm

SMALL_STEP = 1e-7  # Newton's method squares its error, so one more such step reaches the last digit
TRUSTED_RCOND = 1e-11  # least curvature over greatest; below it, a step may be small through rounding alone
LEAST_RCOND = 1e-14  # and with less than this, rounding hides where the optimum is
STEADY = 0.5  # the most by which the last step may change the logarithm of any probability; the proof needs under 1
STILL = 1e-5  # a step that changes one by more would change H too, from which the standard errors come
IDLE_STEPS = 20  # a far point holds the weights back while its p shrinks by e a step, gaining nothing meanwhile
MANY_POINTS = 5_000  # from here on, a Hessian is dear enough to be avoided


@dataclass(frozen=True, eq=False)
class Descent:
    """Where Newton's method ended, and the step that it would take from there."""

    objective: Objective
    here: Evaluation
    steps: int
    ahead: NewtonStep

    def settled(self, small: float = SMALL_STEP, least: float = TRUSTED_RCOND) -> bool:
        """A step that changes no probability by much proves that an optimum exists."""
        short = norm(self.ahead.direction) <= small * max(1, norm(self.here.theta))
        return short and self.ahead.rcond > least and self.shift < STEADY

    @cached_property
    def shift(self) -> float:
        """The most by which the step changes the logarithm of a probability. A tiny step may move a far point's.

        Where a quick bound shows that it is next to nothing, it is that bound.
        """
        objective, direction = self.objective, self.ahead.direction
        if (most := norm(direction) * objective.length) < STILL:
            return most
        most = 0.0
        for x, _, _ in objective.each_block():
            change = direction @ x
            if (bound := 2 * max(change.max(), -change.min())) >= STILL:
                p, change = probabilities(self.here.theta @ x), per_class(change)
                bound = np.abs(change - (p * change).sum(axis=0))[p > 0].max()
            most = max(most, float(bound))
        return most


def descend(
    objective: Objective,
    start: Evaluation | Floats,
    most_steps: int,
    check: Check = lambda: None,
    steps: int = 0,
    small: float = SMALL_STEP,
) -> Descent:
    """Step on from `start`, which took `steps` to reach, until more steps cannot help."""
    here = start if isinstance(start, Evaluation) else objective.evaluate(start, hessian=True)
    last_length, last_shift, idle = np.inf, np.inf, 0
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
            arrived = length <= small or end.settled() or (length > last_length / 2 and gain < negligible)
        if arrived and small == SMALL_STEP and end.settled(small, LEAST_RCOND) and STILL < end.shift < last_shift / 2:
            last_shift = end.shift
        elif arrived or steps >= most_steps or all_correct(objective, here.value):
            return end
        there = line_search(objective, here, ahead.direction, steep).there
        if there is here:
            return end
        idle = idle + 1 if there.value > here.value * (1 - 1e-10) else 0
        here, steps, last_length = there, steps + 1, length


def all_correct(objective: Objective, value: float) -> bool:
    """A total loss under ln 2 needs p > ½ for every point's own class: the classes are completely separated."""
    return value * objective.total < 0.69 * objective.lightest and not objective.penalty
