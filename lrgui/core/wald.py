"""The table that R's `summary(glm(...))` and `confint.default` print: Wald tests and intervals."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.distributions import Z_95, normal_tails
from lrgui.core.features import Basis

SMALLEST_P = 2e-16  # a smaller one is shown as less than this, as R does


@dataclass(frozen=True, eq=False)
class Wald:
    """The weights of one class's log-odds against another's, the intercept first. What is withheld is NaN."""

    basis: Basis
    estimates: Floats
    std_errs: Floats

    @property
    def linear(self) -> bool:
        return self.basis.degree == 1 or not self.basis.numbers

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

    @cached_property
    def odds_ratios(self) -> Floats:
        """e^w and the ends of its interval, [3, weights]. No term of a polynomial can rise alone, so it has none."""
        with np.errstate(over="ignore"):
            return np.exp(np.array([self.estimates, *self.interval]) * (1 if self.linear else np.nan))
