"""All that a report says of a fitted model, as numbers. The command, Python and the window build it here."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.geometry import between
from lrgui.core.messages import tr
from lrgui.core.model import FittedModel
from lrgui.core.uncertainty import Uncertainty
from lrgui.core.wald import Wald
from lrgui.solver.evaluation import Confusion, Ranking
from lrgui.solver.feature_tests import FeatureTest, feature_tests
from lrgui.solver.goodness import Goodness, HosmerLemeshow, hosmer_lemeshow
from lrgui.solver.inference import uncertainty, why_no_errors
from lrgui.solver.optimum import find_optimum
from lrgui.solver.problem import Problem
from lrgui.solver.report import fitted_model
from lrgui.solver.run import Run


@dataclass(frozen=True, eq=False)
class Results:
    """On the training cases or on the test cases."""

    loss: float
    auc: float  # NaN if a class has no case
    confusion: Confusion

    @classmethod
    def of(cls, problem: Problem, theta: Floats, threshold: float, *, held_out: bool) -> "Results":
        ranking = Ranking(problem, theta, held_out=held_out)
        return cls(ranking.objective.mean_loss(theta), ranking.auc, ranking.confusion(threshold))


@dataclass(frozen=True, eq=False)
class Evidence:
    """The part that needs the data. It holds none of it."""

    tests: tuple[FeatureTest, ...]
    goodness: Goodness
    hosmer_lemeshow: HosmerLemeshow | str  # or why there is none
    training: Results
    test: Results | None


@dataclass(frozen=True, eq=False)
class Summary:
    model: FittedModel
    coefficients: list[Wald]  # of each class after the first, against the first
    why_no_errors: str | None
    evidence: Evidence | str  # or why there is none


def summarise(run: Run, theta: Floats, model: FittedModel, progress: Callable[[float], None]) -> Summary:
    """`model` is what `theta` is exported as. `progress` may raise."""
    problem, threshold = run.problem, model.threshold
    withheld = why_no_errors(run)
    if not withheld and model.status != "converged":
        withheld = tr("Standard errors hold only at the optimum.")
    evidence = Evidence(
        () if withheld else feature_tests(run, progress),
        Goodness.of(run, theta),
        hosmer_lemeshow(run, theta),
        Results.of(problem, theta, threshold, held_out=False),
        Results.of(problem, theta, threshold, held_out=True) if problem.held_out_objective else None,
    )
    return Summary(model, _coefficients(model, None if withheld else uncertainty(run)), withheld, evidence)


def summary_on(problem: Problem, model: FittedModel, progress: Callable[[float], None] = lambda _: None) -> Summary:
    """Of a model that was fitted to this problem."""
    theta = problem.theta(model)
    run = Run(problem, find_optimum(problem, theta, lambda: progress(0)), problem.scene.settings)
    at_best = model.status == "converged" and has_best(run)
    return summarise(run, run.optimum.theta if at_best else theta, model, progress)


def summary_at_best(run: Run, shown: FittedModel, theta: Floats, progress: Callable[[float], None]) -> Summary:
    """Of the optimum, however far training has got; where there is none, of the weights that are shown."""
    if not has_best(run):
        return summarise(run, theta, shown, progress)
    settings = replace(run.settings, optimizer="newton", rate=None, steps=None, threshold=shown.threshold)
    best = fitted_model(run, run.optimum.theta, run.optimum.steps, "converged", settings)
    return summarise(run, run.optimum.theta, best, progress)


def summary_without_data(model: FittedModel, reason: str) -> Summary:
    withheld = tr("These weights came without standard errors.") if model.std_err is None else None
    if not withheld and not model.uncertainty and len(model.classes) > 2:
        withheld = tr("These weights came without their covariance, which comparing two classes needs.")
    return Summary(model, _coefficients(model, model.uncertainty), withheld, reason)


def has_best(run: Run) -> bool:
    return run.optimum.located and run.objective.loss.convex


def _coefficients(model: FittedModel, spread: Uncertainty | None) -> list[Wald]:
    def errors(k: int) -> Floats:
        if spread:
            return np.asarray(spread.between(0, k).std_err[0])
        if model.std_err is not None and len(model.classes) == 2:
            return np.asarray(model.std_err[0])
        return np.full(model.weights.shape[1], np.nan)

    return [Wald(model.basis, between(model, 0, k).weights[0], errors(k)) for k in range(1, len(model.classes))]
