"""A Table from a file that declares its columns, so that no header, note or decimal mark has to be guessed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime, time
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrgui.core.limits import MAX_POINTS
from lrgui.core.messages import InputError, tr
from lrgui.formats.tables.columns import describe_columns
from lrgui.formats.tables.layout import MAX_COLUMNS
from lrgui.formats.tables.numbers import is_number
from lrgui.formats.tables.table import Block, Column, Progress, Table, report

MAX_CELLS = 25_000_000  # as many 64-bit numbers as the largest file holds; a sparse or compressed one may claim more

_CELLS_IN_A_BLOCK = 8192


class Variable(NamedTuple):
    name: str  # may be empty
    levels: tuple[str, ...] = ()


def declared_table(variables: Sequence[Variable], blocks: Iterable[Block]) -> Table:
    if not (blocks := tuple(blocks)):
        raise InputError(tr("The table has no rows of data."))
    names = [" ".join(variable.name.split()) for variable in variables]
    columns, _ = describe_columns(blocks, len(names), names if any(names) else None)
    columns = tuple(map(with_levels, columns, (variable.levels for variable in variables)))
    return Table(columns, blocks, has_header=any(names), decimal=".", declared=True)


def with_levels(column: Column, levels: tuple[str, ...]) -> Column:
    """Levels such as 0, 1 and "2 or more" are words, though most of them look like numbers."""
    words = column.kind == "number" and not all(map(is_number, levels))
    return replace(column, kind="text" if words else column.kind, whole=column.whole and not words, levels=levels)


def check_shape(height: int, width: int) -> None:
    if height > MAX_POINTS:
        raise InputError(tr("The table has more than the limit of {limit:,} rows.", limit=MAX_POINTS))
    if width > MAX_COLUMNS:
        raise InputError(tr("The table has more than the limit of {limit:,} columns.", limit=MAX_COLUMNS))
    if height * width > MAX_CELLS:
        raise InputError(tr("The table has more than the limit of {limit:,} cells.", limit=MAX_CELLS))
    if not width:
        raise InputError(tr("The table is empty."))


def rows_in_a_block(width: int) -> int:
    return max(8, _CELLS_IN_A_BLOCK // width)


def blocks_of(height: int, width: int, pack: Callable[[slice], bytes], progress: Progress | None) -> list[Block]:
    """`pack` gives the cells of some rows, as a Block holds them."""
    blocks, step = [], rows_in_a_block(width)
    for start in range(0, height, step):
        stop = min(start + step, height)
        blocks.append(Block(pack(slice(start, stop)), np.arange(start, stop) + 1))
        report(progress, stop / height)
    return blocks


def pack_columns(columns: Iterable[Sequence[str]]) -> bytes:
    return "\0".join(chain.from_iterable(zip(*columns, strict=True))).encode(errors="replace")


def pack_numbers(values: NDArray[Any]) -> bytes:
    """Each as the shortest text that reads back as the very same number. NaN gives an empty cell."""
    import orjson  # ten times as fast as repr

    exact = {"i": np.int64, "u": np.uint64, "b": np.int64}.get(values.dtype.kind, np.float64)
    with np.errstate(all="ignore"):
        values = np.ascontiguousarray(values, exact).ravel()
    if np.isinf(values).any():  # which JSON would make a missing value
        text = ",".join(map(repr, values.tolist())).encode().replace(b"nan", b"")
    else:
        text = orjson.dumps(values, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1].replace(b"null", b"")
    return (text + b",").replace(b".0,", b",")[:-1].replace(b",", b"\0")


def number_cells(values: NDArray[Any]) -> list[str]:
    return pack_numbers(values).decode().split("\0")


def text_cell(value: object) -> str:
    """Dates are written as 2024-03-10, followed by the time unless it is midnight."""
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return "" if value is None else str(value).replace("\0", "")
