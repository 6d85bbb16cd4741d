"""The share of each class that was observed, to set beside the probability that the model gives."""

from dataclasses import dataclass

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.data.dataset import Dataset
from lrgui.views.canvas.numbers.slice import Slice

MOST_VALUES = 100  # that each get a proportion of their own
MOST_BINS = 12
FEWEST_CASES = 4  # that plain rows must have at a value, on average, for it to need no bin


@dataclass(frozen=True, eq=False)
class Proportions:
    """One group for each curve and each value across, or each bin. Rows far from the slice are left out."""

    across: Floats  # the mean of each group
    levels: Ints  # its curve
    cases: Floats  # [groups, classes]
    binned: bool

    @classmethod
    def of(cls, data: Dataset, cut: Slice) -> "Proportions":
        near, curves, classes = np.flatnonzero(~cut.far(data.x)), max(1, len(cut.levels)), len(data.classes)
        x, cases = data.x[near, cut.axes[0]], data.row_cases[near]
        values, place = np.unique(x, return_inverse=True)
        repeated = data.cases is not None or cases.sum() >= FEWEST_CASES * curves * len(values)
        binned = not (repeated and len(values) <= MOST_VALUES) and cut.axes[0] not in data.encoding.category
        if binned := binned and len(values) > 1:
            below = np.bincount(place, cases).cumsum() / cases.sum()
            low, high = values[np.searchsorted(below, [0.001, 0.999])]  # a stray value must not stretch the bins
            bins = int(min(MOST_BINS, max(2, cases.sum() // (2 * FEWEST_CASES * curves))))
            place = np.searchsorted(np.linspace(low, high, bins + 1)[1:-1], x, "right")
        levels = 0 if cut.curves is None else data.x[near, cut.curves].astype(np.intp)
        groups, group = np.unique(place * curves + levels, return_inverse=True)
        counted = np.bincount(group * classes + data.y[near], cases, len(groups) * classes).reshape(-1, classes)
        across = np.bincount(group, x * cases) / counted.sum(axis=1) + cut.aside(groups % curves)
        return cls(across, groups % curves, counted.astype(float), binned)

    @property
    def totals(self) -> Floats:
        return np.asarray(self.cases.sum(axis=1))

    @property
    def shown_classes(self) -> range:
        """Of two, only y = 1."""
        return range(1, 2) if self.cases.shape[1] == 2 else range(self.cases.shape[1])

    def shares(self, class_id: int) -> Floats:
        return self.cases[:, class_id] / self.totals
