"""One optimiser at work on one problem: its rate, its batches and its steps."""

from functools import cached_property

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.core.limits import MAX_POINTS
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.core.settings import Settings
from lrgui.core.steps import Evaluation, State, Working
from lrgui.solver.optimum import Optimum
from lrgui.solver.problem import LARGEST_WEIGHT, Problem
from lrgui.solver.second_order import norm

STAYED = Working(outcome="stayed")


class Run:
    def __init__(self, problem: Problem, optimum: Optimum, settings: Settings) -> None:
        self.problem, self.optimum, self.settings = problem, optimum, settings
        self.objective, self.penalty, self.space = problem.objective, problem.objective.penalty, optimum.space
        self.optimizer = OPTIMIZERS[settings.optimizer]
        size = self.objective.total
        self.batch_size = settings.batch_size(size)
        self.loss_scale = settings.book.loss_scale(size)  # the user's J over the mean loss
        self.steps_per_epoch = -(-size // self.batch_size)
        self._drawn = settings.shuffle and size > MAX_POINTS  # too many to shuffle, and no run gets far into an epoch
        self._rate_scale = settings.rate_scale(self.batch_size)
        self._shuffled: tuple[int, Ints] = (-1, np.empty(0, np.intp))
        self._last: Evaluation | None = None

    @cached_property
    def default_rate(self) -> float | None:
        """None for an optimiser that has no α."""
        choose = self.optimizer.default_rate
        return choose(*self.objective.bounds(self.batch_size)) if choose else None

    def rate(self, age: int) -> float:
        """α for the step taken from this age, as it multiplies the mean gradient."""
        rate = self.shown_rate(age)
        return rate * self.settings.rate_scale(self.step_size(age)) if self.settings.book.summed_loss else rate

    def shown_rate(self, age: int) -> float:
        """That α in the user's convention."""
        if self.settings.rate is not None:
            return self.settings.rate
        decay, safe = self.optimizer.decay_steps, (self.default_rate or 1.0) / self._rate_scale
        return safe * (max(decay - age, 1) / decay if decay else 1)

    def step_size(self, age: int) -> int:
        """The cases that the step from this age uses. The last batch of an epoch may be short."""
        if self._drawn:
            return self.batch_size
        return min(self.batch_size, self.objective.total - age % self.steps_per_epoch * self.batch_size)

    def batch(self, age: int) -> Ints:
        """The row of each case in the batch."""
        return self.problem.data.rows_of_cases(self.batch_cases(age))

    def batch_cases(self, age: int) -> Ints:
        """The cases that the step from this age uses: each epoch goes through them in a new order, or in the rows'."""
        data, (epoch, position) = self.problem.data, divmod(age, self.steps_per_epoch)
        if not self.settings.shuffle:
            return position * self.batch_size + np.arange(self.step_size(age))
        if self._drawn:
            random = np.random.default_rng([self.settings.seed, age])
            return random.integers(data.total, size=self.batch_size)
        shuffled = self._shuffled
        if shuffled[0] != epoch:
            order = np.random.default_rng([self.settings.seed, epoch]).permutation(data.total)
            shuffled = self._shuffled = epoch, order
        return shuffled[1][position * self.batch_size : (position + 1) * self.batch_size]

    def value(self, state: State) -> float:
        """The objective. On many points a second pass is dear, so this shares one with the step before or after."""
        if isinstance(state.memory, Evaluation):
            return state.memory.value
        if self.optimizer.batch:
            return self.objective.value(state.theta)
        last = self._last = self.objective.evaluate(state.theta)
        return last.value

    def gradient(self, state: State) -> Floats:
        if self.optimizer.batch:
            return self.objective.on(self.batch(state.age)).gradient(state.theta)
        last = self._last
        return last.gradient if last and last.theta is state.theta else self.objective.gradient(state.theta)

    def step(self, state: State) -> State:
        """The next state. A step that would leave the range of the weights is not taken."""
        after = self.optimizer.step(self, state)
        return after if norm(after.theta) < LARGEST_WEIGHT else state._replace(age=after.age, working=STAYED)

    @cached_property
    def cannot_settle(self) -> bool:
        """Whether steps of this α grow even right beside the optimum."""
        limit, rate = self.optimizer.stable_below, self.rate(0)
        if limit is None or self.settings.rate is None:
            return False
        if self.optimum.separated or not self.objective.loss.convex:
            return rate * self.objective.penalty.l2 > limit
        hessian = self.objective.evaluate(self.optimum.theta, hessian=True).hessian
        if support := self.optimum.support:  # a weight that rests at zero cannot bounce
            hessian = hessian[np.ix_(support.tied, support.tied)]
        return bool(rate * np.linalg.eigvalsh(hessian)[-1] > limit)

    @cached_property
    def most_correct(self) -> int:
        return self.problem.count_correct(self.optimum.theta)

    @property
    def lowest_loss(self) -> float:
        """The log loss at the optimum, without the penalty."""
        penalty = self.objective.penalty
        return (
            max(0.0, self.optimum.value - float(penalty.value(self.optimum.theta))) if penalty else self.optimum.value
        )
