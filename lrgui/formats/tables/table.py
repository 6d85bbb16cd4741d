"""A table that has been read, with its cells kept as compact text until columns are chosen."""

import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from lrgui.core.arrays import Flags, Ints
from lrgui.core.limits import MAX_POINTS
from lrgui.core.messages import InputError, tr
from lrgui.data.labels import listed

Progress = Callable[[float], None]  # hears the share done, from 0 to 1, and cancels by raising
Kind = Literal["number", "text", "date", "index", "empty", "meta"]  # meta: the file itself says that it is no feature
FEATURE_KINDS = ("number", "text", "date")  # the others are features only when asked for

MAX_COLUMNS = 16_384
MAX_CELLS = 25_000_000  # as many 64-bit numbers as the largest file holds; a sparse or compressed one may claim more
BLOCK_SIZE = 1 << 18  # characters: no single call on this much holds the GIL for more than a few milliseconds


class Expected(NamedTuple):
    """What is known of a table beforehand, as its own rows may be too few to show where its data start and end."""

    names: Sequence[str] = ()  # a row that has them all is the header
    values: Sequence[str] = ()  # any other row that has one of these words is data
    missing: Sequence[str] = ()  # the user's codes for a missing value, which are no names


UNKNOWN = Expected()


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet shows it
    cells: list[str]


class Block(NamedTuple):
    """Rows of equal width."""

    packed: bytes  # every cell, row after row, with NUL between them
    numbers: Ints
    short: tuple[int, ...] = ()  # the numbers of the rows that had too few cells, which are all marked as missing
    comments: tuple[int, ...] = ()  # those of the rows that were skipped for their #

    @classmethod
    def of(cls, rows: Sequence[Row], short: tuple[int, ...] = (), comments: tuple[int, ...] = ()) -> "Block":
        packed = "\0".join(chain.from_iterable(row.cells for row in rows)).encode()
        return cls(packed, np.array([row.number for row in rows], np.intp), short, comments)

    def cells(self) -> list[str]:
        return self.packed.decode().split("\0")

    def columns(self, places: Iterable[int]) -> list[list[str]]:
        cells = self.cells()
        return [cells[k :: len(cells) // len(self.numbers)] for k in places]

    def with_columns(self, columns: Iterable[Sequence[str]]) -> "Block":
        return self._replace(packed=pack_columns(columns))

    def bounds(self) -> Ints:
        """Where each cell starts in `packed`, and where one more would."""
        is_start = np.ones(len(self.packed) + 2, bool)
        np.equal(np.frombuffer(self.packed, np.uint8), 0, is_start[1:-1])
        return np.flatnonzero(is_start)

    def rows(self, which: Ints | slice) -> list[Row]:
        bounds = self.bounds()
        bounds = bounds[:: (len(bounds) - 1) // len(self.numbers)]
        spans = zip(*(each[which].tolist() for each in (self.numbers, bounds[:-1], bounds[1:] - 1)), strict=True)
        return [Row(number, self.packed[start:stop].decode().split("\0")) for number, start, stop in spans]


@dataclass(frozen=True)
class Column:
    """What a sample of the rows says about a column."""

    name: str  # unique in its table
    kind: Kind
    categorical: bool  # few enough values to be the label
    binary: bool = False  # at most two values
    whole: bool = False  # nothing but 0, 1, 2, …
    levels: tuple[str, ...] = ()  # those that the file declares, in the order that classes take


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    blocks: tuple[Block, ...]
    has_header: bool
    remarks: tuple[str, ...] = ()  # what was skipped or assumed
    sheets: tuple[str, ...] = ()  # all those of a workbook
    sheet: str | None = None
    declared: bool = False  # its file names its columns itself, so no row can be a header
    encoding: str | None = None  # of a text file
    encoding_in_doubt: bool = False  # it is a guess, with at most one name of a column to go by
    separator: str | None = None
    decimal: str | None = None  # the decimal mark that the table as a whole shows, if it does
    marked_label: int | None = None  # the column that the file itself calls the class
    marked_counts: int | None = None  # and the one that it calls the rows' weights
    unclear_header: Row | None = None  # a first row that may be names or data, whichever it is read as
    test: "Table | None" = None  # a second file's rows, in these same columns; one that it lacks is of the kind "empty"
    file: Path | None = None  # of such a second table; once it has been saved with a scene, only its name

    def __len__(self) -> int:
        return sum(len(block.numbers) for block in self.blocks)

    @cached_property
    def row_numbers(self) -> Ints:
        return np.concatenate([block.numbers for block in self.blocks])

    @cached_property
    def blank(self) -> Flags:
        """The rows with nothing in them, which nobody misses."""
        return np.concatenate([_blank_rows(block, len(self.columns)) for block in self.blocks])

    @cached_property
    def checksum(self) -> int:
        """From 1, and below 2³⁰."""
        return 1 + sum(zlib.crc32(block.packed) for block in self.blocks) % (2**30 - 1)

    @property
    def listing(self) -> str:
        """The columns with their numbers, for a message."""
        return listed((f"{number} {column.name}" for number, column in enumerate(self.columns, 1)), 60)

    def row(self, number: int) -> Row:
        block = next(block for block in self.blocks if block.numbers[-1] >= number)
        return block.rows(np.flatnonzero(block.numbers == number))[0]

    def preview(self, count: int = 50) -> list[Row]:
        """The first rows of data."""
        rows = islice(chain.from_iterable(block.rows(slice(count)) for block in self.blocks), count)
        return [Row(number, [cell.strip() for cell in cells[: len(self.columns)]]) for number, cells in rows]


def in_file(path: Path, text: str) -> str:
    """A remark or an error that concerns another file than the table's own."""
    return tr("In {name}: {text}", name=path.name, text=text)


@contextmanager
def about_file(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(in_file(path, str(error))) from error


def check_shape(height: int, width: int) -> None:
    if height > MAX_POINTS:
        raise InputError(tr("The table has more than the limit of {limit:,} rows.", limit=MAX_POINTS))
    if width > MAX_COLUMNS:
        raise InputError(tr("The table has more than the limit of {limit:,} columns.", limit=MAX_COLUMNS))
    if height * width > MAX_CELLS:
        raise InputError(tr("The table has more than the limit of {limit:,} cells.", limit=MAX_CELLS))
    if not width:
        raise InputError(tr("The table is empty."))


def pack_columns(columns: Iterable[Sequence[str]]) -> bytes:
    return "\0".join(chain.from_iterable(zip(*columns, strict=True))).encode(errors="replace")


def _blank_rows(block: Block, width: int) -> Flags:
    blank = np.zeros(len(block.numbers), bool)
    if b"\0" * (width - 1) in block.packed.replace(b" ", b""):
        first = np.frombuffer(block.packed + b"\0", np.uint8)[block.bounds()[:-1]].reshape(len(blank), -1)
        likely = np.flatnonzero(((first <= ord(" ")) | (first > 127)).all(axis=1))
        blank[likely] = [not "".join(row.cells).strip() for row in block.rows(likely)]
    return blank


def report(progress: Progress | None, share: float) -> None:
    if progress:
        progress(share)
        time.sleep(0)  # hands the GIL to whoever is showing the progress
