"""Tables in: a file or pasted text → Table; a Table and a Choice of columns → points."""

from lrgui.formats.tables.choice import (
    Choice,
    UnclearColumns,
    choose,
    features_for,
    find_column,
    guess_choice,
    obvious_choice,
)
from lrgui.formats.tables.numbers import AmbiguousNumbers
from lrgui.formats.tables.points import Points, read_classes, read_features, read_points
from lrgui.formats.tables.reader import MAX_BYTES, read_pasted, read_table
from lrgui.formats.tables.table import Column, Progress, Table
from lrgui.formats.tables.text import ENCODINGS

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "AmbiguousNumbers",
    "Choice",
    "Column",
    "Points",
    "Progress",
    "Table",
    "UnclearColumns",
    "choose",
    "features_for",
    "find_column",
    "guess_choice",
    "obvious_choice",
    "read_classes",
    "read_features",
    "read_pasted",
    "read_points",
    "read_table",
]
