"""Telling the header and the titles above it from the rows of data."""

from lrgui.formats.tables.dates import is_date
from lrgui.formats.tables.numbers import is_missing, is_number
from lrgui.formats.tables.opening import UNIT, Opening, extent, filled
from lrgui.formats.tables.table import Row

_ORANGE_TYPES = {"c", "d", "s", "t", "continuous", "discrete", "string", "text", "time"}


def find_header(opening: Opening) -> tuple[int | None, int]:
    """The places of the header, if there is one, and of the first row of data."""
    rows = opening.rows
    telling = not all(is_number(name) or name in opening.words for name in opening.names)  # or data could have them
    header = next((k for k, row in enumerate(rows[:50]) if telling and opening.has_names(row)), None)
    below = range(0 if header is None else header + 1, len(rows))
    first = next((k for k in below if opening.is_full(rows[k]) and opening.is_data(rows[k])), None)
    if first is None:  # words alone, of which hardly any recurs
        if header is None:
            header = next((k for k, row in enumerate(rows) if len(filled(row)) > 1), 0)
        return header, header + 1
    header = _best_header(opening, first) if header is None else header
    if header is None:
        while first and rows[first - 1].number + 1 == rows[first].number and opening.is_data(rows[first - 1]):
            first -= 1  # rows with gaps are still data
        return None, first
    if header + 1 < first and is_orange_types(opening, header + 1):
        has_flags = header + 2 < first and rows[header + 2].number == rows[header].number + 2
        return header, header + 2 + has_flags
    marked = [k for k in range(header + 1, first) if _is_notation(opening, rows[k])]
    below = range(max(marked, default=header) + 1, first)
    return header, next((k for k in below if not _has_units(opening, rows[k])), first)


def is_orange_types(opening: Opening, k: int) -> bool:
    """Under each name, Orange writes the column's type, or its values with spaces between them."""
    cells = filled(opening.rows[k])
    if k < 1 or not 1 < len(cells) <= len(filled(opening.rows[k - 1])):
        return False
    if _ORANGE_TYPES.isdisjoint(cells) or not all(cell in _ORANGE_TYPES or " " in cell for cell in cells):
        return False
    recurring = [cell.strip() for cell, count in opening.label_counts(opening.rows[k]) if count > 1 and cell.strip()]
    return recurring != cells and not any(" " in cell for cell in recurring)  # or it is data, such as c,,type 1


def _best_header(opening: Opening, first: int) -> int | None:
    """Of the names nearest the data, the row that has most: a title or a row of groups has fewer."""
    rows, least = opening.rows, min(2, len(opening.usually_filled))
    counts: dict[int, int] = {}
    for k in range(first - 1, -1, -1):
        row = rows[k]
        has_names = not all(opening.has_known_label(rows[j]) for j in counts)
        if has_names and row.number + 1 < rows[k + 1].number:
            break
        cells = filled(row)
        under_names = k > 0 and (_is_notation(opening, row) or is_orange_types(opening, k))
        flags = is_orange_types(opening, k - 1)
        unnamed_index = len(cells) == 1 and extent(row) == opening.width == 2
        if (len(cells) >= least or unnamed_index) and not (under_names or flags or opening.is_data(row)):
            counts[k] = min(len(set(cells)), opening.width)

    def rank(k: int) -> tuple[int, bool, int, bool, int, int]:
        """Names are terser than a title above them or a survey's questions below, and come before their units."""
        row = rows[k]
        over_numbers = sum(bool(cell.strip()) for place, cell in enumerate(row.cells) if place in opening.numeric)
        words = len(" ".join(row.cells).replace(":", " : ").split())
        key_and_value = opening.width == 2 and opening.numeric and not _is_named(opening, row)  # Author,Ann
        order = k - 2 * first if key_and_value or row.cells[0].startswith("#") else -k
        only_words = not any(is_number(cell) or is_date(cell) or is_missing(cell) for cell in filled(row))
        return counts[k], not opening.has_known_label(row), over_numbers, only_words, -words, order

    return max(counts, key=rank) if len(counts) > 1 else next(iter(counts), None)


def _is_notation(opening: Opening, row: Row) -> bool:
    """Units or a rule. Alone in a column of words, (none) is one of them."""
    places = [k for k, cell in enumerate(row.cells) if cell.strip()]
    if len(places) == 1 and places[0] not in opening.numeric:
        return False
    return all(map(UNIT.fullmatch, filled(row))) and not opening.is_data(row)


def _has_units(opening: Opening, row: Row) -> bool:
    """Words above the numbers, in a row that neither has a label nor names somebody. In one column, it is data."""
    if len(opening.usually_filled) < 2 or not opening.over_numbers(row):
        return False
    has_numbers = any(map(is_number, row.cells)) or opening.numbers(row)
    return not (has_numbers or _is_named(opening, row) or opening.has_known_label(row))


def _is_named(opening: Opening, row: Row) -> bool:
    """It has something in a column of names: one that holds neither numbers nor labels."""
    cells = enumerate(row.cells[: opening.width])
    return any(k not in opening.numeric and not is_missing(cell) and not opening.values(k) for k, cell in cells)
