"""One update taken apart, so that it can be followed by hand. Everything is in the optimiser's coordinates, θ."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.core.link import centred
from lrgui.core.optimizers import ADAM_DECAYS, State
from lrgui.solver.objective import Objective, for_each_score
from lrgui.solver.run import Run
from lrgui.solver.second_order import first_inverse, newton_direction, norm

Outcome = Literal["whole", "shortened", "lengthened", "pulled in", "stayed"]


@dataclass(frozen=True, eq=False)
class Gradient:
    """The gradient that the step from `before` uses."""

    run: Run
    before: State
    batch: Ints | None  # the training points used, in order; None is all of them
    objective: Objective  # on those points
    total: Floats  # shaped like θ

    @classmethod
    def of(cls, run: Run, before: State) -> "Gradient":
        batch, objective = points_used(run, before)
        return cls(run, before, batch, objective, objective.gradient(before.theta))

    @property
    def of_penalty(self) -> Floats:
        """λw, and 0 for the intercept."""
        return self.before.theta @ self.objective.penalty

    @property
    def of_loss(self) -> Floats:
        return self.total - self.of_penalty


def points_used(run: Run, before: State) -> tuple[Ints | None, Objective]:
    if not run.optimizer.batch:
        return None, run.objective
    batch = np.sort(run.batch(before.age))
    return batch, run.objective.on(batch)


@dataclass(frozen=True, eq=False)
class Update:
    gradient: Gradient
    new: Floats
    rate: float | None = None  # α; None where a line search sets the length
    working: dict[str, Floats] = field(default_factory=dict)  # the optimiser's own quantities, each shaped like θ
    matrix: Floats | None = None  # Newton's H, or BFGS's estimate of H⁻¹, by θ.ravel()
    share: float | None = None  # how much of the proposed step the line search took
    outcome: Outcome = "whole"
    curves_down: bool = False  # H has negative curvature, which Newton's step counts as positive

    @classmethod
    def of(cls, run: Run, before: State, after: State | None = None) -> "Update":
        """Without `after`, the step is taken here."""
        after = after or run.step(before)
        update = cls(Gradient.of(run, before), after.theta, run.rate(before.age) if run.default_rate else None)
        if after.theta is before.theta:  # refused, as the weights would leave their range
            return replace(update, outcome="stayed")
        explain = _EXPLAIN.get(run.settings.optimizer)
        return explain(update, run, before, after) if explain else update

    @property
    def old(self) -> Floats:
        return self.gradient.before.theta

    @property
    def change(self) -> Floats:
        return self.new - self.old


def _momentum(update: Update, run: Run, before: State, after: State) -> Update:
    old = np.zeros_like(before.theta) if before.memory is None else before.memory
    return replace(update, working={"old velocity": old, "velocity": after.memory})


def _adam(update: Update, run: Run, before: State, after: State) -> Update:
    (mean, square), (beta1, beta2) = after.memory, ADAM_DECAYS
    working = {
        "mean": mean,
        "square": square,
        "corrected mean": mean / (1 - beta1**after.age),
        "corrected root": np.sqrt(square / (1 - beta2**after.age)),
    }
    return replace(update, working=working)


def _newton(update: Update, run: Run, before: State, after: State) -> Update:
    space = run.whitened
    here = before.memory or space.objective.evaluate(before.theta @ space.forward, hessian=True)
    step = newton_direction(space.objective, here)
    hessian = run.objective.evaluate(before.theta, hessian=True).hessian
    update = replace(update, matrix=hessian, curves_down=step.firmness < -1e-9)
    return _searched(update, here.theta, after.memory.theta, step.direction)


def _bfgs(update: Update, run: Run, before: State, after: State) -> Update:
    space = run.whitened
    here, inverse = before.memory or (
        space.objective.evaluate(before.theta @ space.forward),
        first_inverse(space.objective),
    )
    back = for_each_score(space.back, len(before.theta))
    direction = -(inverse @ here.gradient.ravel()).reshape(here.theta.shape)
    return _searched(replace(update, matrix=back.T @ inverse @ back), here.theta, after.memory[0].theta, direction)


def _searched(update: Update, start: Floats, end: Floats, direction: Floats) -> Update:
    """What the line search made of `direction`. The three are in whitened coordinates, where it works."""
    update = replace(update, working={"proposal": direction @ update.gradient.run.whitened.back})
    moved, direction, rounding = centred(end - start), centred(direction), 1e-13 * (norm(start) + norm(end))
    if norm(moved - direction) <= rounding:
        return replace(update, share=1.0)
    if norm(moved) <= rounding:
        return replace(update, share=0.0, outcome="stayed")
    share = float(np.vdot(moved, direction)) / max(norm(direction) ** 2, 1e-300)
    if share <= 0 or norm(moved - share * direction) > rounding + 1e-9 * norm(moved):
        return replace(update, outcome="pulled in")
    if abs(share - 1) < 1e-6:
        return replace(update, share=1.0)
    return replace(update, share=share, outcome="shortened" if share < 1 else "lengthened")


_EXPLAIN: dict[str, Callable[[Update, Run, State, State], Update]] = {
    "momentum": _momentum,
    "adam": _adam,
    "newton": _newton,
    "bfgs": _bfgs,
}
