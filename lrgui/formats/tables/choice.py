"""Which columns to use: the obvious ones, a guess, or those that the user or a model names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from lrgui.core.label_types import label_key
from lrgui.core.messages import InputError, tr
from lrgui.data.labels import listed
from lrgui.formats.tables.counts import counts_question
from lrgui.formats.tables.numbers import MISSING_LABELS, Notation
from lrgui.formats.tables.questions import UnclearColumns, UnclearHeader
from lrgui.formats.tables.table import Table

_LABEL_NAME = re.compile(
    r"(?i)class|label|target|outcome|result|species|diagnosis|survived|admit|admitted|pass|passed|y|类别|标签|结果"
)


@dataclass(frozen=True)
class Choice:
    features: tuple[int, ...]  # one or two places in `Table.columns`
    label: int
    classes: tuple[str, ...] | None = None  # those to keep, in order; None keeps all, in their natural order
    notation: Notation = field(default_factory=Notation)


def obvious_choice(table: Table) -> Choice | None:
    """One or two columns of numbers and a label, and nothing else but an index."""
    try:
        choice = choose(table)
    except InputError:
        return None
    plain = all(table.columns[k].kind == "number" for k in choice.features)
    return choice if plain and table.columns[choice.label].categorical and not table.header_in_doubt else None


def header_question(table: Table) -> UnclearHeader | None:
    if not table.header_in_doubt:
        return None
    number, cells = next(row for row in table.preview(len(table.blocks[0].numbers)) if any(row.cells))
    return UnclearHeader(tr("Does row {row} ({cells}) hold names or data?", row=number, cells=listed(cells)))


def guess_choice(table: Table) -> Choice:
    """Where a dialog can start. It has no features if no other column holds numbers."""
    if obvious := obvious_choice(table):
        return obvious
    columns, label = table.columns, _usual_label(table)
    if table.marked_label is None and (few := [k for k in _others(table, []) if columns[k].categorical]):
        label = max(
            few, key=lambda k: (bool(_LABEL_NAME.fullmatch(columns[k].name)), k == label, columns[k].kind == "text", -k)
        )
    numbers = [k for k in _others(table, [label]) if columns[k].kind == "number"]
    return Choice(tuple(sorted(sorted(numbers, key=lambda k: columns[k].categorical)[:2])), label)


def choose(table: Table, features: Sequence[str] | None = None, label: str | None = None) -> Choice:
    """Columns by name or by number from 1. What is not named has to follow from what is left, beyond doubt."""
    if len(table.columns) < 2:
        raise InputError(tr("The table has only one column. It needs a feature and a label."))
    named = [find_column(table, name) for name in features or ()]
    target = _usual_label(table, named) if label is None else find_column(table, label)
    places = _others(table, [target]) if features is None else named
    if (features is None and len(places) not in (1, 2)) or (label is None and _has_rival(table, target, named)):
        raise UnclearColumns(tr("Choose one or two features and the label from: {columns}.", columns=_numbered(table)))
    if (features is None or label is None) and (question := counts_question(table, target)):
        raise question
    return Choice(tuple(places), target)


def features_for(table: Table, names: Sequence[str], classes: Sequence[str]) -> tuple[int, ...]:
    """The columns that hold a model's features: by name, or else by position if there is just one way."""
    found = [place for name in names if table.has_header and (place := _named(table, name)) is not None]
    if len(set(found)) == len(names):
        return tuple(found)
    usable = _others(table, [])
    numbered = [int(match[1]) - 1 for name in names if (match := re.fullmatch(r"x([1-9][0-9]{0,5})", name))]
    default_names = numbered == list(range(len(names)))
    if not table.has_header and not default_names and len(numbered) == len(names) and set(numbered) <= set(usable):
        return tuple(numbered)  # the model came from a file laid out like this one
    # Without a header, a column that counts the rows may just as well be the first feature.
    if (default_names and not found) if table.has_header else all(column.kind != "index" for column in table.columns):
        if len(usable) == len(names) + 1:
            labels = {label_key(row.cells[usable[-1]]) for row in table.preview()}
            if labels - MISSING_LABELS <= set(map(label_key, classes)):
                usable.pop()
        if len(usable) == len(names):
            return tuple(usable)
    message = tr("The model needs the features {names}, so choose them from the table's columns: {columns}.")
    raise UnclearColumns(message.format(names=listed(names), columns=_numbered(table)))


def find_column(table: Table, name: str) -> int:
    name = name.strip()
    place = _named(table, name)
    if place is None and re.fullmatch("[0-9]{1,6}", name) and 1 <= int(name) <= len(table.columns):
        place = int(name) - 1
    if place is None:
        raise InputError(
            tr("There is no column “{name}”. Choose from: {columns}.", name=name, columns=_numbered(table))
        )
    return place


def _named(table: Table, name: str) -> int | None:
    """The column with just that name, or else the only one that differs in no more than case and spacing."""
    for simplify in (str, lambda text: re.sub(r"[\s_.]", "", label_key(text))):
        wanted = simplify(name)
        matches = [k for k, column in enumerate(table.columns) if simplify(column.name) == wanted]
        if len(matches) == 1:
            return matches[0]
    return None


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
    return [k for k, column in enumerate(table.columns) if column.kind in ("number", "text") and k not in taken]


def _numbered(table: Table) -> str:
    return listed((f"{number} {column.name}" for number, column in enumerate(table.columns, 1)), 60)
