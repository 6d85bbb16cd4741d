"""The quick way through columns of nothing but numbers like -1.5e3 and missing values: a whole block in one call."""

from collections.abc import Sequence

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.limits import MAX_MAGNITUDE
from lrgui.formats.tables.numbers import Notation, floats, is_missing
from lrgui.formats.tables.table import Block, Table

_IS_ODD = bytes(byte not in b"0123456789.-+eE \0" for byte in range(256))


def has_decimal_point(table: Table, notation: Notation) -> bool:
    """So 1.234 needs no second thought."""
    mark = notation.decimal or table.decimal
    return mark == "." or (mark is None and table.separator not in (";", "\t"))


def plain_numbers(block: Block, places: Sequence[int]) -> tuple[Floats, set[int]]:
    """[places, rows], with NaN for a missing value; and the places that hold anything else, which are not read."""
    import orjson  # as exact as float(), and several times as fast

    packed, ends = block.packed + b"\0", block.ends()
    sizes, shape = np.diff(ends, prepend=-1), (len(block.numbers), -1)
    wanted = np.zeros(len(ends), bool)
    wanted.reshape(shape)[:, places] = True
    wanted &= sizes > 1
    plain = wanted.copy()
    plain[np.searchsorted(ends, np.flatnonzero(np.frombuffer(packed.translate(_IS_ODD), bool)))] = False
    text = block.packed_cells(plain, ends).replace(b"\0", b",")
    values = np.full(len(ends), np.nan)
    try:
        numbers = orjson.loads(b"[" + text + b"]")
        values[plain] = np.fromiter(numbers, np.float64, np.count_nonzero(plain))
    except ValueError:  # JSON has no .5 or 007
        values[plain] = floats(text.decode().split(","))
    others, width = set(), values.reshape(shape).shape[1]
    for k in np.flatnonzero(wanted & ~(np.abs(values) <= MAX_MAGNITUDE)).tolist():
        if k % width not in others and not is_missing(packed[ends[k] - sizes[k] + 1 : ends[k]].decode()):
            others.add(k % width)
    return values.reshape(shape).T[list(places)], others
