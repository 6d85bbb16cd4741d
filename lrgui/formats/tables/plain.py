"""The quick way through a block: short cells as one NumPy array, so that no Python string is made for each."""

from collections.abc import Sequence

import msgspec
import numpy as np
from numpy.typing import NDArray

from lrgui.core.arrays import Floats
from lrgui.core.limits import MAX_MAGNITUDE
from lrgui.formats.tables.numbers import floats, is_missing
from lrgui.formats.tables.table import Block

Bytes = NDArray[np.uint8]  # a row for each cell, filled up with zeros

LONGEST = 63  # bytes; one longer cell would make the array huge

_SWAP_MARKS = bytes.maketrans(b",.", b".,")
_JSON_NUMBERS = msgspec.json.Decoder(list[float])  # as exact as float(), and several times as fast


class Cells:
    def __init__(self, block: Block) -> None:
        self.block = block
        self._starts, self._stops = (each.T for each in block.spans())
        self._text = block.packed + bytes(LONGEST + 1)

    def padded(self, places: Sequence[int]) -> Bytes | None:
        """Column after column, unless a cell is too long. The width is a multiple of 8, and ends in a zero."""
        sizes = (self._stops[places] - (starts := self._starts[places])).ravel()
        if (longest := int(sizes.max())) > LONGEST:
            return None
        width = longest // 8 * 8 + 8
        from_each_byte = np.ndarray(len(self.block.packed) + 1, f"V{width}", self._text, strides=(1,))
        cells: Bytes = from_each_byte[starts.ravel()].view(np.uint8).reshape(-1, width)
        cells &= (255 * np.tri(width, k=-1, dtype=np.uint8)).take(sizes, axis=0)
        return cells

    def numbers(self, places: list[int], mark: str) -> dict[int, Floats]:
        """Those of the columns that have only numbers like -1.5e3 and missing values, which become NaN."""
        if (cells := self.padded(places)) is None:
            return self.numbers(places[::2], mark) | self.numbers(places[1::2], mark) if places[1:] else {}
        last = np.frombuffer(self._text, np.uint8).take(self._stops[places].ravel() - 1)
        likely = ((last >= ord("0")) & (last <= ord("9"))) | (last == ord(" "))
        values = np.full(len(cells), np.nan)
        values[likely] = _parsed(cells if likely.all() else cells.compress(likely, axis=0), mark)
        shape = len(places), -1
        unread = ~(np.abs(values) <= MAX_MAGNITUDE).reshape(shape)
        found = dict(zip(places, values.reshape(shape), strict=True))
        for j in np.flatnonzero(unread.any(axis=1)):
            if not all(is_missing(cell.decode()) for cell in set(texts(cells).reshape(shape)[j, unread[j]].tolist())):
                del found[places[j]]
        return found


def texts(cells: Bytes) -> NDArray[np.bytes_]:
    return cells.view(f"S{cells.shape[1]}").ravel()


def _parsed(cells: Bytes, mark: str) -> Floats:
    """NaN for a cell that is no plain number with this decimal mark."""
    if mark == ",":
        cells = np.frombuffer(cells.tobytes().translate(_SWAP_MARKS), np.uint8).reshape(cells.shape)
    spaced = cells | (cells == 0).view(np.uint8) * np.uint8(ord(" "))
    spaced[:, -1] = ord(",")
    try:
        numbers = _JSON_NUMBERS.decode(b"".join([b"[", spaced.data, b"0]"]))
    except (msgspec.MsgspecError, UnicodeError):  # JSON has no .5 or 007
        numbers = []
    if len(numbers) != len(cells) + 1:  # or a cell has a comma
        strict = np.where(cells == ord("_"), np.uint8(ord("!")), cells)  # float() would take 1_0
        return floats(texts(strict).tolist())
    # MessagePack gives each number as a tag and its eight bytes, five times as fast as np.array collects them.
    packed = msgspec.msgpack.encode(numbers)
    return np.ndarray(len(cells), ">f8", packed, len(packed) - 9 * len(numbers) + 1, (9,))
