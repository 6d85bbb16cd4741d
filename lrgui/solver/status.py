"""What may be claimed of the weights that a run has reached."""

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.model import Status
from lrgui.core.steps import State
from lrgui.solver.newton import TRUSTED_RCOND
from lrgui.solver.run import Run
from lrgui.solver.second_order import norm

CONVERGED = 1e-5  # relative distance from the optimum, in standardised units


def distance(run: Run, theta: Floats) -> float:
    """From the optimum; under squared loss, from the nearest local minimum, as Newton's step judges it."""
    space = run.space
    if not run.objective.loss.convex:
        here = space.evaluate(theta, hessian=True)
        if (step := space.newton_step(here)).rcond < TRUSTED_RCOND:
            return np.inf
        target = (here.theta + step.direction) @ space.back
    elif not run.optimum.located:
        return np.inf
    elif theta is (target := run.optimum.theta):
        return 0.0
    elif support := run.optimum.support:
        if not support.admits(ours := theta @ space.forward):
            return np.inf
        theta = target + support.gap(ours) @ space.back
    if not run.problem.unique:
        theta = theta @ space.forward @ space.back
    gap, size = (norm(weights @ run.problem.to_standard) for weights in (run.penalty.centred(theta - target), target))
    return gap / max(size, 1e-6)  # an optimum at zero has no size to compare with


def status_of(run: Run, state: State, previous: State | None = None) -> Status:
    if run.optimum.separated:
        return "separated"
    if distance(run, state.theta) <= CONVERGED:
        return "converged"
    return "diverged" if previous and _overshoots(run, state, previous) else "stopped"


def _overshoots(run: Run, state: State, previous: State) -> bool:
    """Whether α is too large: the run cannot settle, or the loss rises.

    All but plain descent may rise now and then, so for them only a loss above that of a guess counts.
    """
    safe = run.default_rate
    if run.settings.rate is None or safe is None or run.rate(0) <= 2 * safe or not state.age:
        return False
    if run.cannot_settle:
        return True
    # A run that bounces falls on every other step, so the next step is looked at too.
    before, now, after = (run.objective.value(each.theta) for each in (previous, state, run.step(state)))
    guess = 0.0 if run.optimizer.monotone else run.objective.value(run.problem.zeros())
    return any(new > max(old * (1 + 1e-9), guess) for old, new in ((before, now), (now, after)))
