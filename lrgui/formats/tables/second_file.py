"""Test rows that are kept in a file of their own."""

from dataclasses import replace
from pathlib import Path

from lrgui.core.label_types import label_key
from lrgui.core.messages import InputError, tr
from lrgui.formats.tables.choice import column_named, header_question
from lrgui.formats.tables.reader import read_table
from lrgui.formats.tables.table import Block, Expected, Progress, Table, about_file


def join_test_file(
    table: Table,
    path: Path,
    *,
    encoding: str | None = None,
    header: bool | None = None,
    progress: Progress | None = None,
) -> Table:
    """The file's rows are laid out like the table's own, so that any choice of columns applies to both."""
    with about_file(path):
        test = read_table(path, encoding=encoding, header=header, expected=_expected(table), progress=progress)
        if header is None and not test.declared and _starts_with_names(test, table):
            test = test if test.has_header else read_table(path, encoding=encoding, header=True, progress=progress)
        elif question := header_question(test):
            raise question
        places = _matching_columns(table, test)
    columns = tuple(
        replace(column, kind="empty") if place is None else column
        for column, place in zip(table.columns, places, strict=True)
    )
    blocks = tuple(_rearranged(block, places) for block in test.blocks)
    decimal = test.decimal or (table.decimal if test.separator == table.separator else None)
    rows = Table(columns, blocks, test.has_header, test.remarks, separator=test.separator, decimal=decimal, file=path)
    return replace(table, test=replace(rows, encoding=test.encoding))


def with_test_file_of(old: Table, table: Table, progress: Progress | None = None) -> Table:
    """`table` is `old` read in another way. A file of test rows that had its encoding follows it to the new one."""
    if not (old.test and old.test.file):
        return table
    encoding = table.encoding if old.test.encoding == old.encoding else old.test.encoding
    try:
        return join_test_file(table, old.test.file, encoding=encoding, progress=progress)
    except InputError as error:
        message = tr("{problem} To do without this file, first choose other test rows under Decision > Test.")
        raise InputError(message.format(problem=error)) from error


def _expected(table: Table) -> Expected:
    """The test rows have the table's own words."""
    names = {label_key(column.name) for column in table.columns if table.has_header}
    return Expected(values=[cell for row in table.preview() for cell in row.cells if label_key(cell) not in names])


def _starts_with_names(test: Table, table: Table) -> bool:
    """A few rows say little about their first, but the table shows what names look like."""
    cells = [column.name for column in test.columns] if test.has_header else test.preview(1)[0].cells
    return table.has_header and 2 * sum(column_named(table, cell) is not None for cell in cells) > len(cells)


def _matching_columns(table: Table, test: Table) -> list[int | None]:
    """For each column of the table, that of `test`: by name, or by position if either has no names."""
    if table.has_header and test.has_header:
        places = [column_named(test, column.name) for column in table.columns]
        # Of two names that differ only in case, the file may have just one.
        return [
            k if k is None or places.count(k) == 1 or test.columns[k].name == column.name else None
            for k, column in zip(places, table.columns, strict=True)
        ]
    if len(test.columns) != len(table.columns):
        message = tr("With no names, columns are matched by position. It has {count}, but the table has {wanted}.")
        raise InputError(message.format(count=len(test.columns), wanted=len(table.columns)))
    return list(range(len(table.columns)))


def _rearranged(block: Block, places: list[int | None]) -> Block:
    columns = block.columns(k or 0 for k in places)
    return block.with_columns([""] * len(own) if k is None else own for k, own in zip(places, columns, strict=True))
