"""Columns parsed into numbers, days or words. Each is parsed once, and kept for as long as its table is."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import reduce
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from lrgui.core.arrays import Flags, Floats, Ints
from lrgui.core.messages import InputError, language
from lrgui.formats.tables.dates import DateReader
from lrgui.formats.tables.numbers import Notation, NumberReader, is_number, value_of
from lrgui.formats.tables.plain import has_decimal_point, plain_numbers
from lrgui.formats.tables.table import Progress, Table, report
from lrgui.formats.tables.words import WordReader, Words


class Numbers(NamedTuple):
    values: Floats  # NaN for a missing one
    missing: Flags
    remarks: tuple[str, ...] = ()
    percent: bool = False  # they were written with a per cent sign
    order: str | None = None  # of the day and the month, in a column of dates that shows it


Request = tuple[int, Literal["numbers", "dates", "words"]]  # a column, and what to make of it
Parsed = Numbers | Words
_Results = dict[Request, Parsed | InputError]

_kept: WeakKeyDictionary[Table, tuple[tuple[Notation, str], _Results]] = WeakKeyDictionary()


def feature_request(table: Table, place: int, categorical: bool = False) -> Request:
    """How a column is read as a feature."""
    column = table.columns[place]
    words = column.kind == "text"
    if column.kind in ("index", "meta", "empty"):  # these kinds do not tell
        cells = [cell for cell in table.blocks[0].columns([place])[0][:25] if cell.strip()]
        words = 2 * sum(map(is_number, cells)) < len(cells)
    return place, "words" if words or categorical else "dates" if column.kind == "date" else "numbers"


def parse_columns(
    table: Table, requests: Sequence[Request], notation: Notation, progress: Progress | None = None
) -> list[Parsed | InputError]:
    """For each request, the column or the reason why it cannot be read so."""
    key, known = _kept.get(table, (None, {}))
    if key != (notation, language()):  # remarks and errors are kept too
        _kept[table] = ((notation, language()), known := {})
    new = [request for request in dict.fromkeys(requests) if request not in known]
    if has_decimal_point(table, notation):
        known |= _parse_plain(table, [place for place, kind in new if kind == "numbers"], notation, progress)
    readers = {request: _reader(table, request, notation) for request in new if request not in known}
    known |= _parse(table, readers, progress)
    return [known[request] for request in requests]


def parse_words(table: Table, place: int, notation: Notation, levels: Sequence[str]) -> Words:
    """A column that should hold these levels."""
    request: Request = (place, "words")
    words = checked(_parse(table, {request: WordReader(table.columns[place].name, notation, levels)}, None)[request])
    assert isinstance(words, Words)
    return words


def checked(found: Parsed | InputError) -> Parsed:
    if isinstance(found, InputError):
        raise copy(found)  # a traceback on the one that is kept would hold its table for ever
    return found


def any_missing(columns: Iterable[Parsed]) -> Flags:
    return reduce(np.logical_or, (column.missing for column in columns))


class _CarefulNumbers:
    def __init__(self, reader: NumberReader) -> None:
        self._reader, self._blocks = reader, list[Floats]()

    def read(self, cells: list[str], rows: Ints) -> None:
        self._blocks.append(self._reader.read(cells, rows))

    def finish(self) -> Numbers:
        values = np.concatenate(self._blocks)
        return Numbers(values, np.isnan(values), tuple(self._reader.remarks), "%" in self._reader.units)


_Reader = _CarefulNumbers | DateReader | WordReader


def _reader(table: Table, request: Request, notation: Notation) -> _Reader:
    column = table.columns[request[0]]
    if request[1] == "words":
        return WordReader(column.name, notation, column.levels)
    if request[1] == "dates":
        return DateReader(column.name, notation)
    return _CarefulNumbers(NumberReader(column.name, notation, table.decimal, table.separator))


def _parse(table: Table, readers: dict[Request, _Reader], progress: Progress | None) -> _Results:
    found: _Results = {}
    for done, block in enumerate(table.blocks, 1):
        if not (pending := [request for request in readers if request not in found]):
            break
        places = sorted({place for place, _ in pending})
        cells = dict(zip(places, block.columns(places), strict=True))
        for request in pending:
            try:
                readers[request].read(cells[request[0]], block.numbers)
            except InputError as error:
                found[request] = copy(error)
        report(progress, done / len(table.blocks))
    for request in readers.keys() - found.keys():
        try:
            if isinstance(reader := readers[request], DateReader):
                found[request] = Numbers(days := reader.finish(), np.isnan(days), order=reader.order)
            else:
                found[request] = reader.finish()
        except InputError as error:
            found[request] = copy(error)
    return found


def _parse_plain(table: Table, places: list[int], notation: Notation, progress: Progress | None) -> _Results:
    """Those of the columns that turn out to be plain."""
    x, start, plain = np.empty((len(places), len(table))), 0, list(range(len(places)))
    for done, block in enumerate(table.blocks, 1):
        if not plain:
            break
        values, others = plain_numbers(block, [places[j] for j in plain])
        x[plain, start : start + len(block.numbers)] = values
        start, plain = start + len(block.numbers), [j for j in plain if places[j] not in others]
        report(progress, done / len(table.blocks))
    if notation.missing:
        x[np.isin(x, list(map(value_of, notation.missing)))] = np.nan
    return {(places[j], "numbers"): Numbers(x[j], np.isnan(x[j])) for j in plain}
