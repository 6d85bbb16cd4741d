"""Telling the header and the titles above it from the rows of data."""

import re
from collections import Counter
from functools import cache
from itertools import permutations

from lrgui.core.label_types import label_key
from lrgui.core.limits import MAX_CLASSES
from lrgui.data.labels import is_known_pair
from lrgui.formats.tables.dates import is_date
from lrgui.formats.tables.numbers import is_missing, is_number
from lrgui.formats.tables.table import Expected, Row

_ORANGE_TYPES = {"c", "d", "s", "t", "continuous", "discrete", "string", "text", "time"}
_UNIT = re.compile(r"\(.*\)|\[.*\]|\{.*\}|:?-+:?|=+")  # or the rule under a header, or a survey's field codes
_MISTYPED = re.compile(r"^=|^\W*(?:\d|inf$)", re.IGNORECASE)
_CELLS_STUDIED = 240
_FEW_ROWS = 8  # in fewer, it may be by chance that a value does not recur


def filled(row: Row) -> list[str]:
    return [text for cell in row.cells if (text := cell.strip())]


def extent(row: Row) -> int:
    """The number of cells up to the last that holds something."""
    return next((k for k in range(len(row.cells), 0, -1) if row.cells[k - 1].strip()), 0)


class Opening:
    """The first rows of a table, none of them blank, and what its rows of data look like."""

    def __init__(self, rows: list[Row], expected: Expected) -> None:
        self.rows, self._names = rows, set(map(label_key, expected.names))
        self._words = {label_key(value) for value in expected.values if not (is_number(value) or is_missing(value))}
        self._typical = _typical(rows[:300])
        count = max(10, _CELLS_STUDIED // len(self._typical[-1].cells))
        self.body = self._typical[-count:]
        self.width = Counter(len(row.cells) for row in reversed(self.body)).most_common(1)[0][0]
        self.body = [row for row in self.body if len(row.cells) == self.width]
        columns = list(zip(*(row.cells for row in self.body), strict=True))
        self._numeric = {k for k, cells in enumerate(columns) if _mostly_numbers(cells)}
        self.usually_filled = [
            k for k, cells in enumerate(columns) if 2 * sum(map(bool, map(str.strip, cells))) > len(cells)
        ]
        self._values = cache(self._count_values)

    def split(self) -> tuple[int | None, int]:
        """The places of the header, if there is one, and of the first row of data."""
        rows, keys = self.rows, self._names
        header = next((k for k, row in enumerate(rows[:50]) if keys and keys <= set(map(label_key, row.cells))), None)
        below = range(0 if header is None else header + 1, len(rows))
        first = next((k for k in below if self._is_full(rows[k]) and self._is_data(rows[k])), None)
        if first is None:  # words alone, of which hardly any recurs
            if header is None:
                header = next((k for k, row in enumerate(rows) if len(filled(row)) > 1), 0)
            return header, header + 1
        header = self._best_header(first) if header is None else header
        if header is None:
            while first and rows[first - 1].number + 1 == rows[first].number and self._is_data(rows[first - 1]):
                first -= 1  # rows with gaps are still data
            return None, first
        if header + 1 < first and self.is_orange_types(header + 1):
            has_flags = header + 2 < first and rows[header + 2].number == rows[header].number + 2
            return header, header + 2 + has_flags
        marked = [k for k in range(header + 1, first) if self._is_notation(rows[k])]
        below = range(max(marked, default=header) + 1, first)
        return header, next((k for k in below if not self._has_units(rows[k])), first)

    def is_comment(self, cells: list[str], width: int) -> bool:
        """It starts with # and cannot be data. “# 10” may be a student, and #DIV/0! is an error in a cell."""
        if not cells[0].startswith("#") or is_missing(cells[0]):
            return False
        if len(cells) != width:
            return 0 in self._numeric or len(cells) > width or cells[0] == "#" or not any(map(is_number, cells))
        if not self._numeric:  # as # 40 is among numbers, so is # sunny beside sunny
            return cells[0].startswith("# ") and label_key(cells[0][2:]) in self._values(0)
        has_its_numbers = any(is_number(cells[k]) or is_missing(cells[k]) for k in self._numeric)
        return cells[0].startswith("# ") and (0 in self._numeric or not has_its_numbers)

    def is_orange_types(self, k: int) -> bool:
        """Under each name, Orange writes the column's type, or its values with spaces between them."""
        cells = filled(self.rows[k])
        if k < 1 or not 1 < len(cells) <= len(filled(self.rows[k - 1])):
            return False
        if _ORANGE_TYPES.isdisjoint(cells) or not all(cell in _ORANGE_TYPES or " " in cell for cell in cells):
            return False
        recurring = [cell.strip() for cell, count in self._label_counts(self.rows[k]) if count > 1 and cell.strip()]
        return recurring != cells and not any(" " in cell for cell in recurring)  # or it is data, such as c,,type 1

    def resembles_data(self, row: Row) -> bool:
        has_digits = any(map(str.isdecimal, "".join(row.cells)))
        return any(map(is_number, row.cells)) or (has_digits and self._has_known_label(row))

    def _best_header(self, first: int) -> int | None:
        """Of the names nearest the data, the row that has most: a title or a row of groups has fewer."""
        least = min(2, len(self.usually_filled))
        counts: dict[int, int] = {}
        for k in range(first - 1, -1, -1):
            row = self.rows[k]
            has_names = not all(self._has_known_label(self.rows[j]) for j in counts)
            if has_names and row.number + 1 < self.rows[k + 1].number:
                break
            cells = filled(row)
            under_names = k > 0 and (self._is_notation(row) or self.is_orange_types(k))
            flags = self.is_orange_types(k - 1)
            unnamed_index = len(cells) == 1 and extent(row) == self.width == 2
            if (len(cells) >= least or unnamed_index) and not (under_names or flags or self._is_data(row)):
                counts[k] = min(len(set(cells)), self.width)

        def rank(k: int) -> tuple[int, bool, int, bool, int, int]:
            """Names are terser than a title above them or a survey's questions below, and come before their units."""
            row = self.rows[k]
            over_numbers = sum(bool(cell.strip()) for place, cell in enumerate(row.cells) if place in self._numeric)
            words = len(" ".join(row.cells).replace(":", " : ").split())
            key_and_value = self.width == 2 and self._numeric and not self._is_named(row)  # Author,Ann
            order = k - 2 * first if key_and_value or row.cells[0].startswith("#") else -k
            only_words = not any(is_number(cell) or is_date(cell) or is_missing(cell) for cell in filled(row))
            return counts[k], not self._has_known_label(row), over_numbers, only_words, -words, order

        return max(counts, key=rank) if len(counts) > 1 else next(iter(counts), None)

    def _is_notation(self, row: Row) -> bool:
        """Units or a rule. Alone in a column of words, (none) is one of them."""
        places = [k for k, cell in enumerate(row.cells) if cell.strip()]
        if len(places) == 1 and places[0] not in self._numeric:
            return False
        return all(map(_UNIT.fullmatch, filled(row))) and not self._is_data(row)

    def _has_units(self, row: Row) -> bool:
        """Words above the numbers, in a row that neither has a label nor names somebody. In one column, it is data."""
        if len(self.usually_filled) < 2:
            return False
        words = any(k in self._numeric and not is_missing(cell) for k, cell in enumerate(row.cells))
        return words and not (any(map(is_number, row.cells)) or self._is_named(row) or self._has_known_label(row))

    def _is_named(self, row: Row) -> bool:
        """It has something in a column of names: one that holds neither numbers nor labels."""
        cells = enumerate(row.cells[: self.width])
        return any(k not in self._numeric and not is_missing(cell) and not self._values(k) for k, cell in cells)

    def _is_full(self, row: Row) -> bool:
        present = sum(k < len(row.cells) and bool(row.cells[k].strip()) for k in self.usually_filled)
        return present == len(self.usually_filled) and not all(map(is_missing, row.cells))

    def _is_data(self, row: Row) -> bool:
        if self.is_comment(row.cells, self.width) or filled(row)[:2] == ["(1)", "(2)"]:
            return False
        cells = [row.cells[k].strip() for k in self._numeric if k < len(row.cells) and not is_missing(row.cells[k])]
        numbers = [cell for cell in cells if is_number(cell)]
        if not cells:  # a row with gaps, but neither the rule under a header nor names such as Na,type
            if len(row.cells) > 1 and all(cell.startswith("--") for cell in filled(row)):
                return False
            if all(map(is_missing, row.cells)) or self._has_known_label(row):
                return True
            names = all(map(_UNIT.fullmatch, filled(row))) or self._unique_labels(row) or self._heads_an_index(row)
            return len(row.cells) == self.width and bool(self._numeric) and not names
        if not numbers:  # names, unless they are mistyped numbers
            return all(map(_MISTYPED.search, cells)) and self._has_known_label(row)
        if not all(map(str.isdecimal, numbers)):
            return True
        if len(numbers) < len(cells):
            return self._has_known_label(row)
        return not self._numbers_the_columns(row)

    def _heads_an_index(self, row: Row) -> bool:
        """As pandas and R write a header: with nothing above the numbers of the rows."""
        return (
            row is self.rows[0]
            and not row.cells[0]
            and self.width > 2
            and is_counting([other.cells[0] for other in self.rows[1:]])
        )

    def _numbers_the_columns(self, row: Row) -> bool:
        """The 0,1,2 that pandas writes at the top, above rows that show it to be no data."""
        if len(self._typical) < _FEW_ROWS or row is not self.rows[0] or not counts_columns(row):
            return False
        others = zip(*(other.cells for other in self.body if other is not row), strict=True)
        fractional = any(
            not any(cell.strip("- ").isdecimal() for cell in cells) and is_number(cells[0]) for cells in others
        )
        return bool(self._unique_labels(row)) or (fractional and len(self._typical) > 20)

    def may_be_names(self, row: Row) -> bool:
        """Nothing in a table tells the headers 2019,2020,result and sex,passed from 5,60,pas and other,passed."""
        unique = self._unique_labels(row)
        if not self._numeric:
            return not (self._names or self._words) and 2 * len(unique) >= len(self._label_counts(row)) > 0
        if len(self._typical) < _FEW_ROWS or not all(cell.isdecimal() for cell in filled(row) if is_number(cell)):
            return False
        return not all(map(is_number, unique)) and not self._has_known_label(row)

    def may_be_data(self, header: Row) -> bool:
        """Among words, names are known by not recurring. That says nothing if a row of data is like them."""
        if self._numeric or self._names or self._words or len(self.rows) >= _FEW_ROWS:
            return False
        return header is self.rows[0] and not all(map(self._has_known_label, self.rows[1:]))

    def _unique_labels(self, row: Row) -> list[str]:
        return [cell for cell, count in self._label_counts(row) if count == 1 and not is_missing(cell)]

    def _has_known_label(self, row: Row) -> bool:
        if self._words and not self._words.isdisjoint(map(label_key, row.cells)):
            return True
        return any(count > 1 and not is_missing(cell) for cell, count in self._label_counts(row))

    def _label_counts(self, row: Row) -> list[tuple[str, int]]:
        """The row's cells in columns that have few values, and how often each occurs there."""
        counted = [(cell, self._values(k)) for k, cell in enumerate(row.cells[: min(self.width, 64)])]
        return [(cell, values[label_key(cell)]) for cell, values in counted if values]

    def _count_values(self, column: int) -> Counter[str]:
        spellings = Counter(row.cells[column] for row in self.rows if column < len(row.cells))
        values: Counter[str] = Counter()
        if len(spellings) <= 2 * MAX_CLASSES:
            for spelling, count in spellings.items():
                values[label_key(spelling)] += count
        if not self._numeric:  # one no beside one yes is as good as a word that recurs
            values.update({word for pair in permutations(values, 2) if is_known_pair(*pair) for word in pair})
        repeated = sum(count for count in values.values() if count > 1)
        return values if 2 * repeated >= values.total() else Counter()


def _typical(rows: list[Row]) -> list[Row]:
    """The rows with numbers, as titles and notes have none. But a code such as 007 may be all there is among words."""
    with_numbers = [row for row in rows if any(map(is_number, row.cells))]
    below = (row for row in rows if with_numbers and row.number >= with_numbers[0].number and len(filled(row)) > 1)
    return with_numbers if 2 * len(with_numbers) > len(list(below)) else rows


def counts_columns(row: Row) -> bool:
    return is_counting(filled(row))


def is_counting(cells: list[str]) -> bool:
    """From 0 or from 1."""
    return any(cells == [str(k + start) for k in range(len(cells))] for start in (0, 1))


def _mostly_numbers(cells: tuple[str, ...]) -> bool:
    present = [cell for cell in cells if not is_missing(cell)]
    return 2 * sum(map(is_number, present)) >= len(present) > 0
