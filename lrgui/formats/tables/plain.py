"""The quick way through a block: short cells as one NumPy array, so that no Python string is made for each."""

import struct
from contextlib import suppress
from functools import cache

import numpy as np
from numpy.typing import NDArray

from lrgui.core.arrays import Floats, Ints
from lrgui.core.limits import MAX_MAGNITUDE
from lrgui.formats.tables.numbers import floats, is_missing
from lrgui.formats.tables.table import Block

Bytes = NDArray[np.uint8]  # a row for each cell, filled up with zeros

LONGEST = 63  # bytes; one longer cell would make the array huge

_SWAP_MARKS = bytes.maketrans(b",.", b".,")
_POWERS_OF_TEN = np.array([10**k for k in range(16)], np.float64)  # fifteen digits always fit a float


class Cells:
    def __init__(self, block: Block) -> None:
        bounds, height = block.bounds(), len(block.numbers)
        self.block, self._text = block, block.packed + bytes(LONGEST + 1)
        self._starts, self._next = bounds[:-1].reshape(height, -1).T, bounds[1:].reshape(height, -1).T

    def spans(self, places: list[int] | int) -> tuple[Ints, Ints]:
        """The start and the size of each cell, column after column."""
        starts = self._starts[places].ravel()
        return starts, self._next[places].ravel() - starts - 1

    def padded(self, starts: Ints, sizes: Ints) -> Bytes | None:
        """None if a cell is too long. The width is a multiple of 8, and ends in a zero."""
        if (longest := int(sizes.max())) > LONGEST:
            return None
        width = longest // 8 * 8 + 8
        from_each_byte = np.ndarray(len(self.block.packed) + 1, f"V{width}", self._text, strides=(1,))
        cells: Bytes = from_each_byte[starts].view(np.uint8).reshape(-1, width)
        cells &= _masks(width).take(sizes, axis=0)
        return cells

    def numbers(self, places: list[int], mark: str) -> dict[int, Floats]:
        """Those of the columns that have only numbers like -1.5e3 and missing values, which become NaN."""
        starts, sizes = self.spans(places)
        if (cells := self.padded(starts, sizes)) is None:
            return self.numbers(places[::2], mark) | self.numbers(places[1::2], mark) if places[1:] else {}
        last, longest = np.frombuffer(self._text, np.uint8).take(starts + sizes - 1), int(sizes.max())
        likely = ((last >= ord("0")) & (last <= ord("9"))) | (last == ord(" "))
        if likely.all():
            values = _parsed(cells, longest, mark)
        else:
            values = np.full(len(cells), np.nan)
            values[likely] = _parsed(cells.compress(likely, axis=0), longest, mark)
        shape = len(places), -1
        unread = ~(np.abs(values) <= MAX_MAGNITUDE).reshape(shape)
        found = dict(zip(places, values.reshape(shape), strict=True))
        for j in np.flatnonzero(unread.any(axis=1)):
            if not all(is_missing(cell.decode()) for cell in set(texts(cells).reshape(shape)[j, unread[j]].tolist())):
                del found[places[j]]
        return found


@cache
def _masks(width: int) -> Bytes:
    """Row k keeps the first k bytes."""
    return 255 * np.tri(width, width, -1, np.uint8)


def texts(cells: Bytes) -> NDArray[np.bytes_]:
    return cells.view(f"S{cells.shape[1]}").ravel()


def _parsed(cells: Bytes, longest: int, mark: str) -> Floats:
    """NaN for a cell that is no plain number with this decimal mark."""
    import orjson  # as exact as float(), and several times as fast

    if longest < len(_POWERS_OF_TEN) and (values := _short_decimals(cells[:, : longest + 1], mark)) is not None:
        return values
    if mark == ",":
        cells = np.frombuffer(cells.tobytes().translate(_SWAP_MARKS), np.uint8).reshape(cells.shape)
    spaced = cells | (cells == 0).view(np.uint8) * np.uint8(ord(" "))
    spaced[:, -1] = ord(",")
    array = b"".join([b"[", spaced.data, b"0]"])
    if b"t" not in array and b"f" not in array:  # true and false would pass for numbers
        with suppress(ValueError, struct.error):  # JSON has no .5 or 007, and a comma makes one number too many
            return np.frombuffer(struct.pack(f"{len(cells) + 1}d", *orjson.loads(array)))[:-1]
    strict = np.where(cells == ord("_"), np.uint8(ord("!")), cells)  # float() would take 1_0
    return floats(texts(strict).tolist())


def _short_decimals(cells: Bytes, mark: str) -> Floats | None:
    """Three times as fast again, if all are like -12.345. That is 12345 / 10³: two exact floats, rounded only once."""
    text = cells.T.copy()  # a row for each place
    places, digits = np.arange(len(text), dtype=np.uint8)[:, None], text - np.uint8(ord("0"))
    is_digit, is_mark, is_filled = (flags.view(np.uint8) for flags in (digits < 10, text == ord(mark), text > 0))
    count, marks, size = (each.sum(axis=0, dtype=np.uint8) for each in (is_digit, is_mark, is_filled))
    negative = (text[0] == ord("-")).view(np.int8)
    if not ((negative + count + marks == size) & (marks <= 1) & (count > 0)).all():
        return None
    point = (is_mark * places).sum(axis=0, dtype=np.uint8) + size * (marks == 0)
    digits *= is_digit
    whole = digits * (places < point).view(np.uint8)
    digits -= whole
    digits[1:] += whole[:-1]  # the whole part moves up to the fraction
    powers = _POWERS_OF_TEN[len(text) - 1 :: -1].copy()
    values: Floats = powers @ digits.astype(np.float64) / powers.take(point) * (1 - 2 * negative)
    return values
