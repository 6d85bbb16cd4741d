"""The weights of a run, with all that is said about them."""

from lrgui.core.arrays import Floats
from lrgui.core.messages import tr
from lrgui.core.model import FittedModel, Status
from lrgui.core.settings import Settings
from lrgui.solver.float32 import needs_float64
from lrgui.solver.optimum import standard_errors
from lrgui.solver.run import Run


def without_std_err(run: Run, status: Status) -> str | None:
    """Why standard errors have no meaning here, if so."""
    if not run.objective.loss.convex:
        return tr("Standard errors come from the likelihood, so they need log loss.")
    if run.objective.penalty:
        return tr("The L2 penalty biases the weights, so the usual standard errors do not hold.")
    if status == "separated":
        return tr("The classes are separated, so the estimates and their errors are infinite.")
    if not run.problem.unique:
        return tr("The weights are not unique, so they have no standard errors.")
    return None if status == "converged" else tr("Standard errors hold only at the optimum.")


def why_not_located(run: Run) -> str:
    data, row = run.problem.scene.data, run.problem.outlier
    if row is None:
        return tr("At this degree and λ, rounding hides the best weights. A lower degree or more L2 helps.")
    place = ", ".join(f"{name} = {value:.15g}" for name, value in zip(data.features, data.x[row], strict=True))
    text = tr("Point {number:,} ({place}) lies so far out that rounding hides the best weights.")
    return text.format(number=row + 1, place=place)


def remarks_on(run: Run, status: Status) -> tuple[str, ...]:
    convex, remarks = run.objective.loss.convex, []
    if status == "separated":
        remarks += [tr("The classes are separated, so no best weights exist. An L2 penalty gives a finite answer.")]
    elif status == "diverged":
        remarks += [tr("α is too large: the loss rises instead of settling.")]
    elif status == "converged" and not convex:
        remarks += [tr("This is a local minimum of the squared loss; another start may find a lower one.")]
    elif status == "stopped" and not convex:
        remarks += [tr("Training stopped short of a minimum. The squared loss has plateaus, and may have none.")]
    elif status == "stopped" and not run.optimum.located:
        remarks += [why_not_located(run)]
    elif status == "stopped":
        remarks += [tr("Training stopped before it reached the optimum.")]
    if not run.problem.unique:
        remarks += [tr("The weights are not unique: a term is constant or follows from the others.")]
    return tuple(remarks)


def fitted_model(run: Run, theta: Floats, steps: int, status: Status, settings: Settings) -> FittedModel:
    """`settings` may differ from the run's own in what does not touch training, such as the threshold."""
    problem, size = run.problem, run.objective.size
    known = theta is run.optimum.theta and run.optimum.located and run.objective.loss.convex
    return FittedModel(
        **vars(problem.model(theta, settings.threshold)),
        status=status,
        steps=steps,
        samples=size,
        loss=run.lowest_loss if known else run.objective.mean_loss(theta),
        accuracy=problem.count_correct(theta, settings.threshold) / size,
        std_err=None if without_std_err(run, status) else standard_errors(problem, run.optimum),
        needs_float64=needs_float64(problem.model(theta), problem.data.x),
        settings=settings,
        remarks=remarks_on(run, status),
    )
