"""Changes to a data set that can be undone without keeping a copy of it."""

from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrgui.core.arrays import Floats, Ints, Labels
from lrgui.core.encoding import PLAIN
from lrgui.core.limits import MAX_MAGNITUDE, MAX_POINTS
from lrgui.core.messages import InputError, tr
from lrgui.data.dataset import Dataset, HiddenFeature

SPARE_ROWS = 1_000


class _Room(np.ndarray[Any, Any]):
    """Points followed by spare rows."""


def _no_rows() -> Ints:
    return np.empty(0, np.intp)


@dataclass(frozen=True, eq=False)
class Patch:
    """Take out the rows `removed`, then put in points so that they end up as the rows `added`. Both ascend."""

    removed: Ints = field(default_factory=_no_rows)
    added: Ints = field(default_factory=_no_rows)
    x: Floats = field(default_factory=lambda: np.empty((0, 0)))
    y: Labels = field(default_factory=lambda: np.empty(0, np.uint8))
    former: Dataset | None = None  # the points put in, if they have been in the data set before

    @classmethod
    def adding(cls, data: Dataset, x: Floats, class_id: int) -> "Patch":
        return cls(added=len(data) + np.arange(len(x)), x=x, y=np.full(len(x), class_id, np.uint8))

    @classmethod
    def changing(cls, row: int, x: Floats, class_id: int) -> "Patch":
        return cls(np.array([row]), np.array([row]), x[None], np.array([class_id], np.uint8))

    def check(self, data: Dataset) -> None:
        if len(data) - len(self.removed) + len(self.added) > MAX_POINTS:
            raise InputError(tr("The limit is {limit:,} points.", limit=MAX_POINTS))
        if not (np.abs(self.x) <= MAX_MAGNITUDE).all():
            raise InputError(tr("A coordinate must be a number between −{limit:g} and {limit:g}.", limit=MAX_MAGNITUDE))
        for j, levels, _ in data.encoding.categories if len(self.x) else ():
            if not np.isin(self.x[:, j], range(len(levels))).all():
                raise InputError(tr("“{name}” is a category: choose one of its levels.", name=data.features[j]))

    def apply(self, data: Dataset) -> Dataset:
        x, y = data.x, data.y
        if len(self.added) and np.array_equal(self.removed, self.added):  # the same rows, moved or given another class
            x, y = x.copy("K"), y.copy()
            x[self.added], y[self.added] = self.x, self.y
            return replace(data, x=x, y=y)
        if len(self.removed):
            kept = np.ones(len(y), bool)
            kept[self.removed] = False
            x, y = x.compress(kept, axis=0), y[kept]
        if len(self.added):
            before = self.added - np.arange(len(self.added))
            if before[0] == len(y):  # appending is the usual case, and several times quicker
                x, y = _appended(x, self.x), np.concatenate([y, self.y])
            else:
                x, y = np.insert(x, before, self.x, axis=0), np.insert(y, before, self.y)
        former, hidden = self.former, data.hidden
        if hidden:
            hidden = replace(
                hidden, values=self._on(hidden.values, former and former.hidden and former.hidden.values, 0)
            )
        cases = None if data.cases is None else self._on(data.cases, former and former.cases, 1)
        table_rows = None if data.table_rows is None else self._on(data.table_rows, former and former.table_rows, 0)
        test = None if data.test is None else self._on(data.test, former and former.test, False)
        return replace(data, x=x, y=y, cases=cases, table_rows=table_rows, test=test, hidden=hidden)

    def _on(self, column: NDArray[Any], former: Any, new: int) -> NDArray[Any]:
        """The same change to something else that each row has."""
        values = former if isinstance(former, np.ndarray) else new
        return np.insert(np.delete(column, self.removed), self.added - np.arange(len(self.added)), values)

    def inverse(self, data: Dataset) -> "Patch":
        """The patch that turns `self.apply(data)` back into `data`."""
        former = data.rows(self.removed)
        return Patch(self.added, self.removed, former.x, former.y, former)


def _appended(x: Floats, more: Floats) -> Floats:
    """x and then `more`. Copying a million points at each click is slow, so the copy has spare rows for the next.

    A spare row is NaN. Once it holds a point it never changes, as some data set may be using it.
    """
    room, end = x.base, len(x) + len(more)
    spare = room[len(x) : end] if isinstance(room, _Room) else x[:0]
    if room is None or len(spare) < len(more) or not (np.isnan(spare) | (spare == more)).all():
        room = _Room((end + SPARE_ROWS, x.shape[1]))
        room[: len(x)], room[end:] = x, np.nan
    room[len(x) : end] = more
    return np.ndarray((end, x.shape[1]), buffer=room)


def with_new_class(data: Dataset) -> Dataset:
    name = next(str(number) for number in count(len(data.classes)) if str(number) not in data.classes)
    return replace(data, classes=(*data.classes, name))


def with_class_renamed(data: Dataset, class_id: int, name: str) -> Dataset:
    name = name.strip()
    others = data.classes[:class_id] + data.classes[class_id + 1 :]
    if not name or name.casefold() in map(str.casefold, others):
        raise InputError(tr("Each class needs a name of its own."))
    return replace(data, classes=(*others[:class_id], name, *others[class_id:]))


def with_one_feature(data: Dataset) -> Dataset:
    hidden = HiddenFeature(data.features[1], data.x[:, 1].copy())
    return replace(data, x=data.x[:, :1].copy(), features=data.features[:1], encoding=PLAIN, hidden=hidden)


def with_two_features(data: Dataset) -> Dataset:
    second = data.hidden or HiddenFeature("x1" if data.features[0] == "x2" else "x2", np.zeros(len(data)))
    return replace(
        data, x=np.column_stack([data.x, second.values]), features=(*data.features, second.name), hidden=None
    )
