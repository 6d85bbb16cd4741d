"""Choosing axis ranges that hold still, and their ticks."""

import math
from collections.abc import Sequence

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.encoding import SECONDS_A_DAY
from lrgui.data.dataset import Dataset
from lrgui.formats.saved_scene import ViewRange

Range = tuple[float, float]

EMPTY: Range = (-4.5, 4.5)
PROBABILITY: Range = (-0.1, 1.1)
FEW_VALUES = 7  # as on the scale of a survey
_CALENDAR = (  # NumPy's unit, its length in days, and round numbers of it
    ("m", 1 / 1440, (1, 5, 15, 30, 60, 180, 360, 720)),
    ("D", 1, (1, 2, 7, 14)),
    ("M", 30.4, (1, 2, 3, 6)),
    ("Y", 365.25, (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)),
)


def round_up(value: float, choices: tuple[float, ...] = (1, 2, 5, 10)) -> float:
    """The next round number."""
    unit = 10.0 ** math.floor(math.log10(value))
    return next(unit * choice for choice in choices if unit * choice >= value * (1 - 1e-9))


def padded(low: float, high: float, share: float = 0.1) -> Range:
    margin = max((high - low) * share, abs(low) * 1e-9) if high > low else max(1.0, abs(low) * 0.1)
    return float(low - margin), float(high + margin)


def around_feature(data: Dataset, j: int, share: float = 0.1) -> Range:
    """Needs a point. Where many share each of a few values, their markers fan out, and need room at the edge."""
    values = data.x[data.sample(200), j]
    crowded = len(np.unique(values)) <= min(FEW_VALUES, len(values) / 4)
    return padded(data.bounds[j, 0], data.bounds[j, 1], 0.25 if crowded else share)


def view_around(data: Dataset) -> ViewRange:
    """For planar data. The canvas fits any other to the axes that are chosen."""
    ranges = [around_feature(data, j) if len(data) and data.planar else EMPTY for j in range(len(data.features))]
    return ranges[0], ranges[1] if len(ranges) == 2 else PROBABILITY


def steady_range(current: Range | None, low: float, high: float, margin: float = 0.12) -> Range:
    """Keep `current` while it shows low to high and is not far too wide; else the round range around them."""
    if current and current[0] <= low and high <= current[1] and current[1] - current[0] < 3 * (high - low):
        return current
    low, high = padded(low, high, margin)
    step = round_up((high - low) / 10)
    return math.floor(low / step) * step, math.ceil(high / step) * step


def ticks(low: float, high: float, most: float, *, whole: bool = False) -> tuple[float, list[float]]:
    """Their spacing and positions: at least two, unless the range holds fewer whole numbers."""
    step = max(round_up((high - low) / max(most, 2)), whole)
    while math.floor(high / step) <= math.ceil(low / step) and step > whole:  # one tick would give no scale
        step = round_up(0.39 * step)
    return step, [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]


def date_ticks(low: float, high: float, most: float) -> dict[float, str]:
    """Days since 1970 at round dates or times, with their texts. Empty where the calendar has nothing to offer."""
    if max(-low, high) < 1e6:
        for unit, days, steps in _CALENDAR:
            if step := next((step for step in steps if (high - low) / (step * days) <= max(most, 2)), 0):
                first, last = (
                    np.datetime64(round(end * SECONDS_A_DAY), "s").astype(f"M8[{unit}]") for end in (low, high)
                )
                dates = np.arange(first.astype(np.int64), last.astype(np.int64) + 1).astype(first.dtype)
                dates = dates[(dates.astype(int) + 1970 * (unit == "Y")) % step == 0]
                places = (dates.astype("M8[s]").astype(float) / SECONDS_A_DAY).tolist()
                texts = [str(date)[5:].replace("T", " ") if unit == "m" else str(date) for date in dates]
                return {place: text for place, text in zip(places, texts, strict=True) if low <= place <= high}
    return {}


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
