"""Labelled points."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from lrgui.core.arrays import Floats, Ints, Labels
from lrgui.core.limits import MAX_CLASSES


@dataclass(frozen=True, eq=False)
class HiddenFeature:
    """The second feature, while only the first is in use."""

    name: str
    values: Floats  # [m]


@dataclass(frozen=True, eq=False)
class Dataset:
    """m points with one or two features. The arrays are never changed: an edit makes a new data set."""

    x: Floats = field(default_factory=lambda: np.empty((0, 2)))  # [m, features]
    y: Labels = field(default_factory=lambda: np.empty(0, np.uint8))  # [m], positions in `classes`
    features: tuple[str, ...] = ("x1", "x2")
    classes: tuple[str, ...] = ("0", "1")  # distinct; of two, the second is y = 1
    label: str = "y"
    percent_as_points: bool = False  # a table's “12%” is here as 12, not as 0.12
    hidden: HiddenFeature | None = field(default=None, kw_only=True)

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def counts(self) -> tuple[int, ...]:
        return tuple(int(np.count_nonzero(self.y == k)) for k in range(len(self.classes)))

    @cached_property
    def bounds(self) -> Floats:
        """The lowest and highest value of each feature, [features, 2]. Needs a point."""
        return np.array([(column.min(), column.max()) for column in self.x.T])

    def rows(self, which: Ints | slice) -> "Dataset":
        hidden = self.hidden and replace(self.hidden, values=self.hidden.values[which])
        return replace(self, x=self.x[which], y=self.y[which], hidden=hidden)

    def with_classes(self, order: list[int]) -> "Dataset":
        """Keep only the classes listed, with their points, in that order."""
        position = np.full(len(self.classes), MAX_CLASSES, np.uint8)
        position[order] = range(len(order))
        y = position[self.y]
        relabelled = replace(self, y=y, classes=tuple(self.classes[k] for k in order))
        dropped = y == MAX_CLASSES
        return relabelled.rows(np.flatnonzero(~dropped)) if dropped.any() else relabelled
