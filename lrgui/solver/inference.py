"""The uncertainty of a run's optimum, or the reason why the usual theory does not hold for it."""

import numpy as np

from lrgui.core.link import centred
from lrgui.core.messages import tr
from lrgui.core.remembered import remembered
from lrgui.core.uncertainty import Uncertainty
from lrgui.solver.run import Run


def why_no_errors(run: Run) -> str | None:
    """Why the optimum has no standard errors, intervals or tests, if so."""
    if not run.objective.loss.convex:
        return tr("Standard errors come from the likelihood, so they need log loss.")
    if run.objective.penalty:
        return tr("The penalty biases the weights, so the usual standard errors do not hold.")
    if run.settings.balance:
        return tr("Balancing the classes reweights the cases, so the usual standard errors do not hold.")
    if run.optimum.separated:
        return tr("The classes are separated, so the estimates and their errors are infinite.")
    if not run.problem.unique:
        return tr("The weights are not unique, so they have no standard errors.")
    return None if run.optimum.located else tr("Standard errors hold only at the optimum.")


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
