"""The steps of Newton's method and BFGS, and the line search that lets them start anywhere."""

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.losses import curvature_bound
from lrgui.core.objective import Evaluation, Objective

ROUNDING = 1e-14  # relative changes in the objective below this mean nothing


def pinned_hessian(here: Evaluation) -> Floats:
    """H, made invertible for K ≥ 3: adding the same weights to every class changes nothing, so give that a cost."""
    scores, terms = here.theta.shape
    return here.hessian if scores == 1 else here.hessian + np.kron(np.full((scores, scores), 1 / scores), np.eye(terms))


def newton_direction(here: Evaluation) -> tuple[Floats, float]:
    """−H⁻¹∇J, and the least curvature. Negative curvature counts as positive, so that the step leads downhill."""
    hessian = pinned_hessian(here)
    units = np.sqrt(np.maximum(hessian.diagonal(), 1))  # a heavy penalty on one weight must not drown the others
    curvatures, directions = np.linalg.eigh(hessian / units / units[:, None])
    sizes = np.abs(curvatures)
    slopes = here.gradient.ravel() / units @ directions
    step = directions @ (slopes / np.maximum(sizes, max(sizes.max() * 1e-15, 1e-100))) / units
    return -step.reshape(here.theta.shape), float(curvatures[0])


def newton_step(objective: Objective, here: Evaluation) -> Evaluation:
    return line_search(objective, here, newton_direction(here)[0], hessian=True)


def first_inverse(objective: Objective) -> Floats:
    """Where BFGS starts: the inverse of the most that the objective can bend, XᵀX/4m + λ for two classes."""
    scores = len(objective.targets)
    return np.kron(np.eye(scores), np.linalg.inv(curvature_bound(scores) * objective.moments + objective.penalty))


def bfgs_step(objective: Objective, here: Evaluation, inverse: Floats) -> tuple[Evaluation, Floats]:
    """A step by the estimate of H⁻¹, and the estimate corrected by how the gradient changed on the way."""
    there = line_search(objective, here, -(inverse @ here.gradient.ravel()).reshape(here.theta.shape))
    moved, turned = (there.theta - here.theta).ravel(), (there.gradient - here.gradient).ravel()
    bend = moved @ turned
    if bend <= 1e-12 * np.linalg.norm(moved) * np.linalg.norm(turned) or bend < 1e-100:
        return there, first_inverse(objective)
    keep = np.eye(len(moved)) - np.outer(moved, turned) / bend
    return there, keep @ inverse @ keep.T + np.outer(moved, moved) / bend


def line_search(objective: Objective, here: Evaluation, direction: Floats, *, hessian: bool = False) -> Evaluation:
    """Take the whole step if it lowers the objective enough, else halve it. Gives `here` if nothing helps."""
    reach = 100 * max(1.0, np.abs(here.theta).max())
    step = direction * (reach / max(reach, np.abs(direction).max()))

    def good_enough(value: float) -> bool:
        return bool(value <= here.value + 1e-4 * np.vdot(here.gradient, step) + ROUNDING * here.value)

    there = objective.evaluate(here.theta + step, hessian=hessian)
    if good_enough(there.value) and there.value < 2 * np.log(len(here.theta) + 1):
        return there
    best, lowest = here.theta, here.value
    for _ in range(60):
        if good_enough(value := objective.value(here.theta + step)):
            best, lowest = here.theta + step, value
            break
        step = step / 2
    # Far out, every p is 0 or 1 and the curvature says nothing. Smaller weights then help more than any such step.
    while objective.loss.convex and (value := objective.value(best / 4)) < lowest * (1 - 1e-3):
        best, lowest = best / 4, value
    return here if best is here.theta else objective.evaluate(best, hessian=hessian)
