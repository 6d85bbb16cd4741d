"""Rows that stand for many cases. Each function names a faulty row by the data set's `table_rows`, or its place."""

from dataclasses import replace

import numpy as np

from lrgui.core.arrays import Flags, Floats, Ints
from lrgui.core.limits import MAX_CASES
from lrgui.core.messages import InputError, tr
from lrgui.data.dataset import Dataset

FINEST_DECIMAL = 6  # a share that is written with more decimals counts as exact


def with_counts(data: Dataset, counts: Floats, name: str) -> Dataset:
    return _limited(data.with_cases(_whole(data, counts, name)))


def with_failures(data: Dataset, successes: Floats, failures: Floats, name: str) -> Dataset:
    """`data` has the features, and the name of the successes as its label. Its own y and classes are not used."""
    return _two_rows_each(data, _whole(data, successes, data.label), _whole(data, failures, name))


def with_trials(data: Dataset, successes: Floats, trials: Floats, name: str, shares: bool = False) -> Dataset:
    """Likewise. The successes are shares of the trials if they look it, or if `shares` says so."""
    totals = _whole(data, trials, name)
    if shares or are_shares(successes):
        successes = _from_shares(data, successes, totals)
    hits = _whole(data, successes, data.label)
    message = tr("Row {row}: “{label}” is {value:g}, which is more than the trials in “{name}”.")
    _refuse(data, hits > totals, successes, message, label=data.label, name=name)
    return _two_rows_each(data, hits, totals - hits)


def are_shares(successes: Floats) -> bool:
    return bool(((successes >= 0) & (successes <= 1)).all() and (successes % 1).any())


def _from_shares(data: Dataset, shares: Floats, trials: Ints) -> Floats:
    """0.33 of 3 is 1: a share may be off by the rounding of its column's last decimal."""
    decimals = next(
        (k for k in range(1, FINEST_DECIMAL) if np.allclose(shares.round(k), shares, 0, 1e-12)), FINEST_DECIMAL
    )
    successes: Floats = np.round(shares * trials)
    off = np.abs(shares * trials - successes) > trials * 0.5001 * 10.0**-decimals
    message = tr("Row {row}: the share {value:g} in “{label}” is not a whole number of its trials.")
    _refuse(data, off, shares, message, label=data.label)
    return successes


def _two_rows_each(data: Dataset, successes: Ints, failures: Ints) -> Dataset:
    y = np.tile(np.array([1, 0], np.uint8), len(data))
    doubled = replace(data.rows(np.arange(len(data)).repeat(2)), y=y, classes=("0", "1"))
    return _limited(doubled.with_cases(np.column_stack([successes, failures]).ravel()))


def _whole(data: Dataset, values: Floats, name: str) -> Ints:
    message = tr("Row {row}, column “{name}”: a count must be a whole number from 0 to {limit:,}, not {value:g}.")
    whole = (values >= 0) & (values <= MAX_CASES) & (values == np.round(values))
    _refuse(data, ~whole, values, message, name=name, limit=MAX_CASES)
    return values.astype(np.intp)


def _limited(data: Dataset) -> Dataset:
    if not 0 < data.total <= MAX_CASES:
        message = tr("The counts must add up to between 1 and {limit:,} cases, not {count:,}.")
        raise InputError(message.format(limit=MAX_CASES, count=data.total))
    return data


def _refuse(data: Dataset, faulty: Flags, values: Floats, message: str, **words: object) -> None:
    if faulty.any():
        at = int(faulty.argmax())
        row = at + 1 if data.table_rows is None else data.table_rows[at]
        raise InputError(message.format(row=row, value=values[at], **words))
