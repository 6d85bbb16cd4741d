"""How well given weights fit the training cases: deviance, AIC, BIC, pseudo-R² and the Hosmer–Lemeshow test.

Every case counts once, whatever the loss, the penalty and the balance were in training. So the deviance is that of the
cases one by one, as for R's `glm` on rows of 0 and 1, even where they came as counts.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.distributions import chi2_tail
from lrgui.core.link import per_class, probabilities
from lrgui.core.losses import LOSSES
from lrgui.core.messages import phrase, tr
from lrgui.core.remembered import remembered
from lrgui.data.dataset import Dataset
from lrgui.solver.groups import TIE, Groups, log_odds_of
from lrgui.solver.inference import Chi2Test, why_not_maximum
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run

FEWEST_CASES = 20  # for Hosmer–Lemeshow: two in each group


@dataclass(frozen=True)
class Goodness:
    """What is withheld is None, with the reason beside it."""

    cases: int  # m
    deviance: float  # −2ℓ
    null_deviance: float  # with only a bias
    parameters: int | None  # the weights that the data determine
    why_no_criteria: str | None  # AIC and BIC
    why_no_r2: str | None

    @classmethod
    def of(cls, run: Run, theta: Floats) -> "Goodness":
        """Of `run.optimum.theta` for separated classes, the deviance is the limit that is approached."""
        problem, m, why_not = run.problem, run.problem.data.total, why_not_maximum(run, theta)
        at_optimum = not why_not or (theta is run.optimum.theta and not run.settings.balance)
        residual = 2 * m * run.lowest_loss if at_optimum else deviance(problem, theta)
        shifted = tr("Balancing the classes shifts the probabilities on purpose, so pseudo-R² would mislead.")
        null, parameters = null_deviance(problem.data), None if why_not else free_weights(problem)
        return cls(m, residual, null, parameters, why_not, shifted if run.settings.balance else None)

    @property
    def aic(self) -> float | None:
        return None if self.parameters is None else self.deviance + 2 * self.parameters

    @property
    def bic(self) -> float | None:
        return None if self.parameters is None else self.deviance + math.log(self.cases) * self.parameters

    def p_against_null(self, classes: int) -> float | None:
        """Of the likelihood-ratio test against a bias alone."""
        if self.parameters is None:
            return None
        return chi2_tail(self.null_deviance - self.deviance, df) if (df := self.parameters - classes + 1) else 1.0

    @property
    def mcfadden(self) -> float | None:
        """1 − ℓ/ℓ₀. Like the other two, it is negative for weights that do worse than a bias alone."""
        return None if self.why_no_r2 else 1 - self.deviance / self.null_deviance

    @property
    def cox_snell(self) -> float | None:
        """1 − (L₀/L)^(2/m)"""
        with np.errstate(over="ignore"):
            return None if self.why_no_r2 else 0 - float(np.expm1((self.deviance - self.null_deviance) / self.cases))

    @property
    def nagelkerke(self) -> float | None:
        """Cox and Snell's, over the most that it can be."""
        return None if (r2 := self.cox_snell) is None else r2 / -math.expm1(-self.null_deviance / self.cases)


@dataclass(frozen=True)
class HosmerLemeshow(Chi2Test):
    groups: int
    rough: bool  # the groups expect too few cases of a class for χ² to be close, by Cochran's rule


def deviance(problem: Problem, theta: Floats) -> float:
    plain = replace(problem.objective, loss=LOSSES["log"], balance=None)
    return 2 * plain.total * plain.mean_loss(theta)


def null_deviance(data: Dataset) -> float:
    return -2 * math.fsum(count * math.log(count / data.total) for count in data.counts)


def free_weights(problem: Problem) -> int:
    """Of a fit with no penalty. A term that follows from the others adds none, and K classes have K − 1 scores."""
    return (len(problem.data.classes) - 1) * (len(problem.objective.design) - len(problem.whitened.aliased))


def hosmer_lemeshow(run: Run, theta: Floats) -> HosmerLemeshow | str:
    """The test, or why there is none.

    K classes are grouped by the probability of not being the first, with (groups − 2)(K − 1) degrees of freedom:
    the test of Fagerland, Hosmer and Bofin (2008).
    """
    if why_not := why_not_maximum(run, theta):
        return why_not
    found = _test_at_optimum(run)
    return tr(found, count=FEWEST_CASES) if isinstance(found, str) else found


@remembered
def _test_at_optimum(run: Run) -> HosmerLemeshow | str:
    """A reason is left in English, as the language may change while it is kept."""
    problem = run.problem
    data, z = problem.data, run.optimum.theta @ problem.objective.design
    if data.total < FEWEST_CASES:
        return phrase("The Hosmer–Lemeshow test needs at least {count} cases.")
    order, scores = -log_odds_of(per_class(z), 0), len(data.classes) - 1
    groups = Groups.of(order, probabilities(z), data)
    if len(groups) < 3:
        return phrase("The model gives too few different probabilities for the Hosmer–Lemeshow test.")
    kinds_of_case = 1 + np.count_nonzero(np.diff(np.sort(order)) > TIE)
    if kinds_of_case <= free_weights(problem) // scores:
        return phrase(
            "The model has a weight for each kind of case, so it matches their shares and leaves nothing to test."
        )
    expected = np.maximum(groups.expected, 1e-300)
    chi2 = float(((groups.observed - expected) ** 2 / expected).sum())
    rough = bool(expected.min() < 1 or (expected < 5).mean() > 0.2)
    return HosmerLemeshow(chi2, (len(groups) - 2) * scores, len(groups), rough)
