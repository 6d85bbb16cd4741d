"""A student's history and the correct run from the same start, made ready to play."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.core.model import Model
from lrgui.core.settings import Settings
from lrgui.core.steps import State
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.solver.checking.history import History
from lrgui.solver.checking.verdict import Verdict
from lrgui.solver.coordinates import Coordinates
from lrgui.solver.interruption import Check
from lrgui.solver.optimum import find_optimum
from lrgui.solver.problem import LARGEST_WEIGHT, Problem
from lrgui.solver.run import Run
from lrgui.training.history import Trace, thinned

LOSS_BUDGET = 100_000_000  # numbers to go through for each loss curve
FEWEST_LOSSES, MOST_LOSSES = 40, 2_000


@dataclass(frozen=True, eq=False)
class BothRuns:
    """A row is a step that the history has. θ is in the coordinates of the problem that `scene` poses."""

    history: History  # as it fits `scene`
    verdict: Verdict
    scene: Scene
    steps: Ints  # [rows]
    correct: Floats  # [rows, 1, 1 + terms]
    yours: Floats  # the same, but it ends early if the weights overflow
    to_own: Floats  # θ @ this is in the units that the student's program had
    trace: Trace  # of the correct run
    your_values: Floats  # the objective at the trace's steps, for as long as `yours` lasts

    def row_at(self, step: int) -> int:
        """The last that is not after it."""
        return max(int(np.searchsorted(self.steps, step, "right")) - 1, 0)

    @cached_property
    def your_trace(self) -> Trace:
        steps = self.trace.steps[: len(self.your_values)]
        thetas = self.yours[np.searchsorted(self.steps, steps)]
        return replace(self.trace, steps=steps, values=self.your_values, thetas=thetas)

    @property
    def first_difference(self) -> int | None:
        """On the timeline, which ends early if the correct run overflows too."""
        return None if self.verdict.step is None else min(self.verdict.step, int(self.steps[-1]))


class Yours(NamedTuple):
    """The student's run at the step shown."""

    runs: BothRuns
    row: int
    theta: Floats | None = None  # None once it has overflowed
    model: Model | None = None
    value: float = math.nan


@np.errstate(all="ignore")
def both_runs(scene: Scene, history: History, check: Check) -> BothRuns:
    from lrgui.solver.checking.judge import check_history

    verdict = check_history(scene, history, check)
    problem = Problem(Scene(verdict.scene.data, _in_own_convention(verdict, scene.settings)))
    change = Coordinates(problem.data.basis(verdict.settings.degree)).change_to(problem.coordinates)
    yours, correct = (rows[:, None] @ change for rows in (verdict.weights, verdict.correct_run(check)))
    steps = verdict.steps
    if verdict.overflow is not None and verdict.fault and verdict.reproducible and len(correct) == len(yours):
        steps = np.r_[steps, steps[-1] + verdict.stride * np.arange(1, 1 + _rows_lost(verdict, history))]
        correct = np.array([*correct, *_carried_on(problem, correct[-1], steps[len(yours) - 1 :], check)])
    within_reach = np.abs(correct).max(axis=(1, 2)) < LARGEST_WEIGHT / 100
    rows = max(1, int(np.logical_and.accumulate(within_reach).sum()))
    steps, correct, yours = steps[:rows], correct[:rows].clip(-LARGEST_WEIGHT, LARGEST_WEIGHT), yours[:rows]

    most = int(np.clip(LOSS_BUDGET // problem.objective.design.size, FEWEST_LOSSES, MOST_LOSSES))
    kept = np.arange(rows) if rows <= most else np.union1d(thinned(steps, most), [len(yours) - 1])
    values, own = (_values(problem, thetas[kept[kept < len(thetas)]], check) for thetas in (correct, yours))
    unseen = problem.held_out_objective
    held_out = np.array([unseen.mean_loss(theta) if unseen else math.nan for theta in correct[kept]])
    trace = Trace(steps[kept], values, held_out, correct[kept], (), 0)
    fitting = _with_place_of_bias(history, scene.data, problem.scene.data) if verdict.bias == "column" else history
    to_own = problem.coordinates.change_to(verdict.coordinates)
    return BothRuns(fitting, verdict, problem.scene, steps, correct, yours, to_own, trace, own)


def _in_own_convention(verdict: Verdict, own: Settings) -> Settings:
    """So that the window's α is the number in the verdict."""
    usual = Settings.convention if own.book.summed_loss else own.convention
    return verdict.settings.in_convention("sum" if verdict.summed else usual, verdict.cases)


def _rows_lost(verdict: Verdict, history: History) -> int:
    return len(history.rows) + verdict.start_added - len(verdict.weights)


def _carried_on(problem: Problem, theta: Floats, steps: Ints, check: Check) -> list[Floats]:
    """The correct run at the steps after the first, which is that of θ."""
    run = Run(problem, find_optimum(problem, problem.zeros(), check), problem.scene.settings)
    state, thetas = State(theta, int(steps[0])), []
    for step in steps[1:].tolist():
        while state.age < step:
            check()
            state = run.step(state)
        thetas.append(state.theta)
    return thetas


def _values(problem: Problem, thetas: Floats, check: Check) -> Floats:
    parts = []
    for start in range(0, len(thetas), 20):
        check()
        parts.append(problem.objective.values(thetas[start : start + 20]))
    return np.nan_to_num(np.concatenate(parts), nan=1e300, posinf=1e300)


def _with_place_of_bias(history: History, before: Dataset, after: Dataset) -> History:
    """Once the column of ones has left the data, nothing else would show that a weight in the middle is the bias."""
    ones = next((j for j, name in enumerate(before.features) if name not in after.features), None)
    return history if ones is None else replace(history, bias_at=before.basis(1).rows[((ones, 1),)] - 1)
