"""The optimum for each of a falling series of λ, where the penalty is λ (share·‖w‖₁ + (1 − share)·‖w‖²/2).

Each optimum is close to the last, and so is its Hessian. So a step needs only a gradient, and two will usually do.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.link import for_each_score, per_score
from lrgui.core.penalties import Penalty
from lrgui.core.settings import Settings
from lrgui.core.steps import Evaluation
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.solver import lasso
from lrgui.solver.interruption import Check
from lrgui.solver.problem import Problem
from lrgui.solver.second_order import norm

VALUES = 50
TOLERANCE = 1e-5  # of the weights, relatively: what the steps not taken may add up to
SLOW = 0.3  # a step this long, against the one before, calls for a new Hessian
FADING = 0.5
MOST_STEPS = 12
LONGEST_STEP = 0.5  # relatively; a longer one needs a line search

Reached = tuple[Floats, Evaluation]  # an optimum, and the loss alone evaluated near it


def mixed(strength: float, share: float) -> dict[str, float]:
    """The settings for this λ."""
    return {"l1": float(f"{strength * share:.12g}"), "l2": float(f"{strength * (1 - share):.12g}")}


class PenaltyPath:
    """Of log loss on all of `data`. The weights are θ: standardised, unless the settings say not.

    λ is in the settings' convention, so one that is set against the sum pulls harder on a fold's fewer cases.
    """

    def __init__(self, data: Dataset, settings: Settings, share: float) -> None:
        # Under L1 a problem only centres and scales its terms, which suits every λ.
        self.problem = Problem(Scene(data, replace(settings, loss="log", holdout=0, l1=1.0, l2=0.0)))
        self._space, self._share = self.problem.whitened, share
        self._scale = settings.book.penalty_scale(data.total)
        self._plain = plain = replace(self._space.objective, penalty=Penalty())
        self._start = self.problem.zeros()  # the optimum when every weight is held at zero
        shares = np.ones(len(data.classes)) if settings.balance else np.array(data.counts) / data.total
        self._start[:, :1] = per_score(np.log(shares)[:, None])
        self._at_start = plain.evaluate(self._start, hessian=True)

    def strengths(self, check: Check = lambda: None) -> Floats:
        """Round values of λ: from one that leaves next to nothing of the weights, to one that hardly touches them."""
        spreads = 1 / self._space.back.diagonal()[1:]
        pull = float((np.abs(self._at_start.gradient[:, 1:]) * spreads).max())
        pull = pull if pull > 1e-9 * spreads.max() else 0.1 * spreads.max()  # as for XOR, where no weight ever moves
        high, low = 10 * spreads.max() ** 2, 1e-5 * spreads.min() ** 2
        if self._share >= 0.01:  # with less, L2 has all but done the work
            noise = 1 / np.sqrt(self._plain.total)  # the pull of a useless term goes with this, and so does the best λ
            high, low = 1.3 * pull / self._share, 0.01 * min(pull / spreads.max(), 2 * noise) * spreads.min()
            low /= 20 if self._holds_back(min(low, 1e12), check) else 1
        high, low = float(np.clip(high * self._scale, 1e-200, 1e12)), low * self._scale
        return np.array(
            [float(f"{each:.2g}") for each in np.geomspace(high, min(max(low, 1e-203), high / 100), VALUES)]
        )

    def _holds_back(self, strength: float, check: Check) -> bool:
        """Whether so small a λ still matters, as it does to nearly separated classes. With few cases it always does."""
        if 5 * self._start.size > self._plain.total:
            return False
        penalty = self._penalty(strength)
        end = lasso.descend(replace(self._plain, penalty=penalty), self._start, check)[0]
        return bool(penalty.value(end.theta) > 0.1 * end.value)

    def _penalty(self, strength: float) -> Penalty:
        l1 = float(strength * self._share)
        return replace(self._space.objective.penalty, l1=l1, l2=float(strength - l1))

    def along(self, strengths: Floats, check: Check = lambda: None) -> Iterator[Floats]:
        here = self._at_start
        for strength in strengths:
            check()
            penalty = self._penalty(strength / self._scale)
            theta, here = self._quickly(here, penalty, check) or self._surely(here, penalty, check)
            yield theta @ self._space.back

    def _quickly(self, here: Evaluation, penalty: Penalty, check: Check) -> Reached | None:
        """Quasi-Newton steps, for as long as they close in."""
        shape = here.theta.shape
        ridge, slopes = for_each_score(penalty.hessian(shape[1]), shape[0]), np.tile(penalty.slopes(shape[1]), shape[0])

        def direction(at: Evaluation) -> Floats:
            theta, hessian = at.theta.ravel(), at.hessian + ridge
            gradient = at.gradient.ravel() + ridge @ theta
            if (step := lasso.same_signs_direction(theta, gradient, hessian, slopes)) is not None:
                return step.reshape(shape) if shape[0] == 1 else penalty.centred(step.reshape(shape))
            penalised = Evaluation(at.theta, 0, gradient.reshape(shape), hessian)
            return lasso.proximal_direction(replace(self._plain, penalty=penalty), penalised, hessian, check)

        step = direction(here)
        size, last = max(norm(here.theta), 0.1), norm(step)
        if last > (longest := LONGEST_STEP * max(size, 1)):
            return None
        stale = False
        for steps in range(MOST_STEPS):
            theta = here.theta + step
            if stale:
                here = self._plain.evaluate(theta, hessian=True)
            else:
                gradient = self._plain.gradient(theta)
                here = Evaluation(
                    theta, 0, gradient, _updated(here.hessian, step, gradient - here.gradient, 0 if steps else FADING)
                )
            length = norm(step := direction(here))
            # The steps still to come shrink as this one did, but for the first, which follows the path.
            if length * (min(max(length / last, 0.05), 1) if steps and last else 0.2) <= TOLERANCE * size:
                return theta + step, here
            if length > (last if stale else longest):
                return None
            stale, last = steps > 0 and length > SLOW * last, length
        return None

    def _surely(self, here: Evaluation, penalty: Penalty, check: Check) -> Reached:
        theta = lasso.descend(replace(self._plain, penalty=penalty), here.theta, check)[0].theta
        return theta, self._plain.evaluate(theta, hessian=True)


def _updated(hessian: Floats, step: Floats, change: Floats, fading: float) -> Floats:
    """BFGS's correction, after which the Hessian accounts for this change in the gradient.

    As weights grow, p(1 − p) falls, so the other directions are scaled too: by this one's ratio, to the power `fading`.
    """
    s, y = step.ravel(), change.ravel()
    expected = hessian @ s
    if s @ s < 1e-18 or min(s @ y, s @ expected) <= 1e-10 * (s @ s):  # the change is mostly rounding
        return hessian
    rest = hessian - expected[:, None] * (expected / (s @ expected))
    return np.asarray(rest * (s @ y / (s @ expected)) ** fading + y[:, None] * (y / (s @ y)))
