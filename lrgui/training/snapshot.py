"""What the trainer hands to the views. Nothing in it changes afterwards."""

from dataclasses import dataclass, replace
from functools import cached_property

from lrgui.core.messages import InputError
from lrgui.core.model import FittedModel, Model, Status
from lrgui.core.provenance import Provenance
from lrgui.core.steps import State
from lrgui.data.scene import Scene
from lrgui.solver.problem import Problem
from lrgui.solver.report import fitted_model
from lrgui.solver.run import Run
from lrgui.training.both_runs import Yours
from lrgui.training.history import Trace


@dataclass(frozen=True, eq=False)
class Fit:
    """One step of a run."""

    run: Run
    state: State
    previous: State | None  # the state one step earlier, if this run took that step
    step: int
    last_step: int  # the end of the timeline
    value: float  # the mean loss plus the penalty
    correct: int  # of the training points
    status: Status
    overshooting: bool  # `diverged` now or a moment ago, so that a warning does not flicker
    resting: bool  # playing would take no further step
    trace: Trace
    provenance: Provenance | None
    yours: Yours | None = None  # a student's run, if this is the correct one beside it

    @property
    def problem(self) -> Problem:
        return self.run.problem

    @property
    def lowest(self) -> float | None:
        """The lowest value that the objective can reach or approach; unknown for a loss that is not convex."""
        return self.run.optimum.value if self.run.objective.loss.convex else None

    @cached_property
    def flat(self) -> bool:
        """w = 0 up to rounding, so that every point gets the same probability."""
        return bool(abs((self.state.theta @ self.problem.to_standard)[:, 1:]).max() < 1e-7)


@dataclass(frozen=True, eq=False)
class Snapshot:
    scene: Scene
    model: Model | None = None
    fit: Fit | None = None
    obstacle: InputError | None = None  # why there is no fit
    serial: int = 0  # how many of the trainer's commands it reflects

    @property
    def class_ids(self) -> list[int]:
        """Where the model's classes stand among the scene's: a class without points is not in the model."""
        if self.fit:
            return self.fit.problem.class_ids
        return list(range(len(self.model.classes))) if self.model else []

    def report(self) -> FittedModel | None:
        """The step shown, as it is exported."""
        if not (fit := self.fit):
            return None
        now = self.scene.settings
        made = fit.provenance or Provenance(now, 0)
        limit = now.steps if made.steps <= (now.steps or 0) else None
        settings = replace(made.settings, threshold=now.threshold, steps=limit)
        model = fitted_model(fit.run, fit.state.theta, made.steps, fit.status, settings)
        given = not fit.provenance and fit.state.theta.any()  # zeros are what a run of no steps gives
        return replace(model, settings=None) if given else model
