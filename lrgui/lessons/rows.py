"""The rows of a lesson's points: lists of cells, or lines of cells with commas or tabs between them."""

import csv
import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import cache, partial
from typing import Any

import msgspec
import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.encoding import SECONDS_A_DAY
from lrgui.core.label_types import label_key
from lrgui.core.limits import MAX_CASES, MAX_CLASSES
from lrgui.core.messages import InputError, tr
from lrgui.core.validation import Keys, Mistake, at, checked, listing, one_of, shown, within
from lrgui.data.counts import with_counts
from lrgui.data.dataset import Dataset
from lrgui.lessons.lesson import Number, PointSet, Text, places

MOST_POINTS = 20_000
EXTRAS = {"count": (1, MAX_CASES), "test": (0, 1), "row": (0, 2**53)}  # columns after the class, with their ranges

Reader = Callable[[Any], float]


class _Cell(str):
    """From a line of text, where a number has no quotes to tell it from a name."""


def split_rows(value: object) -> list[list[Any]]:
    if isinstance(value, str):
        first = (text := value.strip(" \t\n")).partition("\n")[0]
        between = "\t" if "\t" in first and "," not in first else ","  # as a spreadsheet copies them
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=between, skipinitialspace=True, strict=True)
        try:
            value = [line for line in lines if line not in ([], [""])]
        except csv.Error:
            raise Mistake(tr("A quotation mark is out of place, or a cell is too long."), lines.line_num) from None
    rows: list[list[Any]] = checked(value, listing(list, 0, MOST_POINTS))
    return rows


def read_rows(rows: list[list[Any]], extra: Sequence[str], points: PointSet, *, from_lines: bool) -> Dataset:
    """`points` has the names and the encoding, but no rows yet."""
    count, encoding = len(points.features), points.base.encoding
    readers: list[Reader] = [
        _named(points.levels[j]) if j in points.levels else _days if j in encoding.dates else _number
        for j in range(count)
    ]
    readers += [_class(points.classes), *(partial(_whole, *EXTRAS[name]) for name in extra)]
    checked(rows, listing(listing(Any, len(readers), len(readers)), 0, None))
    cells = np.empty((len(rows), len(readers)))
    for j, (read, column) in enumerate(zip(readers, zip(*rows, strict=True), strict=False)):
        cells[:, j] = _column(column, read, j, from_lines=from_lines)
    y, more = cells[:, count].astype(np.uint8), dict(zip(extra, cells[:, count + 1 :].T, strict=True))
    classes = tuple(map(str, range(len(points.classes) or max(2, int(y.max(initial=0)) + 1))))
    data = replace(
        points.base,
        x=cells[:, :count].copy(),
        y=y,
        classes=classes,
        test=more["test"] > 0 if "test" in more else None,
        table_rows=more["row"].astype(np.intp) if "row" in more else None,
    )
    if "count" not in more:
        return data
    return with_counts(data, more["count"], "count") if rows else replace(data, cases=np.empty(0, np.intp))


def _column(cells: Sequence[Any], read: Reader, j: int, *, from_lines: bool) -> Floats | list[float]:
    if from_lines and read is _number:
        with suppress(msgspec.ValidationError, UnicodeError):  # the slow way, below, reads “.5” and finds a mistake
            if (abs(values := np.array(msgspec.convert(cells, list[float], strict=False))) < 1e12).all():
                return values
    read_cell = cache(lambda cell: read(_Cell(cell))) if from_lines else read
    numbers: list[float] = []
    try:
        numbers.extend(map(read_cell, cells))
    except InputError:
        with at(len(numbers) + 1, j + 1):
            raise
    return numbers


def write_rows(data: Dataset) -> Keys:
    """The lines, from which every number comes back exactly, and the names of their extra columns."""
    columns = [_written(data, j, column) for j, column in enumerate(data.x.T)]
    classes = list(map(_quoted, data.classes))
    columns.append([classes[k] for k in data.y.tolist()])
    extras = {"count": data.cases, "test": data.test, "row": data.table_rows}
    given = {name: values for name, values in extras.items() if values is not None}
    columns += [list(map(str, values.astype(np.int64).tolist())) for values in given.values()]
    lines = "".join(", ".join(row) + "\n" for row in zip(*columns, strict=True))
    return ({"extra": list(given)} if given else {}) | {"rows": lines}


def _written(data: Dataset, j: int, column: Floats) -> list[str]:
    if category := data.encoding.category.get(j):
        levels = list(map(_quoted, category.levels))
        return [levels[k] for k in column.astype(int).tolist()]
    listed = msgspec.json.encode(column.tolist()).decode()  # the digits of repr, ten times as fast
    cells = f"{listed[1:-1]},".replace(".0,", ",").split(",")[: len(column)]
    for i, value in enumerate(column.tolist() if j in data.encoding.dates else ()):
        with suppress(InputError):
            cells[i] = day if _days(_Cell(day := data.encoding.text(j, value))) == value else cells[i]
    return cells


def _quoted(name: str) -> str:
    plain = name == name.strip() and not set(name) & set(',"\r\n')
    return name if plain else '"' + name.replace('"', '""') + '"'


def _number(cell: object) -> float:
    if isinstance(cell, _Cell):
        try:
            cell = float(cell)
        except ValueError:
            cell = str(cell)
    if isinstance(cell, str):
        message = tr("{value} is not a number. If it is a level, list its feature in “categories”.", value=shown(cell))
        raise InputError(message)
    return cell if isinstance(cell, float) and abs(cell) < 1e12 else float(checked(cell, Number))


def _whole(low: int, high: int, cell: object) -> float:
    if isinstance(cell, _Cell):
        with suppress(ValueError):
            cell = int(cell)
    return cell if type(cell) is int and low <= cell <= high else int(checked(cell, within(int, low, high)))


def _days(cell: object) -> float:
    """A date, or the days since 1970."""
    if not isinstance(cell, date | str):
        return _number(cell)
    with suppress(InputError):
        return _number(cell)
    try:
        since = datetime.fromisoformat(str(cell).strip()).replace(tzinfo=None) - datetime(1970, 1, 1)
    except ValueError:
        raise InputError(tr("{value} is not a date such as 2024-12-31.", value=shown(str(cell)))) from None
    return since / timedelta(seconds=SECONDS_A_DAY)


def _named(names: Sequence[Text]) -> Reader:
    exact = places(names)
    loose = {label_key(name): place for name, place in reversed(exact.items())}

    def read(cell: object) -> float:
        name = str(cell if isinstance(cell, str) else checked(cell, Number))
        place = exact[name] if name in exact else loose.get(label_key(name))
        return exact[checked(name, one_of(*exact))] if place is None else place

    return read


def _class(names: Sequence[Text]) -> Reader:
    """By its name, or counted from 0."""
    named, known = _named(names), places(names)
    counted = partial(_whole, 0, (len(names) or MAX_CLASSES) - 1)
    numerals = any(name.strip().isdigit() for name in known)  # then a line's “1” can only be a name

    def read(cell: object) -> float:
        place = isinstance(cell, _Cell) and cell.strip().isdigit() and not numerals
        return named(cell) if names and isinstance(cell, str) and not place else counted(cell)

    return read
