"""Fitting the pinned model again to the cases on screen, so that the two models can be compared."""

from concurrent.futures import Future
from dataclasses import replace

from lrgui.app.state import AppState
from lrgui.data.scene import Scene
from lrgui.formats.tables.table import Progress
from lrgui.solver.comparison import with_columns_of
from lrgui.training.session import new_run
from lrgui.training.snapshot import Snapshot
from lrgui.training.timeline import Timeline


def can_refit(pinned: Scene, now: Scene) -> bool:
    """The cases must have its columns. Only log loss has an optimum that needs no training."""
    return pinned.settings.loss == "log" and with_columns_of(now.data.rows(slice(0)), pinned.data) is not None


def refit_pinned(state: AppState) -> None:
    def work(progress: Progress) -> Snapshot | None:
        if not pinned or (data := with_columns_of(now.data, pinned.scene.data)) is None:
            return pinned
        settings = replace(pinned.scene.settings, holdout=now.settings.holdout, seed=now.settings.seed)
        run = new_run(scene := Scene(data, settings), None, lambda: progress(0))
        fit = Timeline(run, run.optimum.theta, 0).fit(settings)
        return Snapshot(scene, run.problem.model(run.optimum.theta, settings.threshold), replace(fit, resting=True))

    def finish(outcome: Future[Snapshot | None]) -> None:
        if state.view.pinned is pinned:
            state.view.pinned = outcome.result()

    pinned, now = state.view.pinned, state.document.scene
    state.jobs.start_long(work, finish)
