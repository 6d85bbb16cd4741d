"""The objective along a line, and its slope measured by nudging one weight at a time."""

from dataclasses import dataclass, replace

import numpy as np

from lrgui.core.arrays import BLOCK, Floats, sample_rows
from lrgui.core.penalties import Penalty
from lrgui.core.steps import State
from lrgui.solver.objective import Objective
from lrgui.solver.run import Run
from lrgui.solver.second_order import norm
from lrgui.views.common.numbers import on_a_sample
from lrgui.views.step.numbers.update import Update, points_used

MOST_CHECKED = 5_000  # points; a formula that is right for these is right for the rest
MOST_NUDGED = 40  # weights at a time, as each takes two passes over the points


def values_along(objective: Objective, theta: Floats, direction: Floats, lengths: Floats) -> Floats:
    """The objective at θ plus each of these multiples of `direction`."""
    return objective.values(theta + lengths[:, None, None] * direction)


@dataclass(frozen=True, eq=False)
class Profile:
    """The objective along the line of a step, at multiples of it: 0 is the old weights and 1 the new."""

    lengths: Floats
    rises: Floats  # above the old value
    old: float
    new: float
    slope: float  # at 0
    zoomed_out: bool = False  # the step is lost in rounding, so `lengths` are distances in standardised units instead

    @classmethod
    def of(cls, update: Update) -> "Profile":
        """Over the points that the step used, and in the user's convention."""
        objective = update.gradient.objective
        per_step = 10 if objective.total <= BLOCK else 4
        lengths = np.arange(-per_step // 2, 5 * per_step // 2 + 1) / per_step
        values = values_along(objective, update.old, update.change, lengths)
        old, new = float(values[lengths == 0][0]), float(values[lengths == 1][0])
        direction, zoomed_out = update.change, bool(np.abs(values - old).max() <= 1e-13 * old + 1e-15)
        if zoomed_out:
            direction = direction / max(norm(direction @ update.gradient.run.problem.to_standard), 1e-300)
            lengths = np.linspace(-1, 1, len(lengths))
            values = values_along(objective, update.old, direction, lengths)
        growth = np.where(update.old == 0, np.abs(direction), np.sign(update.old) * direction)  # of each |w|
        slope = np.vdot(update.gradient.total, direction) + (growth @ objective.penalty.slopes(growth.shape[1])).sum()
        scale = update.gradient.scale
        return cls(lengths, scale * (values - old), scale * old, scale * new, scale * float(slope), zoomed_out)

    @property
    def flat(self) -> bool:
        """Even zoomed out there is nothing to see, as when the weights did not move."""
        return bool(np.ptp(self.rises) <= 1e-13 * self.old + 1e-15)


@dataclass(frozen=True, eq=False)
class GradientCheck:
    """For the weights of one score, or some around the chosen one; and a curve along that one."""

    terms: range
    chosen: int  # among those
    formula: Floats
    nudges: Floats  # h
    above: Floats  # J(θ + h) − J(θ)
    below: Floats  # J(θ − h) − J(θ)
    offsets: Floats
    rises: Floats  # J(θ + offset) − J(θ)
    sample: int | None  # how many points were used, if not all of the step's

    @classmethod
    def of(
        cls, run: Run, before: State, score: int, term: int, nudge: float, *, shown: bool = False
    ) -> "GradientCheck":
        """With `shown`, it is of the loss alone, over the weights above the canvas rather than the optimiser's."""
        theta, (batch, used) = before.theta, points_used(run, before)
        objective = on_a_sample(run.problem, MOST_CHECKED) if batch is None else used
        if objective.size > MOST_CHECKED:
            objective = used.on(sample_rows(used.size, MOST_CHECKED))
        objective = replace(objective, penalty=replace(objective.penalty, l1=0))
        if shown:
            problem, objective = run.problem, replace(objective, penalty=Penalty())
            if run.settings.standardize:
                design = problem.shown.change_to(problem.coordinates) @ objective.design
                theta, objective = theta @ problem.to_shown, replace(objective, design=design)
        terms, chosen = range(theta.shape[1])[term - term % MOST_NUDGED :][:MOST_NUDGED], term % MOST_NUDGED
        # A raw term in the millions needs a nudge a million times smaller to move the scores as little.
        sizes = np.sqrt(np.average(objective.design[terms] ** 2, axis=1, weights=objective.cases))
        raw = shown or not run.settings.standardize
        units = 10.0 ** -np.trunc(np.log10(np.where(sizes > 1e-100, sizes, 1))) if raw else 1
        nudges = np.full(len(terms), nudge) * units
        axes = np.zeros((len(terms), *theta.shape))
        axes[:, score, terms] = np.eye(len(terms))
        here = objective.value(theta)
        above, below = (
            np.array([objective.value(theta + sign * h * axis) - here for h, axis in zip(nudges, axes, strict=True)])
            for sign in (1, -1)
        )
        offsets = np.linspace(-2, 2, 33) * nudges[chosen]
        rises = values_along(objective, theta, axes[chosen], offsets) - here
        formula, scale = objective.gradient(theta)[score, terms], run.settings.book.loss_scale(used.total)
        sample = objective.total if objective.total < used.total else None
        return cls(terms, chosen, scale * formula, nudges, scale * above, scale * below, offsets, scale * rises, sample)

    @property
    def measured(self) -> Floats:
        """The central difference."""
        return (self.above - self.below) / (2 * self.nudges)

    @property
    def differences(self) -> Floats:
        return np.abs(self.measured - self.formula)
