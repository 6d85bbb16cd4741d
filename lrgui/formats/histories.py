"""The weights that somebody's program saved or printed, one vector a row. Nothing in the file is run."""

import csv
import re
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.feature_matrix import column_names
from lrgui.core.messages import InputError, tr
from lrgui.data.labels import listed
from lrgui.formats.tables.npy import is_npy, npy_array
from lrgui.formats.tables.numbers import decimal_mark, floats, is_missing, is_number, parse_number
from lrgui.formats.tables.reader import file_bytes
from lrgui.formats.tables.separator import SPACES, find_separator
from lrgui.formats.tables.text import detect_encoding
from lrgui.solver.checking.history import History

SUFFIXES = (".csv", ".txt", ".npy")

_STEP = re.compile(r"(num_?|n_?)?(step|iter(ation)?|epoch)s?|[ikt]|it|index|unnamed: 0|步数?|迭代(次数)?|轮次?", re.I)
_LOSS = re.compile(r"(\w+[_ ])?(loss|cost|nll|log_?likelihood|acc(uracy)?)|j|损失|代价", re.I)
_COMMENT = re.compile(r"\s*#(?![A-Z/0]+[!?])")  # but not a spreadsheet's #DIV/0!
_WRAPPERS = re.compile(
    r"(?:\b(?:np|numpy|torch)\.)?\b(?:array|matrix|tensor|float\d+)(?=\()|,\s*(?:dtype|requires_grad|grad_fn)=[^,)]+"
)
_TOKENS = re.compile(
    r"(?P<number>[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|nan\b|inf\b))|(?P<word>[^\W\d]\w*)|(?P<mark>[][(){}\n])",
    re.I,
)


def read_history(path: Path | str) -> History:
    """A history, or a single vector of weights. A column that is certainly the step or the loss is left out."""
    data = file_bytes(path)
    if is_npy(data):
        array, names = npy_array(data, most_dimensions=4)
        return history_of({name: array[name] for name in names} if names else array, steps_column=True)
    if data.startswith((b"PK", b"\x80")):
        raise InputError(tr("A history is read from .csv, .txt or .npy. Save it with np.savetxt or np.save."))
    try:
        text = data.decode(detect_encoding(data) if data else "ascii").removeprefix("\ufeff")
    except UnicodeError as error:
        raise InputError(tr("The file is damaged or incomplete.")) from error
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


def _weights(rows: Floats, names: Sequence[str]) -> History:
    """Without the columns of steps and losses."""
    kept, stride = np.ones(rows.shape[1], bool), None
    for k, name in enumerate([name.strip() for name in names] or [None] * len(kept)):
        column = rows[:, k]
        counts = (column == np.rint(column)).all() and column[0] >= 0 and (np.diff(column) > 0).all()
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

    def cells(texts: list[str]) -> list[list[str]]:
        tidy = (" ".join(line.split()) for line in texts) if separator == SPACES else texts
        try:
            return list(csv.reader(tidy, delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(tr("The file is damaged or incomplete.")) from error

    def is_data(line: str) -> bool:
        """One with a bad cell is too, so that it is reported rather than taken for a title."""
        row = [cell.strip() for cell in cells([line])[0]] or [""]
        named_by_pandas = len(row) > 1 and row[not row[0] :] == [str(k) for k in range(len(row) - (not row[0]))]
        count = sum(map(is_number, row))
        return (
            not named_by_pandas
            and count > 0
            and count + sum(is_missing(cell) or "inf" in cell for cell in row) > len(row) / 2
        )

    first = next((k for k, (_, line) in enumerate(lines) if is_data(line)), None)
    if first is None:
        raise InputError(tr("The file has no row that is all numbers, so it is not a history of weights."))
    numbers, texts = zip(*(each for each in lines[first:] if not _COMMENT.match(each[1])), strict=True)
    rows = cells(list(texts))
    while all(row and not row[-1].strip() for row in rows):  # each line ends with the separator
        rows = [row[:-1] for row in rows]
    width = len(rows[0])
    for number, row in zip(numbers, rows, strict=False):
        if len(row) != width:
            message = tr("Row {row} of the history has {count} numbers, but the first has {wanted}.")
            raise InputError(message.format(row=number, count=len(row), wanted=width))
    headers = (cells([line.lstrip("# ")])[0] for _, line in reversed(lines[:first]) if any(map(str.isalnum, line)))
    names = next(headers, [])
    names = names[:width] if len(names) >= width and not "".join(names[width:]).strip() else []
    return _weights(_numbers([cell for row in rows for cell in row], numbers).reshape(len(rows), width), names)


def _numbers(cells: list[str], rows: Sequence[int]) -> Floats:
    values, mark = floats(cells), decimal_mark(cells[:2000]) or ("," if "," in "".join(cells[:2000]) else ".")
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
    text = "\n".join(line for _, line in lines[bool(header) :] if not _COMMENT.match(line))
    if "..." in text:
        raise InputError(tr("NumPy has printed “...” in place of some rows. Save the history with np.savetxt."))
    rows = [items for items in _nested(_WRAPPERS.sub("", text.replace("−", "-"))) if items]
    while len(rows) == 1 and len(rows[0]) == 1 and isinstance(inner := rows[0][0][1], list) and _has_lists(inner):
        rows = [[item] for item in inner]
    if len(header) > 1 and all(len(row) == len(header) for row in rows):
        rows = [[(name, value) for name, (_, value) in zip(header, row, strict=True)] for row in rows]
    flat = [list(_flattened(row, None)) for row in rows]
    history = History.of([[value for _, value in row] for row in flat])
    names = [name for name, _ in flat[0]]
    return _weights(history.rows, [name or "0" for name in names])


Item = tuple[str | None, Any]  # a number or a list of items, with the word before it


def _nested(text: str) -> list[list[Item]]:
    """The items of each line. A line goes on until its brackets are closed."""
    rows: list[list[Item]] = [[]]
    inside: list[list[Item]] = []
    word = None
    for token in _TOKENS.finditer(text):
        items, found = inside[-1] if inside else rows[-1], token[0]
        if token["number"]:
            items.append((word, float(found)))
        elif found in "[({":
            inside.append([])
            items.append((word, inside[-1]))
        elif found in "])}" and inside:
            inside.pop()
        elif found == "\n" and not inside:
            rows.append([])
        word = token["word"]
        if len(inside) > 8:
            break
    if inside:
        raise InputError(tr("The file is damaged or incomplete."))
    return rows


def _has_lists(items: list[Item]) -> bool:
    return bool(items) and all(isinstance(value, list) for _, value in items)


def _flattened(items: list[Item], name: str | None) -> Any:
    for word, value in items:
        yield from _flattened(value, word or name) if isinstance(value, list) else [(word or name, value)]
