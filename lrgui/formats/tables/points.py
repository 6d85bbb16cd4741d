"""From a Table and a Choice of columns to a data set."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Flags, Floats, Ints
from lrgui.core.dataset import MAX_CLASSES, Dataset
from lrgui.core.labels import class_names, encode_spellings, label_key, listed
from lrgui.core.messages import InputError, tr
from lrgui.formats.tables.choice import Choice
from lrgui.formats.tables.numbers import MISSING_LABELS, NumberReader
from lrgui.formats.tables.table import Block, Progress, Table, report
from lrgui.formats.tables.totals import skipped_below, summary_rows

MAX_SPELLINGS = 2000  # in a label column from which a few classes are kept

_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|Err:\d+")


class Points(NamedTuple):
    data: Dataset
    remarks: tuple[str, ...]  # those of the table too


class _Labels(NamedTuple):
    codes: Ints  # places in `spellings`, or −1 for a missing label
    spellings: list[str]  # the commonest first


def read_points(table: Table, choice: Choice, progress: Progress | None = None) -> Points:
    names = tuple(table.columns[k].name for k in choice.features)
    if len(names) not in (1, 2):
        raise InputError(tr("Choose one or two features, not {count}.", count=len(names)))
    if len({*choice.features, choice.label}) <= len(names):
        raise InputError(tr("The features and the label must be different columns."))
    features, labels = _FeatureReader(table, choice.features, choice.decimal), _LabelReader(table, choice.label)
    blank = np.zeros(len(table), bool)
    for rows, block, cells, width in _walk(table, progress):
        features.read(rows, block, cells, width)
        labels.read(rows, cells[choice.label :: width])
        for k in np.flatnonzero(np.isnan(features.x[rows, 0])).tolist():
            blank[rows.start + k] = not "".join(cells[k * width : (k + 1) * width]).strip()
    x, (codes, spellings) = features.x, labels.finish()
    numbers = np.concatenate([block.numbers for block in table.blocks])
    complete = _complete(x) & (codes >= 0)
    remarks = [*table.remarks, *features.remarks, *_choice_remarks(table, choice)]
    remarks += _left_out(table, numbers[~complete & ~blank])
    if not complete.any():
        raise InputError(tr("No row has a value in each of the chosen columns."))
    if not complete.all():
        x, codes, numbers = x[complete], codes[complete], numbers[complete]
    if totals := summary_rows(x, codes):
        remarks.append(skipped_below(numbers[-totals:]))
        x, codes, numbers = x[:-totals], codes[:-totals], numbers[:-totals]
    if len(x) < len(table):
        codes, spellings = _commonest_first(codes, spellings)
    _refuse_errors(codes, spellings, numbers, table.columns[choice.label].name)
    y, classes, kept = encode_spellings(codes, spellings, choice.classes)
    data = Dataset(x[kept], y, names, classes, table.columns[choice.label].name if table.has_header else "y")
    return Points(data, (*remarks, *_likely_typos(data, numbers[kept])))


def read_classes(table: Table, label: int, progress: Progress | None = None) -> tuple[str, ...]:
    """Every class in a column, in its natural order. There may be more than a data set can hold."""
    labels = _LabelReader(table, label)
    for rows, _, cells, width in _walk(table, progress):
        labels.read(rows, cells[label::width])
    return class_names(labels.finish().spellings)


def read_features(table: Table, places: Sequence[int], decimal: str | None = None) -> tuple[Floats, tuple[str, ...]]:
    """One row for each of the table's, with NaN for a missing value, and the remarks."""
    features = _FeatureReader(table, places, decimal)
    for step in _walk(table, None):
        features.read(*step)
    remarks = [*table.remarks, *features.remarks]
    if gaps := np.count_nonzero(~_complete(features.x)):
        remarks.append(tr("Rows with no prediction, because a value is missing: {count:,}.", count=gaps))
    return features.x, tuple(remarks)


def _walk(table: Table, progress: Progress | None) -> Iterator[tuple[slice, Block, list[str], int]]:
    start = 0
    for done, block in enumerate(table.blocks, 1):
        cells, height = block.cells(), len(block.numbers)
        yield slice(start, start + height), block, cells, len(cells) // height
        start += height
        report(progress, done / len(table.blocks))


class _FeatureReader:
    def __init__(self, table: Table, places: Sequence[int], decimal: str | None) -> None:
        self.x = np.empty((len(table), len(places)))
        self._readers = {
            k: NumberReader(table.columns[k].name, decimal, table.decimal, table.separator) for k in places
        }

    def read(self, rows: slice, block: Block, cells: list[str], width: int) -> None:
        for feature, (place, reader) in enumerate(self._readers.items()):
            self.x[rows, feature] = reader.read(cells[place::width], block.numbers)

    @property
    def remarks(self) -> list[str]:
        return [remark for reader in self._readers.values() for remark in reader.remarks]


class _LabelReader:
    def __init__(self, table: Table, place: int) -> None:
        self._name = table.columns[place].name
        self._codes = np.empty(len(table), np.intp)
        self._places: defaultdict[str, int] = defaultdict(count().__next__)

    def read(self, rows: slice, cells: list[str]) -> None:
        self._codes[rows] = np.fromiter(map(self._places.__getitem__, cells), np.intp, len(cells))
        if len(self._places) > MAX_SPELLINGS:
            message = tr("The column “{column}” has far more than {limit} classes: {examples}. Choose another label.")
            raise InputError(message.format(column=self._name, limit=MAX_CLASSES, examples=listed(self._places, 4)))

    def finish(self) -> _Labels:
        spellings = [re.sub(r"^(-?\d+),(\d\d?)$", r"\1.\2", cell.strip()) for cell in self._places]
        keys = [label_key(spelling) for spelling in spellings]
        missing = MISSING_LABELS if "+" in keys else MISSING_LABELS | {"-", "–", "—"}
        return _commonest_first(self._codes, spellings, np.array([key in missing for key in keys]))


def _commonest_first(codes: Ints, spellings: list[str], missing: Flags | bool = False) -> _Labels:
    """Renumber the spellings, and drop those that are unused or stand for a missing label."""
    counts = np.where(missing, 0, np.bincount(codes, minlength=len(spellings)))
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    renumbered = np.full(len(spellings), -1)
    renumbered[order] = range(len(order))
    return _Labels(renumbered[codes], [spellings[k] for k in order])


def _complete(x: Floats) -> Flags:
    return ~(np.isnan(x[:, 0]) | np.isnan(x[:, -1]))


def _refuse_errors(codes: Ints, spellings: list[str], numbers: Ints, column: str) -> None:
    for k, spelling in enumerate(spellings):
        if _SPREADSHEET_ERROR.fullmatch(spelling):
            message = tr("Row {row}, column “{column}”: “{cell}” is a spreadsheet error, not a label.")
            raise InputError(message.format(row=numbers[np.argmax(codes == k)], column=column, cell=spelling))


def _choice_remarks(table: Table, choice: Choice) -> Iterator[str]:
    for k, column in enumerate(table.columns):
        if column.kind == "index" and k not in (*choice.features, choice.label) and len(table.columns) <= 4:
            yield tr("Column {number} only tells the rows apart, so it is not a feature.", number=k + 1)


def _left_out(table: Table, numbers: Ints) -> Iterator[str]:
    short = [number for block in table.blocks for number in block.short]
    for message, rows in (
        (tr("Rows left out for having too few cells: {count:,} ({rows})."), np.array(short)),
        (tr("Rows left out for a missing value: {count:,} ({rows})."), numbers[~np.isin(numbers, short)]),
    ):
        if len(rows):
            yield message.format(count=len(rows), rows=listed(map(str, rows), 6))


def _likely_typos(data: Dataset, numbers: Ints) -> Iterator[str]:
    if len(data) >= (100 if len(data.classes) == 2 else 10):
        for k in (k for k, size in enumerate(data.counts) if size == 1):
            row = numbers[np.argmax(data.y == k)]
            yield tr("The label “{name}” occurs only once, in row {row}. Is it a typo?", name=data.classes[k], row=row)
