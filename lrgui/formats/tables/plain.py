"""The quick way through columns of nothing but numbers like -1.5e3 and missing values: a whole block in one call."""

import struct
from collections.abc import Sequence

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.limits import MAX_MAGNITUDE
from lrgui.formats.tables.numbers import Notation, floats, is_missing
from lrgui.formats.tables.table import Block, Table, within

_ODD = ord("!")
_AS_JSON = b"," + bytes(byte if byte in b"0123456789.-+eE " else _ODD for byte in range(1, 256))


def has_decimal_point(table: Table, notation: Notation) -> bool:
    """So 1.234 needs no second thought."""
    mark = notation.decimal or table.decimal
    return mark == "." or (mark is None and table.separator not in (";", "\t"))


def plain_numbers(block: Block, places: Sequence[int]) -> tuple[Floats, set[int]]:
    """[places, rows], with NaN for a missing value; and the places that hold anything else, which are not read."""
    import orjson  # as exact as float(), and several times as fast

    starts, stops = block.spans()
    wanted = np.zeros(starts.shape, bool)
    wanted[:, places] = True
    wanted &= stops - starts > 1
    text = np.frombuffer(bytearray((block.packed + b"\0").translate(_AS_JSON)), np.uint8)
    text[within(starts[~wanted], stops[~wanted])] = ord(" ")
    plain = wanted.copy()
    if len(odd := np.flatnonzero(text == _ODD)):
        plain.flat[np.searchsorted(stops.ravel(), odd, "right")] = False
        text[within(starts[wanted ^ plain], stops[wanted ^ plain])] = ord(" ")
    values, count = np.full(starts.shape, np.nan), np.count_nonzero(plain)
    try:
        numbers = orjson.loads(b"[" + text.tobytes() + b"0]")[:-1]
        values[plain] = np.frombuffer(struct.pack(f"{count}d", *numbers))  # twice as fast as np.array
    except ValueError:  # JSON has no .5 or 007
        values[plain] = floats(text.tobytes().decode().split(",")[:-1])
    unread = wanted & ~(np.abs(values) <= MAX_MAGNITUDE)
    cells = zip(unread.nonzero()[1].tolist(), starts[unread].tolist(), stops[unread].tolist(), strict=True)
    distinct = {(place, block.packed[start : stop - 1]) for place, start, stop in cells}
    return values.T[list(places)], {place for place, cell in distinct if not is_missing(cell.decode())}
