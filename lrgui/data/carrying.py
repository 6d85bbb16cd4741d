"""Carrying the user's edits over to another reading of the same table. Points are matched by their `table_rows`."""

from dataclasses import dataclass, field, replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Flags, Floats, Ints, Labels
from lrgui.core.label_types import NUMBER, label_key
from lrgui.core.limits import MAX_CLASSES
from lrgui.data.dataset import Dataset
from lrgui.data.edits import with_two_features


@dataclass(frozen=True, eq=False)
class Lineage:
    """What the points themselves do not say about how they came from their table."""

    classes: tuple[str | None, ...]  # what the table calls each class, as a `label_key`; None for one added since
    erased: Ints = field(default_factory=lambda: np.empty(0, np.intp))  # `_keys` of rows that these columns lack anyway

    @classmethod
    def of(cls, data: Dataset) -> "Lineage":
        return cls(tuple(map(label_key, data.classes)))

    def following(self, before: tuple[str, ...], after: tuple[str, ...]) -> "Lineage":
        """After one class has been renamed, or any have been added, removed or put in another order."""
        if len(before) == len(after) and set(before) != set(after):
            return self
        return replace(self, classes=tuple(map(dict(zip(before, self.classes, strict=True)).get, after)))


class Reading(NamedTuple):
    """The points just as the table gives them."""

    data: Dataset
    paired: bool  # a row of the table gives two: its successes and its failures
    test_file: int = 0  # below 2³⁰, it tells one file of test rows from another; 0 if there is none


class Lost(NamedTuple):
    """The edits that have no clear meaning with the new columns."""

    erased: int = 0
    moved: int = 0
    relabelled: int = 0
    added: int = 0
    classes: bool = False  # their names or their order


class _Edits:
    """How `edited` differs from what the table gave. Each array has an entry for each of its points."""

    def __init__(self, edited: Dataset, lineage: Lineage, old: Reading) -> None:
        was, old_classes = old.data, Lineage.of(old.data).classes
        y = _places(lineage.classes, old_classes)[edited.y]
        old_keys, keys = _keys(was, was.y, old), _keys(edited, y == 1, old)
        source = _sources(edited, keys, was, old_keys, old.paired)
        self.added = source < 0
        self.keys = np.where(self.added, -1, keys)
        self.relabelled = ~self.added & (y != was.y[source])
        self.moves = _moves(edited, was, source)
        self.moved = reduce(np.logical_or, self.moves.values(), np.zeros(len(edited), bool))
        gone = (_places(old_classes, lineage.classes) >= 0)[was.y]  # a removed class is remembered as a whole
        gone[source[~self.added]] = False
        self.erased = np.union1d(old_keys[gone], lineage.erased)  # keys, rather than an entry for each point
        self.own_classes = (edited.classes, lineage.classes) != (was.classes, old_classes)


def carry_over(edited: Dataset, lineage: Lineage, old: Reading, new: Reading) -> tuple[Dataset, Lineage, Lost]:
    """`new`, with the changes that turned `old` into `edited`."""
    edited, fresh = with_two_features(edited) if edited.hidden else edited, new.data
    edits, same_label = _Edits(edited, lineage, old), (old.data.label, old.paired) == (fresh.label, new.paired)
    if old.paired and not same_label:  # half of a row has no counterpart
        lost = Lost(len(edits.erased), int(edits.moved.sum()), 0, int(edits.added.sum()), edits.own_classes)
        return fresh, Lineage.of(fresh), lost

    merged = _classes(edited.classes, lineage, old.data, fresh) if same_label and edits.own_classes else None
    names, origins = merged or (fresh.classes, Lineage.of(fresh).classes)
    places = _places(edited.classes, names) if merged else _places(lineage.classes, origins if same_label else ())
    class_of = places[edited.y]  # each edited point's class from now on, or −1

    keys = _keys(fresh, fresh.y, new._replace(paired=old.paired))
    match = _find(keys, edits.keys)  # each fresh row's edited point, or −1
    present = np.zeros(len(edited), bool)
    present[match[match >= 0]] = True

    x, not_moved = fresh.x.copy() if edits.moves else fresh.x, edits.moved & ~present
    for name, changed in edits.moves.items():
        values = _column_for(edited, name, fresh)
        not_moved |= changed & np.isnan(values)
        if len(rows := _rows_of(changed & ~np.isnan(values), match)):
            x[rows, fresh.features.index(name)] = values[match[rows]]

    y = _places(Lineage.of(fresh).classes, origins)[fresh.y]
    rows = _rows_of(edits.relabelled & (class_of >= 0), match)
    y[rows] = class_of[match[rows]]
    not_relabelled = edits.relabelled & ~(present & (class_of >= 0))

    data = replace(fresh, x=x, y=y.astype(np.uint8), classes=names)
    if (dropped := (y < 0) | np.isin(keys, edits.erased)).any():
        data = data.rows(np.flatnonzero(~dropped))
    data, not_added = _with_added(data, edited.rows(np.flatnonzero(edits.added)), class_of[edits.added])

    erased = edits.erased[~np.isin(edits.erased, keys)]
    if new.paired and not old.paired:
        erased = np.union1d(erased, erased + 1)
    lost = Lost(0, int(not_moved.sum()), int(not_relabelled.sum()), not_added, edits.own_classes and not merged)
    return data, Lineage(origins, erased), lost


def _rows_of(points: Flags, match: Ints) -> Ints:
    return np.flatnonzero(np.append(points, False)[match])


def _keys(data: Dataset, successes: Flags | Labels, reading: Reading) -> Ints:
    """A number for each row of the table and of its test file, or for each half of one."""
    rows = np.zeros(len(data), np.intp) if data.table_rows is None else data.table_rows
    if reading.test_file and data.test is not None:
        rows = rows + data.test * (reading.test_file << 30)
    return 2 * rows + (successes if reading.paired else 0)


def _find(wanted: Ints, keys: Ints) -> Ints:
    """Where each is among `keys`, or −1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    order = np.argsort(keys, kind="stable")
    places = order[np.searchsorted(keys[order], wanted).clip(max=len(keys) - 1)]
    return np.where(keys[places] == wanted, places, -1)


def _places(names: tuple[str | None, ...], among: tuple[str | None, ...]) -> Ints:
    return np.array([among.index(name) if name is not None and name in among else -1 for name in names])


def _sources(edited: Dataset, keys: Ints, was: Dataset, old_keys: Ints, paired: bool) -> Ints:
    """Successes that have become failures count as erased, and as added again."""
    source = _find(keys, old_keys)
    if paired and edited.cases is not None and was.cases is not None:
        source[edited.cases != was.cases[source]] = -1
        source[_find(source, source) != np.arange(len(source))] = -1
    return source


def _moves(edited: Dataset, was: Dataset, source: Ints) -> dict[str, Flags]:
    """For each feature in which points have been moved, those points."""
    moves = {}
    for j, name in enumerate(edited.features):
        if name in was.features:  # 12% may have been scaled from 0.12 to 12, with a rounding error
            same = np.isclose(_column_for(edited, name, was), was.x[source, was.features.index(name)], 1e-15, 0)
        else:
            same = edited.x[:, j] == 0
        if (changed := ~same & (source >= 0)).any():
            moves[name] = changed
    return moves


def _column_for(data: Dataset, name: str, other: Dataset) -> Floats:
    """A feature as `other` would hold it: NaN where either lacks it, or `other` lacks the level."""
    if name not in data.features or name not in other.features:
        return np.full(len(data), np.nan)
    j = data.features.index(name)
    ours, theirs = data.encoding.category.get(j), other.encoding.category.get(other.features.index(name))
    if not ours and not theirs:
        return data.x[:, j]
    values, places = np.unique(data.x[:, j], return_inverse=True)
    keys = [label_key(data.encoding.text(j, value)) for value in values]
    if theirs:
        known = {label_key(level): float(k) for k, level in enumerate(theirs.levels)}
    else:
        known = {key: float(key) for key in keys if NUMBER.fullmatch(key)}
    return np.array([known.get(key, np.nan) for key in keys])[places]


def _classes(
    names: tuple[str, ...], lineage: Lineage, was: Dataset, fresh: Dataset
) -> tuple[tuple[str, ...], tuple[str | None, ...]] | None:
    """The user's classes that are still there, then any new ones, and their origins. None if they clash."""
    old_classes, origins = Lineage.of(was).classes, Lineage.of(fresh).classes
    pairs = [pair for pair in zip(names, lineage.classes, strict=True) if pair[1] in (None, *origins)]
    pairs += [pair for pair in zip(fresh.classes, origins, strict=True) if pair[1] not in old_classes]
    if not 2 <= len(pairs) == len({name.casefold() for name, _ in pairs}) <= MAX_CLASSES:
        return None
    return tuple(name for name, _ in pairs), tuple(origin for _, origin in pairs)


def _with_added(data: Dataset, added: Dataset, y: Ints) -> tuple[Dataset, int]:
    """Those that have a class and a value for every feature, and how many have not."""
    x = np.column_stack([_column_for(added, name, data) for name in data.features])
    whole = np.flatnonzero((y >= 0) & ~np.isnan(x).any(axis=1))
    if len(whole):
        ours, theirs = data.row_cases, added.row_cases
        data = replace(
            data,
            x=np.concatenate([data.x, x[whole]]),
            y=np.concatenate([data.y, y[whole].astype(np.uint8)]),
            cases=None if data.cases is None else np.concatenate([ours, theirs[whole]]),
            table_rows=None if data.table_rows is None else np.pad(data.table_rows, (0, len(whole))),
            test=None if data.test is None else np.pad(data.test, (0, len(whole))),
        )
    return data, len(added) - len(whole)
