"""Columns parsed into numbers, days or words. Each is parsed once, and kept for as long as its table is."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import reduce
from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np

from lrgui.core.arrays import Flags
from lrgui.core.messages import InputError, language
from lrgui.formats.tables.dates import DateReader
from lrgui.formats.tables.numbers import Notation, NumberReader, Numbers, is_number, value_of
from lrgui.formats.tables.plain import Cells
from lrgui.formats.tables.table import Progress, Table, report
from lrgui.formats.tables.words import WordReader, Words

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
    known |= parse(table, new, notation, progress)
    return [known[request] for request in requests]


def words_of(table: Table, place: int, notation: Notation, progress: Progress | None = None) -> Words:
    words = checked(parse_columns(table, [(place, "words")], notation, progress)[0])
    assert isinstance(words, Words)
    return words


def parse_words(table: Table, place: int, notation: Notation, levels: Sequence[str]) -> Words:
    """A column that should hold these levels."""
    reader = WordReader(table.columns[place].name, notation, levels)
    for block in table.blocks:
        reader.read(Cells(block), place)
    return reader.finish()


def checked(found: Parsed | InputError) -> Parsed:
    if isinstance(found, InputError):
        raise copy(found)  # a traceback on the one that is kept would hold its table for ever
    return found


def any_missing(columns: Iterable[Parsed]) -> Flags:
    return reduce(np.logical_or, (column.missing for column in columns))


def parse(table: Table, requests: list[Request], notation: Notation, progress: Progress | None = None) -> _Results:
    """Words and plain numbers are read in one quick pass, and the rest in a careful one. Nothing is kept."""
    found = _parse_quickly(table, requests, notation, progress)
    readers = {request: _careful_reader(table, request, notation) for request in requests if request not in found}
    for done, block in enumerate(table.blocks, 1):
        if not (pending := [request for request in readers if request not in found]):
            break
        for request, cells in zip(pending, block.columns(place for place, _ in pending), strict=True):
            with _noting_errors(found, request):
                readers[request].read(cells, block.numbers)
        report(progress, done / len(table.blocks))
    for request in readers.keys() - found.keys():
        with _noting_errors(found, request):
            found[request] = readers[request].finish()
    return found


def _parse_quickly(table: Table, requests: list[Request], notation: Notation, progress: Progress | None) -> _Results:
    # Between semicolons or tabs, 1.234 needs a second thought.
    mark = notation.decimal or table.decimal or ("" if table.separator in (";", "\t") else ".")
    places = [k for k, kind in requests if kind == "numbers" and mark]
    numbers = dict(zip(places, np.empty((len(places), len(table))), strict=True))
    columns = {k: table.columns[k] for k, kind in requests if kind == "words"}
    words = {k: WordReader(column.name, notation, column.levels) for k, column in columns.items()}
    found: _Results = {}
    stop, height = 0, len(table)
    for block in table.blocks:
        if not (numbers or words):
            break
        cells, start, stop = Cells(block), stop, stop + len(block.numbers)
        plain = cells.numbers(list(numbers), mark) if numbers else {}
        numbers = {k: values for k, values in numbers.items() if k in plain}
        for k, values in numbers.items():
            values[start:stop] = plain[k]
        for k, reader in words.items():
            with _noting_errors(found, (k, "words")):
                reader.read(cells, k)
        words = {k: reader for k, reader in words.items() if (k, "words") not in found}
        report(progress, stop / height)
    for k, values in numbers.items():
        if notation.missing:
            values[np.isin(values, list(map(value_of, notation.missing)))] = np.nan
        found[k, "numbers"] = Numbers(values, np.isnan(values))
    return found | {(k, "words"): reader.finish() for k, reader in words.items()}


def _careful_reader(table: Table, request: Request, notation: Notation) -> NumberReader | DateReader:
    name = table.columns[request[0]].name
    if request[1] == "dates":
        return DateReader(name, notation)
    return NumberReader(name, notation, table.decimal, table.separator)


@contextmanager
def _noting_errors(found: _Results, request: Request) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        found[request] = copy(error)
