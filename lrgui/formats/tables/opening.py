"""The first rows of a table, and which of them look like its data."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import permutations

from lrgui.core.label_types import label_key
from lrgui.core.limits import MAX_CLASSES
from lrgui.data.labels import is_known_pair
from lrgui.formats.tables.dates import is_date
from lrgui.formats.tables.numbers import is_missing, is_number
from lrgui.formats.tables.table import Expected, Row

UNIT = re.compile(r"\(.*\)|\[.*\]|\{.*\}|:?-+:?|=+")  # or the rule under a header, or a survey's field codes
MISTYPED = re.compile(r"^=|^\W*(?:\d|inf$)|^#\S+[!?]$", re.IGNORECASE)  # or a spreadsheet's error
FEW_ROWS = 8  # in fewer, it may be by chance that a value does not recur
MANY_ROWS = 20

_CELLS_STUDIED = 240


def filled(row: Row) -> list[str]:
    return [text for cell in row.cells if (text := cell.strip())]


def extent(row: Row) -> int:
    """The number of cells up to the last that holds something."""
    return next((k for k in range(len(row.cells), 0, -1) if row.cells[k - 1].strip()), 0)


class Opening:
    """None of its rows is blank."""

    def __init__(self, rows: list[Row], expected: Expected) -> None:
        if codes := {label_key(code) for code in expected.missing if not is_number(code)}:
            rows = [Row(k, ["?" if label_key(cell) in codes else cell for cell in cells]) for k, cells in rows]
        self.rows, self.names = rows, set(map(label_key, expected.names))
        self.words = {label_key(value) for value in expected.values if not (is_number(value) or is_missing(value))}
        self.typical = _typical(rows[:300])
        count = max(10, _CELLS_STUDIED // len(self.typical[-1].cells))
        self.body = self.typical[-count:]
        self.width = Counter(len(row.cells) for row in reversed(self.body)).most_common(1)[0][0]
        self.body = [row for row in self.body if len(row.cells) == self.width]
        columns = list(zip(*(row.cells for row in self.body), strict=True))
        self.numeric = {  # the columns of numbers or dates, each with the test of its cells
            k: fits for k, cells in enumerate(columns) if (fits := _test_of(cells))
        }
        self.usually_filled = [
            k for k, cells in enumerate(columns) if 2 * sum(map(bool, map(str.strip, cells))) > len(cells)
        ]
        self.values = cache(self._count_values)

    def is_data(self, row: Row) -> bool:
        if self.is_comment(row.cells, self.width) or filled(row)[:2] == ["(1)", "(2)"]:
            return False
        cells, numbers = self.over_numbers(row), self.numbers(row)
        if not cells:  # a row with gaps, but neither the rule under a header nor names such as Na,type
            if len(row.cells) > 1 and all(cell.startswith("--") for cell in filled(row)):
                return False
            if all(map(is_missing, row.cells)) or self.has_known_label(row):
                return True
            names = all(map(UNIT.fullmatch, filled(row))) or self.unique_labels(row) or self.heads_an_index(row)
            has_gaps = bool(self.numeric) or not self.is_full(row)
            return len(row.cells) == self.width and has_gaps and not names
        if not numbers:  # names, unless they are mistyped numbers
            return all(map(MISTYPED.search, cells)) and self.has_known_label(row)
        if not all(map(str.isdecimal, numbers)):
            return True
        if len(numbers) < len(cells):
            return self.has_known_label(row)
        return not self._is_pandas_header(row)

    def is_comment(self, cells: list[str], width: int) -> bool:
        """It starts with # and cannot be data. “# 10” may be a student, and #DIV/0! is an error in a cell."""
        if not cells[0].startswith("#") or is_missing(cells[0]):
            return False
        if len(cells) != width:
            return 0 in self.numeric or len(cells) > width or cells[0] == "#" or not any(map(is_number, cells))
        if not self.numeric:  # as # 40 is among numbers, so is # sunny beside sunny
            return cells[0].startswith("# ") and label_key(cells[0][2:]) in self.values(0)
        has_its_numbers = any(fits(cells[k].strip()) or is_missing(cells[k]) for k, fits in self.numeric.items())
        return cells[0].startswith("# ") and (0 in self.numeric or not has_its_numbers)

    def is_full(self, row: Row) -> bool:
        present = sum(k < len(row.cells) and bool(row.cells[k].strip()) for k in self.usually_filled)
        return present == len(self.usually_filled) and not all(map(is_missing, row.cells))

    def has_names(self, row: Row) -> bool:
        """All those that are expected."""
        return bool(self.names) and self.names <= set(map(label_key, row.cells))

    def over_numbers(self, row: Row) -> list[str]:
        """Whatever it has in the columns of numbers or dates."""
        return [cell.strip() for k, cell in enumerate(row.cells) if k in self.numeric and not is_missing(cell)]

    def numbers(self, row: Row) -> list[str]:
        """Its numbers and dates that stand in a column of their kind."""
        return [cell for k, cell in enumerate(map(str.strip, row.cells)) if k in self.numeric and self.numeric[k](cell)]

    def heads_an_index(self, row: Row) -> bool:
        """As pandas and R write a header: with nothing above the numbers of the rows."""
        return (
            row is self.rows[0]
            and not row.cells[0]
            and self.width > 2
            and is_counting([other.cells[0] for other in self.rows[1:]])
        )

    def numbers_the_columns(self, row: Row) -> bool:
        """As the 0,1,2 does that pandas writes at the top."""
        return len(self.typical) >= FEW_ROWS and row is self.rows[0] and counts_columns(row)

    def unique_labels(self, row: Row) -> list[str]:
        return [cell for cell, count in self.label_counts(row) if count == 1 and not is_missing(cell)]

    def has_known_label(self, row: Row) -> bool:
        if self.words and not self.words.isdisjoint(map(label_key, row.cells)):
            return True
        return any(count > 1 and not is_missing(cell) for cell, count in self.label_counts(row))

    def label_counts(self, row: Row) -> list[tuple[str, int]]:
        """The row's cells in columns that have few values, and how often each occurs there."""
        return [(cell, values[label_key(cell)]) for cell, values in self.labels(row)]

    def labels(self, row: Row) -> list[tuple[str, Counter[str]]]:
        """The row's cells in columns that have few values, each with those values."""
        return [(cell, values) for k, cell in enumerate(row.cells[: min(self.width, 64)]) if (values := self.values(k))]

    def _is_pandas_header(self, row: Row) -> bool:
        """The rows below show that it is no data. A dose of 0 that occurs only once does not."""
        if not self.numbers_the_columns(row):
            return False
        others = zip(*(other.cells for other in self.body if other is not row), strict=True)
        fractional = any(
            own.strip() and is_number(cells[0]) and not any(cell.strip("- ").isdecimal() for cell in cells)
            for own, cells in zip(row.cells, others, strict=False)
        )
        unique = [cell for cell in self.unique_labels(row) if cell.strip() not in self.numbers(row)]
        no_class = len(filled(row)) > 2 and row.cells[-1] in self.unique_labels(row)
        return bool(unique) or no_class or (fractional and len(self.typical) > MANY_ROWS)

    def _count_values(self, column: int) -> Counter[str]:
        spellings = Counter(row.cells[column] for row in self.rows if column < len(row.cells))
        values: Counter[str] = Counter()
        if len(spellings) <= 2 * MAX_CLASSES:
            for spelling, count in spellings.items():
                values[label_key(spelling)] += count
        if column not in self.numeric:  # one no beside one yes is as good as a word that recurs
            words = [value for value in values if " " not in value]  # Orange's “no yes” is not the opposite of yes
            values.update({word for pair in permutations(words, 2) if is_known_pair(*pair) for word in pair})
        repeated = sum(count for count in values.values() if count > 1)
        return values if 2 * repeated >= values.total() else Counter()


def counts_columns(row: Row) -> bool:
    """To the last of them. Only an index, on the left, may go without a number."""
    return extent(row) == len(row.cells) and is_counting(filled(row))


def is_counting(cells: list[str]) -> bool:
    """From 0 or from 1."""
    return any(cells == [str(k + start) for k in range(len(cells))] for start in (0, 1))


def _typical(rows: list[Row]) -> list[Row]:
    """The rows with numbers, as titles and notes have none. But a code such as 007 may be all there is among words."""
    with_numbers = [row for row in rows if any(map(is_number, row.cells))]
    below = (row for row in rows if with_numbers and row.number >= with_numbers[0].number and len(filled(row)) > 1)
    return with_numbers if 2 * len(with_numbers) > len(list(below)) else rows


def _test_of(cells: tuple[str, ...]) -> Callable[[str], bool] | None:
    present = [cell.strip() for cell in cells if not is_missing(cell)]
    return next((fits for fits in (is_number, is_date) if 2 * sum(map(fits, present)) >= len(present) > 0), None)
