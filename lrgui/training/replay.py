"""A timeline of steps that are all known: the correct run beside a student's."""

from collections.abc import Callable

import numpy as np

from lrgui.core.provenance import Provenance, after_steps
from lrgui.core.settings import Settings
from lrgui.core.steps import State
from lrgui.solver.run import Run
from lrgui.solver.status import status_of
from lrgui.training.both_runs import BothRuns, Yours
from lrgui.training.long_work import is_heavy
from lrgui.training.snapshot import Fit


class Replay:
    """It answers as a `Timeline` does. Moving along it takes no step, so any row is reached at once."""

    def __init__(self, run: Run, runs: BothRuns, step: int) -> None:
        self.run, self.runs, self._row = run, runs, runs.row_at(step)

    @property
    def step(self) -> int:
        return int(self.runs.steps[self._row])

    @property
    def state(self) -> State:
        return State(self.runs.correct[self._row], self.step)

    @property
    def provenance(self) -> Provenance | None:
        return after_steps(None, self.run.settings, self.step) if self.runs.verdict.reproducible else None

    def resting(self, limit: int | None) -> bool:
        return (limit is not None and self.step >= limit) or self._row == len(self.runs.steps) - 1

    def persist(self) -> None:
        """There is nothing past its end."""

    def advance(self, limit: int | None) -> None:
        self._row = min(self._row + 1, len(self.runs.steps) - 1)

    step_forward = advance

    def seek(self, step: int, out_of_time: Callable[[], bool] = lambda: False) -> None:
        self._row = self.runs.row_at(step)

    def fit(self, settings: Settings) -> Fit:
        run, runs, (previous, state) = self.run, self.runs, self._step_taken()
        overshoot = runs.verdict.overshoot
        overshooting = bool(overshoot and not overshoot.settles and self.step >= overshoot.step)
        return Fit(
            run=run,
            state=state,
            previous=previous,
            step=self.step,
            last_step=int(runs.steps[-1]),
            value=run.objective.value(state.theta),
            correct=run.problem.count_correct(state.theta, settings.threshold),
            status="diverged" if overshooting else status_of(run, state),
            overshooting=overshooting,
            resting=self.resting(settings.steps),
            trace=runs.trace,
            provenance=self.provenance,
            yours=self._yours(settings.threshold),
        )

    def _step_taken(self) -> tuple[State | None, State]:
        """With its working, if one step of lrgui's own leads here from the row before."""
        state, run = self.state, self.run
        slow = run.optimizer.default_rate is None and is_heavy(run.problem.scene)
        if slow or not self._row or self.runs.steps[self._row - 1] != self.step - 1:
            return None, state
        previous = State(self.runs.correct[self._row - 1], self.step - 1)
        after = run.step(previous)
        if np.abs(after.theta - state.theta).max() > 1e-9 * np.abs(state.theta).max():
            return None, state
        return previous, after._replace(theta=state.theta)

    @np.errstate(all="ignore")
    def _yours(self, threshold: float) -> Yours:
        if self._row >= len(self.runs.yours):
            return Yours(self.runs, self._row)
        theta = self.runs.yours[self._row]
        model = self.run.problem.model(theta / max(1, np.abs(theta).max() / 1e30), threshold)  # so scores stay finite
        return Yours(self.runs, self._row, theta, model, self.run.objective.value(theta))
