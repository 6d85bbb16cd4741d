"""A sequence of weight vectors as people keep it, and how many of its digits can be trusted."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lrgui.core.arrays import Floats, sample_rows
from lrgui.core.limits import MAX_MAGNITUDE
from lrgui.core.messages import InputError, tr

DOUBLE, SINGLE = 1e-12, 2.5e-7  # the relative error that is allowed to 64-bit and to 32-bit arithmetic
MOST_DIGITS = 13  # with more, a number is as good as unrounded


@dataclass(frozen=True, eq=False)
class History:
    rows: Floats  # [n, weights], in their author's order and units
    stride: int | None = None  # the steps between rows, if a column of step numbers shows that there are several
    spread_to: int | None = None  # each weight had become a row of so many numbers, of which `rows` has the first
    bias_at: int | None = None  # its place in a row, if that was the place of a column of ones which has left the data

    @staticmethod
    def of(given: Any) -> "History":
        """From an array, or a sequence of vectors, of columns or of pairs such as (w, b)."""
        if isinstance(given, History):
            return given
        try:
            array = np.asarray(given)
        except (ValueError, TypeError, RuntimeError):
            array = np.empty(1, object)
        try:
            history = _from_array(array) if array.dtype.kind in "biuf" else _from_entries(list(given))
        except InputError:
            raise
        except (ValueError, TypeError, RuntimeError, OverflowError) as error:
            raise InputError(tr("A history is a list of weight vectors, and holds nothing but numbers.")) from error
        if not history.rows.size:
            raise InputError(tr("The history is empty."))
        return history

    def finite_rows(self) -> int:
        """How many rows come before the weights overflow, if they do."""
        sizes = np.abs(self.rows).max(axis=1)
        finite, within = np.isfinite(sizes), sizes <= MAX_MAGNITUDE
        count = len(within) if within.all() else int(within.argmin())
        if count < min(2, len(within)) or (not finite.all() and finite[finite.argmin() :].any()):
            raise InputError(tr("Row {row} of the history has a weight that is missing or too large.", row=count + 1))
        return count


def _from_array(array: Any) -> History:
    rows = np.array(array, np.float64, ndmin=2)
    sizes = [size for size in rows.shape[1:] if size != 1]
    if len(sizes) > 2:
        raise InputError(tr("A history has one vector of weights a row, but its shape is {shape}.", shape=rows.shape))
    if len(sizes) == 2:
        return History(rows.reshape(len(rows), *sizes)[:, :, 0], spread_to=sizes[1])
    return History(rows.reshape(len(rows), *sizes or [1]))


def _from_entries(entries: list[Any]) -> History:
    parts = [_parts(entry) for entry in entries]
    spread = {part.shape[1] for each in parts for part in each if part.ndim == 2 and min(part.shape) > 1}
    width = next(iter(spread), None)
    rows = [
        np.concatenate([np.ravel(part[..., 0] if part.shape[-1:] == (width,) else part) for part in each])
        for each in parts
    ]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            message = tr("Row {row} of the history has {count} numbers, but the first has {wanted}.")
            raise InputError(message.format(row=number, count=len(row), wanted=len(rows[0])))
    return History(np.array(rows, ndmin=2), spread_to=width)


def _parts(entry: Any) -> list[Floats]:
    entry = list(entry.values()) if isinstance(entry, Mapping) else entry
    parts = [np.asarray(part) for part in (entry if isinstance(entry, list | tuple) else [entry])]
    if any(part.dtype.kind not in "biuf" for part in parts):
        raise TypeError(entry)
    return [part.astype(np.float64) for part in parts]


@dataclass(frozen=True, eq=False)
class Record:
    """Weights with their precision."""

    values: Floats  # [n, weights]
    rounding: Floats  # [n, weights]: the most by which each was changed when it was written down
    noise: float  # the relative error of the arithmetic that made them

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, rows: Any) -> "Record":
        return Record(self.values[rows], self.rounding[rows], self.noise)

    @property
    def doubt(self) -> Floats:
        """The most by which each weight may be out."""
        return self.rounding + self.noise * np.abs(self.values)


def records(rows: Floats) -> list[Record]:
    """The ways to take these numbers, the strictest first. 64-bit weights may have come from 32-bit gradients."""
    with np.errstate(all="ignore"):
        single = bool((rows.astype(np.float32) == rows).all())
        rounding = _rounding(rows, 1.3e-7 if single else 1e-15)
    loose = Record(rows, rounding, SINGLE)
    return [loose] if single or (rounding > 2e-11 * np.abs(rows)).all() else [replace(loose, noise=DOUBLE), loose]


def _rounding(rows: Floats, accuracy: float) -> Floats:
    """Half a unit of the last place, for so many decimals, so many digits, or NumPy's printing, which mixes the two."""
    leading = 10 ** np.floor(np.log10(np.abs(rows)))  # 0 for a zero

    def is_round(part: Any, unit: Any) -> Any:
        multiples = np.nan_to_num(rows[part] / unit)
        return (np.abs(multiples - np.rint(multiples)) <= accuracy * np.abs(multiples)).all(axis=1, keepdims=True)

    def units(part: Any, places: int, decimals: bool, digits: bool) -> Floats | None:
        unit = 10.0**-places
        fixed, floating = decimals & is_round(part, unit), digits & is_round(part, unit * leading[part])
        return np.maximum(fixed * unit, floating * unit * leading[part]) if (fixed | floating).all() else None

    some, rounding = sample_rows(len(rows), 64), np.zeros(rows.shape)
    for style in ((True, False), (False, True), (True, True)):
        likely = (places for places in range(MOST_DIGITS) if units(some, places, *style) is not None)
        found = next((each for places in likely if (each := units(slice(None), places, *style)) is not None), 0)
        rounding = np.maximum(rounding, found / 2)
    return rounding
