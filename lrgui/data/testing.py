"""Rows that are given for testing. They bring no level and no class of their own."""

from dataclasses import replace

import numpy as np

from lrgui.core.arrays import Flags, Ints
from lrgui.core.label_types import label_key
from lrgui.core.limits import MAX_CASES, MAX_POINTS
from lrgui.core.messages import InputError, tr
from lrgui.data.categories import without_unused_levels
from lrgui.data.dataset import Dataset
from lrgui.data.labels import listed


def with_test_rows(training: Dataset, test: Dataset) -> Dataset:
    """Both in one data set. They have the same features, but each has its own levels and classes."""
    test = _in_terms_of(training, test)
    if len(training) + len(test) > MAX_POINTS:
        raise InputError(tr("The limit is {limit:,} points.", limit=MAX_POINTS))
    if (total := training.total + test.total) > MAX_CASES:
        message = tr("The counts must add up to between 1 and {limit:,} cases, not {count:,}.")
        raise InputError(message.format(limit=MAX_CASES, count=total))
    return replace(
        training,
        x=np.concatenate([training.x, test.x]),
        y=np.concatenate([training.y, test.y]),
        cases=None if training.cases is None else np.r_[training.cases, test.cases],
        table_rows=np.r_[_row_numbers(training), _row_numbers(test)],
        test=np.arange(len(training) + len(test)) >= len(training),
    )


def check_split(data: Dataset, rule: str) -> None:
    """For a data set some of whose rows have been marked, as `rule` says."""
    assert data.test is not None
    if not data.test.any():
        raise InputError(tr("No usable row has {rule}, so there is nothing to test on.", rule=rule))
    if data.test.all():
        raise InputError(tr("Every usable row has {rule}, so there is nothing to train on.", rule=rule))
    numbered = replace(data, table_rows=_row_numbers(data))
    training, test = (numbered.rows(np.flatnonzero(side)) for side in (~data.test, data.test))
    _in_terms_of(without_unused_levels(training), test)


def refuse_two_ways(*, file: bool, rows: bool, holdout: float | None) -> None:
    if file + rows + bool(holdout) > 1:
        raise InputError(tr("Choose the test rows in one way only: from a second table, by a value, or at random."))


def _in_terms_of(training: Dataset, test: Dataset) -> Dataset:
    x = test.x.copy() if training.encoding.categories else test.x
    for j, known, _ in training.encoding.categories:
        levels, codes = test.encoding.category[j].levels, test.x[:, j].astype(np.intp)
        x[:, j] = _places(levels, known)[codes]
        if (unseen := x[:, j] < 0).any():
            message = tr("Test row {row} has the level “{level}” of “{name}”, but the training rows have only {known}.")
            row, level = _first(test, unseen), listed([levels[codes[unseen.argmax()]]])
            raise InputError(message.format(row=row, level=level, name=training.features[j], known=listed(known)))
    y = _places(test.classes, training.classes)[test.y]
    if (unseen := np.append(training.counts, 0)[y] == 0).any():
        message = tr("Test row {row} is of the class “{name}”, but the training rows have only {known}.")
        seen = listed(name for name, count in zip(training.classes, training.counts, strict=True) if count)
        name = listed([test.classes[test.y[unseen.argmax()]]])
        raise InputError(message.format(row=_first(test, unseen), name=name, known=seen))
    return replace(test, x=x, y=y.astype(np.uint8), classes=training.classes, encoding=training.encoding)


def _places(names: tuple[str, ...], among: tuple[str, ...]) -> Ints:
    place = {label_key(name): k for k, name in enumerate(among)}
    return np.array([place.get(label_key(name), -1) for name in names])


def _row_numbers(data: Dataset) -> Ints:
    return np.arange(1, len(data) + 1) if data.table_rows is None else data.table_rows


def _first(data: Dataset, rows: Flags) -> int:
    return int(_row_numbers(data)[rows.argmax()])
