"""The cases in tenths by their predicted probability, for a calibration plot and the Hosmer–Lemeshow test.

The cuts are those of `hoslem.test` in R's ResourceSelection: at the deciles, with a case on a cut in the lower group.
Tied cases stay together, so there may be fewer than ten groups. There is one difference: a tenth or more that share the
lowest probability are a group of their own, which R would join to the next.
"""

from dataclasses import dataclass

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.data.dataset import Dataset

GROUPS = 10
TIE = 1e-9  # log-odds that are closer than this differ only by rounding


@dataclass(frozen=True, eq=False)
class Groups:
    """From the lowest probability to the highest. None is empty."""

    tops: Floats  # [groups]: the log-odds up to which each reaches
    observed: Floats  # [classes, groups]: the cases of each class
    expected: Floats  # [classes, groups]: the sum of their probabilities

    @classmethod
    def of(cls, log_odds: Floats, p: Floats, data: Dataset, most: int = GROUPS) -> "Groups":
        """`log_odds` [rows] puts the rows in order; p is [classes, rows]."""
        tops = np.r_[_cuts(log_odds, data, most) + TIE, np.inf]
        group = np.searchsorted(tops, log_odds)
        cells = np.bincount(group * len(p) + data.y, data.cases, most * len(p))
        observed = cells.reshape(most, -1).T.astype(np.float64)
        expected = np.array([np.bincount(group, each, most) for each in (p if data.cases is None else p * data.cases)])
        used = observed.any(axis=0)
        return cls(tops[used], observed[:, used], expected[:, used].astype(np.float64))

    def __len__(self) -> int:
        return len(self.tops)

    @property
    def sizes(self) -> Floats:
        return np.asarray(self.observed.sum(axis=0))


def log_odds_of(z: Floats, position: int) -> Floats:
    """Of one class against all the others, from a score for each. Unlike p, it does not round to a tie at 0 or 1."""
    others = np.delete(z, position, axis=0)
    return np.asarray(z[position] - (others[0] if len(others) == 1 else np.logaddexp.reduce(others)))


def _cuts(values: Floats, data: Dataset, groups: int) -> Floats:
    """The last case at or below each quantile."""
    ranks: Ints = np.array([(data.total - 1) * k // groups for k in range(1, groups)], np.intp)
    if data.cases is None:
        return np.sort(values)[ranks]
    order = np.argsort(values)
    return values[order[np.searchsorted(np.cumsum(data.cases[order]), ranks, "right")]]
