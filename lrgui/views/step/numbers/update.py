"""One update taken apart, so that it can be followed by hand. Everything is in the optimiser's coordinates, θ."""

from dataclasses import dataclass

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.core.notation import Factor, factors
from lrgui.core.steps import State, Working
from lrgui.solver.objective import Objective
from lrgui.solver.run import Run


@dataclass(frozen=True, eq=False)
class Gradient:
    """The gradient that the step from `before` uses. It is the mean's; `scale` turns it into the convention's."""

    run: Run
    before: State
    batch: Ints | None  # the training cases used, in order; None is all of them
    objective: Objective  # on those points
    total: Floats  # shaped like θ

    @classmethod
    def of(cls, run: Run, before: State) -> "Gradient":
        batch, objective = points_used(run, before)
        return cls(run, before, batch, objective, objective.gradient(before.theta))

    @property
    def summed(self) -> bool:
        return self.run.settings.book.summed_loss

    @property
    def scale(self) -> int:
        return self.run.settings.book.loss_scale(self.objective.total)

    @property
    def factors(self) -> tuple[Factor, Factor]:
        """Of the L2 and the L1 penalty."""
        return factors(self.run.settings, self.batch_size)

    @property
    def batch_size(self) -> int | None:
        return None if self.batch is None else self.run.batch_size

    @property
    def of_penalty(self) -> Floats:
        """λw, and 0 for the intercept."""
        return self.objective.penalty.gradient(self.before.theta)

    @property
    def of_loss(self) -> Floats:
        return self.total - self.of_penalty


def points_used(run: Run, before: State) -> tuple[Ints | None, Objective]:
    if not run.optimizer.batch:
        return None, run.objective
    batch = np.sort(run.batch_cases(before.age))
    return batch, run.objective.on(run.problem.data.rows_of_cases(batch))


@dataclass(frozen=True, eq=False)
class Update:
    gradient: Gradient
    new: Floats
    rate: float | None  # the convention's α; None where a line search sets the length
    working: Working

    @classmethod
    def of(cls, run: Run, before: State, after: State | None = None) -> "Update":
        """Without `after`, the step is taken here."""
        after, rate = after or run.step(before), run.shown_rate(before.age) if run.default_rate else None
        return cls(Gradient.of(run, before), after.theta, rate, after.working)

    @property
    def old(self) -> Floats:
        return self.gradient.before.theta

    @property
    def change(self) -> Floats:
        return self.new - self.old
