"""The weights that somebody's program saved or printed, one vector a row. Nothing in the file is run."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, islice
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.feature_matrix import column_names
from lrgui.core.messages import InputError, tr
from lrgui.data.labels import listed
from lrgui.formats.archive import damaged
from lrgui.formats.tables.npy import is_npy, npy_array
from lrgui.formats.tables.numbers import decimal_mark, floats, is_missing, is_number, parse_number
from lrgui.formats.tables.reader import table_bytes
from lrgui.formats.tables.separator import SPACES, find_separator
from lrgui.formats.tables.text import detect_encoding
from lrgui.solver.checking.history import History

T = TypeVar("T")
Item = tuple[str, Any]  # a number or a list of items, with the word before it


_STEP = re.compile(r"(num_?|n_?)?(step|iter(ation)?|epoch)s?|[ikt]|it|index|unnamed: 0|步数?|迭代(次数)?|轮次?", re.I)
_LOSS = re.compile(r"(\w+[_ ])?(loss|cost|nll|log_?likelihood|acc(uracy)?)|j|损失|代价", re.I)
_COMMENT = re.compile(r"\s*#(?![A-Z/0]+[!?])")  # but not a spreadsheet's #DIV/0!
_WRAPPERS = re.compile(
    r"(?:\b(?:np|numpy|torch)\.)?\b(?:array|matrix|tensor|float\d+)(?=\()"
    r"|\b(?:dtype|device|requires_grad|grad_fn)=[^,)]+"
)
_TOKENS = re.compile(r"([-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|nan\b|inf\b))|([^\W\d]\w*)|([][(){}])", re.I)
_CELLS_AT_ONCE = 16_384  # more would hold up the window


def read_history(path: Path | str) -> History:
    """A history, or a single vector of weights. A column that is certainly the step or the loss is left out."""
    data = table_bytes(path)
    if is_npy(data):
        array = npy_array(data, most_dimensions=4)
        names = array.dtype.names
        return history_of({name: array[name] for name in names} if names else array, steps_column=True)
    if data.startswith((b"PK", b"\x80")):
        raise InputError(tr("A history is read from .csv, .txt or .npy. Save it with np.savetxt or np.save."))
    try:
        text = data.decode(detect_encoding(data) if data else "ascii").removeprefix("\ufeff")
    except UnicodeError as error:
        raise damaged() from error
    return history_in_text(text)


def history_in_text(text: str) -> History:
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip(' \t,;"`\0\x1a')]
    printed = any(re.search(r"\[|=|^\([^()]*,", line) for _, line in lines[-3:] if not _COMMENT.match(line))
    return _printed(lines) if printed else _delimited(lines)


def history_of(given: Any, *, steps_column: bool = False) -> History:
    """From what a program holds in memory, which may be a data frame with a column for the step or the loss."""
    if isinstance(given, str | PathLike):
        return read_history(Path(given))
    if (isinstance(given, dict) or hasattr(given, "columns")) and (names := column_names(given)):
        columns = [History.of([[each] if np.ndim(each) == 0 else each for each in given[name]]).rows for name in names]
        if len({len(each) for each in columns}) > 1:
            raise InputError(tr("A history is a list of weight vectors, and holds nothing but numbers."))
        return _weights(np.hstack(columns), np.repeat(names, [each.shape[1] for each in columns]).tolist())
    history = History.of(given)
    return replace(_weights(history.rows, ()), spread_to=history.spread_to) if steps_column else history


def is_step_or_loss(name: str) -> bool:
    return bool(_STEP.fullmatch(name) or _LOSS.fullmatch(name))


@np.errstate(all="ignore")  # a run may have overflowed
def _weights(rows: Floats, names: Sequence[str]) -> History:
    """Without the columns of steps and losses."""
    kept, stride = np.ones(rows.shape[1], bool), None
    for k, name in enumerate([name.strip() for name in names] or [None] * len(kept)):
        column = rows[:, k]
        counts = (column % 1 == 0).all() and column[0] >= 0 and (np.diff(column) > 0).all()
        if name is None or name.isdecimal():  # no weight counts 0, 1, 2, … while the others are fractions
            is_step = counts and k == 0 and len(rows) > 3 and (rows[:, 1:] % 1 > 0).any()
        else:
            is_step = counts and ((k == 0 and not name) or _STEP.fullmatch(name))
        kept[k] = not (is_step or _LOSS.fullmatch(name or ""))
        if is_step and len(rows) > 1 and (gap := int(np.median(np.diff(column)))) > 1:
            stride = gap
    return replace(History.of(rows[:, kept]), stride=stride)


def _delimited(lines: list[tuple[int, str]]) -> History:
    data = [line for _, line in lines if not _COMMENT.match(line)]
    separator = find_separator("\n".join(re.sub(r"(?i)\binf\b", "nan", line) for line in data[-30:]))

    def cells(texts: Iterable[str]) -> Iterator[list[str]]:
        tidy = (" ".join(line.split()) for line in texts) if separator == SPACES else texts
        try:
            yield from csv.reader(tidy, delimiter=separator, skipinitialspace=True)
        except csv.Error as error:
            raise damaged() from error

    def is_data(line: str) -> bool:
        """One with a bad cell is too, so that it is reported rather than taken for a title."""
        row = [cell.strip() for cell in next(cells([line]))] or [""]
        named_by_pandas = len(row) > 1 and row[not row[0] :] == [str(k) for k in range(len(row) - (not row[0]))]
        numbers = sum(map(is_number, row))
        gaps = sum(is_missing(cell) or "inf" in cell for cell in row)
        return not named_by_pandas and numbers > 0 and numbers + gaps > len(row) / 2

    first = next((k for k, (_, line) in enumerate(lines) if not _COMMENT.match(line) and is_data(line)), None)
    if first is None:
        raise InputError(tr("The file has no row that is all numbers, so it is not a history of weights."))
    body = [each for each in lines[first:] if not _COMMENT.match(each[1])]
    numbers = [number for number, _ in body]
    flat, width = _joined(cells(line for _, line in body), numbers)
    while not any(map(str.strip, flat[width - 1 :: width])):  # each line ends with the separator
        del flat[width - 1 :: width]
        width -= 1
    headers = (next(cells([line.lstrip("# ")])) for _, line in reversed(lines[:first]) if any(map(str.isalnum, line)))
    names = next(headers, [])
    names = names[:width] if len(names) >= width and not "".join(names[width:]).strip() else []
    return _weights(_numbers(flat, numbers).reshape(-1, width), names)


def _joined(rows: Iterable[list[T]], numbers: Iterable[int]) -> tuple[list[T], int]:
    """One list, and the length that each row has."""
    flat: list[T] = []
    width = 0
    for number, row in zip(numbers, rows, strict=False):
        if len(row) != (width := width or len(row)):
            message = tr("Row {row} of the history has {count} numbers, but the first has {wanted}.")
            raise InputError(message.format(row=number, count=len(row), wanted=width))
        flat += row
    return flat, width


def _numbers(cells: list[str], rows: Sequence[int]) -> Floats:
    values = np.concatenate([floats(cells[k : k + _CELLS_AT_ONCE]) for k in range(0, len(cells), _CELLS_AT_ONCE)])
    mark = decimal_mark(cells[:2000]) or ("," if "," in "".join(cells[:2000]) else ".")
    for k in np.flatnonzero(np.isnan(values)).tolist():
        if number := parse_number(cells[k], mark):
            values[k] = number.value
        elif not is_missing(cells[k]):
            message = tr("Row {row} of the history: “{cell}” is not a number.")
            raise InputError(message.format(row=rows[k * len(rows) // len(cells)], cell=listed([cells[k].strip()])))
    return values


def _printed(lines: list[tuple[int, str]]) -> History:
    """What `print` shows of a list or an array, or of a vector at each step, perhaps with words such as loss=."""
    header = next(csv.reader([lines[0][1]])) if not re.search(r"[][(=]|(?<!\w)\d", lines[0][1]) else []
    texts = [line.replace("−", "-") for _, line in lines[bool(header) :] if not _COMMENT.match(line)]
    if any("..." in line for line in texts):
        raise InputError(tr("NumPy has printed “...” in place of some rows. Save the history with np.savetxt."))
    rest = _nested(texts)
    rows = list(islice(rest, 2))
    while len(rows) == 1 and len(rows[0]) == 1 and isinstance(inner := rows[0][0][1], list) and _has_lists(inner):
        rows = [[item] for item in inner]
    first = rows[0] if rows else []
    if 1 < len(header) == len(first):  # it may be a title, so an item's own name comes first
        first = [(own or name, value) for name, (own, value) in zip(header, first, strict=True)]
    flat, width = _joined(map(_values, chain(rows, rest)), count(1))
    return _weights(History.of(np.reshape(flat, (-1, width or 1))).rows, list(_names(first, "0")))


def _nested(lines: Iterable[str]) -> Iterator[list[Item]]:
    """The items of each line that has any. A line goes on until its brackets are closed."""
    inside: list[list[Item]] = [[]]
    for line in lines:
        name = ""
        for number, word, bracket in _TOKENS.findall(_WRAPPERS.sub("", line) if ")" in line or "(" in line else line):
            if number:
                inside[-1].append((name, float(number)))
            elif bracket in ("[", "(", "{"):
                inside.append([])
                inside[-2].append((name, inside[-1]))
                if len(inside) > 9:
                    raise damaged()
            elif bracket and len(inside) > 1:
                inside.pop()
            name = word
        if len(inside) == 1 and inside[0]:
            yield inside[0]
            inside = [[]]
    if len(inside) > 1:
        raise damaged()


def _has_lists(items: list[Item]) -> bool:
    return bool(items) and all(isinstance(value, list) for _, value in items)


def _values(items: list[Item]) -> list[float]:
    return [each for _, value in items for each in (_values(value) if isinstance(value, list) else (value,))]


def _names(items: list[Item], outer: str) -> Iterator[str]:
    """A number that has no name takes that of the brackets around it."""
    for name, value in items:
        yield from _names(value, name or outer) if isinstance(value, list) else [name or outer]
