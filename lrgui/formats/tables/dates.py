"""Dates, as days since 1970-01-01."""

import re
from datetime import datetime, timedelta

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.core.label_types import label_key
from lrgui.core.messages import InputError, tr
from lrgui.data.labels import listed
from lrgui.formats.tables.numbers import Notation, Numbers, is_missing
from lrgui.formats.tables.questions import AmbiguousDates

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:letters]: k for k, name in enumerate(_MONTH_NAMES.split(), 1) for letters in (3, 4, 9)}
_MONTH = f"(?P<month>{'|'.join(_MONTHS)})"
_TIME = (  # by the clock on the wall, whatever the time zone
    r"(?:(?:T|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>[0-5]\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:Z|UTC|[-+]\d\d(?::?\d\d)?)?)?"
)
_STYLES = [
    re.compile(style + _TIME, re.IGNORECASE)
    for style in (
        r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?",
        r"(?P<first>\d\d?)[-/.](?P<next>\d\d?)[-/.](?P<year>\d{4})",
        r"(?P<first>\d\d?)/(?P<next>\d\d?)/(?P<year>\d\d)",
        rf"(?P<day>\d\d?)[- ]?{_MONTH}[- ]?(?P<year>\d{{4}})",
        rf"{_MONTH} (?P<day>\d\d?),? (?P<year>\d{{4}})",
    )
]
_ORDERS = ("dmy", "mdy")
_EPOCH, _DAY = datetime(1970, 1, 1), timedelta(1)


def is_date(cell: str) -> bool:
    return bool(_parts(cell))


class DateReader:
    """Reads one column, block by block, both day first and month first, until its cells rule one of them out."""

    def __init__(self, name: str, notation: Notation) -> None:
        self._name, self._missing = name, set(map(label_key, notation.missing))
        self._orders = [k for k, order in enumerate(_ORDERS) if notation.dates in (None, order)]
        self._known: dict[str, complex] = {}  # the two readings of each cell, as a real and an imaginary part
        self._doubt: str | None = None
        self._blocks: list[Floats] = []

    def read(self, cells: list[str], rows: Ints) -> None:
        for k, cell in enumerate(cells):
            if cell not in self._known:
                self._known[cell] = complex(*self._readings(cell.strip(), rows[k]))
        self._blocks.append(np.array([self._known[cell] for cell in cells]).view(np.float64))

    def finish(self) -> Numbers:
        if len(self._orders) > 1 and self._doubt:
            raise AmbiguousDates(self._doubt)
        days = np.concatenate([block[self._orders[0] :: 2] for block in self._blocks])
        return Numbers(days, np.isnan(days), order=_ORDERS[self._orders[0]] if len(self._orders) == 1 else None)

    def _readings(self, cell: str, row: int) -> tuple[float, float]:
        parts = _parts(cell)
        if (not parts and is_missing(cell)) or (self._missing and label_key(cell) in self._missing):
            return np.nan, np.nan
        days = (np.nan, np.nan)
        if parts and "day" in parts:
            days = (_days(parts, parts["day"], parts["month"]),) * 2
        elif parts and len(parts["year"]) == 4:
            days = _days(parts, parts["first"], parts["next"]), _days(parts, parts["next"], parts["first"])
        if possible := [k for k in self._orders if days[k] == days[k]]:
            self._orders = possible
            if not self._doubt and days[0] != days[1]:
                message = tr("Row {row}, column “{column}”: “{cell}” may have the day first or the month first.")
                self._doubt = message.format(row=row, column=self._name, cell=cell)
            return days
        if parts and len(parts["year"]) < 4:
            message = tr("Row {row}, column “{column}”: the year of “{cell}” needs all four digits.")
        elif np.isnan(days).all():
            message = tr("Row {row}, column “{column}”: “{cell}” is not a date.")
        else:
            message = tr("Row {row}, column “{column}”: “{cell}” does not fit the column's order of day and month.")
        raise InputError(message.format(row=row, column=self._name, cell=listed([cell])))


def _parts(cell: str) -> dict[str, str] | None:
    for style in _STYLES:
        if match := style.fullmatch(cell):
            return match.groupdict("")
    return None


def _days(parts: dict[str, str], day: str, month: str) -> float:
    """NaN if there is no such day or time."""
    try:
        moment = datetime(int(parts["year"]), _MONTHS.get(month.lower()) or int(month), int(day))
        if parts["hour"]:
            hour = int(parts["hour"])
            if parts["half"] and hour <= 12:
                hour = hour % 12 + 12 * (parts["half"].lower() == "pm")
            moment = moment.replace(hour=hour, minute=int(parts["minute"]))
            moment += timedelta(seconds=float(parts["second"] or 0))
    except (ValueError, OverflowError):
        return np.nan
    return (moment - _EPOCH) / _DAY
