"""Fitting the pinned model again to the cases on screen, so that the two models can be compared."""

from concurrent.futures import Future
from dataclasses import replace

from lrgui.app.state import AppState
from lrgui.core.steps import State
from lrgui.data.scene import Scene
from lrgui.formats.tables.table import Progress
from lrgui.solver.comparison import with_columns_of
from lrgui.solver.optimum import find_optimum
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run
from lrgui.solver.status import status_of
from lrgui.training.history import History
from lrgui.training.snapshot import Fit, Snapshot


def can_refit(pinned: Scene, now: Scene) -> bool:
    """The cases must have its columns. Only log loss has an optimum that needs no training."""
    return pinned.settings.loss == "log" and with_columns_of(now.data.rows(slice(0)), pinned.data) is not None


def refit_pinned(state: AppState) -> None:
    def work(progress: Progress) -> Snapshot | None:
        if not pinned or (data := with_columns_of(now.data, pinned.scene.data)) is None:
            return pinned
        settings = replace(pinned.scene.settings, holdout=now.settings.holdout, seed=now.settings.seed)
        return _at_optimum(Scene(data, settings), progress)

    def finish(outcome: Future[Snapshot | None]) -> None:
        if state.view.pinned is pinned:
            state.view.pinned = outcome.result()

    pinned, now = state.view.pinned, state.document.scene
    state.jobs.start_long(work, finish)


def _at_optimum(scene: Scene, progress: Progress) -> Snapshot:
    problem, threshold = Problem(scene), scene.settings.threshold
    run = Run(problem, find_optimum(problem, problem.zeros(), lambda: progress(0)), scene.settings)
    here = State(theta := run.optimum.theta)
    fit = Fit(
        run=run,
        state=here,
        previous=None,
        step=0,
        last_step=0,
        value=run.value(here),
        correct=problem.count_correct(theta, threshold),
        status=status_of(run, here),
        overshooting=False,
        resting=True,
        trace=History(theta).trace(),
        provenance=None,
    )
    return Snapshot(scene, problem.model(theta, threshold), fit)
