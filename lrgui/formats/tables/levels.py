"""The levels that a file declares for a column, and the order that they give to classes."""

import re
from collections.abc import Sequence

from lrgui.core.label_types import label_key
from lrgui.data.labels import class_names, is_known_pair
from lrgui.formats.tables.numbers import MISSING_LABELS
from lrgui.formats.tables.table import Block, Column


def in_class_order(levels: tuple[str, ...]) -> tuple[str, ...]:
    """As they were listed, except that yes comes after no."""
    return levels[::-1] if len(levels) == 2 and is_known_pair(levels[1], levels[0]) else levels


def orange_levels(declaration: str, blocks: Sequence[Block], place: int) -> tuple[str, ...]:
    """Orange lists the values with spaces between them, or says `d` and leaves them to be found."""
    if declaration not in ("d", "discrete"):
        return in_class_order(tuple(word.replace("\\ ", " ") for word in re.split(r"(?<!\\) +", declaration)))
    found: dict[str, None] = {}
    for block in blocks:
        found |= dict.fromkeys(block.columns([place])[0])
    return class_names([cell for cell in found if label_key(cell) not in MISSING_LABELS])


def ordered_classes(column: Column, spellings: Sequence[str]) -> tuple[str, ...]:
    """The classes that these spellings make, in the order of the column's levels, or else in their natural one."""
    places = {label_key(level): k for k, level in enumerate(column.levels)}
    names = tuple(sorted(class_names(spellings), key=lambda name: places.get(label_key(name), len(places))))
    return in_class_order(names)
