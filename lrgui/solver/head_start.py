"""Where Newton's method begins on a large problem: so near the optimum that one Hessian of all the points is enough.

Nothing here is trusted. It only saves time, and `optimum.py` checks the result in full precision.
"""

from collections import deque
from dataclasses import replace

import numpy as np

from lrgui.core.arrays import Floats, sample_rows
from lrgui.solver.interruption import Check
from lrgui.solver.newton import MANY_POINTS, SMALL_STEP, all_correct, descend
from lrgui.solver.objective import Objective
from lrgui.solver.second_order import Change, inverse_bound, learnt_step, norm

ROWS_A_TERM = 160  # with fewer, a sample says too little about so many weights
MANY_TERMS, MANY_WEIGHTS = 32, 100  # more terms than any curve in a plane has
SAMPLE_STEPS, STEPS_AFTER_SAMPLE, STEPS_FROM_ZERO = 30, 16, 100
SAMPLE_EVERY = 10
LONGEST = 1e12  # design that float32 can work on
LONGEST_STEP = 5


def head_start(objective: Objective, check: Check) -> Floats:
    """Zero for a small problem. Else where BFGS ends, from the optimum and the Hessian of a sample if there is one.

    BFGS needs only gradients, and those it takes in float32, which is about three times as quick.
    """
    scores, terms = len(objective.targets), len(objective.design)
    if not _is_long(objective) and (terms < MANY_TERMS or scores * terms < MANY_WEIGHTS):
        return np.zeros((scores, terms))
    rough = replace(objective, design=objective.design.astype(np.float32)) if objective.length < LONGEST else objective
    fine = objective if scores * terms >= MANY_WEIGHTS else rough  # a few more gradients save a second Hessian
    if not _is_long(objective):
        return _bfgs(rough, fine, np.zeros((scores, terms)), inverse_bound(rough), STEPS_FROM_ZERO, check)
    theta, root = _solved_sample(objective, _reach(rough), check)
    return theta if root is None else _bfgs(rough, fine, theta, root @ root.T, STEPS_AFTER_SAMPLE, check)


def _is_long(objective: Objective) -> bool:
    return objective.size >= max(MANY_POINTS, ROWS_A_TERM * len(objective.design))


def _reach(objective: Objective) -> Floats:
    return np.asarray(np.einsum("ij,ij->j", objective.design, objective.design))


def _solved_sample(objective: Objective, reach: Floats, check: Check) -> tuple[Floats, Floats | None]:
    """Roughly its optimum, and the root of H⁻¹ there unless Newton's method is still on its way."""
    sample = _sample(objective, reach)
    start = np.zeros((len(sample.targets), len(sample.design)))
    if _is_long(sample):
        start = _solved_sample(sample, _reach(sample), check)[0]
    end = descend(sample, start, SAMPLE_STEPS, check, small=0.3)
    if end.steps >= SAMPLE_STEPS:
        return end.here.theta, None
    return end.here.theta + end.ahead.direction, end.ahead.inverse_root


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


def _bfgs(objective: Objective, fine: Objective, theta: Floats, inverse: Floats, steps: int, check: Check) -> Floats:
    """Limited-memory BFGS, on `objective` and then on `fine`. `inverse` guesses at H⁻¹, for θ or for one row of it."""

    def solved(gradient: Floats) -> Floats:
        return (gradient.reshape(-1, len(inverse)) @ inverse).reshape(gradient.shape)

    def place(theta: Floats) -> tuple[Floats, Floats]:
        rounded = theta.astype(objective.design.dtype)
        return rounded.astype(np.float64), objective.gradient(rounded).astype(np.float64)

    (theta, gradient), stretch, last = place(theta), 1.0, 0.0
    changes = deque[Change](maxlen=30)
    for _ in range(steps):
        check()
        step = -learnt_step(gradient, changes, solved, stretch)
        length = norm(step)
        left = length * max(length / last, 0.03) if length < last else length  # if the steps go on shrinking so
        if left < SMALL_STEP / 3 or last <= length < 30 * SMALL_STEP:  # or float32 has no more to say
            if objective is fine:
                return theta + step
            objective, last = fine, 0.0
            theta, gradient = place(theta + step)
            continue
        if 0 < last < 2 * length and all_correct(objective, objective.value(theta.astype(objective.design.dtype))):
            break
        step *= min(1, (LONGEST_STEP + norm(theta) / 10) / length)
        there, after = place(theta + step)
        while np.vdot(after + gradient / 2, step) > 0 and norm(step) > SMALL_STEP:  # it ends on too steep a rise
            step /= 2
            there, after = place(theta + step)
        s, y = there - theta, after - gradient
        if not (curvature := float(np.vdot(s, y))) > 0:
            break
        changes.append((s, y, curvature))
        theta, gradient, last, stretch = there, after, length, curvature / float(np.vdot(y, solved(y)))
    return theta
