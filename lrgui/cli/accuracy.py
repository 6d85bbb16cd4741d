"""How many of `lrgui predict`'s answers are right, where the table has labels."""

from collections.abc import Iterator, Sequence

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.label_types import NUMBER, label_key
from lrgui.core.link import decide
from lrgui.core.messages import InputError, tr
from lrgui.core.model import FittedModel
from lrgui.data.labels import listed
from lrgui.formats.tables.choice import find_column
from lrgui.formats.tables.numbers import Notation
from lrgui.formats.tables.parsed import parse_words
from lrgui.formats.tables.table import Table


def accuracy_remarks(
    model: FittedModel, table: Table, features: Sequence[int], x: Floats, notation: Notation, given: str | None
) -> Iterator[str]:
    """Nothing unless a column holds the model's classes. One that was `given` must."""
    place = _likely_label(model, table, features) if given is None else find_column(table, given)
    if place is None:
        return
    try:
        words = parse_words(table, place, notation, model.classes)
    except InputError:
        if given is None:
            return
        raise
    name, known = table.columns[place].name, {label_key(each): k for k, each in enumerate(model.classes)}
    others = [each for each in words.spellings if label_key(each) not in known]
    actual = np.array([*(known.get(label_key(each), -1) for each in words.spellings), -1], np.int8)[words.codes]
    counted = (actual >= 0) & ~np.isnan(x).any(axis=1)
    if given is not None and not (actual >= 0).any():
        message = tr("The column “{name}” has none of the model's classes: {classes}.")
        raise InputError(message.format(name=name, classes=listed(model.classes)))
    # Other numbers may be counts of successes. Other words are classes that the model was not given.
    doubtful = others and (name != model.label or any(NUMBER.fullmatch(label_key(each)) for each in others))
    if not counted.any() or (doubtful and given is None):
        return
    right = decide(model.scores(x if counted.all() else x[counted]), model.threshold) == actual[counted]
    text = tr("Accuracy against the column “{name}”: {right:,} of {rows:,} rows, or {share:.1%}.")
    yield text.format(name=name, right=right.sum(), rows=len(right), share=right.mean())
    if others:
        yield tr("Rows with a label that the model does not know are not counted: {labels}.", labels=listed(others))


def _likely_label(model: FittedModel, table: Table, features: Sequence[int]) -> int | None:
    """The column that it was trained to predict. Where one of the two has no name for it, the last."""
    spare = [k for k in range(len(table.columns)) if k not in features]
    named = [k for k in spare if label_key(table.columns[k].name) == label_key(model.label or "")]
    if named or (table.has_header and model.label not in (None, "y")):
        return next(iter(named), None)
    return spare[-1] if spare and spare[-1] == len(table.columns) - 1 else None
