"""The optimum for each of a falling series of λ, where the penalty is λ (share·‖w‖₁ + (1 − share)·‖w‖²/2).

Each optimum is close to the last, and so is its Hessian. So a step needs only a gradient, and two will usually do.
On a small table NumPy's calls cost more than their arithmetic, so there all the λ are solved in the same calls.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from lrgui.core.arrays import BLOCK, Floats
from lrgui.core.link import activate, for_each_score, per_score
from lrgui.core.losses import log_hessian
from lrgui.core.penalties import Penalty
from lrgui.core.settings import Settings
from lrgui.core.steps import Evaluation
from lrgui.core.typed_numbers import to_digits
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.solver import lasso
from lrgui.solver.interruption import Check
from lrgui.solver.objective import Objective
from lrgui.solver.problem import Problem
from lrgui.solver.second_order import norm

VALUES = 50
TOLERANCE = 1e-5  # of the weights, relatively: what the steps not taken may add up to
SLOW = 0.3  # a step this long, against the one before, calls for a new Hessian
SCALING_POWER = 0.5  # see `_bfgs_update`
MOST_STEPS = 12
LONGEST_STEP = 0.5  # relatively; a longer one needs a line search
SMALL = 400_000  # the work of forming and solving one Hessian, up to which every λ is solved at once
LAST_STEP = 1e-3  # Newton's method squares its error, so after a step this short it is within the tolerance


def mixed(strength: float, share: float) -> dict[str, float]:
    """The settings for this λ."""
    return {"l1": to_digits(strength * share, 12), "l2": to_digits(strength * (1 - share), 12)}


class PenaltyPath:
    """Of log loss on all of `data`. The weights are θ: standardised, unless the settings say not.

    λ is in the settings' convention, so one that is set against the sum pulls harder on a fold's fewer cases.
    """

    def __init__(self, data: Dataset, settings: Settings, share: float) -> None:
        # Under L1 a problem only centres and scales its terms, which suits every λ.
        self.problem = Problem(Scene(data, replace(settings, loss="log", holdout=0, l1=1.0, l2=0.0)))
        self._space, self._share = self.problem.whitened, share
        self._scale = settings.book.penalty_scale(data.total)
        self._loss = replace(self._space.objective, penalty=Penalty())
        self._start = self.problem.zeros()  # the optimum when every weight is held at zero
        shares = np.ones(len(data.classes)) if settings.balance else np.array(data.counts) / data.total
        self._start[:, :1] = per_score(np.log(shares)[:, None])
        self._at_start = self._loss.evaluate(self._start, hessian=True)
        scores, terms = self._start.shape
        self._unit = unit = replace(self._space.objective.penalty, l1=share, l2=1 - share)  # the penalty at λ = 1
        self._slopes, self._ridge = np.tile(unit.slopes(terms), scores), for_each_score(unit.hessian(terms), scores)

    def strengths(self, check: Check = lambda: None) -> Floats:
        """Round values of λ: from one that leaves next to nothing of the weights, to one that hardly touches them."""
        spreads = 1 / self._space.back.diagonal()[1:]
        pull = float((np.abs(self._at_start.gradient[:, 1:]) * spreads).max())
        pull = pull if pull > 1e-9 * spreads.max() else 0.1 * spreads.max()  # as for XOR, where no weight ever moves
        high, low = 10 * spreads.max() ** 2, 1e-5 * spreads.min() ** 2
        if self._share >= 0.01:  # with less, L2 has all but done the work
            noise = 1 / np.sqrt(self._loss.total)  # the pull of a useless term goes with this, and so does the best λ
            high, low = 1.3 * pull / self._share, 0.01 * min(pull / spreads.max(), 2 * noise) * spreads.min()
            low /= 20 if self._still_matters(min(low, 1e12), check) else 1
        high, low = float(np.clip(high * self._scale, 1e-200, 1e12)), low * self._scale
        low = min(max(low, 1e-203), high / 100)
        return np.array([to_digits(each, 2) for each in np.geomspace(high, low, VALUES)])

    def _still_matters(self, strength: float, check: Check) -> bool:
        """Whether so small a λ still matters, as it does to nearly separated classes. With few cases it always does."""
        if 5 * self._start.size > self._loss.total:
            return False
        objective = self._penalised(strength)
        end = lasso.descend(objective, self._start, check)[0]
        return bool(objective.penalty.value(end.theta) > 0.1 * end.value)

    def _penalised(self, strength: float) -> Objective:
        l1 = float(strength * self._share)
        return replace(self._loss, penalty=replace(self._unit, l1=l1, l2=float(strength - l1)))

    def along(self, strengths: Floats, check: Check = lambda: None) -> Iterator[Floats]:
        """The optima in order, as stacks of one or more."""
        here, left = self._at_start, strengths / self._scale
        weights = max(self._start.size, 8)  # with fewer, the sigmoid is most of the work
        if (self._loss.size + 5 * weights) * weights**2 <= SMALL and len(thetas := self._all_at_once(left)):
            yield thetas @ self._space.back
            if len(left := left[len(thetas) :]):
                here = self._loss.evaluate(thetas[-1], hessian=True)
        for strength in left:
            check()
            if reached := self._by_quasi_newton(here, strength, check):
                theta, here = reached
            else:
                theta = lasso.descend(self._penalised(strength), here.theta, check)[0].theta
                here = self._loss.evaluate(theta, hessian=True)
            yield theta[None] @ self._space.back

    def _guessed_steps(self, thetas: Floats, gradients: Floats, hessians: Floats, strengths: Floats) -> Floats:
        """For a stack of flat θ, each with its λ, from the derivatives of the loss alone."""
        if self._share < 1:
            ridges = strengths[:, None, None] * self._ridge
            gradients, hessians = gradients + np.vecdot(ridges, thetas[:, None]), hessians + ridges
        return lasso.guessed_direction(thetas, gradients, hessians, strengths[:, None] * self._slopes)

    def _all_at_once(self, strengths: Floats) -> Floats:
        """Newton's whole steps for every λ at once. Gives the optima up to the first that they do not reach."""
        going, derivatives = np.arange(len(strengths)), _stacked_derivatives(self._loss)
        first = self._start.ravel(), self._at_start.gradient.ravel(), self._at_start.hessian
        thetas, gradients, hessians = (np.repeat(each[None], len(going), axis=0) for each in first)
        for _ in range(MOST_STEPS):
            steps = self._guessed_steps(thetas[going], gradients, hessians, strengths[going])
            thetas[going] += steps
            if not len(going := going[np.abs(steps).max(axis=1) > LAST_STEP]):
                break
            gradients, hessians = derivatives(thetas[going].reshape(-1, *self._start.shape))
        thetas[going] = np.nan
        reached = np.logical_and.accumulate(np.isfinite(thetas).all(axis=1))
        return self._unit.centred(thetas[reached].reshape(-1, *self._start.shape))

    def _step(self, here: Evaluation, strength: float, check: Check) -> Floats:
        theta, gradient, hessian = here.theta.ravel(), here.gradient.ravel(), here.hessian
        step = self._guessed_steps(theta[None], gradient[None], hessian[None], np.array([strength]))
        if not np.isnan(step[0, 0]):
            return self._unit.centred(step.reshape(here.theta.shape))
        ridge = strength * self._ridge
        penalised = Evaluation(here.theta, 0, (gradient + ridge @ theta).reshape(here.theta.shape), hessian + ridge)
        return lasso.proximal_direction(self._penalised(strength), penalised, penalised.hessian, check)

    def _by_quasi_newton(self, here: Evaluation, strength: float, check: Check) -> tuple[Floats, Evaluation] | None:
        """The optimum and the loss evaluated near it, unless the steps stop closing in."""
        step = self._step(here, strength, check)
        size, last = max(norm(here.theta), 0.1), norm(step)
        if last > (longest := LONGEST_STEP * max(size, 1)):
            return None
        stale = False
        for steps in range(MOST_STEPS):
            theta = here.theta + step
            if stale:
                here = self._loss.evaluate(theta, hessian=True)
            else:
                gradient = self._loss.gradient(theta)
                hessian = _bfgs_update(here.hessian, step, gradient - here.gradient, 0 if steps else SCALING_POWER)
                here = Evaluation(theta, 0, gradient, hessian)
            length = norm(step := self._step(here, strength, check))
            # The steps still to come shrink as this one did, but for the first, which follows the path.
            if length * (min(max(length / last, 0.05), 1) if steps and last else 0.2) <= TOLERANCE * size:
                return theta + step, here
            if length > (last if stale else longest):
                return None
            stale, last = steps > 0 and length > SLOW * last, length
        return None


def _stacked_derivatives(objective: Objective) -> Callable[[Floats], tuple[Floats, Floats]]:
    """From a stack of θ to the flat gradients and the Hessians of log loss. They all share each point's xxᵀ."""
    x, y, (scores, size) = objective.design, objective.targets[:, None].astype(np.float64), objective.targets.shape
    weighted = x * ((1 if objective.weights is None else objective.weights) / objective.total)
    products, at_once = (weighted[:, None] * x).reshape(-1, size), max(4, BLOCK // (scores * size))

    def derivatives(thetas: Floats) -> tuple[Floats, Floats]:
        gradients, blocks = [], []
        for start in range(0, len(thetas), at_once):
            p = activate(thetas[start : start + at_once].swapaxes(0, 1) @ x)  # [scores, θ, rows]
            gradients.append((p - y) @ weighted.T)
            blocks.append(log_hessian(p.reshape(scores, -1), y).reshape(scores**2, -1, size) @ products.T)
        hessians = np.hstack(blocks).reshape(scores, scores, -1, len(x), len(x)).transpose(2, 0, 3, 1, 4)
        flat = np.hstack(gradients).swapaxes(0, 1).reshape(len(thetas), -1)
        return flat, hessians.reshape(len(thetas), scores * len(x), -1)

    return derivatives


def _bfgs_update(hessian: Floats, step: Floats, change: Floats, power: float) -> Floats:
    """BFGS's correction, after which the Hessian accounts for this change in the gradient.

    As weights grow, p(1 − p) falls, so the other directions are scaled too: by this one's ratio, to this `power`.
    """
    s, y = step.ravel(), change.ravel()
    expected = hessian @ s
    if s @ s < 1e-18 or min(s @ y, s @ expected) <= 1e-10 * (s @ s):  # the change is mostly rounding
        return hessian
    scale, both = (s @ y / (s @ expected)) ** power, np.array([y, expected])
    updated: Floats = both.T * [1 / (s @ y), -scale / (s @ expected)] @ both
    updated += scale * hessian
    return updated
