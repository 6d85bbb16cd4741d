"""Where Newton's method begins on a large problem: so near the optimum that one Hessian of all the points is enough.

Nothing here is trusted. It only saves time, and `optimum.py` checks the result in full precision.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from lrgui.core.arrays import Floats, sample_rows
from lrgui.core.steps import Evaluation
from lrgui.solver.interruption import Check
from lrgui.solver.newton import MANY_POINTS, SMALL_STEP, all_correct, descend
from lrgui.solver.objective import Objective
from lrgui.solver.second_order import inverse_bound, line_search, norm

ROWS_A_TERM = 160  # with fewer, a sample says too little about so many weights
MANY_TERMS, MANY_WEIGHTS = 32, 100  # more terms than any curve in a plane has
SAMPLE_STEPS, STEPS_AFTER_SAMPLE, STEPS_FROM_ZERO = 30, 16, 100
SAMPLE_EVERY = 10
LARGEST_SINGLE = 1e12  # of a design that float32 can work on


def head_start(objective: Objective, check: Check, *, of_sample: bool = False) -> Floats:
    """Zero for a small problem. Else where BFGS ends, from the optimum and the Hessian of a sample if there is one.

    BFGS needs only gradients, and those it takes in float32, which is about three times as quick.
    """
    scores, terms = len(objective.targets), len(objective.design)
    theta, long = np.zeros((scores, terms)), objective.size >= max(MANY_POINTS, ROWS_A_TERM * terms)
    if not long and (terms < MANY_TERMS or scores * terms < MANY_WEIGHTS):
        return theta
    with np.errstate(over="ignore"):
        rough = replace(objective, design=objective.design.astype(np.float32))
        reach = np.einsum("ij,ij->j", rough.design, rough.design)
    if not reach.max() < LARGEST_SINGLE**2:
        rough, reach = objective, np.einsum("ij,ij->j", objective.design, objective.design)
    if long:
        sample = _sample(objective, reach)
        end = descend(sample, head_start(sample, check, of_sample=True), SAMPLE_STEPS, check, small=0.2)
        if end.steps >= SAMPLE_STEPS:
            return end.here.theta
        theta, inverse = end.here.theta + end.ahead.direction, end.ahead.inverse_root @ end.ahead.inverse_root.T
        if of_sample:
            return theta
    else:
        inverse = inverse_bound(rough)
    last = 0.0
    for here, step in islice(_bfgs(rough, theta, inverse), STEPS_AFTER_SAMPLE if long else STEPS_FROM_ZERO):
        check()
        if all_correct(objective, here):
            break
        length = norm(step)
        left = length * max(length / last, 0.03) if length < last else length  # if the steps go on shrinking so
        if left < SMALL_STEP / 3 or last <= length < 30 * SMALL_STEP:  # or float32 has no more to say
            return here.theta + step
        last = length
    return here.theta.astype(np.float64)


def _sample(objective: Objective, reach: Floats) -> Objective:
    """Some ordinary rows, each standing for those skipped, and all that lie far out: a curve would go astray there."""
    far = reach if objective.cases is None else reach * objective.cases
    far = far > 4 * far.mean()
    far[objective.targets.argmax(axis=1)] = far[objective.targets.argmin(axis=1)] = True  # and one of every class
    chosen = far.copy()
    chosen[sample_rows(objective.size, objective.size // SAMPLE_EVERY)] = True
    sample = objective.on(rows := np.flatnonzero(chosen), counted=True)
    cases = np.where(far[rows], 1.0, SAMPLE_EVERY) * (1 if sample.cases is None else sample.cases)
    # A slight penalty keeps the optimum finite when the sample happens to be separated.
    return replace(sample, cases=cases, penalty=replace(sample.penalty, l2=max(sample.penalty.l2, sample.size**-2)))


def _bfgs(objective: Objective, theta: Floats, inverse: Floats) -> Iterator[tuple[Evaluation, Floats]]:
    """Each place on the way down, and the step from there. `inverse` guesses at H⁻¹, for θ or for one row of it."""

    def solved(gradient: Floats) -> Floats:
        return (gradient.reshape(-1, len(inverse)) @ inverse).reshape(theta.shape)

    stretch, here = 1.0, objective.evaluate(theta)
    changes = deque[tuple[Floats, Floats, float]](maxlen=30)  # of θ and of the gradient, and their product
    while True:
        step, shares = -here.gradient, []
        for s, y, curvature in reversed(changes):
            shares.append(np.vdot(s, step) / curvature)
            step = step - shares[-1] * y
        step = stretch * solved(step)
        for s, y, curvature in changes:
            step += (shares.pop() - np.vdot(y, step) / curvature) * s
        yield here, step
        there = line_search(objective, here, step, steep=0.9).there
        s, y = np.subtract(there.theta, here.theta, dtype=np.float64), there.gradient - here.gradient
        if not (curvature := float(np.vdot(s, y))) > 0:
            return
        changes.append((s, y, curvature))
        here, stretch = there, curvature / float(np.vdot(y, solved(y)))
