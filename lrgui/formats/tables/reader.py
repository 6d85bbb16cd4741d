"""From a file or pasted text to a Table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from lrgui.core.limits import MAX_POINTS
from lrgui.core.messages import InputError, tr
from lrgui.data.labels import listed
from lrgui.formats.archive import MEGABYTE, file_bytes
from lrgui.formats.tables.arff import is_arff, read_arff
from lrgui.formats.tables.columns import describe_columns
from lrgui.formats.tables.declared import with_levels
from lrgui.formats.tables.foreign import refuse_foreign
from lrgui.formats.tables.isolated import read_isolated
from lrgui.formats.tables.layout import find_layout
from lrgui.formats.tables.levels import orange_levels
from lrgui.formats.tables.npy import is_npy, read_npy
from lrgui.formats.tables.questions import UnclearEncoding
from lrgui.formats.tables.statistical import read_statistical, statistical_format
from lrgui.formats.tables.table import UNKNOWN, Expected, Progress, Table, check_shape, report
from lrgui.formats.tables.text import TextSource, detect_encoding
from lrgui.formats.tables.totals import trim_end
from lrgui.formats.tables.workbook import SheetSource, Workbook, check_extent, is_workbook, unpacked_size

MAX_BYTES = 200 * MEGABYTE


def read_table(
    path: Path | str,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    expected: Expected = UNKNOWN,
    progress: Progress | None = None,
) -> Table:
    """Read a table of any format, whatever its suffix. Each choice left as None is found from the file."""
    read = partial(_read, header=header, expected=expected, progress=progress)
    data = table_bytes(path)
    if is_workbook(data):
        if unpacked_size(data) > MAX_BYTES:
            raise too_large(MAX_BYTES)
        check_extent(data)
        return _read_workbook(Workbook(data), sheet, read)
    if sheet is not None:
        raise InputError(tr("Only a workbook has sheets, and this file is not one."))
    try:
        "".encode(encoding or "utf-8")
    except LookupError as error:
        raise InputError(tr("There is no encoding called “{name}”.", name=encoding)) from error
    if is_npy(data):
        return read_npy(data, progress)
    if kind := statistical_format(data):
        return read_isolated(partial(read_statistical, data, kind, Path(path), encoding), progress)
    refuse_foreign(data, Path(path).name)
    detected, encoding = not encoding, encoding or detect_encoding(data)
    worth_naming = detected and not encoding.startswith(("ascii", "utf-8"))
    remarks = [tr("The text is read as {name}.", name=encoding.upper())] if worth_naming else []
    try:
        table = read_arff(data, encoding, progress) if is_arff(data) else read(TextSource(data, encoding))
    except UnicodeError as error:
        raise UnclearEncoding(tr("The text is not all in {name}. Choose another encoding.", name=encoding)) from error
    telling_names = sum(not column.name.isascii() for column in table.columns)
    in_doubt = worth_naming and not encoding.startswith("utf") and telling_names < 2
    return replace(table, encoding=encoding, encoding_in_doubt=in_doubt, remarks=(*remarks, *table.remarks))


def table_bytes(path: Path | str) -> bytes:
    if (data := file_bytes(path, MAX_BYTES)) is None:
        raise too_large(MAX_BYTES)
    return data


def read_pasted(text: str, *, header: bool | None = None, progress: Progress | None = None) -> Table:
    if len(text) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    return _read(TextSource(text.encode(errors="replace"), "utf-8"), header, UNKNOWN, progress)


def _read_workbook(book: Workbook, sheet: str | None, read: Callable[[SheetSource], Table]) -> Table:
    """The sheet asked for, by name or number, or else the visible one that looks most like data, unlike a cover."""
    if sheet is not None and sheet not in book.sheets:
        numbered = {str(number): name for number, name in enumerate(book.sheets, 1)}
        if sheet not in numbered:
            message = tr("There is no sheet “{name}”. The sheets are: {known}.", name=sheet, known=listed(book.sheets))
            raise InputError(message)
        sheet = numbered[sheet]
    tables, errors = [], []
    for name in (book.visible or book.sheets) if sheet is None else [sheet]:
        source = book.source(name)
        if sheet is None and not source.opening:
            continue
        try:
            table = read(source)
        except InputError as error:
            if len(source.opening) > 10:  # too long for a cover sheet
                raise
            errors.append(error)
            continue
        # A true number always arrives with a point, so it says nothing about numbers typed as text.
        tables.append(replace(table, sheets=book.sheets, sheet=name, decimal=None))
        if len(table) > 10 and len(table.columns) > 1 and any(column.kind == "number" for column in table.columns):
            break
    if not tables:
        raise errors[0] if errors else InputError(tr("The table is empty."))
    table = max(tables, key=lambda table: (any(column.kind == "number" for column in table.columns), len(table)))
    if sheet is None and len(book.sheets) > 1:
        remark = tr("The sheet “{name}” is read. The sheets are: {known}.", name=table.sheet, known=listed(book.sheets))
        return replace(table, remarks=(remark, *table.remarks))
    return table


def _read(
    source: TextSource | SheetSource, header: bool | None, expected: Expected, progress: Progress | None
) -> Table:
    layout = find_layout(source.opening, source.separator, source.first_cells_quoted, header, expected)
    opening = layout.block([row for row in source.opening if row.number >= layout.first_row])
    blocks, count = [], 0
    comments: list[int] = []
    for block in chain([opening], source.rest(layout)):
        if len(block.numbers):
            blocks.append(block)
        count += len(block.numbers)
        comments += block.comments
        if count > MAX_POINTS + len(block.numbers):  # the last block may yet turn out to be notes
            break
        report(progress, source.share_read)
    else:
        remarks = [*layout.remarks, *trim_end(blocks, expected.values)]
        count = sum(len(block.numbers) for block in blocks)
    check_shape(count, 1)  # the size of the file limits its cells
    if not blocks:
        raise InputError(tr("The table has no rows of data."))
    if comments:
        remarks.append(tr("Comments skipped, in rows: {rows}.", rows=listed(map(str, comments), 6)))
    columns, decimal = describe_columns(blocks, layout.width, layout.names, layout.set_aside, layout.row_names)
    levels = {k: orange_levels(declaration, blocks, k) for k, declaration in layout.discrete.items()}
    columns = tuple(with_levels(each, levels[k]) if k in levels else each for k, each in enumerate(columns))
    return Table(
        columns,
        tuple(blocks),
        has_header=layout.names is not None,
        remarks=tuple(remarks),
        separator=source.separator,
        decimal=decimal,
        marked_label=layout.marked_label if (layout.marked_label or 0) < len(columns) else None,
        marked_counts=layout.marked_counts if (layout.marked_counts or 0) < len(columns) else None,
        unclear_header=layout.unclear_header,
    )


def too_large(limit: int) -> InputError:
    return InputError(tr("The table is larger than the limit of {limit} MB.", limit=limit // MEGABYTE))
