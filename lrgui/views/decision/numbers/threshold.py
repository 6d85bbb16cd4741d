"""Where a row of the scene stands among the decisions, and how testing compares with training."""

from dataclasses import dataclass

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.link import decide
from lrgui.data.dataset import Dataset
from lrgui.solver.evaluation import Performance, Ranking, ranking_scores
from lrgui.solver.problem import Problem
from lrgui.views.common.numbers import training_point


class Decisions(Ranking):
    def locate(self, row: int | None, threshold: float) -> tuple[int, int, Floats] | None:
        """For a row of the scene among these points: its actual class, its predicted class, its spot on the curve."""
        problem, data = self.problem, self.problem.scene.data
        if row is None or row >= len(data) or not self._includes(row) or data.y[row] not in problem.class_ids:
            return None
        actual = problem.class_ids.index(data.y[row])
        z = self.theta @ problem.coordinates.design(data.x[row : row + 1])
        score = actual if len(z) > 1 else 0
        own = ranking_scores(z)[score, 0]
        spot = self.rocs[score].rates(own + np.array([-1e-12, 1e-12]) * abs(own)).mean(axis=1)
        return actual, int(decide(z, threshold)[0]), spot

    def _includes(self, row: int) -> bool:
        """Of a row with a count, some cases may be held out and others not."""
        point, seen, cases = training_point(self.problem, row), self.problem.data.cases, self.problem.scene.data.cases
        if not self.held_out:
            return point is not None
        return point is None or (seen is not None and cases is not None and seen[point] < cases[row])


@dataclass(frozen=True)
class TrainingAndTest:
    training: Performance
    test: Performance | None
    guess: str  # the commonest class in training
    guessed: int  # the test cases that always predicting it gets right

    @classmethod
    def of(cls, problem: Problem, theta: Floats, threshold: float) -> "TrainingAndTest":
        training, guess = Performance.of(problem, theta, threshold, held_out=False), int(np.argmax(problem.data.counts))
        test = Performance.of(problem, theta, threshold, held_out=True) if problem.held_out_objective else None
        return cls(training, test, problem.data.classes[guess], problem.held_out_data.counts[guess])

    @property
    def overfits(self) -> bool:
        """A rule of thumb: the loss on unseen points is half as much again, and not merely a little above nothing."""
        return self.test is not None and self.test.loss > 1.5 * self.training.loss + 0.05


def is_imbalanced(data: Dataset) -> bool:
    """Some class has at most half the cases of another, and there are enough of them for that to mean something."""
    return data.total >= 20 and max(data.counts) >= 2 * min(data.counts)
