"""Whether a first row could as well be names as data, so that the user has to say."""

from lrgui.core.label_types import label_key
from lrgui.formats.tables.numbers import is_missing, is_number
from lrgui.formats.tables.opening import FEW_ROWS, MANY_ROWS, MISTYPED, Opening, is_counting
from lrgui.formats.tables.table import Row


def may_be_names(opening: Opening, row: Row) -> bool:
    """Nothing in a table tells the headers 2019,2020,result and sex,passed from 5,60,pas and other,passed."""
    unique = opening.unique_labels(row)
    if opening.has_names(row) or (unique and opening.numbers_the_columns(row)):
        return True
    if not opening.numeric and opening.words:  # smoker,result has a level, but no class
        last = row.cells[-1]
        return len(row.cells) - 1 in _known_columns(opening) and not (is_missing(last) or _is_known(opening, last))
    if not opening.numeric:
        return 2 * len(unique) >= len(opening.labels(row)) > 0 or _stands_out(opening, row)
    if all(map(is_number, unique)):
        return False
    numbers = opening.numbers(row)
    if opening.has_known_label(row):  # as 1,2,3,result has, above answers from 1 to 5
        return len(numbers) > 1 and is_counting(numbers) and _stands_out(opening, row)
    if all(map(str.isdecimal, numbers)):
        return len(opening.typical) >= FEW_ROWS or _stands_out(opening, row)
    return len(opening.typical) > MANY_ROWS and _stands_out(opening, row)  # names such as 400.5 are rare


def may_be_data(opening: Opening, header: Row) -> bool:
    """Names are known by standing above numbers, or else by not recurring, which may be chance."""
    if header is not opening.rows[0] or opening.has_names(header):
        return False
    if opening.over_numbers(header):
        return _may_have_a_typo(opening, header)
    if opening.heads_an_index(header):
        return False
    if known := _known_columns(opening):  # a single strange word may be a new level
        return len(known) == 1
    return not (_stands_out(opening, header) or (len(opening.rows) >= FEW_ROWS and opening.unique_labels(header)))


def resembles_data(opening: Opening, header: Row) -> bool:
    has_digits = any(map(str.isdecimal, "".join(header.cells)))
    return any(map(is_number, header.cells)) or (has_digits and opening.has_known_label(header))


def _may_have_a_typo(opening: Opening, row: Row) -> bool:
    """It has just one word in the place of a number, and the rest of it would do for data."""
    cells, numbers = opening.over_numbers(row), opening.numbers(row)
    if len(cells) != len(numbers) + 1:
        return False
    like_data = MISTYPED.search(cells[0]) or any(_is_known(opening, cell) for cell in row.cells)
    return bool(numbers or (like_data and not opening.unique_labels(row)))


def _is_known(opening: Opening, cell: str) -> bool:
    return label_key(cell) in opening.words


def _known_columns(opening: Opening) -> set[int]:
    return {k for row in opening.body for k, cell in enumerate(row.cells) if _is_known(opening, cell)}


def _stands_out(opening: Opening, row: Row) -> bool:
    """It has a word of its own in a column where hardly any other row has, such as result above yes and no."""
    for cell, values in opening.labels(row):
        own = label_key(cell)
        others = [count for value, count in values.items() if value != own and not is_missing(value)]
        is_word = not (is_missing(cell) or is_number(cell))
        if is_word and values[own] == 1 and len(others) > 1 and 10 * others.count(1) <= sum(others):
            return True
    return False
