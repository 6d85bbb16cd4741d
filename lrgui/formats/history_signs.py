"""What tells a history of weights from a table of points. With two features, both have three columns of numbers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.limits import MAX_CLASSES
from lrgui.formats.histories import is_step_or_loss
from lrgui.formats.tables.numbers import is_missing
from lrgui.formats.tables.table import Table
from lrgui.solver.checking.history import History

_BIAS = re.compile(r"b|bias|\(?intercept\)?_?|const(ant)?|偏置|截距", re.I)
_WEIGHT = re.compile(r"(w|weights?|theta|beta|coef|[θβ]|权重)[ _]?(\[?\d+\]?|[₀-₉]+|\(.*\))?", re.I)
_FRACTION = re.compile(r"\d[.,]\d*[1-9]|\de-0*[1-9]|\binf\b", re.I)
SMOOTH_ROWS = 8  # fewer may line up by chance


class Signs(NamedTuple):
    of_weights: bool  # it is headed like weights; or has no names, and starts or moves as weights do
    of_points: bool  # it has a column that could be the label, or other names
    bias: int | None  # the column that is named as the bias


def may_be_a_history(table: Table) -> bool:
    """From a few of its rows, so that an ordinary table is read only once."""
    rows = [row.cells for row in (*table.preview(), *table.blocks[-1].rows(slice(-1000, None)))]
    if table.sheets or not rows:
        return False
    printed = any(mark in cell for cell in rows[-1] for mark in "[]=")
    if not printed and any(column.kind in ("text", "date") for column in table.columns):
        return False
    if printed or len(table.columns) == 1:
        return True
    # Whole numbers may be a perceptron's weights if they start at zeros, but those seldom keep to two values.
    most = MAX_CLASSES if re.search("[1-9]", "".join(rows[0])) else 2
    for column, cells in zip(table.columns, zip(*rows, strict=False), strict=False):
        values = {cell.strip() for cell in cells if not is_missing(cell.strip())}
        few = column.categorical and 1 < len(values) <= min(most, len(table) - 1) and not is_step_or_loss(column.name)
        if few and not any(map(_FRACTION.search, values)):
            return False
    return True


def signs_of(history: History, table: Table | None, features: Sequence[str]) -> Signs:
    """A weight may be named after one of the `features`."""
    names = [each.name for each in table.columns if each.kind != "index"] if table and table.has_header else []
    names = [name for name in names if not (is_step_or_loss(name) or name.isdecimal() or re.search("[][=]", name))]
    biases = [k for k, name in enumerate(names) if _BIAS.fullmatch(name)]
    plain = [name for name in names if not (_BIAS.fullmatch(name) or _WEIGHT.fullmatch(name))]
    headed = bool(names) and (not plain or (bool(biases) and set(plain) <= set(features)))
    rows = history.rows[np.isfinite(history.rows).all(axis=1)]
    labelled = len(rows) > 1 and rows.shape[1] > 1 and any(map(_could_be_labels, rows.T))
    moving = len(rows) > 0 and (len(set(rows[0].tolist())) == 1 or _is_smooth(rows))
    bias = biases[0] if headed and len(biases) == 1 and len(names) == history.rows.shape[1] else None
    return Signs(headed or (moving and not names), labelled or (bool(names) and not headed), bias)


def _could_be_labels(column: Floats) -> bool:
    return bool((column == np.rint(column)).all()) and 1 < len(np.unique(column)) <= MAX_CLASSES


def _is_smooth(rows: Floats) -> bool:
    """In every column at once, a row lies nearly between its neighbours. Sorting points gives that in only one."""
    rows = rows.clip(-1e100, 1e100)
    if len(rows) < SMOOTH_ROWS or rows.shape[1] < 2:
        return False
    return bool((np.median(np.abs(np.diff(rows, 2, axis=0)), axis=0) <= 0.05 * np.ptp(rows, axis=0)).all())
