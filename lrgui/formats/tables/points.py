"""From a Table and a Choice of columns to a data set."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import count
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Flags, Floats, Ints
from lrgui.core.label_types import label_key
from lrgui.core.limits import MAX_CLASSES
from lrgui.core.messages import InputError, tr
from lrgui.data.dataset import Dataset
from lrgui.data.labels import are_opposites, encode_spellings, listed
from lrgui.formats.tables.choice import Choice
from lrgui.formats.tables.levels import ordered_classes
from lrgui.formats.tables.numbers import MISSING_LABELS, Notation, NumberReader, unsaved_formula
from lrgui.formats.tables.questions import UnclearClasses, UnclearEncoding
from lrgui.formats.tables.table import Block, Progress, Table, report
from lrgui.formats.tables.totals import likely_total

MAX_SPELLINGS = 2000  # in a label column from which a few classes are kept

_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|Err:\d+")
_MISSING_CODE = re.compile(r"-9|-?99+(?:\.9+)?")


class Points(NamedTuple):
    data: Dataset
    remarks: tuple[str, ...]  # those of the table too
    suspects: tuple[str, ...]  # numbers, such as -999, that were read as values but may stand for missing ones
    percentages: tuple[str, ...]  # the features that were written with a per cent sign


class Features(NamedTuple):
    x: Floats  # one row for each of the table's, with NaN for a missing value
    remarks: tuple[str, ...]
    suspects: tuple[str, ...]


class _Labels(NamedTuple):
    codes: Ints  # places in `spellings`, or −1 for a missing label
    spellings: list[str]  # the commonest first


def read_points(table: Table, choice: Choice, progress: Progress | None = None) -> Points:
    names = tuple(table.columns[k].name for k in choice.features)
    if len(names) not in (1, 2):
        raise InputError(tr("Choose one or two features, not {count}.", count=len(names)))
    if len({*choice.features, choice.label}) <= len(names):
        raise InputError(tr("The features and the label must be different columns."))
    features = _FeatureReader(table, choice.features, choice.notation)
    labels = _LabelReader(table, choice.label, choice.notation)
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
    if choice.classes is None and (total := likely_total(x, codes)) is not None:
        message = tr("Is row {row} a total of the rows above it, or is its label “{name}” a class?")
        raise UnclearClasses(message.format(row=numbers[total], name=spellings[codes[total]]))
    if len(x) < len(table):
        codes, spellings = _commonest_first(codes, spellings)
    _refuse_errors(codes, spellings, numbers, table.columns[choice.label].name)
    order = choice.classes
    if order is None and table.columns[choice.label].levels:
        order = ordered_classes(table.columns[choice.label], spellings)
    y, classes, kept = encode_spellings(codes, spellings, order)
    if table.encoding_in_doubt and not ("".join(classes).isascii() or choice.classes or are_opposites(classes)):
        message = tr("In {name} the labels read {labels}, but so few words may be in another encoding. Choose it.")
        raise UnclearEncoding(message.format(name=str(table.encoding).upper(), labels=listed(classes)))
    data = Dataset(x[kept], y, names, classes, table.columns[choice.label].name if table.has_header else "y")
    suspects = _suspects(data.x, names)
    for name in filter(_MISSING_CODE.fullmatch, classes if len(classes) > 2 and choice.classes is None else ()):
        suspects.setdefault(name, table.columns[choice.label].name)
    remarks += [*_likely_typos(data, numbers[kept]), *_pointed_out(suspects)]
    return Points(data, tuple(remarks), tuple(suspects), features.percentages)


def read_classes(table: Table, label: int, notation: Notation, progress: Progress | None = None) -> tuple[str, ...]:
    """Every class in a column, in order. There may be more than a data set can hold."""
    labels = _LabelReader(table, label, notation)
    for rows, _, cells, width in _walk(table, progress):
        labels.read(rows, cells[label::width])
    return ordered_classes(table.columns[label], labels.finish().spellings)


def read_features(table: Table, places: Sequence[int], notation: Notation) -> Features:
    features = _FeatureReader(table, places, notation)
    for step in _walk(table, None):
        features.read(*step)
    complete = _complete(features.x)
    suspects = _suspects(features.x[complete], [table.columns[k].name for k in places])
    remarks = [*table.remarks, *features.remarks]
    if gaps := np.count_nonzero(~complete):
        remarks.append(tr("Rows with no prediction, because a value is missing: {count:,}.", count=gaps))
    return Features(features.x, (*remarks, *_pointed_out(suspects)), tuple(suspects))


def _walk(table: Table, progress: Progress | None) -> Iterator[tuple[slice, Block, list[str], int]]:
    start = 0
    for done, block in enumerate(table.blocks, 1):
        cells, height = block.cells(), len(block.numbers)
        yield slice(start, start + height), block, cells, len(cells) // height
        start += height
        report(progress, done / len(table.blocks))


class _FeatureReader:
    def __init__(self, table: Table, places: Sequence[int], notation: Notation) -> None:
        self.x = np.empty((len(table), len(places)))
        self._readers = {
            k: NumberReader(table.columns[k].name, notation, table.decimal, table.separator) for k in places
        }

    def read(self, rows: slice, block: Block, cells: list[str], width: int) -> None:
        for feature, (place, reader) in enumerate(self._readers.items()):
            self.x[rows, feature] = reader.read(cells[place::width], block.numbers)

    @property
    def remarks(self) -> list[str]:
        return [remark for reader in self._readers.values() for remark in reader.remarks]

    @property
    def percentages(self) -> tuple[str, ...]:
        return tuple(reader.name for reader in self._readers.values() if "%" in reader.units)


class _LabelReader:
    def __init__(self, table: Table, place: int, notation: Notation) -> None:
        self._missing = MISSING_LABELS | set(map(label_key, notation.missing))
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
        missing = self._missing if "+" in keys else self._missing | {"-", "–", "—"}
        return _commonest_first(self._codes, spellings, np.array([key in missing for key in keys]))


def _commonest_first(codes: Ints, spellings: list[str], missing: Flags | bool = False) -> _Labels:
    """Renumber the spellings, and drop those that are unused or stand for a missing label."""
    counts = np.where(missing, 0, np.bincount(codes, minlength=len(spellings)))
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    renumbered = np.full(len(spellings), -1)
    renumbered[order] = range(len(order))
    return _Labels(renumbered[codes], [spellings[k] for k in order])


def _complete(x: Floats) -> Flags:
    gaps: Flags = reduce(np.logical_or, map(np.isnan, x.T))
    return ~gaps


def _suspects(x: Floats, names: Sequence[str]) -> dict[str, str]:
    """Codes like -999 and 9999 that lie far from the rest of a column, each with the name of that column."""
    found = {}
    for name, values in zip(names, x.T, strict=True):
        for end in (values.min(), values.max()) if len(values) else ():
            if _MISSING_CODE.fullmatch(code := f"{end:.15g}") and len(rest := values[values != end]) > 2:
                low, high = rest.min(), rest.max()
                if end < 0 <= low or max(low - end, end - high) > high - low:
                    found[code] = name
    return found


def _pointed_out(suspects: dict[str, str]) -> Iterator[str]:
    for code, name in suspects.items():
        yield tr(
            "In the column “{column}”, {code} may stand for a missing value.", column=name, code=code.replace("-", "−")
        )


def _refuse_errors(codes: Ints, spellings: list[str], numbers: Ints, column: str) -> None:
    for k, spelling in enumerate(spellings):
        if re.match(r"=[\w(].*[(\d]", spelling):
            raise unsaved_formula(spelling, numbers[np.argmax(codes == k)], column)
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
