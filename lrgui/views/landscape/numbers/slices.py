"""Both losses along one straight line, and the chord that shows that one of them is not convex."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.views.landscape.numbers.loss_map import LossMap
from lrgui.views.landscape.numbers.surface import Minimum

PLAIN_GAP = 0.15  # of a slice's height: a chord this far below the curve can be seen from the back row


class Chord(NamedTuple):
    first: int
    last: int
    gap: float  # how far it passes below the curve, as a share of the curve's height


def chord_under(values: Floats) -> Chord | None:
    """Of evenly spaced values, two whose straight line passes far below the curve. A convex curve has none."""
    first, middle, last = _triples(len(values))
    gaps = values[middle] - values[first] - (values[last] - values[first]) * (middle - first) / (last - first)
    if (gap := float(gaps.max(initial=0) / (np.ptp(values) + 1e-9))) <= 1e-3:
        return None
    return Chord(int(first[gaps.argmax()]), int(last[gaps.argmax()]), gap)


@lru_cache(4)
def _triples(count: int) -> Ints:
    """[3, triples], each in rising order, from every third position."""
    return np.array(list(combinations(range(0, count, 3), 3)), np.intp).reshape(-1, 3).T.copy()


@dataclass(frozen=True, eq=False)
class Slice:
    """Both losses along one straight line through the weights of the step shown."""

    loss_map: LossMap
    axis: int  # 0 or 1: the map's axis along which the line is measured
    spots: Floats
    values: dict[str, Floats]
    weights: Floats  # along that axis: at each spot, and then at the step shown
    shown: Floats  # the same, in the units of the weights above the canvas
    now: dict[str, float]
    chord: Chord | None

    @classmethod
    def of(cls, loss_map: LossMap, theta: Floats) -> "Slice":
        """Along the first line with a chord plainly below the squared loss, or else the line that comes nearest."""
        plane, contours = replace(loss_map.plane, anchor=loss_map.plane.penalty.centred(theta)), loss_map.contours
        here, minima, squared = plane.spots(theta), contours["squared"].minima, contours["squared"].objective
        tried: list[tuple[float, int, Floats, Floats, Chord | None]] = []
        for axis, spots in _lines_through(here, loss_map):
            heights = plane.values(squared, spots)
            chord = chord_under(heights)
            if len(minima) > 1 and not tried and (ridge := _under_ridge(spots[:, axis], heights, axis, minima)):
                chord = ridge
            tried.append((chord.gap if chord else 0, axis, spots, heights, chord))
            if chord and chord.gap >= PLAIN_GAP:
                break
        _, axis, spots, heights, chord = max(tried, key=itemgetter(0))
        values = {"log": plane.values(contours["log"].objective, spots), "squared": heights}
        now = {loss: each.objective.value(theta) for loss, each in contours.items()}
        ends = np.array([plane.thetas(spot) for spot in (spots[0], spots[-1], here)]) @ loss_map.run.problem.to_shown
        first, last, middle = ends.reshape(3, -1)[:, plane.axes[axis]]
        shown = np.r_[np.linspace(first, last, len(spots)), middle]
        return cls(loss_map, axis, spots, values, np.r_[spots[:, axis], here[axis]], shown, now, chord)


def _under_ridge(along: Floats, heights: Floats, axis: int, minima: list[Minimum]) -> Chord | None:
    """The ridge between two valleys says it best. Its gap is a share of the height between them."""
    first, last = sorted(int(np.abs(along - low.spot[axis]).argmin()) for low in minima[:2])
    ridge = chord_under(heights[first : last + 1])
    return ridge and Chord(first + ridge.first, first + ridge.last, ridge.gap)


def _lines_through(here: Floats, loss_map: LossMap) -> Iterator[tuple[int, Floats]]:
    """Each with the axis that it is measured along: from one minimum to another, up the map, towards zero, across."""
    minima, spans = loss_map.contours["squared"].minima, np.ptp(loss_map.view, axis=1)
    between = [minima[1].spot - minima[0].spot] if len(minima) > 1 else []
    for way in (*between, np.array([0.0, 1.0]), here, np.array([1.0, 0.0]), spans, spans * (1, -1)):
        if way.any():
            axis = int(np.argmax(np.abs(way) / spans))
            yield axis, here + np.outer(np.linspace(*loss_map.view[axis], 91) - here[axis], way / way[axis])
