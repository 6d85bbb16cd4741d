"""The typical value of each feature, which a slice and a case give it until the user says otherwise."""

import math
from typing import NamedTuple

import numpy as np

from lrgui.core.limits import MAX_MAGNITUDE
from lrgui.core.remembered import remembered
from lrgui.data.dataset import Dataset

MOST_NUMBERS = 100_000  # that are looked at: a sample of this size takes a millisecond or two


class Typical(NamedTuple):
    values: tuple[float, ...]  # the median, rounded, or the most common level
    spreads: tuple[float, ...]  # standard deviations
    lows: tuple[float, ...]
    highs: tuple[float, ...]


@remembered
def typical(data: Dataset) -> Typical:
    count = len(data.features)
    x = data.x[data.sample(MOST_NUMBERS // count)] if len(data) else np.zeros((1, count))
    spreads = x.std(axis=0).tolist()
    medians = enumerate(np.median(x, axis=0).tolist())
    values = [rounded(median, spreads[j], date=j in data.encoding.dates) for j, median in medians]
    for j in data.encoding.category:
        values[j] = float(np.bincount(x[:, j].astype(np.intp)).argmax())
    return Typical(*map(tuple, (values, spreads, x.min(axis=0).tolist(), x.max(axis=0).tolist())))


class Extent(NamedTuple):
    low: float
    high: float
    whole: bool  # it holds whole numbers only


@remembered
def _extents(data: Dataset) -> dict[int, Extent]:
    return {}


def extent(data: Dataset, j: int) -> Extent:
    """Of one feature over every row, where `typical` has looked at a sample. Needs a point."""
    if j not in (known := _extents(data)):
        values = data.x[:, j]
        some = values[:: 1 + len(values) // 1000]
        known[j] = Extent(float(values.min()), float(values.max()), bool((some == some.round()).all()))
    return known[j]


def rounded(value: float, spread: float, *, date: bool) -> float:
    """To a hundredth or so of the spread, so that the few digits written are the whole value."""
    if date and spread > 2:
        return float(round(value))
    return round(value, 1 - math.floor(math.log10(spread))) if spread > 0 else value


def held_values(data: Dataset, chosen: dict[str, float | str] | None) -> tuple[float, ...]:
    """One for each feature. A choice that no longer suits its column is passed over."""
    values, places = list(typical(data).values), {name: j for j, name in enumerate(data.features)}
    for name, value in (chosen or {}).items():
        if (j := places.get(name)) is None:
            continue
        if category := data.encoding.category.get(j):
            level = value if isinstance(value, str) else f"{value:.15g}"
            values[j] = float(category.levels.index(level)) if level in category.levels else values[j]
        elif not isinstance(value, str) and abs(value) <= MAX_MAGNITUDE:
            values[j] = float(value)
    return tuple(values)
