"""When more steps would show nothing new."""

import numpy as np

from lrgui.core.steps import State
from lrgui.solver.run import Run
from lrgui.solver.status import distance

ARRIVED = 1e-7  # distance from the optimum: a hundredth of what `converged` asks, so that its digits hold still
NEARLY_EXACT, EXACT = 1e-6, 1e-10  # a line search goes on from the first to the second, for as long as it gets nearer
NEAR_THE_LIMIT = 1e-4  # of the loss that separated classes approach
PLATEAU = 1e-14  # a step that lowers the squared loss by less is lost in rounding
GROWING_STEPS, GROWING_SEARCHES = 2_000, 10  # that show separated weights growing
BOUNCING_STEPS = 300  # that show a run unable to settle
MOST_SEARCHES, MOST_NONCONVEX_STEPS = 5_000, 200_000


def is_milestone(age: int) -> bool:
    """Every early step, then about 500 for each doubling: checking on a run costs more than a step does."""
    return age % (1 << max(0, age.bit_length() - 10)) == 0


def is_finished(run: Run, state: State, previous: State | None = None, *, patient: bool = False) -> bool:
    """A `patient` run goes on for as long as the weights change."""
    method, searches, convex = run.optimizer, run.default_rate is None, run.objective.loss.convex
    if _at_rest(run, state, previous) and not (method.batch and patient):
        return True
    if patient:
        return False
    if run.optimum.separated or (convex and not run.optimum.located):
        return _has_shown_growth(run, state, GROWING_SEARCHES if searches else GROWING_STEPS)
    if searches:
        return state.age >= MOST_SEARCHES or (not convex and _on_plateau(run, state, previous))
    if method.decay_steps:
        return state.age >= method.decay_steps
    return (run.cannot_settle and state.age >= BOUNCING_STEPS) or (not convex and state.age >= MOST_NONCONVEX_STEPS)


def _at_rest(run: Run, state: State, previous: State | None) -> bool:
    """At the optimum, with digits to spare, or as near to it as rounding allows."""
    if run.optimizer.batch:  # a step on a few points says nothing; and under squared loss, a check needs them all
        return run.objective.loss.convex and distance(run, state.theta) <= ARRIVED
    if previous is not None and np.array_equal(state.theta, previous.theta):
        return True
    left = np.inf if run.optimum.separated else distance(run, state.theta)
    if run.default_rate is not None or left > NEARLY_EXACT:
        return left <= ARRIVED
    return left <= EXACT or (previous is not None and left >= distance(run, previous.theta))


def _on_plateau(run: Run, state: State, previous: State | None) -> bool:
    """Squared loss can go on falling, by next to nothing, as the weights grow for ever."""
    if previous is None or state.age < 5 * GROWING_SEARCHES:
        return False
    fall = run.objective.value(previous.theta) - run.objective.value(state.theta)
    return fall < PLATEAU and distance(run, state.theta) == np.inf


def _has_shown_growth(run: Run, state: State, steps: int) -> bool:
    """The weights have grown for a while, and the boundary has had its chance to get between the classes."""
    if state.age < steps:
        return False
    if state.age >= (run.optimizer.decay_steps or 50 * steps):
        return True
    if run.default_rate is None and run.objective.loss.convex:
        return run.objective.value(state.theta) - run.optimum.value < NEAR_THE_LIMIT
    return run.problem.count_correct(state.theta) >= run.most_correct
