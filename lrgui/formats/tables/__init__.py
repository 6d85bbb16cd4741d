"""Tables in: a file or pasted text → Table; a Table and a Choice of columns → points."""

from lrgui.formats.tables.choice import (
    Choice,
    choose,
    features_for,
    find_column,
    guess_choice,
    header_question,
    obvious_choice,
)
from lrgui.formats.tables.counts import counts_question
from lrgui.formats.tables.numbers import Notation
from lrgui.formats.tables.points import Points, read_classes, read_features, read_points
from lrgui.formats.tables.questions import (
    AmbiguousNumbers,
    LikelyCounts,
    Question,
    UnclearClasses,
    UnclearColumns,
    UnclearEncoding,
    UnclearHeader,
)
from lrgui.formats.tables.reader import MAX_BYTES, read_pasted, read_table
from lrgui.formats.tables.table import Column, Progress, Table
from lrgui.formats.tables.text import ENCODINGS

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "AmbiguousNumbers",
    "Choice",
    "Column",
    "LikelyCounts",
    "Notation",
    "Points",
    "Progress",
    "Question",
    "Table",
    "UnclearClasses",
    "UnclearColumns",
    "UnclearEncoding",
    "UnclearHeader",
    "choose",
    "counts_question",
    "features_for",
    "find_column",
    "guess_choice",
    "header_question",
    "obvious_choice",
    "read_classes",
    "read_features",
    "read_pasted",
    "read_points",
    "read_table",
]
