"""Where a row of the scene stands among the decisions, and whether the model overfits."""

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.link import decide
from lrgui.solver.evaluation import Performance, Ranking, ranking_scores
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


def overfits(training: Performance, held_out: Performance) -> bool:
    """A rule of thumb: the loss on unseen points is half as much again, and not merely a little above nothing."""
    return held_out.loss > 1.5 * training.loss + 0.05
