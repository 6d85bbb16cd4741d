"""The uncertainty of a run's optimum, or the reason why the usual theory does not hold for it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.distributions import chi2_tail
from lrgui.core.link import centred
from lrgui.core.messages import phrase, tr
from lrgui.core.remembered import remembered
from lrgui.core.uncertainty import Uncertainty
from lrgui.solver.run import Run
from lrgui.solver.status import CONVERGED, distance


@dataclass(frozen=True)
class Chi2Test:
    chi2: float
    df: int

    @property
    def p(self) -> float:
        return np.nan if np.isnan(self.chi2) else chi2_tail(self.chi2, self.df)


class Obstacle(NamedTuple):
    """Why the theory of maximum likelihood does not hold, as it is said of each thing that rests on it."""

    to_errors: str
    to_tests: str


def _obstacle(run: Run) -> Obstacle | None:
    if not run.objective.loss.convex:
        return Obstacle(
            phrase("Standard errors come from the likelihood, so they need log loss."),
            phrase("AIC, BIC and the tests come from the likelihood, so they need log loss."),
        )
    if run.objective.penalty:
        return Obstacle(
            phrase("The penalty biases the weights, so the usual standard errors do not hold."),
            phrase("The penalty holds the weights back, so AIC, BIC and the tests do not hold."),
        )
    if run.settings.balance:
        return Obstacle(
            phrase("Balancing the classes reweights the cases, so the usual standard errors do not hold."),
            phrase("Balancing the classes reweights the cases, so AIC, BIC and the tests do not hold."),
        )
    if run.optimum.separated:
        return Obstacle(
            phrase("The classes are separated, so the estimates and their errors are infinite."),
            phrase("The classes are separated, so there is no optimum for AIC, BIC and the tests."),
        )
    return None


def why_no_errors(run: Run) -> str | None:
    """Why the optimum has no standard errors, intervals or tests, if so."""
    if obstacle := _obstacle(run):
        return tr(obstacle.to_errors)
    if not run.problem.unique:
        return tr("The weights are not unique, so they have no standard errors.")
    return None if run.optimum.located else tr("Standard errors hold only at the optimum.")


def why_not_maximum(run: Run, theta: Floats) -> str | None:
    """Why these are not the weights of greatest likelihood, on which AIC, BIC and the tests rest; if so."""
    if obstacle := _obstacle(run):
        return tr(obstacle.to_tests)
    return None if distance(run, theta) <= CONVERGED else tr("AIC, BIC and the tests hold only at the optimum.")


@remembered
def uncertainty(run: Run) -> Uncertainty | None:
    """In the weights as they are shown; None if `why_no_errors` has a reason."""
    problem, optimum = run.problem, run.optimum
    if optimum.inverse_root is None or why_no_errors(run):
        return None
    scores, one_score = len(optimum.theta), optimum.space.back @ problem.to_shown
    root = centred(optimum.inverse_root.reshape(scores, -1))  # so that what pins K ≥ 3 classes has no effect
    root = one_score.T / np.sqrt(run.objective.total) @ root.reshape(scores, len(one_score), -1)
    model = problem.model(optimum.theta)
    return Uncertainty(model.basis, model.weights, root)
