"""Several runs on the same points from the same start."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from time import perf_counter
from typing import NamedTuple

import numpy as np

from lrgui.app.numerals import brief
from lrgui.core.arrays import Floats
from lrgui.core.losses import LOSSES
from lrgui.core.messages import tr
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.core.settings import Settings
from lrgui.core.steps import State
from lrgui.data.scene import Scene
from lrgui.solver.optimum import find_optimum
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run
from lrgui.solver.stopping import is_finished
from lrgui.views.common.numbers import needs_a_sample

STEPS = 1_000
POINTS_A_TERM = 20  # in a sample: with fewer, it may be separated when the data are not


@dataclass(frozen=True, eq=False)
class RunnerPath:
    """One run so far, with an entry for each step from 0."""

    run: Run
    thetas: Floats
    values: Floats

    def reached(self, step: int) -> int:
        return min(step, len(self.values) - 1)


@dataclass(frozen=True, eq=False)
class RaceResult:
    base: Run  # the window's own settings, on the points of the race
    start: Floats
    paths: Mapping[str, RunnerPath]
    sampled: bool
    over: bool


class _Runner:
    def __init__(self, run: Run, start: Floats) -> None:
        self.run, self.state, self.running = run, State(start), True
        self._thetas, self._values = np.empty((STEPS + 1, *start.shape)), np.empty(0)
        self._thetas[0] = start

    def step(self) -> None:
        before, self.state = self.state, self.run.step(self.state)
        self.running = self.state.age < STEPS and not is_finished(self.run, self.state, before)
        self._thetas[self.state.age] = self.state.theta

    def path(self) -> RunnerPath:
        thetas = self._thetas[: self.state.age + 1]
        if len(new := thetas[len(self._values) :]):
            self._values = np.concatenate([self._values, self.run.objective.values(new)])
        return RunnerPath(self.run, thetas, self._values)


class Race:
    """It is run a moment at a time, so whoever stops asking has stopped it. `entries` are named settings."""

    def __init__(self, run: Run, start: Floats, entries: Mapping[str, Settings]) -> None:
        self._base = base = _on_a_sample(run)
        self._sampled = base is not run
        problem = run.problem
        self._start = base.problem.adopt(start, problem.coordinates, problem.data) if self._sampled else start
        if self._sampled:
            entries = {name: _for_a_sample(settings, run) for name, settings in entries.items()}
        self._runners = {name: _Runner(_run_with(base, settings), self._start) for name, settings in entries.items()}

    def advance(self, seconds: float) -> RaceResult:
        deadline = perf_counter() + seconds
        while running := [runner for runner in self._runners.values() if runner.running]:
            min(running, key=lambda runner: runner.state.age).step()
            if perf_counter() > deadline:
                break
        paths = {name: runner.path() for name, runner in self._runners.items()}
        return RaceResult(self._base, self._start, paths, self._sampled, not running)


def _on_a_sample(run: Run) -> Run:
    """`run` itself; or with many points, the same on a sample that has every class."""
    data, theta = run.problem.data, run.optimum.theta
    if not needs_a_sample(data, most := max(500, 15_000 // theta.size, POINTS_A_TERM * theta.shape[1])):
        return run
    rows = data.sample(most)
    missing = [int(np.argmax(data.y == k)) for k in range(len(data.classes)) if k not in data.y[rows]]
    sample = replace(data.rows(np.sort(np.r_[rows, np.array(missing, np.intp)])), cases=None)
    settings = _for_a_sample(run.settings, run)
    problem = Problem(Scene(sample, settings))
    return Run(problem, find_optimum(problem, problem.zeros()), settings)


def _for_a_sample(settings: Settings, whole: Run) -> Settings:
    """Only the mean's α and λ do the same on fewer points."""
    return replace(settings.in_convention(Settings.convention, whole.objective.total), holdout=0)


def _run_with(base: Run, settings: Settings) -> Run:
    problem = base.problem
    if settings.loss != base.settings.loss:
        problem = Problem(Scene(problem.data, replace(settings, holdout=0)))
    return Run(problem, base.optimum, settings)  # the optimum is that of log loss, whatever the loss


@dataclass(frozen=True)
class RaceAtStep:
    """A race as it stands after `step` steps. Runners are numbered by their place in the list of entries."""

    result: RaceResult
    paths: dict[int, RunnerPath]
    step: int


class Entry(NamedTuple):
    title: str
    settings: Settings


def entries_for(kind: str, run: Run, rates: list[float]) -> dict[str, Entry]:
    """Everyone who may take part. Apart from what the race is about, each has the window's settings."""
    own = replace(run.settings, threshold=0.5, steps=None)
    if kind == "losses":
        return {name: Entry(tr(loss.title), replace(own, loss=name)) for name, loss in LOSSES.items()}
    if kind == "optimizers":
        return {
            name: Entry(tr(method.title), own if name == own.optimizer else replace(own, optimizer=name, rate=None))
            for name, method in OPTIMIZERS.items()
        }
    own = own if run.default_rate else replace(own, optimizer="gd")  # Newton and BFGS have no α
    return {f"{rate:g}": Entry(f"α = {brief(rate)}", replace(own, rate=rate)) for rate in rates}
