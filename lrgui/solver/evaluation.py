"""How good the decisions are, on the training or the held-out cases: the confusion matrix, ROC and the loss."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from lrgui.core.arrays import Flags, Floats, Ints, sample_rows
from lrgui.core.distributions import wilson_interval
from lrgui.core.link import activate, decide, logit, sigmoid
from lrgui.data.dataset import Dataset
from lrgui.solver.objective import Objective
from lrgui.solver.problem import Problem

MOST_CORNERS = 150  # of a drawn ROC curve, for each side; its area always uses every point


@dataclass(frozen=True, eq=False)
class Confusion:
    """A share with nothing to divide by is NaN."""

    counts: Ints  # [actual class, predicted class]

    @classmethod
    def of(cls, data: Dataset, predicted: Ints) -> "Confusion":
        classes = len(data.classes)
        counts = np.bincount(predicted + data.y * classes, data.cases, classes**2)
        return cls(counts.astype(np.intp).reshape(classes, classes))

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def correct(self) -> int:
        return int(self.counts.trace())

    @property
    def accuracy(self) -> float:
        return self.correct / self.total

    @property
    def precision(self) -> Floats:
        return _shares(self.counts.diagonal(), self.counts.sum(axis=0))

    @property
    def recall(self) -> Floats:
        return _shares(self.counts.diagonal(), self.counts.sum(axis=1))

    @property
    def by_actual(self) -> Floats:
        """Each count as a share of its actual class."""
        return _shares(self.counts, self.counts.sum(axis=1, keepdims=True))


@np.errstate(invalid="ignore")
def _shares(parts: Ints, wholes: Ints | int) -> Floats:
    return np.asarray(parts / wholes, np.float64)


class _Side:
    """The scores of the negatives or of the positives, in order."""

    def __init__(self, scores: Floats, cases: Ints | None) -> None:
        self.scores = np.sort(scores)
        self.cases = np.ones(len(scores), np.intp) if cases is None else cases[scores.argsort()]
        self._before = np.r_[0, self.cases.cumsum()]
        self.total = int(self._before[-1])

    def below(self, cuts: Floats, side: Literal["left", "right"]) -> Ints:
        """How many cases score below each cut. From the right, those that equal it count too."""
        counts: Ints = self._before[np.searchsorted(self.scores, cuts, side)]
        return counts

    def sample(self, most: int) -> Floats:
        return self.scores[np.searchsorted(self._before, sample_rows(self.total, most), "right") - 1]


class Roc:
    """One class against the rest. Without points on both sides, its rates and its area are NaN."""

    def __init__(self, scores: Floats, positive: Flags, cases: Ints | None = None) -> None:
        self._sides = [_Side(scores[some], None if cases is None else cases[some]) for some in (~positive, positive)]
        negatives, positives = self._sides
        # The area is the chance that a positive outscores a negative, a tie counting half.
        beaten = negatives.below(positives.scores, "left") + negatives.below(positives.scores, "right")
        pairs = negatives.total * positives.total
        self.area = int(beaten @ positives.cases) / 2 / pairs if pairs else np.nan
        # Each positive adds its share of recall, at the precision of calling it and all that score as high.
        called = [side.total - side.below(positives.scores, "left") for side in self._sides]
        precisions = called[1] / (called[0] + called[1])
        self.average_precision = float(precisions @ positives.cases) / positives.total if pairs else np.nan
        self.prevalence = positives.total / (negatives.total + positives.total)
        corners = [side.sample(MOST_CORNERS) for side in self._sides]
        self.cuts = np.r_[np.inf, np.unique(np.concatenate(corners))[::-1], -np.inf]

    def above(self, cuts: Floats | float) -> list[Ints]:
        """How many negatives, and how many positives, score above each cut."""
        return [side.total - side.below(np.atleast_1d(cuts), "right") for side in self._sides]

    def rates(self, cuts: Floats | float) -> Floats:
        """The false and the true positive rate, as [2, cuts]."""
        return np.array([_shares(count, side.total) for count, side in zip(self.above(cuts), self._sides, strict=True)])

    def recall_and_precision(self, cuts: Floats | float) -> Floats:
        """As [2, cuts]. Where nothing scores above the cut, the precision is NaN."""
        false, true = self.above(cuts)
        return np.array([_shares(true, self._sides[1].total), _shares(true, true + false)])

    def confusion(self, threshold: float) -> Confusion:
        called = np.concatenate(self.above(logit(threshold)))
        return Confusion(np.column_stack([np.array([side.total for side in self._sides]) - called, called]))

    def threshold_near(self, curve: Floats, x: float, y: float) -> float:
        """The roundest threshold that gives the corner nearest to this spot, of a curve over `cuts` of log-odds."""
        at = max(1, int(np.nanargmin(np.hypot(curve[0] - x, curve[1] - y))))
        low, high = sigmoid(self.cuts[[at, at - 1]]).tolist()
        middle = (low + high) / 2
        inside = (rounded for places in range(2, 9) if low < (rounded := round(middle, places)) < high)
        return float(min(max(next(inside, middle), 1e-9), 1 - 1e-9))


def _points(problem: Problem, held_out: bool) -> tuple[Objective, Dataset]:
    if held_out and problem.held_out_objective:
        return problem.held_out_objective, problem.held_out_data
    return problem.objective, problem.data


def ranking_scores(z: Floats) -> Floats:
    """What the ROC curves rank by: the log-odds for two classes, else each class's probability."""
    return z if len(z) == 1 else activate(z)


class Ranking:
    """The scores of the training or the held-out cases, sorted once, so that any threshold is then instant.

    Every case counts once, balanced or not. With nothing held out, it is of the training cases.
    """

    def __init__(self, problem: Problem, theta: Floats, *, held_out: bool = False) -> None:
        self.problem, self.theta, self.held_out = problem, theta, held_out and bool(problem.held_out_objective)
        self.objective, data = _points(problem, held_out)
        # Equal rows must tie, and a matrix product may round the last few columns differently from the others.
        z = np.einsum("kt,tn->kn", theta, self.objective.design)
        self.rocs = [Roc(*each, data.cases) for each in zip(ranking_scores(z), self.objective.targets, strict=True)]
        self._most_probable = Confusion.of(data, decide(z)) if len(z) > 1 else None

    @property
    def auc(self) -> float:
        """With more than two classes, the mean of each one's against the rest. NaN if a class has no case."""
        return float(np.mean([roc.area for roc in self.rocs]))

    def confusion(self, threshold: float) -> Confusion:
        return self._most_probable or self.rocs[0].confusion(threshold)


@dataclass(frozen=True)
class Performance:
    count: int
    loss: float  # without the penalty
    right: int

    @classmethod
    def of(cls, problem: Problem, theta: Floats, threshold: float, *, held_out: bool) -> "Performance":
        objective, data = _points(problem, held_out)
        right = decide(theta @ objective.design, threshold) == data.y
        count = int(right.sum() if data.cases is None else right @ data.cases)
        return cls(objective.total, objective.mean_loss(theta), count)

    @property
    def accuracy(self) -> float:
        return self.right / self.count

    @property
    def interval(self) -> tuple[float, float]:
        """For the accuracy. It holds for cases that were not trained on."""
        return wilson_interval(self.accuracy, self.count)
