"""Points that share a place, laid out so that no class hides another and a larger marker holds more points."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrgui.core.arrays import Flags, Floats, Ints, Labels, sample_rows
from lrgui.core.limits import MAX_CLASSES
from lrgui.data.dataset import Dataset

KINDS = 2 * MAX_CLASSES  # each class, solid and hollow
SIZES = 8  # steps of growth to a unit; few, as each needs a picture of its own
SAME = 1e-6  # pixels; closer points differ only by rounding
OVERLAP = 0.7  # of a marker's width; nearer ones of one class look like one
SIDES = np.array([(0, -1), (0, 1), (1, 0), (-1, 0)])  # above, below, right and left
ASLANT = np.array([(-0.6, -1), (0.6, -1), (-0.6, 1), (0.6, 1)])  # where none of those is free


class Tally(NamedTuple):
    rows: Ints  # the first of each set of identical ones; twice, if only some of its cases are held out
    counts: Ints
    hollow: Flags


def tally(data: Dataset, rows: Ints, most: int, held: Ints | None = None) -> Tally | None:
    """The markers for these rows, or None if there are over `most`. `held` is each row's number of held-out cases."""
    if len(rows) > 4 * most and not tally(data, rows[sample_rows(len(rows), 4 * most)], most):
        return None  # a sample settles it, without sorting a million points
    cases, hollow = data.row_cases[rows], np.zeros(len(rows), bool)
    if held is not None:
        unseen = np.minimum(held.take(rows, mode="clip"), cases)  # it may lag an edit
        parts = np.column_stack([cases - unseen, unseen]).ravel()
        present = np.flatnonzero(parts)
        rows, cases, hollow = rows[present // 2], parts[present], present % 2 == 1
    kinds = _kinds(data.y[rows], hollow)
    _, first, same = np.unique(_place_ids(data.x[rows]) * KINDS + kinds, return_index=True, return_inverse=True)
    if len(first) > most:
        return None
    order = first.argsort()
    return Tally(rows[first[order]], np.bincount(same, cases).astype(np.intp)[order], hollow[first[order]])


def wholly_held(data: Dataset, rows: Ints, held: Ints | None) -> Flags:
    """Which rows are hollow where each has one marker, as in a sample."""
    if held is None:
        return np.zeros(len(rows), bool)
    return np.asarray(held.take(rows, mode="clip") >= data.row_cases[rows])


@dataclass(frozen=True, eq=False)
class Stacks:
    """One marker for each class at each place."""

    of_point: Ints  # the marker that stands for each point
    centres: Floats  # [markers, 2], in pixels
    offsets: Floats  # [markers, 2], from the true place to the centre
    growth: Floats  # 1 for a single point
    counts: Ints
    class_ids: Labels
    hollow: Flags

    @classmethod
    def of(
        cls,
        pixels: Floats,
        class_ids: Labels,
        size: float,
        counts: Ints,
        hollow: Flags,
        cells: Floats | None = None,
        most_growth: float = 2,
        *,
        upright: bool = False,
    ) -> "Stacks":
        """Classes stand apart where their `cells` are equal; by default, where their places are.

        `upright`, they stand one above the other, and so keep their places across.
        """
        places = _place_ids(np.rint(pixels / SAME))
        first = of_point = np.arange(len(places))
        kinds = _kinds(class_ids, hollow)
        if _has_repeats(places):
            _, first, of_point = np.unique(places * KINDS + kinds, return_index=True, return_inverse=True)
            order = first.argsort()  # markers are drawn in the order of their points
            first, of_point = first[order], order.argsort()[of_point]
        totals = np.maximum(np.bincount(of_point, counts).astype(np.intp), 1)
        power = min(0.25, math.log(most_growth, totals.max(initial=2)))
        growth = np.rint(totals**power * SIZES) / SIZES
        place_ids = places[first] if cells is None else _place_ids(cells[first])
        offsets = _offsets(place_ids, kinds[first], size * growth, upright)
        return cls(of_point, pixels[first] + offsets, offsets, growth, totals, class_ids[first], hollow[first])

    def looks(self) -> tuple[list[tuple[float, bool, int]], Ints]:
        """The growth, hollowness and class of each kind of marker, and the kind of each marker."""
        codes = (2 * (SIZES * self.growth).astype(np.intp) + self.hollow) * MAX_CLASSES + self.class_ids
        present = np.flatnonzero(np.bincount(codes))
        kinds = [
            (each // KINDS / SIZES, bool(each // MAX_CLASSES % 2), each % MAX_CLASSES) for each in present.tolist()
        ]
        return kinds, np.searchsorted(present, codes)

    def heaps(self, wanted: Ints, size: float) -> tuple[Ints, Ints]:
        """Which of these markers get a number, and what it is; the largest first.

        Markers of one class that cover each other share one number. A heap that sprawls has no place for one, and
        then the smaller ones of its class have none either, or they would be read as all that there is.
        """
        heaps = self._covering(wanted, size)
        totals, sizes = heaps @ self.counts, heaps.sum(axis=1)
        chosen, ended, counted = [], set(), np.zeros(len(self.counts), bool)
        for at in np.lexsort((-self.counts[wanted], -totals)).tolist():
            if counted[wanted[at]] or (class_id := self.class_ids[wanted[at]]) in ended:
                continue
            if sizes[at] > 1 and (self._covering(np.flatnonzero(heaps[at]), size) > heaps[at]).any():
                ended.add(class_id)
            else:
                chosen.append(at)
                counted |= heaps[at]
        return wanted[chosen], totals[chosen]

    def _covering(self, some: Ints, size: float) -> Flags:
        """[some, markers]: whether the two are of one class and overlap."""
        apart = np.hypot(*(self.centres[some, k, None] - self.centres[:, k] for k in (0, 1)))
        near = apart < OVERLAP * size * (self.growth[some, None] + self.growth) / 2
        return np.asarray(near & (self.class_ids[some, None] == self.class_ids))

    def room_beside(
        self, chosen: Ints, halves: Floats, reach: Floats, size: float, middle: float | None = None
    ) -> list[list[list[float]]]:
        """For each chosen marker, the boxes (left, top, width, height) beside it that cover no marker, the best first.

        They have these half sizes and are `reach` from its centre. Best is the side away from the true place,
        or else from the height `middle`.
        """
        away = self.offsets[chosen] * (2, 1)
        if middle is not None:
            away[:, 1] += SAME * np.sign(self.centres[chosen, 1] - middle)
        best_first = [each[np.argsort(-away @ each.T, kind="stable")] for each in (SIDES, ASLANT)]
        sides = np.concatenate(best_first, axis=1)  # [chosen, 8, 2]
        halves = np.broadcast_to(halves[:, None], sides.shape)
        middles = self.centres[chosen, None] + sides * (halves + reach[:, None, None])
        across, down = (np.abs(middles[..., [k]] - self.centres[:, k]) - halves[..., [k]] for k in (0, 1))
        free = (np.maximum(across, down) >= self.growth * size / 2).all(axis=2)
        boxes = np.concatenate([middles - halves, 2 * halves], axis=2)
        return [each[clear].tolist() for each, clear in zip(boxes, free, strict=True)]


def _kinds(class_ids: Labels, hollow: Flags) -> Ints:
    return 2 * class_ids.astype(np.intp) + hollow


def _has_repeats(values: Floats | Ints) -> bool:
    ordered = np.sort(values)
    return bool((ordered[1:] == ordered[:-1]).any())


def _place_ids(points: Floats) -> Ints:
    """A number for each row of coordinates, the same for equal rows."""
    if not _has_repeats(points[:, 0] / 2 + points[:, -1] / math.pi):  # equal for equal rows, and seldom for others
        return np.arange(len(points))
    ids: NDArray[np.intp] = np.zeros(len(points), np.intp)
    for axis, column in enumerate(points.T):
        if axis >= 2:  # number them afresh, or the products would overflow
            distinct, ids = np.unique(ids, return_inverse=True)
            if len(distinct) == len(points):
                break
        values = np.unique(column)
        ids = ids * len(values) + np.searchsorted(values, column)
    return ids


def _offsets(places: Ints, kinds: Ints, sizes: Floats, upright: bool) -> Floats:
    """The kinds at one place stand in a ring round it. Two stand aslant, so that rows and columns both stay clear."""
    if not _has_repeats(places):
        return np.zeros((len(places), 2))
    distinct, place = np.unique(places, return_inverse=True)
    present = np.zeros((len(distinct), KINDS), np.intp)
    present[place, kinds] = 1
    rank, number = present.cumsum(axis=1)[place, kinds] - 1, present.sum(axis=1)[place]
    largest = np.zeros(len(distinct))
    np.maximum.at(largest, place, sizes)
    if upright:
        return np.column_stack([np.zeros(len(places)), ((number - 1) / 2 - rank) * 1.1 * largest[place]])
    radius = np.select([number == 1, number == 2], [0, 0.62 * sizes], 0.74 * largest[place] / np.sin(np.pi / number))
    angle = 0.75 * np.pi + 2 * np.pi * rank / number
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
