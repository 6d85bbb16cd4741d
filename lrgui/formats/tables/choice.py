"""Which columns to use: the obvious ones, a guess, or those that the user or a model names."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import chain
from typing import Any

from lrgui.core.label_types import label_key
from lrgui.core.limits import MAX_TERMS
from lrgui.core.messages import InputError, tr
from lrgui.core.model import Model
from lrgui.data.labels import listed
from lrgui.formats.tables.counts import counts_question
from lrgui.formats.tables.numbers import MISSING_LABELS, Notation, is_number
from lrgui.formats.tables.parsed import Request, feature_request
from lrgui.formats.tables.questions import UnclearColumns, UnclearHeader
from lrgui.formats.tables.table import FEATURE_KINDS, Expected, Progress, Table
from lrgui.formats.tables.usable import is_constant, proposed_features, usable_features

_LABEL_NAME = re.compile(
    r"(?i)class|label|target|outcome|result|species|diagnosis|survived|admit|admitted|pass|passed|churn|y"
    r"|类别|标签|结果"
)
_CATEGORY_NAME = re.compile(r"(?i).*(?:class|rank|colou?r|type|group|region|race|category|类型|类别|组别|地区)")


@dataclass(frozen=True)
class Choice:
    """Every number is a place in `Table.columns`. What is said of a column that is not a feature has no effect."""

    features: tuple[int, ...]
    label: int  # with trials or failures, it counts the successes
    classes: tuple[str, ...] | None = None  # those to keep, in order; None keeps all, in their natural order
    notation: Notation = field(default_factory=Notation)
    _: KW_ONLY
    categorical: tuple[int, ...] = ()  # read as categories, as columns of words are anyway
    reference: tuple[tuple[int, str], ...] = ()  # a category, and the level that its others are compared with
    interactions: tuple[tuple[int, int], ...] = ()
    counts: int | None = None  # at most one of these three
    trials: int | None = None
    failures: int | None = None
    test_rows: tuple[int, str] | None = None  # a column, and the value that marks a row as one to test on

    @property
    def splitting(self) -> tuple[int, ...]:
        """The column that marks the test rows, if there is one. It is a feature only when asked for."""
        return self.test_rows[:1] if self.test_rows else ()

    @property
    def counting(self) -> tuple[int, ...]:
        """The column of counts, trials or failures, if there is one."""
        return tuple(k for k in (self.counts, self.trials, self.failures) if k is not None)

    @property
    def used(self) -> set[int]:
        return {*self.features, self.label, *self.counting, *self.splitting}

    @property
    def marked(self) -> set[int]:
        """The columns that have been made categories, given a reference or put in an interaction."""
        return {*self.categorical, *dict(self.reference), *chain(*self.interactions)}

    @property
    def counts_successes(self) -> bool:
        return self.trials is not None or self.failures is not None

    def with_features(self, places: Iterable[int]) -> "Choice":
        features = set(places)
        interactions = tuple(pair for pair in self.interactions if features.issuperset(pair))
        return replace(self, features=tuple(sorted(features)), interactions=interactions)

    def requests(self, table: Table) -> list[Request]:
        """How each column is parsed: the features, the label, and then any that counts."""
        label: Request = (self.label, "numbers" if self.counts_successes else "words")
        features = [feature_request(table, k, k in self.categorical) for k in self.features]
        return [*features, label, *((k, "numbers") for k in self.counting)]


def obvious_choice(table: Table) -> Choice | None:
    """One or two columns of numbers and a label, and nothing else but an index and the file's own counts."""
    if not _is_plain(table, _others(table, [_usual_label(table)])) or table.unclear_header:
        return None
    try:
        choice = choose(table)
    except InputError:
        return None
    return choice if table.columns[choice.label].categorical else None


def header_question(table: Table) -> UnclearHeader | None:
    if not table.unclear_header:
        return None
    number, cells = table.unclear_header.number, map(str.strip, table.unclear_header.cells)
    return UnclearHeader(tr("Does row {row} ({cells}) hold names or data?", row=number, cells=listed(cells)))


def guess_choice(table: Table, progress: Progress | None = None, notation: Notation | None = None) -> Choice:
    """A model that opens, for a dialog to start from. It has no features if no other column can be one.

    It parses the whole table, once: what follows it is quick.
    """
    columns, label, notation = table.columns, _usual_label(table), notation or Notation()
    counting = (question := counts_question(table, label)) and question.likely
    if table.marked_label is None and not (counting and counting.role != "counts"):
        label = obvious.label if (obvious := obvious_choice(table)) else _likely_label(table, label, notation, progress)
        counting = (question := counts_question(table, label)) and question.likely
    choice = Choice((), label, notation=notation)
    if counting and columns[counting.column].whole and counting.column != counting.label:
        role: dict[str, Any] = {counting.role: counting.column}
        choice = replace(choice, label=counting.label, **role)
    places = _others(table, [choice.label, *choice.counting])[:MAX_TERMS]
    codes = [k for k in places if columns[k].whole and columns[k].categorical and not columns[k].binary]
    categorical = [k for k in codes if _CATEGORY_NAME.fullmatch(columns[k].name)]
    features, categorical = proposed_features(table, places, categorical, choice.requests(table), notation, progress)
    return replace(choice, features=tuple(features), categorical=tuple(categorical))


def choose(table: Table, features: Sequence[str] | None = None, label: str | None = None, **roles: Any) -> Choice:
    """Columns by name or by number from 1. What is not named has to follow from what is left, beyond doubt.

    `roles` are the other fields of the Choice.
    """
    if len(table.columns) < 2:
        raise InputError(tr("The table has only one column. It needs a feature and a label."))
    named, choice = [find_column(table, name) for name in features or ()], Choice((), 0, **roles)
    aside = [*named, *choice.counting, *choice.splitting]
    target = _usual_label(table, aside) if label is None else find_column(table, label)
    choice, all_named = replace(choice, features=tuple(named), label=target), bool(named) and label is not None
    weight = table.marked_counts
    if weight is not None and not choice.counting and weight not in (*named, target):
        choice = replace(choice, counts=weight) if table.columns[weight].whole or not all_named else choice
    places = _others(table, [target, *choice.counting, *choice.splitting])
    wide = features is None and len(places) > 2 and table.marked_label is None
    if label is None and (wide or _has_rival(table, target, aside)):
        raise _unclear(table)
    if not (all_named or choice.counting) and (question := counts_question(table, target)):
        raise question
    if features is not None:
        return choice
    if not _is_plain(table, places):
        others = [k for k in places if k not in choice.marked]
        places = usable_features(table, others, choice.requests(table), choice.notation)
    if not (places := sorted({*places, *choice.marked} - {target, *choice.counting})):
        raise _unclear(table)
    return replace(choice, features=tuple(places))


def expected_by(model: Model, columns: Sequence[str] = ()) -> Expected:
    """A header is known by the features, or by the `columns` that stand for them."""
    levels = [level for category in model.basis.encoding.categories for level in category.levels]
    names = columns if columns and not any(map(is_number, columns)) else model.features
    return Expected(names, (*levels, *model.classes))


def features_for(table: Table, names: Sequence[str], classes: Sequence[str]) -> tuple[int, ...]:
    """The columns that hold a model's features: by name, or else by number or position if there is just one way."""
    found = [place for name in names if table.has_header and (place := column_named(table, name)) is not None]
    if len(set(found)) == len(names):
        return tuple(found)
    usable, ways = _others(table, []), set()
    numbered = [int(match[1]) - 1 for name in names if (match := re.fullmatch(r"x([1-9][0-9]{0,5})", name))]
    default_names = numbered == list(range(len(names)))
    if not table.has_header and not default_names and len(numbered) == len(names) and set(numbered) <= set(usable):
        ways.add(tuple(numbered))  # the model came from a file laid out like this one
    # Without a header, a column that counts the rows may just as well be the first feature.
    if (default_names and not found) if table.has_header else all(column.kind != "index" for column in table.columns):
        # A column with no values may be a feature that these few rows lack. At a side, it may also be a margin.
        places = sorted([*usable, *(k for k, column in enumerate(table.columns) if column.kind == "empty")])
        for own in (places, [k for k in places if usable and usable[0] <= k <= usable[-1]]):
            has_labels = len(own) == len(names) + 1 and _may_be_labels(table, own[-1], classes)
            if has_labels or len(own) == len(names):
                ways.add(tuple(own[: len(names)]))
    if len(ways) == 1:
        return ways.pop()
    message = tr("The model needs the features {names}, so choose them from the table's columns: {columns}.")
    raise UnclearColumns(message.format(names=listed(names), columns=table.listing))


def find_column(table: Table, name: str) -> int:
    name = name.strip()
    place = column_named(table, name)
    if place is None and re.fullmatch("[0-9]{1,6}", name) and 1 <= int(name) <= len(table.columns):
        place = int(name) - 1
    if place is None:
        raise InputError(tr("There is no column “{name}”. Choose from: {columns}.", name=name, columns=table.listing))
    return place


def column_named(table: Table, name: str) -> int | None:
    """The column with just that name, or else the only one that differs in no more than case and spacing."""
    for simplify in (str, lambda text: re.sub(r"[\s_.]", "", label_key(text))):
        wanted = simplify(name)
        matches = [k for k, column in enumerate(table.columns) if simplify(column.name) == wanted]
        if len(matches) == 1:
            return matches[0]
    return None


def _may_be_labels(table: Table, place: int, classes: Sequence[str]) -> bool:
    return {label_key(row.cells[place]) for row in table.preview()} - MISSING_LABELS <= set(map(label_key, classes))


def _usual_label(table: Table, features: Sequence[int] = ()) -> int:
    """The column that the file marks, or else the last; in a narrow table, the only one that can be a label."""
    if table.marked_label is not None:
        return table.marked_label
    places = _others(table, features) or [len(table.columns) - 1]
    few = [k for k in places if table.columns[k].categorical]
    if len(few) == 1 and len(places) + len(features) <= 3:
        column = table.columns[few[0]]
        if column.kind == "text" or _LABEL_NAME.fullmatch(column.name):  # few numbers may as well be doses
            return few[0]
    return places[-1]


def _likely_label(table: Table, usual: int, notation: Notation, progress: Progress | None) -> int:
    """Of the columns with a few values: one named like a label, the usual one, one with two values, one of words."""

    def merit(k: int) -> tuple[bool, bool, bool, bool, int]:
        column = table.columns[k]
        return bool(_LABEL_NAME.fullmatch(column.name)), k == usual, column.binary, column.kind == "text", -k

    few = sorted((k for k in _others(table, []) if table.columns[k].categorical), key=merit, reverse=True)
    return next((k for k in few if not is_constant(table, k, notation, progress)), few[0] if few else usual)


def _has_rival(table: Table, label: int, features: Sequence[int]) -> bool:
    """Another column is named like a label and could be one, as in y,age,smoker. But the y of x,y is a coordinate."""
    if label == table.marked_label:
        return False
    names = [column.name.lower() for column in table.columns]
    first = min(_others(table, []), default=label)
    for k, column in enumerate(table.columns):
        if k == label or k in features or not _LABEL_NAME.fullmatch(names[k]) or (names[k] == "y" and "x" in names[:k]):
            continue
        could_be = column.binary or column.kind == "empty" or (k == first and column.categorical)
        if could_be and column.kind != "meta" and (names[k] == "y" or not _LABEL_NAME.fullmatch(names[label])):
            return True
    return False


def _others(table: Table, taken: Sequence[int]) -> list[int]:
    aside = {*taken, table.marked_counts}
    return [k for k, column in enumerate(table.columns) if column.kind in FEATURE_KINDS and k not in aside]


def _is_plain(table: Table, places: Sequence[int]) -> bool:
    return len(places) in (1, 2) and all(table.columns[k].kind == "number" for k in places)


def _unclear(table: Table) -> UnclearColumns:
    return UnclearColumns(tr("Choose the features and the label from: {columns}.", columns=table.listing))
