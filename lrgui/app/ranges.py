"""Choosing axis ranges that hold still, and their ticks."""

import math
from collections.abc import Sequence

from lrgui.core.arrays import Floats
from lrgui.data.dataset import Dataset
from lrgui.formats.saved_scene import ViewRange

Range = tuple[float, float]

EMPTY: Range = (-4.5, 4.5)
PROBABILITY: Range = (-0.1, 1.1)


def round_up(value: float, choices: tuple[float, ...] = (1, 2, 5, 10)) -> float:
    """The next round number."""
    unit = 10.0 ** math.floor(math.log10(value))
    return next(unit * choice for choice in choices if unit * choice >= value * (1 - 1e-9))


def padded(low: float, high: float, share: float = 0.1) -> Range:
    margin = max((high - low) * share, abs(low) * 1e-9) if high > low else max(1.0, abs(low) * 0.1)
    return float(low - margin), float(high + margin)


def view_around(data: Dataset) -> ViewRange:
    ranges = [padded(*bounds) for bounds in data.bounds] if len(data) else [EMPTY] * len(data.features)
    return ranges[0], ranges[1] if len(ranges) == 2 else PROBABILITY


def steady_range(current: Range | None, low: float, high: float) -> Range:
    """Keep `current` while it shows low to high and is not far too wide; else the round range around them."""
    if current and current[0] <= low and high <= current[1] and current[1] - current[0] < 3 * (high - low):
        return current
    low, high = padded(low, high, 0.12)
    step = round_up((high - low) / 10)
    return math.floor(low / step) * step, math.ceil(high / step) * step


def ticks(low: float, high: float, most: float, *, whole: bool = False) -> tuple[float, list[float]]:
    """Their spacing and positions: at least two, unless the range holds fewer whole numbers."""
    step = max(round_up((high - low) / max(most, 2)), whole)
    while math.floor(high / step) <= math.ceil(low / step) and step > whole:  # one tick would give no scale
        step = round_up(0.39 * step)
    return step, [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]


def zoomed(view: ViewRange, factor: float, about: Sequence[float] | Floats) -> ViewRange:
    """Each axis that `about` has a value for, as far as 64-bit numbers can tell its pixels apart."""
    ranges = list(view)
    for axis, centre in enumerate(about):
        low, high = (float(centre + (end - centre) * factor) for end in view[axis])
        if factor < 1 and high - low < max(abs(centre) * 1e-10, 1e-100):
            return view
        if factor > 1 and high - low > min(1e100, 1e30 * max(abs(centre), 1)):
            return view
        ranges[axis] = low, high
    return ranges[0], ranges[1]
