"""Rows from an Excel or OpenDocument workbook."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from lrgui.core.messages import InputError, tr
from lrgui.formats.tables.layout import Layout
from lrgui.formats.tables.table import Block, Row

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CELLS_IN_A_BLOCK = 4096


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def unpacked_size(data: bytes) -> int:
    if not data.startswith(_ZIP):
        return len(data)
    with _refusing_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(member.file_size for member in archive.infolist())


class Workbook:
    def __init__(self, data: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        with _refusing_damage():
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.sheets = tuple(s.name for s in sorted(sheets, key=lambda s: s.visible != SheetVisibleEnum.Visible))

    def source(self, name: str) -> "SheetSource":
        with _refusing_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            return SheetSource(sheet.iter_rows(), sheet.total_height + 1, sheet.width)


class SheetSource:
    """Gives the opening rows, from which the layout is found, and then the rest in blocks."""

    separator = None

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
            return [Row(number, list(map(_text, cells))) for number, cells in islice(self._rows, count)]


def _text(cell: object) -> str:
    """A float's repr reads back as the very same float."""
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).replace("\0", "")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # calamine's panics are not Exceptions
        raise InputError(tr("This cannot be read as a workbook: {reason}.", reason=error)) from error
