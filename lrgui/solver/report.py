"""The weights of a run, with all that is said about them."""

from lrgui.core.arrays import Floats
from lrgui.core.messages import tr
from lrgui.core.model import MOST_COVARIED, FittedModel, Status
from lrgui.core.settings import Settings
from lrgui.data.labels import listed
from lrgui.solver.float32 import needs_float64
from lrgui.solver.inference import how_separated, uncertainty
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run


def why_not_located(run: Run) -> str:
    if not run.problem.outlier:
        return tr("At this degree and λ, rounding hides the best weights. A lower degree or more L2 helps.")
    data, (at, feature) = run.problem.scene.data, run.problem.outlier
    place = f"{data.features[feature]} = {data.encoding.text(feature, data.x[at, feature])}"
    if data.table_rows is not None and data.table_rows[at]:
        text = tr("Row {number} ({place}) lies so far out that rounding hides the best weights.")
        return text.format(number=data.table_rows[at], place=place)
    text = tr("Point {number:,} ({place}) lies so far out that rounding hides the best weights.")
    return text.format(number=at + 1, place=place)


def why_separated(problem: Problem) -> str:
    """The levels that separate, if any do."""
    if not (lacking := problem.lacking_levels):
        return ""
    levels = [level for level, name in lacking if name == lacking[0][1]]
    text = tr("No case with {levels} is of the class “{name}”.")
    return text.format(levels=listed(levels, 3, tr(" or ")), name=lacking[0][1])


def aliased_terms(problem: Problem) -> str:
    names = problem.model(problem.zeros()).names
    aliased = listed((names[row - 1] for row in problem.whitened.aliased), 4)
    return tr("These terms are constant or follow from the others: {terms}.", terms=aliased)


def why_not_unique(problem: Problem) -> str:
    return tr("The weights are not unique. {reason}", reason=aliased_terms(problem))


def remarks_on(run: Run, status: Status) -> tuple[str, ...]:
    convex, remarks = run.objective.loss.convex, list[str]()
    if status == "separated":
        text = tr("{separated}, so no best weights exist. An L2 penalty gives a finite answer.")
        remarks += filter(None, [text.format(separated=how_separated(run)), why_separated(run.problem)])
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
        remarks += [why_not_unique(run.problem)]
    elif convex and run.optimum.support and not run.optimum.support.unique:
        remarks += [tr("Under L1 alone, other weights do just as well here. A little L2 makes them unique.")]
    if run.settings.balance:
        remarks += [tr("Balancing shifts the probabilities: they are those of classes that are equally common.")]
    return tuple(remarks)


def fitted_model(run: Run, theta: Floats, steps: int, status: Status, settings: Settings) -> FittedModel:
    """`settings` may differ from the run's own in what does not touch training, such as the threshold."""
    problem, size = run.problem, run.objective.total
    known = theta is run.optimum.theta and run.optimum.located and run.objective.loss.convex
    model = problem.model(theta, settings.threshold)
    spread = uncertainty(run) if status == "converged" else None
    loss = run.lowest_loss if known else run.objective.mean_loss(theta)
    return FittedModel(
        **vars(model),
        status=status,
        steps=steps,
        samples=size,
        loss=loss,
        objective=loss + float(run.penalty.value(theta)) if run.penalty else loss,
        accuracy=problem.count_correct(theta, settings.threshold) / size,
        std_err=spread.std_err if spread else None,
        covariance_root=spread.root if spread and theta.size <= MOST_COVARIED else None,
        label=problem.data.label,
        needs_float64=needs_float64(model, problem.data.x),
        settings=settings,
        remarks=remarks_on(run, status),
    )
