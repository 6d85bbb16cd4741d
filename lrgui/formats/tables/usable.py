"""Which columns make sense as features, judged from all of their cells."""

from collections.abc import Sequence

import numpy as np

from lrgui.core.features import Basis
from lrgui.core.label_types import label_key
from lrgui.core.messages import InputError, tr
from lrgui.data.labels import listed
from lrgui.formats.tables.columns import INDEX_NAME
from lrgui.formats.tables.numbers import Notation, Numbers, is_missing, is_number
from lrgui.formats.tables.parsed import Parsed, Request, feature_request, parse_columns
from lrgui.formats.tables.table import Progress, Table
from lrgui.formats.tables.words import TooManyValues, Words

MANY_LEVELS = 20

_MOST_LEVELS = 100  # beyond this, words are names or free text
_WEIGHTS_PROPOSED = 200  # these fit in a moment


def usable_features(table: Table, places: list[int], outcome: list[Request], notation: Notation) -> list[int]:
    """All but identifiers, free text, constants and near-empty columns. One with a faulty cell stays, to be named.

    `outcome` is the label, and then any column that counts.
    """
    Basis.raw(sum(table.columns[k].kind != "text" for k in places), 1).products  # noqa: B018 (it refuses too many)
    return list(_usable(table, [feature_request(table, k) for k in places], outcome, notation, None))


def proposed_features(
    table: Table,
    places: list[int],
    categorical: list[int],
    outcome: list[Request],
    notation: Notation,
    progress: Progress | None,
) -> tuple[list[int], list[int]]:
    """Usable columns that open and fit together, and those of them that are numbers to be read as categories."""
    requests = [feature_request(table, k, k in categorical) for k in places]
    found = _usable(table, requests, outcome, notation, progress)
    odd = [k for k, each in found.items() if isinstance(each, InputError) and table.columns[k].categorical]
    recurring = _usable(table, [(k, "words") for k in odd], outcome, notation, None)
    found |= {k: each for k, each in recurring.items() if _has_common_words(each)}  # such as 0, 1, 2, 3+
    columns = {k: each for k, each in found.items() if not isinstance(each, InputError)}
    label = parse_columns(table, outcome, notation)[0]
    doubtful = [k for k, each in columns.items() if _is_serial(table, k, each) or _restates(each, label)]
    columns = {k: each for k, each in columns.items() if k not in doubtful} or columns
    weights = {k: _level_count(each) - 1 if isinstance(each, Words) else 1 for k, each in columns.items()}
    room = _WEIGHTS_PROPOSED if len(outcome) > 1 else min(_WEIGHTS_PROPOSED, max(2, len(table) // 3))
    left = np.ones(len(table), bool) if isinstance(label, InputError) else ~label.missing
    chosen, enough = list[int](), np.count_nonzero(left) / 2
    for k in sorted(columns, key=lambda k: (weights[k], np.count_nonzero(columns[k].missing))):
        if not chosen or (weights[k] <= room and np.count_nonzero(left & ~columns[k].missing) >= enough):
            chosen.append(k)
            room, left = room - weights[k], left & ~columns[k].missing
    chosen = sorted(chosen) or list(found)[:1]  # whose fault may be a question that the dialog can ask
    return chosen, [k for k in chosen if isinstance(found[k], Words) and table.columns[k].kind != "text"]


def is_constant(table: Table, place: int, notation: Notation, progress: Progress | None) -> bool:
    words = parse_columns(table, [(place, "words")], notation, progress)[0]
    return isinstance(words, Words) and _level_count(words) < 2


def is_free_text(table: Table, place: int, column: Parsed | InputError) -> bool:
    """Names, tickets and the like: neither numbers nor a category."""
    if isinstance(column, InputError):
        return isinstance(column, TooManyValues) or (table.columns[place].kind == "number" and _are_codes(table, place))
    if not isinstance(column, Words) or table.columns[place].kind != "text":
        return False
    return len(column.spellings) > max(MANY_LEVELS, int(np.count_nonzero(~column.missing)) // 2)


def refuse_stray_words(table: Table, place: int, words: Words) -> None:
    """Many different numbers are no category, however often a word such as “absent” comes between them."""
    strays = [k for k, spelling in enumerate(words.spellings) if not is_number(spelling)]
    numbers, column = len(words.spellings) - len(strays), table.columns[place]
    if strays and numbers > max(MANY_LEVELS, len(strays)) and not column.levels:
        at = np.isin(words.codes, strays).argmax()
        message, cell = tr("Row {row}, column “{column}”: “{cell}” is not a number."), words.spellings[words.codes[at]]
        raise InputError(message.format(row=table.row_numbers[at], column=column.name, cell=listed([cell])))


def _usable(
    table: Table, requests: Sequence[Request], outcome: list[Request], notation: Notation, progress: Progress | None
) -> dict[int, Parsed | InputError]:
    label, *found = parse_columns(table, [outcome[0], *requests, *outcome[1:]], notation, progress)
    labelled = np.ones(len(table), bool) if isinstance(label, InputError) else ~label.missing
    usable: dict[int, Parsed | InputError] = {}
    row_names = usable.copy()  # of counted rows: they would leave other features nothing to explain
    for (k, kind), column in zip(requests, found, strict=False):
        if isinstance(column, InputError):
            if not isinstance(column, TooManyValues) and not (kind == "numbers" and _are_codes(table, k)):
                usable[k] = column
            continue
        present = labelled & ~column.missing
        count = int(np.count_nonzero(present))
        values = (column.values if isinstance(column, Numbers) else column.codes)[present]
        if not count or 2 * count < np.count_nonzero(labelled) or values.min() == values.max():
            continue
        if isinstance(column, Numbers):
            if not _is_identifier(table, k, column):
                usable[k] = column
            continue
        try:
            refuse_stray_words(table, k, column)
        except InputError as error:
            usable |= {} if _are_codes(table, k) else {k: error}
            continue
        levels, counted = _level_count(column), len(outcome) > 1
        if 1 < levels <= min(_MOST_LEVELS, max(2, count // 2, counted * min(MANY_LEVELS, count - 1))):
            usable[k] = column
        elif counted and 1 < levels <= _MOST_LEVELS:
            row_names[k] = column
    return usable or row_names


def _level_count(words: Words) -> int:
    return len(set(map(label_key, words.spellings)))


def _are_codes(table: Table, place: int) -> bool:
    """Tickets such as 113803 and PC 17599: more different words than slips of the pen would give."""
    cells = {cell.strip() for cell in table.blocks[0].columns([place])[0][:200] if not is_missing(cell)}
    return sum(not (is_number(cell) or cell.startswith("=")) for cell in cells) > max(4, len(cells) // 10)


def _has_common_words(column: Parsed | InputError) -> bool:
    if not isinstance(column, Words):
        return False
    sizes = np.bincount(column.codes[~column.missing])
    return all(size > 2 for size, word in zip(sizes, column.spellings, strict=True) if not is_number(word))


def _is_identifier(table: Table, place: int, numbers: Numbers) -> bool:
    """Headed id or the like, though its values repeat; or the first column of a wider table, counting its rows."""
    column, values = table.columns[place], numbers.values[~numbers.missing]
    if not column.whole:
        return False
    if INDEX_NAME.fullmatch(column.name) and column.name.lower().endswith(("id", "号")):
        return True
    counts_rows = len(values) >= 20 and values[0] <= 1 and bool((np.diff(values) == 1).all())
    return place == 0 and len(table.columns) > 3 and counts_rows


def _is_serial(table: Table, place: int, column: Parsed) -> bool:
    """A first column that numbers the rows, or that has no name and long numbers which hardly repeat."""
    if place or not isinstance(column, Numbers) or not table.columns[0].whole or len(table) < 20:
        return False
    values = column.values[~column.missing]
    long = not table.has_header and len(table.columns) > 3 and values.min() >= 10_000
    return bool((np.diff(values) == 1).all() or (long and len(np.unique(values)) > 0.8 * len(values)))


def _restates(column: Parsed, label: Parsed | InputError) -> bool:
    """The label in other words, or the number whose sign it is, as a day's return is to “Up” and “Down”."""
    if not isinstance(label, Words) or np.count_nonzero(both := ~(column.missing | label.missing)) < 20:
        return False
    if isinstance(column, Words):
        alike, sides = len(column.spellings) == len(label.spellings), [column.codes]
    else:
        alike, sides = len(label.spellings) == 2, [(column.values > 0) * 1, (column.values >= 0) * 1]
    if not alike:
        return False
    codes, classes = label.codes[both], len(label.spellings)
    for side in (each[both] for each in sides):
        class_of = np.full(classes, -1)
        class_of[side] = codes
        if (class_of[side] == codes).all():
            return True
    return False
