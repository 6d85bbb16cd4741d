"""Solving with the Hessian, and the line search that lets Newton's method and BFGS start anywhere."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain
from math import log, sqrt

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.link import for_each_score
from lrgui.core.losses import curvature_bound
from lrgui.core.steps import Evaluation, NewtonStep, Outcome, Search
from lrgui.solver.objective import Objective
from lrgui.solver.robust import triangle_of

NOISE = 1e-15  # of the greatest curvature; any less is rounding
SAFE_RCOND = 1e-10  # least curvature over greatest, above which a Cholesky factor is as good as eigenvectors

Change = tuple[Floats, Floats, float]  # of θ and of the gradient, and their product


def norm(weights: Floats) -> float:
    return sqrt(np.vdot(weights, weights))


def _pins(here: Evaluation) -> Floats:
    """Adding the same weights to each of K ≥ 3 classes changes nothing. These rows give that a cost."""
    scores, terms = here.theta.shape
    cost = np.abs(here.hessian.diagonal().reshape(scores, terms).sum(axis=0))
    return np.tile(np.diag(np.sqrt(cost) / scores), scores)


def newton_direction(objective: Objective, here: Evaluation) -> NewtonStep:
    """Negative curvature counts as positive, so that the step leads downhill."""
    pins = _pins(here) if len(here.theta) > 1 else None
    hessian = here.hessian if pins is None else here.hessian + pins.T @ pins
    # When every p is nearly 0 or 1, even the greatest curvature may be lost in the rounding of one point's p.
    floor = 1e3 / objective.total / (1 + norm(here.theta))
    if objective.careful:
        inverse_root, rcond = _careful_inverse_root(objective, here, hessian, pins)
    elif found := _cholesky_inverse_root(hessian, floor):
        inverse_root, rcond = found
    else:
        curvatures, directions = np.linalg.eigh(hessian)
        greatest = max(float(curvatures[-1]), floor)
        inverse_root = directions / np.sqrt(np.maximum(np.abs(curvatures), greatest * NOISE))
        rcond = float(curvatures[0]) / greatest
    step = inverse_root.dot(here.gradient.ravel().dot(inverse_root))
    return NewtonStep(-step.reshape(here.theta.shape), rcond, inverse_root)


def _cholesky_inverse_root(hessian: Floats, floor: float) -> tuple[Floats, float] | None:
    """With a lower bound on the ratio of the least curvature to the greatest."""
    try:
        inverse = _invert_lower(np.asarray(np.linalg.cholesky(hessian), np.float64))
    except np.linalg.LinAlgError:
        return None
    rcond = 1 / norm(inverse) ** 2 / max(norm(hessian), floor)
    return (inverse.T, rcond) if rcond > SAFE_RCOND else None


def _invert_lower(triangle: Floats) -> Floats:
    """In place and by halves, which takes a quarter of the work of NumPy's general inverse."""
    if (half := len(triangle) // 2) < 32:
        triangle[:] = np.linalg.inv(triangle)
    else:
        first, second = _invert_lower(triangle[:half, :half]), _invert_lower(triangle[half:, half:])
        triangle[half:, :half] = -second @ triangle[half:, :half] @ first
    return triangle


def _careful_inverse_root(
    objective: Objective, here: Evaluation, hessian: Floats, pins: Floats | None
) -> tuple[Floats, float]:
    """With the weights scaled to equal curvature, and if need be from the root of H, which has twice its digits."""
    scale = np.sqrt(np.maximum(hessian.diagonal(), NOISE**2))
    curvatures, directions = np.linalg.eigh(hessian / scale / scale[:, None])
    roots = np.sqrt(np.abs(curvatures))
    if curvatures[0] < 1e3 * NOISE * curvatures[-1]:
        triangle = triangle_of(chain(objective.hessian_root(here.theta), [] if pins is None else [pins]))
        with suppress(np.linalg.LinAlgError):  # some builds of LAPACK give up on numbers as unlike as 1 and 1e-300
            directions, roots, _ = np.linalg.svd((triangle / scale).T)
    greatest = max(roots.max(), 1)
    return directions / np.maximum(roots, NOISE * greatest) / scale[:, None], float(roots.min() / greatest)


def first_inverse(objective: Objective) -> Floats:
    """Where BFGS starts: the inverse of the most that the objective can curve, XᵀX/4m + λ for two classes."""
    return for_each_score(inverse_bound(objective), len(objective.targets))


def inverse_bound(objective: Objective) -> Floats:
    """The same, for one row of θ."""
    terms = len(objective.design)
    bound = curvature_bound(len(objective.targets)) * objective.moments + objective.penalty.hessian(terms)
    if found := _cholesky_inverse_root(bound, 0):
        return found[0] @ found[0].T
    if objective.penalty.l1:  # no whitening has removed constant or twin terms, and B must stay invertible
        bound += 1e-8 * np.eye(terms)
    scale = np.sqrt(np.outer(bound.diagonal(), bound.diagonal()))
    inverse: Floats = np.linalg.pinv(bound / scale, hermitian=True) / scale
    return inverse


def learnt_step(
    gradient: Floats, changes: Sequence[Change], guess: Callable[[Floats], Floats], stretch: float = 1
) -> Floats:
    """Ĥ⁻¹ times the gradient, as BFGS has it after these changes. It began with `stretch` times `guess`."""
    shares = []
    for s, y, curvature in reversed(changes):
        shares.append(np.vdot(s, gradient) / curvature)
        gradient = gradient - shares[-1] * y
    step = stretch * guess(gradient)
    for s, y, curvature in changes:
        step += (shares.pop() - np.vdot(y, step) / curvature) * s
    return step


def penalised_slope(objective: Objective, here: Evaluation, step: Floats) -> float:
    """The change that the gradient foresees for a step, with the change in λ₁‖w‖₁."""
    slope = float(np.vdot(here.gradient, step))
    if objective.penalty.l1:
        growth = np.abs(here.theta + step) - np.abs(here.theta)
        slope += float((growth @ objective.penalty.slopes(step.shape[1])).sum())
    return slope


def line_search(objective: Objective, here: Evaluation, direction: Floats, steep: float | None = None) -> Search:
    """Take the whole step if it lowers the objective enough, else halve it. It ends with a Hessian if `here` has one.

    With `steep`, a step is doubled for as long as it ends on more than that share of the slope that it began on.
    """
    reach, length = 20 + 2 * norm(here.theta), norm(direction)
    hessian, fraction = bool(here.hessian.size), 1.0 if length <= reach else reach / length
    step = direction * fraction
    slope, centred = penalised_slope(objective, here, step), objective.penalty.centred
    steep = None if objective.penalty.l1 else steep  # a longer step would go past the zeros
    rounding = 1e-13 * here.value + 1e-16 * min(reach, 1e4)  # larger weights leave more rounding in the scores
    share, there = 1.0, objective.evaluate(centred(here.theta + step), hessian=hessian)
    while there.value > here.value + 1e-4 * share * slope + rounding:
        share /= 2
        there = objective.evaluate(centred(here.theta + share * step)) if share > 1e-18 else here
        if there is here:
            break
    while steep and 1 <= share < 1e12 and np.vdot(there.gradient, step) < steep * slope < 0:
        further = objective.evaluate(centred(here.theta + 2 * share * step))
        if further.value > there.value + rounding:
            break
        share, there = 2 * share, further
    stuck = there.value > here.value * (1 - 1e-6) and not objective.loss.convex
    end = _pulled_in(objective, there) if stuck or share < 1 or there.value > 2 * log(len(step) + 1) else there
    share = 0 if there is here else share * fraction
    outcome: Outcome = "whole" if share == 1 else "lengthened" if share > 1 else "shortened" if share else "stayed"
    last = objective.evaluate(end.theta, hessian=True) if hessian and not end.hessian.size else end
    return Search(last, share, outcome) if end is there else Search(last, None, "pulled in")


def _pulled_in(objective: Objective, here: Evaluation) -> Evaluation:
    """Far out, every p is 0 or 1 and the curvature says nothing. The same boundary with smaller weights may help."""
    best, lowest, theta = here.theta, here.value, here.theta
    while norm(theta) > 4:
        theta = theta / 4
        value = objective.value(theta)
        if value < lowest * (1 - 1e-9):
            best, lowest = theta, value
        elif objective.loss.convex:
            break
    return here if best is here.theta else objective.evaluate(best)
