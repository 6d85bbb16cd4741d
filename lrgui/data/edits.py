"""Changes to a data set that can be undone without keeping a copy of it."""

from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

import numpy as np

from lrgui.core.arrays import Floats, Ints, Labels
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
    hidden: Floats | float = 0.0  # what the points put in have for a hidden feature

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

    def apply(self, data: Dataset) -> Dataset:
        x, y = data.x, data.y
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
        return replace(data, x=x, y=y, hidden=data.hidden and self._apply_to_hidden(data.hidden))

    def _apply_to_hidden(self, hidden: HiddenFeature) -> HiddenFeature:
        if np.array_equal(self.removed, self.added):  # the same points, moved or given another class
            return hidden
        before = self.added - np.arange(len(self.added))
        return replace(hidden, values=np.insert(np.delete(hidden.values, self.removed), before, self.hidden))

    def inverse(self, data: Dataset) -> "Patch":
        """The patch that turns `self.apply(data)` back into `data`."""
        hidden = data.hidden.values[self.removed] if data.hidden else 0.0
        return Patch(self.added, self.removed, data.x[self.removed], data.y[self.removed], hidden)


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
    return replace(data, x=data.x[:, :1].copy(), features=data.features[:1], hidden=hidden)


def with_two_features(data: Dataset) -> Dataset:
    second = data.hidden or HiddenFeature("x1" if data.features[0] == "x2" else "x2", np.zeros(len(data)))
    return replace(
        data, x=np.column_stack([data.x, second.values]), features=(*data.features, second.name), hidden=None
    )
