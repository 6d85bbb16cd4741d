"""The uncertainty of a run's optimum, or the reason why the usual theory does not hold for it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.distributions import chi2_tail
from lrgui.core.link import centred
from lrgui.core.messages import tr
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


def how_separated(run: Run) -> str:
    """The start of a sentence, for a run whose classes are separated in any of these ways."""
    if run.optimum.value:
        some = len(run.problem.class_ids) > 2
        return tr("Some of the classes are separated") if some else tr("The classes are partly separated")
    held_out = len(run.problem.held_out_data)
    return tr("The training points are separated") if held_out else tr("The classes are separated")


def _obstacle(run: Run) -> Obstacle | None:
    if not run.objective.loss.convex:
        return Obstacle(
            tr("Standard errors come from the likelihood, so they need log loss."),
            tr("AIC, BIC and the tests come from the likelihood, so they need log loss."),
        )
    if run.objective.penalty:
        return Obstacle(
            tr("The penalty biases the weights, so the usual standard errors do not hold."),
            tr("The penalty holds the weights back, so AIC, BIC and the tests do not hold."),
        )
    if run.settings.balance:
        return Obstacle(
            tr("Balancing the classes reweights the cases, so the usual standard errors do not hold."),
            tr("Balancing the classes reweights the cases, so AIC, BIC and the tests do not hold."),
        )
    if run.optimum.separated:
        return Obstacle(
            tr("{separated}, so some estimates and their errors are infinite.", separated=how_separated(run)),
            tr("{separated}, so there is no optimum for AIC, BIC and the tests.", separated=how_separated(run)),
        )
    return None


def why_no_errors(run: Run) -> str | None:
    """Why the optimum has no standard errors, intervals or tests, if so."""
    if obstacle := _obstacle(run):
        return obstacle.to_errors
    if not run.problem.unique:
        return tr("The weights are not unique, so they have no standard errors.")
    return None if run.optimum.located else tr("Standard errors hold only at the optimum.")


def why_not_maximum(run: Run, theta: Floats) -> str | None:
    """Why these are not the weights of greatest likelihood, on which AIC, BIC and the tests rest; if so."""
    if obstacle := _obstacle(run):
        return obstacle.to_tests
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
