"""Labelled points."""

from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property

import numpy as np

from lrgui.core.arrays import Flags, Floats, Ints, Labels, column_bounds, sample_rows
from lrgui.core.encoding import PLAIN, Encoding
from lrgui.core.features import Basis
from lrgui.core.limits import MAX_CLASSES


@dataclass(frozen=True, eq=False)
class HiddenFeature:
    """The second feature, while only the first is in use."""

    name: str
    values: Floats  # [m]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows of features, each with a class. The arrays are never changed: an edit makes a new data set.

    A row is one case, or as many as `cases` says. Successes out of trials are two rows, one for each class.
    """

    x: Floats = field(default_factory=lambda: np.empty((0, 2)))  # [rows, features]
    y: Labels = field(default_factory=lambda: np.empty(0, np.uint8))  # [rows], positions in `classes`
    features: tuple[str, ...] = ("x1", "x2")
    classes: tuple[str, ...] = ("0", "1")  # distinct; of two, the second is y = 1
    label: str = "y"
    percent_as_points: bool = False  # a table's “12%” is here as 12, not as 0.12
    _: KW_ONLY
    encoding: Encoding = PLAIN
    cases: Ints | None = None  # [rows], each 1 or more
    table_rows: Ints | None = None  # [rows], as an editor numbers those of the table; 0 for a point added since
    test: Flags | None = None  # [rows]: those that were given for testing, and are never trained on
    hidden: HiddenFeature | None = None

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """The cases of each class."""
        if self.cases is not None:
            return tuple(np.bincount(self.y, self.cases, len(self.classes)).astype(int).tolist())
        return tuple(int(np.count_nonzero(self.y == k)) for k in range(len(self.classes)))

    @property
    def row_cases(self) -> Ints:
        """`cases`, or a 1 for each row."""
        return np.broadcast_to(np.intp(1), len(self)) if self.cases is None else self.cases

    @property
    def total(self) -> int:
        """m: the cases in all."""
        return len(self) if self.cases is None else sum(self.counts)

    @cached_property
    def has_test_rows(self) -> bool:
        return self.test is not None and bool(self.test.any())

    @property
    def planar(self) -> bool:
        """One or two plain numbers, as clicking gives, so that the canvas needs no choice of axes."""
        return len(self.features) <= 2 and not (self.encoding.categories or self.encoding.dates)

    @cached_property
    def bounds(self) -> Floats:
        """The lowest and highest value of each feature, [features, 2]. Needs a point."""
        return column_bounds(self.x)

    def basis(self, degree: int) -> Basis:
        """The terms of the features as they are."""
        return Basis.raw(len(self.features), degree, self.encoding)

    def rows(self, which: Ints | slice) -> "Dataset":
        hidden = self.hidden and replace(self.hidden, values=self.hidden.values[which])
        cases, table_rows = (None if each is None else each[which] for each in (self.cases, self.table_rows))
        x, y, test = self.x[which], self.y[which], None if self.test is None else self.test[which]
        return replace(self, x=x, y=y, cases=cases, table_rows=table_rows, test=test, hidden=hidden)

    def rows_of_cases(self, cases: Ints) -> Ints:
        """The row of each of these cases, which are numbered as if each row were written out that many times."""
        return cases if self.cases is None else np.searchsorted(self._case_ends, cases, "right")

    def first_cases(self, rows: Ints) -> Ints:
        """The reverse: the first case of each of these rows."""
        return rows if self.cases is None else self._case_ends[rows] - self.cases[rows]

    def sample(self, most: int) -> Ints:
        """The rows of at most `most` cases, spread evenly. A row comes once for each of its cases that is chosen."""
        return self.rows_of_cases(sample_rows(self.total, most))

    @cached_property
    def _case_ends(self) -> Ints:
        return np.cumsum(self.cases if self.cases is not None else [])

    def with_cases(self, cases: Ints) -> "Dataset":
        """Each row so many times. One with none is left out."""
        counted = replace(self, cases=cases)
        return counted if cases.all() else counted.rows(np.flatnonzero(cases))

    def with_classes(self, order: list[int]) -> "Dataset":
        """Keep only the classes listed, with their points, in that order."""
        position = np.full(len(self.classes), MAX_CLASSES, np.uint8)
        position[order] = range(len(order))
        y = position[self.y]
        relabelled = replace(self, y=y, classes=tuple(self.classes[k] for k in order))
        dropped = y == MAX_CLASSES
        return relabelled.rows(np.flatnonzero(~dropped)) if dropped.any() else relabelled
