"""The share of each class that was observed, to set beside the probability that the model gives."""

from dataclasses import dataclass

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.data.dataset import Dataset
from lrgui.views.canvas.numbers.slice import Slice

MOST_VALUES = 60  # that each get a proportion of their own
BINS = 10
FEWEST_IN_A_BIN = 5


@dataclass(frozen=True, eq=False)
class Proportions:
    """One group for each curve and each value across, or each bin. Rows far from the slice are left out."""

    of_slice: Slice
    across: Floats  # the mean of each group
    levels: Ints  # its curve
    cases: Floats  # [groups, classes]
    binned: bool

    @classmethod
    def of(cls, data: Dataset, cut: Slice) -> "Proportions":
        near, curves, classes = np.flatnonzero(~cut.far(data.x)), max(1, len(cut.levels)), len(data.classes)
        x, cases = data.x[near, cut.axes[0]], np.ones(len(near)) if data.cases is None else data.cases[near]
        values, place = np.unique(x, return_inverse=True)
        repeated = len(values) <= min(MOST_VALUES, cases.sum() / 2)
        if binned := not repeated and cut.axes[0] not in data.encoding.category:  # bins of about as many cases each
            at_value = np.bincount(place, cases)
            bins = min(BINS, max(1, cases.sum() // (FEWEST_IN_A_BIN * curves)))
            place = ((at_value.cumsum() - at_value / 2) / cases.sum() * bins).astype(np.intp)[place]
        levels = 0 if cut.curves is None else data.x[near, cut.curves].astype(np.intp)
        groups, group = np.unique(place * curves + levels, return_inverse=True)
        counted = np.bincount(group * classes + data.y[near], cases, len(groups) * classes).reshape(-1, classes)
        across = np.bincount(group, x * cases) / counted.sum(axis=1) + cut.aside(groups % curves)
        return cls(cut, across, groups % curves, counted, binned)

    @property
    def totals(self) -> Floats:
        return np.asarray(self.cases.sum(axis=1))

    @property
    def shown_classes(self) -> range:
        """Of two, only y = 1."""
        return range(1, 2) if self.cases.shape[1] == 2 else range(self.cases.shape[1])

    def shares(self, class_id: int) -> Floats:
        return self.cases[:, class_id] / self.totals
