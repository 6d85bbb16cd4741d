"""A whole run at once, with no window."""

from collections.abc import Callable

from lrgui.core.model import FittedModel, Model
from lrgui.core.steps import State
from lrgui.data.scene import Scene
from lrgui.solver.optimum import find_optimum
from lrgui.solver.problem import Problem
from lrgui.solver.report import fitted_model
from lrgui.solver.run import Run
from lrgui.solver.status import status_of
from lrgui.solver.stopping import is_finished, is_milestone

MOST_STEPS = 1_000_000


def fit_scene(scene: Scene, start: Model | None = None, progress: Callable[[int], None] | None = None) -> FittedModel:
    """Train from `start`, or from zero, until the run finishes. `progress` hears of each step and may raise."""
    problem, settings = Problem(scene), scene.settings
    theta = problem.theta(start) if start else problem.zeros()
    run = Run(problem, find_optimum(problem, problem.zeros()), settings)
    patient = settings.steps is not None
    previous, state = None, State(theta)
    if settings.optimizer == "newton" and settings.loss == "log" and not (patient or start):
        state = State(run.optimum.theta, run.optimum.steps)  # finding the optimum was this very run
        if not run.optimum.separated or problem.outlier is not None:  # more steps would only lose digits
            return fitted_model(run, state.theta, state.age, status_of(run, state), settings)
    while state.age < (MOST_STEPS if settings.steps is None else settings.steps):
        if is_milestone(state.age) and is_finished(run, state, previous, patient=patient):
            break
        previous, state = state, run.step(state)
        if progress:
            progress(state.age)
    return fitted_model(run, state.theta, state.age, status_of(run, state, previous), settings)
