"""Rows from an Excel or OpenDocument workbook."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice, repeat
from typing import Any

import numpy as np

from lrgui.core.messages import InputError, tr
from lrgui.formats.tables.declared import number_cells
from lrgui.formats.tables.layout import Layout
from lrgui.formats.tables.sheet_xml import Extras, Place, column_number, read_extras
from lrgui.formats.tables.table import Block, Row

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CELLS_IN_A_BLOCK = 4096
_MAX_CELLS = 10_000_000  # more than fit in the largest file, unless most are empty


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def unpacked_size(data: bytes) -> int:
    if not data.startswith(_ZIP):
        return len(data)
    with _refusing_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(member.file_size for member in archive.infolist())


def check_extent(data: bytes) -> None:
    """Calamine sets aside every cell of a sheet's rectangle, so one stray cell far out in an .xlsx takes gigabytes."""
    if not data.startswith(_ZIP):
        return
    with _refusing_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        corners = [_corner(archive, name) for name in archive.namelist() if name.startswith("xl/worksheets/")]
    for column, row in corners:
        if _cell_count(column, row) > _MAX_CELLS:
            message = tr("A sheet reaches column {column} and row {row:,}, past the limit of {limit:,} cells.")
            raise InputError(message.format(column=column.decode(), row=int(row), limit=_MAX_CELLS))


def _corner(archive: zipfile.ZipFile, name: str) -> tuple[bytes, bytes]:
    """The last column and row. The sheet's own statement is quick to find, but counts cells that are only formatted."""
    with archive.open(name) as sheet:
        opening = sheet.read(4096)
        stated = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', opening)
        if stated and _cell_count(stated[1], stated[2]) <= _MAX_CELLS:
            return stated[1], stated[2]
        columns, row = {b"A"}, b"1"
        for cell in re.finditer(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^<>/]*>', opening + sheet.read()):
            columns.add(cell[1])
            row = cell[2]
    return max(columns, key=lambda letters: (len(letters), letters)), row


def _cell_count(column: bytes, row: bytes) -> int:
    return int(row) * column_number(column)


class Workbook:
    def __init__(self, data: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        with _refusing_damage():
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            self._archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(_ZIP) else None
        self._shows_merges = not data.startswith(_ZIP) or b"xl/workbook." in data  # calamine has none for .ods
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.visible = tuple(sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible)
        self.sheets = (*self.visible, *(sheet.name for sheet in sheets if sheet.name not in self.visible))

    def source(self, name: str) -> "SheetSource":
        with _refusing_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=self._shows_merges)
            formulas, merged = read_extras(self._archive, name) if self._archive else Extras({}, [])
            if self._shows_merges:
                merged = sheet.merged_cell_ranges or []
            rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
            height, width, left = sheet.total_height + 1, sheet.width, (sheet.start or (0, 0))[1]
            if formulas:
                height = max(height, *(row + 1 for row, _ in formulas))
                width = max(left + width, *(column + 1 for _, column in formulas))
                rows, left = _with_formulas(rows, formulas, left, height, width), 0
            return SheetSource(_filled_down(rows, merged, left), height, width)


class SheetSource:
    """Gives the opening rows, from which the layout is found, and then the rest in blocks."""

    separator = None
    first_cells_quoted = False

    def __init__(self, rows: Iterator[Sequence[object]], height: int, width: int) -> None:
        self._rows, self._height = enumerate(rows, 1), height
        self._rows_in_a_block = 1 + _CELLS_IN_A_BLOCK // max(width, 1)
        self.share_read = 0.0
        self.opening = self._take(self._rows_in_a_block + 30)

    def rest(self, layout: Layout) -> Iterator[Block]:
        while rows := self._take(self._rows_in_a_block):
            self.share_read = min(1, rows[-1].number / self._height)
            yield layout.block(rows)

    def _take(self, count: int) -> list[Row]:
        with _refusing_damage():
            rows = list(islice(self._rows, count))
        numbers = iter(number_cells(np.array([cell for _, cells in rows for cell in cells if type(cell) is float])))
        return [Row(k, [next(numbers) if type(cell) is float else _text(cell) for cell in cells]) for k, cells in rows]


def _with_formulas(
    rows: Iterator[list[Any]], formulas: dict[Place, str], left: int, height: int, width: int
) -> Iterator[list[Any]]:
    """Put each formula's text in its cell, which would otherwise pass for an empty one."""
    if height * width > _MAX_CELLS:
        raise ValueError(f"{height} × {width}")
    for row, cells in enumerate(islice(chain(rows, repeat([])), height)):
        padded = [""] * left + cells + [""] * (width - left - len(cells))
        yield [formulas.get((row, column), cell) for column, cell in enumerate(padded)]


def _filled_down(rows: Iterator[list[Any]], merged: list[tuple[Place, Place]], left: int) -> Iterator[list[Any]]:
    """A cell that is merged down a column, such as the label of a group, stands in each of its rows.

    One that spans columns too stands in the first of them, unless it is alone in its row, as a title or a note is.
    """
    starting: dict[int, dict[int, tuple[int, bool]]] = {}
    for (top, column), (bottom, last_column) in merged:
        starting.setdefault(top, {})[column - left] = bottom, column == last_column
    running: dict[int, tuple[int, bool, object]] = {}
    for number, cells in enumerate(rows):
        if running or number in starting:
            running = {k: entry for k, entry in running.items() if entry[0] >= number}
            running |= {k: (*entry, cells[k]) for k, entry in starting.get(number, {}).items() if 0 <= k < len(cells)}
            has_values = any(cell != "" for cell in cells)
            for k, (_, narrow, value) in running.items():
                if narrow or has_values:
                    cells[k] = value
        yield cells


def _text(cell: object) -> str:
    """The `value` of an error is its text, such as #DIV/0!."""
    return (cell if isinstance(cell, str) else str(getattr(cell, "value", cell))).replace("\0", "")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # calamine's panics are not Exceptions
        raise InputError(tr("This cannot be read as a workbook: {reason}.", reason=str(error).rstrip("."))) from error
