"""Newton's method under an L1 penalty, and the KKT conditions that tell when it has arrived.

With g the gradient of the smooth part, θ is optimal when g = −λ₁ sign(w) where w ≠ 0, and |g| ≤ λ₁ where w = 0.
"""

from dataclasses import dataclass

import numpy as np

from lrgui.core.arrays import Flags, Floats
from lrgui.core.link import centred
from lrgui.core.steps import Evaluation, NewtonStep
from lrgui.solver.interruption import Check
from lrgui.solver.objective import Objective
from lrgui.solver.second_order import NOISE, line_search, norm, penalised_slope

MOST_STEPS = 200
MOST_GUESSES = 8
DAMPING = 1e-12  # of each curvature, added to it so that twin terms leave the equations solvable
FLAT = 1e-12  # of the greatest curvature: a direction with less changes no score, or is lost in rounding
TIED = 1e-7  # a |g| this near to λ₁, relatively, counts as equal to it
LOCATED = 1e-6  # the longest step, relatively, that may be left at the optimum


def proximal_direction(objective: Objective, here: Evaluation, hessian: Floats, check: Check = lambda: None) -> Floats:
    """The step to the lowest point of the bowl with this Hessian plus λ₁‖w‖₁. It ends on exact zeros.

    With the signs of the weights fixed, that is a linear system. Weights leave it as they reach zero, and join it
    when their |g| is above λ₁.
    """
    start, slopes = here.theta.ravel(), _slopes(objective, here)
    hessian = hessian + np.diag(DAMPING * hessian.diagonal() + NOISE**2)
    x, solved = start.copy(), False

    def rise(to: Floats) -> float:
        return float((to - x) @ (gradient + hessian @ (to - x) / 2) + slopes @ (np.abs(to) - np.abs(x)))

    for _ in range(20 + 10 * len(x)):
        check()
        gradient, held = here.gradient.ravel() + hessian @ (x - start), (x != 0) | (slopes == 0)
        joining = ~held & (np.abs(gradient) > slopes * (1 + 1e-12) + NOISE**2) & solved
        if solved and not joining.any():
            break
        signs = np.where(held, np.sign(x), -np.sign(gradient))
        while True:
            step, active = np.zeros(len(x)), np.flatnonzero(held | joining)
            step[active] = -np.linalg.solve(hessian[np.ix_(active, active)], (gradient + slopes * signs)[active])
            if not (backwards := joining & (step * signs <= 0)).any():
                break
            joining &= ~backwards
        if solved and not joining.any():  # only rounding had asked for them
            break
        crossing = np.flatnonzero(((x + step) * signs < 0) & (slopes > 0))
        if solved := not len(crossing):
            x = x + step
            continue
        shares = -x[crossing] / step[crossing]
        to_first, past_all = x + shares.min() * step, x + step
        to_first[crossing[shares == shares.min()]] = past_all[crossing] = 0
        x = min(to_first, past_all, key=rise)
    return objective.penalty.centred((x - start).reshape(here.theta.shape))


def guessed_direction(theta: Floats, gradient: Floats, hessian: Floats, slopes: Floats) -> Floats:
    """`proximal_direction` for each of a stack of flat θ, at a fraction of its cost; NaN where it is not found.

    It guesses all the signs at once, solves, and corrects the guesses that turn out wrong. That may go in circles.
    """
    signs, unpenalised = np.sign(theta), slopes == 0
    for _ in range(MOST_GUESSES):
        free = (signs != 0) | unpenalised
        step, used = np.where(free, 0, -theta), free.any(axis=0).nonzero()[0]
        wanted = -(gradient + np.vecdot(hessian, step[:, None]) + slopes * signs) * free
        block, among = hessian.take(used, 1).take(used, 2), free.take(used, 1)
        if not among.all():
            block *= among[:, None] & among[:, :, None]
        diagonal = np.einsum("kii->ki", block)
        diagonal += DAMPING * diagonal + NOISE**2
        step[:, used] += np.linalg.solve(block, wanted[:, used, None])[..., 0]
        left = gradient + np.vecdot(hessian, step[:, None])
        wrong = np.where(free, (theta + step) * signs * slopes < 0, np.abs(left) > slopes)
        if not wrong.any():
            return step
        signs = np.where(wrong, -np.sign(left) * ~free, signs)
    return np.where(wrong.any(axis=1, keepdims=True), np.nan, step)


def proximal_step(objective: Objective, here: Evaluation) -> NewtonStep:
    """Under squared loss, downward curvature counts as upward; `rcond` is then that of the weights in use."""
    hessian, rcond = here.hessian, 1.0
    if not objective.loss.convex:
        used = (here.theta != 0) | (objective.penalty.slopes(here.theta.shape[1]) == 0)
        hessian = np.zeros_like(hessian)
        for part in (~used, used):
            block = np.ix_(part.ravel(), part.ravel())
            curvatures, directions = np.linalg.eigh(here.hessian[block])
            hessian[block] = directions * np.abs(curvatures) @ directions.T
        moves_scores = np.abs(_spreads(objective, used.ravel(), directions)) > FLAT
        rcond = float(curvatures[moves_scores].min() / max(np.abs(curvatures).max(), 1e-3))
    return NewtonStep(proximal_direction(objective, here, hessian), rcond, np.empty(0))


def descend(objective: Objective, theta: Floats, check: Check = lambda: None) -> tuple[Evaluation, int]:
    """Where steps stop helping, and how many were taken."""
    here, steps, last_miss = objective.evaluate(theta, hessian=True), 0, np.inf
    while steps < MOST_STEPS and (miss := norm(_residuals(objective, here))) > NOISE / 10:
        direction = proximal_direction(objective, here, here.hessian, check)
        if miss > last_miss / 2 and -penalised_slope(objective, here, direction) < NOISE * here.value:
            break
        if (there := line_search(objective, here, direction).there) is here:
            break
        here, steps, last_miss = there, steps + 1, miss
    return here, steps


@dataclass(frozen=True, eq=False)
class Support:
    """All the optima: they keep to these signs, and differ only along `flat`. Each array is by θ.ravel()."""

    theta: Floats
    tied: Flags  # the biases, and the weights with |g| = λ₁; all others are zero
    signs: Floats  # 0 for a bias
    flat: Floats  # orthonormal columns, which change no probability

    @classmethod
    def at(cls, objective: Objective, here: Evaluation) -> "Support | None":
        """None unless the KKT conditions hold so closely that the optimum is pinned down."""
        theta, gradient, slopes = here.theta.ravel(), here.gradient.ravel(), _slopes(objective, here)
        tied = (theta != 0) | (np.abs(gradient) >= slopes * (1 - TIED))
        hessian = here.hessian[np.ix_(tied, tied)]
        scale = np.sqrt(np.maximum(hessian.diagonal(), NOISE**2))
        curvatures, directions = np.linalg.eigh(hessian / scale / scale[:, None])
        directions, level = directions / scale[:, None], curvatures <= FLAT * curvatures[-1]
        residuals = _residuals(objective, here)[tied]
        step = directions[:, ~level] @ (residuals @ directions[:, ~level] / curvatures[~level])
        flat = np.zeros((len(theta), np.count_nonzero(level)))
        flat[tied] = np.linalg.qr(directions[:, level]).Q
        if (
            norm(step) > LOCATED * max(norm(theta), 1e-3)
            or norm(residuals @ flat[tied]) > TIED * slopes.max() + NOISE
            or (_spreads(objective, tied, flat[tied]) > 100 * FLAT).any()
        ):
            return None
        signs = np.where(theta != 0, np.sign(theta), -np.sign(gradient)) * (slopes > 0)
        found, smallest = cls(here.theta, tied, signs, flat), theta - flat @ (theta @ flat)
        smallest[(theta == 0) & (np.abs(smallest) <= 10 * NOISE * norm(theta))] = 0  # `flat` has its rounding
        return cls(smallest.reshape(here.theta.shape), tied, signs, flat) if found.admits(smallest) else found

    @property
    def unique(self) -> bool:
        """But for a shift of K ≥ 3 biases together."""
        return len(self.flat.T) <= (len(self.theta) > 1)

    def admits(self, theta: Floats) -> bool:
        """Whether θ has the zeros and the signs of an optimum, up to the rounding of a change of units."""
        wrong = np.where(self.tied, -theta.ravel() * self.signs, np.abs(theta.ravel()))
        return bool(wrong.max() <= 10 * NOISE * norm(theta))

    def gap(self, theta: Floats) -> Floats:
        """From the nearest optimum, for θ that it `admits`."""
        gap = (theta - self.theta).ravel()
        return (gap - self.flat @ (gap @ self.flat)).reshape(theta.shape)


def _slopes(objective: Objective, here: Evaluation) -> Floats:
    scores, terms = here.theta.shape
    return np.tile(objective.penalty.slopes(terms), scores)


def steepest(theta: Floats, gradient: Floats, slopes: Floats) -> Floats:
    """The gradient with L1's part, against which the objective falls fastest. It is zero at the optimum."""
    return gradient + np.where(theta != 0, slopes * np.sign(theta), np.clip(-gradient, -slopes, slopes))


def _residuals(objective: Objective, here: Evaluation) -> Floats:
    """By how much each weight misses its KKT condition."""
    return steepest(here.theta.ravel(), here.gradient.ravel(), _slopes(objective, here))


def _spreads(objective: Objective, among: Flags, directions: Floats) -> Floats:
    """The mean square change in the scores, against each other, along each column of directions of some weights."""
    whole = np.zeros((directions.shape[1], len(among)))
    whole[:, among] = directions.T
    changes = centred(whole.reshape(len(whole), len(objective.targets), len(objective.design)))
    return np.asarray((changes @ objective.moments * changes).sum(axis=(1, 2)))
