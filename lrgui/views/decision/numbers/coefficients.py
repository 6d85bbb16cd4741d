"""The table that R's `summary(glm(...))` and `confint.default` print: Wald tests and intervals."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.distributions import Z_95, normal_tails
from lrgui.core.link import per_class
from lrgui.solver.inference import uncertainty, why_no_errors
from lrgui.solver.run import Run
from lrgui.views.common.numbers import Likelihood

TOO_SMALL = 20  # an interval this many times nearer to zero than another would be drawn as a dot


@dataclass(frozen=True, eq=False)
class Coefficients:
    """The log-odds of one class against another, in the weights as they are shown. What is withheld is NaN."""

    now: Floats  # at the step shown, the intercept first
    estimates: Floats  # at the optimum; `now` where the errors are withheld
    std_errs: Floats
    linear: bool
    withheld: str | None  # why there are no standard errors

    @classmethod
    def of(cls, run: Run, theta: Floats, first: int = 0, second: int = 1) -> "Coefficients":
        """`first` and `second` are positions among the model's classes."""
        problem, optimum = run.problem, run.optimum
        withheld, spread = why_no_errors(run), uncertainty(run)
        each_class = per_class(np.eye(len(theta)))
        contrast = each_class[second] - each_class[first]
        now, estimates = contrast @ np.array([theta, theta if withheld else optimum.theta]) @ problem.to_shown
        std_errs = spread.between(first, second).std_err[0] if spread else np.full(len(now), np.nan)
        return cls(now, estimates, std_errs, run.settings.degree == 1 or not problem.shown.basis.numbers, withheld)

    @cached_property
    def z(self) -> Floats:
        return self.estimates / self.std_errs

    @cached_property
    def p(self) -> Floats:
        return np.array([normal_tails(z) for z in self.z])

    @cached_property
    def interval(self) -> tuple[Floats, Floats]:
        """95%"""
        return self.estimates - Z_95 * self.std_errs, self.estimates + Z_95 * self.std_errs

    def magnifications(self, beside: range) -> Floats:
        """A power of ten for each row, to show it beside these: a weight per dollar next to a weight per year."""
        if self.withheld:
            return np.ones(len(self.estimates))
        reach = np.abs(self.interval).max(axis=0)
        shortfall = reach[beside].max() / reach
        return np.where(shortfall > TOO_SMALL, 10 ** np.floor(np.log10(shortfall)), 1)

    @cached_property
    def odds_ratios(self) -> Floats:
        """e^w. In a polynomial no term can rise by one while the others stay, so there are none."""
        with np.errstate(over="ignore"):
            return np.exp(self.estimates) if self.linear else np.full(len(self.estimates), np.nan)


def deviances(run: Run) -> tuple[float, float, float]:
    """−2ℓ with only an intercept, −2ℓ at the optimum, and the AIC."""
    counts, residual = run.problem.data.counts, -2 * Likelihood.at_optimum(run).logarithm
    null = -2 * sum(count * math.log(count / sum(counts)) for count in counts)
    return null, residual, residual + 2 * (len(counts) - 1) * len(run.objective.design)
