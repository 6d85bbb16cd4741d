"""What a choice of columns costs in rows, and what each column would do to it."""

from typing import NamedTuple

import numpy as np

from lrgui.core.messages import InputError
from lrgui.formats.tables.choice import Choice
from lrgui.formats.tables.levels import ordered_classes
from lrgui.formats.tables.numbers import Notation
from lrgui.formats.tables.parsed import feature_request, parse_columns, words_of
from lrgui.formats.tables.table import Progress, Table
from lrgui.formats.tables.usable import is_free_text
from lrgui.formats.tables.words import Words


class Gaps(NamedTuple):
    rows: int  # all but blank ones and those of classes that are not kept
    left_out: int  # of those, for a missing value
    change: tuple[int, ...]  # by column: how many more ticking it leaves out; if it is in use, minus how many it costs
    problems: dict[int, InputError]  # why a column cannot be read in its role, or, if it has none, as a feature
    free_text: frozenset[int]  # the columns of names, tickets and the like


def find_gaps(table: Table, choice: Choice, progress: Progress | None = None) -> Gaps:
    """The first call parses every column that has not been parsed yet. Later ones take milliseconds."""
    used = dict(choice.requests(table))
    requests = [
        (k, used[k]) if k in used else feature_request(table, k, k in choice.categorical)
        for k in range(len(table.columns))
    ]
    found = parse_columns(table, requests, choice.notation, progress)
    masks = {k: each.missing for k, each in enumerate(found) if not isinstance(each, InputError) and each.missing.any()}
    counted = ~table.blank if masks else np.ones(len(table), bool)
    if choice.classes is not None and isinstance(label := found[choice.label], Words):
        counted &= label.among(choice.classes) | label.missing
    lacking = sum((masks[k] for k in used if k in masks), np.zeros(len(table), np.int16))
    complete, one_short = counted & (lacking == 0), counted & (lacking == 1)
    change = [0] * len(found)
    for k, mask in masks.items():
        change[k] = int(-np.count_nonzero(mask & one_short) if k in used else np.count_nonzero(mask & complete))
    problems = {k: each for k, each in enumerate(found) if isinstance(each, InputError)}
    free_text = frozenset(k for k, each in enumerate(found) if k != choice.label and is_free_text(table, k, each))
    rows = int(np.count_nonzero(counted))
    return Gaps(rows, rows - int(np.count_nonzero(complete)), tuple(change), problems, free_text)


def column_levels(table: Table, place: int, notation: Notation, progress: Progress | None = None) -> tuple[str, ...]:
    """The levels that a column has as a category. The first is the reference, unless another is chosen."""
    return ordered_classes(table.columns[place], words_of(table, place, notation, progress).spellings)
