"""Numbers as people and spreadsheets write them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Flags, Floats, Ints
from lrgui.core.label_types import label_key
from lrgui.core.limits import MAX_MAGNITUDE
from lrgui.core.messages import InputError, tr
from lrgui.data.labels import listed
from lrgui.formats.tables.questions import AmbiguousNumbers

MISSING_LABELS = frozenset(
    {"", "na", "n/a", "n.a.", "#n/a", "#null!", "<na>", "nan", "null", "?", ".", "\\n"}
    | {"." + letter for letter in ascii_lowercase}  # Stata's and SAS's
)
MISSING_NUMBERS = MISSING_LABELS | {"none", "-", "--", "–", "—", "-nan"}

_CURRENCY = "[$€£¥]"
_SIGNS = str.maketrans({"−": "-", "–": "-", "’": "'"})
_OTHER_MARK = {".": ",", ",": "."}
_STYLES = {
    mark: re.compile(
        rf"'?(?P<sign>[-+]?)(?P<before>{_CURRENCY}?) ?(?P<late_sign>-?)(?=\{mark}?\d)"
        rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?P<gap>[{other} '])(?:\d{{2,3}}(?P=gap))*\d{{3}})"
        rf"(?P<fraction>(?:\{mark}\d*)?)(?:[eE](?P<exponent>[-+]?\d{{1,9}}))? ?(?P<after>%|{_CURRENCY}|)"
    )
    for mark, other in _OTHER_MARK.items()
}


@dataclass(frozen=True)
class Notation:
    """What the user, or a saved model, says about how cells are written."""

    decimal: str | None = None  # "." or ","; None finds it from the numbers
    missing: tuple[str, ...] = ()  # codes that stand for a missing value, beside the usual ones
    percent_as_points: bool = False  # 12% is 12, as old weights expect
    dates: str | None = None  # "dmy" or "mdy", for 03/04/2024; None finds it from the column


class Number(NamedTuple):
    value: float
    unit: str


def parse_number(cell: str, mark: str, percent_as_points: bool = False) -> Number | None:
    """The number in a cell whose decimal mark is `mark`, with any thousands separators, currency or per cent sign."""
    if not cell.isascii():
        # Only wide characters and odd spaces are folded: 10² must not become 102.
        cell = "".join(unicodedata.normalize("NFKC", c) if c >= "\uff00" or c.isspace() else c for c in cell)
        cell = cell.translate(_SIGNS).replace("\u200b", "").replace("\ufeff", "")
    cell = cell.strip()
    if cell.endswith(")"):  # an accountant's minus: ($19.00) or $(19.00)
        cell = re.sub(rf"^({_CURRENCY}?) ?\((.+)\)$", r"-\1\2", cell)
    parts = _STYLES[mark].fullmatch(cell)
    if not parts or (parts["sign"] and parts["late_sign"]):
        return None
    whole = parts["whole"].replace(parts["gap"], "") if parts["gap"] else parts["whole"]
    digits = parts["sign"] + parts["late_sign"] + whole + parts["fraction"].replace(mark, ".")
    # Dividing by 100 would round twice, and 1.1% would not be the 0.011 that a spreadsheet holds.
    exponent = int(parts["exponent"] or 0) - 2 * (parts["after"] == "%" and not percent_as_points)
    return Number(float(f"{digits}e{exponent}"), parts["before"] + parts["after"])


def value_of(cell: str) -> float:
    """A rough reading of a lone cell, for judging a table's shape. NaN if it is no number."""
    if cell.isdecimal():
        return float(cell)
    number = parse_number(cell, ".") or parse_number(cell, ",")
    return number.value if number else np.nan


def is_number(cell: str) -> bool:
    if cell.removeprefix("-").replace(".", "", 1).isdecimal():
        return True
    return not cell.isalpha() and any(parse_number(cell, mark) for mark in _STYLES)


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING_NUMBERS


def decimal_mark(cells: Sequence[str]) -> str | None:
    """The mark of most of the cells that can be read in only one way: 1,5 and 0.125 can, 1,234 cannot."""
    readings = ([mark for mark in _STYLES if parse_number(cell, mark)] for cell in cells if "." in cell or "," in cell)
    enough = 25 if "," in "".join(cells) else 1
    votes = Counter(islice((marks[0] for marks in readings if len(marks) == 1), enough))
    return max(_STYLES, key=votes.__getitem__) if votes else None


class Numbers(NamedTuple):
    values: Floats  # NaN for a missing one
    missing: Flags
    remarks: tuple[str, ...] = ()
    percent: bool = False  # they were written with a per cent sign
    order: str | None = None  # of the day and the month, in a column of dates that shows it


class NumberReader:
    """Reads one column, block by block, and holds it to one decimal mark and one unit."""

    def __init__(self, name: str, notation: Notation, table_mark: str | None, separator: str | None) -> None:
        self.name, self.mark, self.table_mark, self.separator = name, notation.decimal, table_mark, separator
        self._as_points = notation.percent_as_points
        self._missing = set(map(label_key, notation.missing))
        self._missing_values = list(map(value_of, notation.missing))
        self.units: dict[str, str] = {}  # each with its first cell
        self.remarks: list[str] = []
        self._blocks: list[Floats] = []

    def read(self, cells: list[str], rows: Ints) -> None:
        text = "\0".join(cells)
        if self.mark is None and ("." in text or "," in text):
            self.mark = decimal_mark(cells) or self._assumed_mark(cells, rows)
            if self.mark and "." in text and "," in text:
                self._check_outnumbered(self.mark, cells, rows)
        plain = cells
        if self.mark == "," or "_" in text:  # "!" makes float() fail on what it would misread
            text = text.replace(".", "!").replace(",", ".") if self.mark == "," else text
            plain = text.replace("_", "!").split("\0")
        values = floats(plain)
        usable = np.abs(values) <= MAX_MAGNITUDE
        if self._missing:
            usable &= ~np.isin(values, self._missing_values)
        if usable.any():
            first = int(usable.argmax())
            self._check_unit("", cells[first], rows[first])
        for k in np.flatnonzero(~usable).tolist():
            values[k] = self._read_cell(cells[k], rows[k])
        self._blocks.append(values)

    def finish(self) -> Numbers:
        values = np.concatenate(self._blocks)
        return Numbers(values, np.isnan(values), tuple(self.remarks), "%" in self.units)

    def _read_cell(self, cell: str, row: int) -> float:
        if is_missing(cell) or (self._missing and label_key(cell) in self._missing):
            return np.nan
        number = parse_number(cell, self.mark or ".", self._as_points)
        if number and number.value in self._missing_values:
            return np.nan
        if number and abs(number.value) <= MAX_MAGNITUDE:
            self._check_unit(number.unit, cell, row)
            return number.value
        if number:
            message = tr("Row {row}, column “{column}”: “{cell}” is too large. The limit is {limit:g}.")
        elif cell.startswith("="):
            raise unsaved_formula(cell, row, self.name)
        elif is_number(cell):
            message = tr("Row {row}, column “{column}”: “{cell}” does not fit the column's decimal mark, “{mark}”.")
        else:
            message = tr("Row {row}, column “{column}”: “{cell}” is not a number.")
        shown = listed([cell.strip()])
        raise InputError(message.format(row=row, column=self.name, cell=shown, mark=self.mark, limit=MAX_MAGNITUDE))

    def _check_unit(self, unit: str, cell: str, row: int) -> None:
        if unit in self.units:
            return
        if self.units:
            message = tr("Row {row}, column “{column}”: “{cell}” and “{other}” are not in the same unit.")
            raise InputError(message.format(row=row, column=self.name, cell=cell, other=self.units.popitem()[1]))
        self.units[unit] = cell
        if unit == "%":
            if self._as_points:
                message = tr("These weights are of version 1, so “{cell}” in the column “{column}” is read as {value}.")
            else:
                message = tr("In the column “{column}”, “{cell}” is read as {value}.")
            number = parse_number(cell, self.mark or ".", self._as_points)
            self.remarks.append(
                message.format(column=self.name, cell=cell.strip(), value=f"{number and number.value:.15g}")
            )
        elif unit:
            self.remarks.append(tr("The column “{column}” is read without its {sign}.", column=self.name, sign=unit))

    def _assumed_mark(self, cells: list[str], rows: Ints) -> str | None:
        """The mark of a column in which each marked number, like 1,234 and 1.234, can be read in two ways."""
        k = next((k for k, cell in enumerate(cells) if ("." in cell or "," in cell) and is_number(cell)), None)
        if k is None:
            return None
        cell = cells[k].strip()
        # Semicolons, or tabs with 987 beside 1.234, are what a spreadsheet saves where the point groups thousands.
        doubtful = self.separator == ";" or (self.separator == "\t" and any(c.strip().isdecimal() for c in cells))
        mark = self.table_mark or (None if doubtful or "," in cell else ".")
        if mark is None:
            raise self._ambiguous(cell, rows[k])
        if _OTHER_MARK[mark] in cell:
            message = tr("In the column “{column}”, “{cell}” is read as {value}.")
            self.remarks.append(message.format(column=self.name, cell=cell, value=_reading(cell, mark)))
        return mark

    def _check_outnumbered(self, mark: str, cells: list[str], rows: Ints) -> None:
        """One mistyped 1,5 among many like 1.234 must not multiply them all by a thousand."""
        other = _OTHER_MARK[mark]
        grouped = [k for k, cell in enumerate(cells) if other in cell and parse_number(cell, mark)]
        if len(grouped) > sum(mark in cell for cell in cells) and all(parse_number(cells[k], other) for k in grouped):
            raise self._ambiguous(cells[grouped[0]].strip(), rows[grouped[0]])

    def _ambiguous(self, cell: str, row: int) -> AmbiguousNumbers:
        message = tr("Row {row}, column “{column}”: “{cell}” may be {point} or {comma}. Choose the decimal mark.")
        readings = {"point": _reading(cell, "."), "comma": _reading(cell, ",")}
        return AmbiguousNumbers(message.format(row=row, column=self.name, cell=cell, **readings))


def unsaved_formula(cell: str, row: int, column: str) -> InputError:
    message = tr(
        "Row {row}, column “{column}”: the formula “{cell}” has no stored value. "
        "Open the file in a spreadsheet program and save it."
    )
    return InputError(message.format(row=row, column=column, cell=listed([cell])))


def _reading(cell: str, mark: str) -> str:
    return cell.replace(_OTHER_MARK[mark], "").replace(mark, ".")


def floats(cells: Sequence[str | bytes]) -> Floats:
    """NaN wherever Python's exact parser fails; it carries on after each failure."""
    with suppress(ValueError):
        return np.fromiter(map(float, cells), np.float64, len(cells))
    values: list[float] = []
    parsed = map(float, cells)
    while len(values) < len(cells):
        try:
            values.extend(parsed)
        except ValueError:
            values.append(np.nan)
    return np.fromiter(values, np.float64, len(values))
