"""Labels that are kept in a file of their own."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from lrgui.core.label_types import label_key
from lrgui.core.messages import InputError, tr
from lrgui.data.labels import listed
from lrgui.formats.tables.choice import column_named, find_column
from lrgui.formats.tables.columns import INDEX_NAME, unique_name
from lrgui.formats.tables.questions import UnclearColumns
from lrgui.formats.tables.reader import read_table
from lrgui.formats.tables.table import Table, about_file, in_file


def join_label_file(
    table: Table, path: Path, column: str | None = None, *, encoding: str | None = None, header: bool | None = None
) -> Table:
    """Add the file's only column, or the one named, to the table as its last column and its label."""
    with about_file(path):
        labels = read_table(path, encoding=encoding, header=header)
        if labels.unclear_header and not labels.has_header and len(labels) == len(table) + 1:  # which answers it
            labels = read_table(path, encoding=encoding, header=True)
        place = _only_column(labels) if column is None else find_column(labels, column)
    if len(labels) != len(table):
        message = tr("The table has {rows:,} rows, but {name} has {count:,}. Each row needs one label.")
        if blank := [number for number, cell in _numbered(labels, place) if not cell]:
            message += " " + tr("Its row {row} is blank, which counts as a missing label.", row=blank[0])
        raise InputError(message.format(rows=len(table), name=path.name, count=len(labels)))
    _check_order(table, labels, path)
    width, cells, blocks = len(table.columns), (cell for _, cell in _numbered(labels, place)), []
    for block in table.blocks:
        blocks.append(block.with_columns([*block.columns(range(width)), list(islice(cells, len(block.numbers)))]))
    label = labels.columns[place]
    name = unique_name(label.name if labels.has_header else "y", width + 1, {each.name for each in table.columns})
    return replace(
        table,
        columns=(*table.columns, replace(label, name=name)),
        blocks=tuple(blocks),
        marked_label=width,
        remarks=(*table.remarks, *(in_file(path, each) for each in labels.remarks), *_shifts(table, labels, path)),
        encoding=labels.encoding if labels.encoding_in_doubt else table.encoding,
        encoding_in_doubt=labels.encoding_in_doubt or table.encoding_in_doubt,
    )


def _only_column(labels: Table) -> int:
    places = [k for k, column in enumerate(labels.columns) if column.kind not in ("index", "empty")]
    if labels.marked_label is None and len(places) > 1:
        raise UnclearColumns(tr("Choose the column of labels from: {columns}.", columns=labels.listing))
    return labels.marked_label if labels.marked_label is not None else next(iter(places), 0)


def _check_order(table: Table, labels: Table, path: Path) -> None:
    """An id that both files have shows whether their rows belong together."""
    for k, column in enumerate(labels.columns):
        if not INDEX_NAME.fullmatch(column.name) or (place := column_named(table, column.name)) is None:
            continue
        for (row, own), (other_row, other) in zip(_numbered(table, place), _numbered(labels, k), strict=True):
            if own != other and label_key(own) != label_key(other):
                message = tr(
                    "Labels are paired in order, but “{column}” is {own} in row {row}, and {other} in row {other_row} "
                    "of {name}. Sort both files by it."
                )
                cells = {"own": listed([own]), "other": listed([other])}
                raise InputError(
                    message.format(column=column.name, row=row, other_row=other_row, name=path.name, **cells)
                )


def _numbered(table: Table, place: int) -> Iterator[tuple[int, str]]:
    for block in table.blocks:
        yield from zip(block.numbers.tolist(), *block.columns([place]), strict=True)


def _shifts(table: Table, labels: Table, path: Path) -> Iterator[str]:
    """Say where a line that only one of the files skips has put their rows out of step."""
    rows, others = table.row_numbers, labels.row_numbers
    if len(shifted := np.flatnonzero(rows - rows[0] != others - others[0])):
        message = tr("A line is skipped in only one file, so row {row} takes its label from row {other} of {name}.")
        yield message.format(row=rows[shifted[0]], other=others[shifted[0]], name=path.name)
