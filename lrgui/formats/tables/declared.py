"""A Table from a file that declares its columns, so that no header, note or decimal mark has to be guessed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, time
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrgui.core.messages import InputError, tr
from lrgui.formats.tables.columns import describe_columns
from lrgui.formats.tables.numbers import is_number
from lrgui.formats.tables.table import Block, Column, Progress, Table, pack_columns, report

NUMBER_KINDS = "biuf"  # as `dtype.kind` has them

_CELLS_IN_A_BLOCK = 32_768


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


def rows_in_a_block(width: int) -> int:
    return max(8, _CELLS_IN_A_BLOCK // width)


def table_of_columns(
    variables: Sequence[Variable], columns: Sequence[NDArray[Any]] | NDArray[Any], progress: Progress | None
) -> Table:
    """A matrix of numbers is packed many times faster than a list of its columns."""
    height, step, blocks = len(columns[0]), rows_in_a_block(len(variables)), []
    for start in range(0, height, step):
        rows = slice(start, min(start + step, height))
        if isinstance(columns, np.ndarray) and columns.dtype.kind in NUMBER_KINDS:
            packed = pack_numbers(columns.T[rows])
        else:
            packed = pack_columns(_cells(column[rows]) for column in columns)
        blocks.append(Block(packed, np.arange(rows.start, rows.stop) + 1))
        report(progress, rows.stop / height)
    return declared_table(variables, blocks)


def _cells(values: NDArray[Any]) -> list[str]:
    return number_cells(values) if values.dtype.kind in NUMBER_KINDS else list(map(text_cell, values.tolist()))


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
