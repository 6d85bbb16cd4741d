"""The loss and the penalty apart. Of all weights with no more penalty than the optimum, it has the lowest loss.

So the contour of the loss through the optimum touches the penalty's own, and does not cross it.
"""

from dataclasses import dataclass, replace

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.penalties import Penalty
from lrgui.formats.saved_scene import ViewRange
from lrgui.solver.run import Run
from lrgui.views.landscape.numbers.surface import Axes, Plane, sampled_objective

RAYS = 96  # a multiple of four, so that the outline has the diamond's corners
HALVINGS = 13


@dataclass(frozen=True, eq=False)
class Tangency:
    outline: Floats  # the spots with the optimum's penalty
    contour: Floats  # and those with its loss, from the optimum round to it again
    lowest: list[Floats]  # the spot with the lowest loss, if there is one


def has_tangency(run: Run, axes: Axes) -> bool:
    """Both weights are penalised, and each moves alone, which under L2 those of K ≥ 3 classes do not."""
    (scores, terms), penalty = run.optimum.theta.shape, run.penalty
    alone = penalty.l1 > 0 or (scores == 1 and penalty.l2 > 0)
    return alone and run.objective.loss.convex and run.optimum.located and all(axis % terms for axis in axes)


class PlainLoss:
    """Over a plane through the optimum. A sample is tilted to have the true slope there, or nothing would touch."""

    def __init__(self, run: Run, plane: Plane) -> None:
        self.sample = replace(sampled_objective(run.problem, "log"), penalty=Penalty())
        self._plane, self._penalty, self._spot = plane, run.penalty, plane.spots(plane.anchor)
        whole, part = (each.evaluate(plane.anchor) for each in (replace(run.objective, penalty=Penalty()), self.sample))
        self._value, self._lift = whole.value, whole.value - part.value
        self._slope = np.tensordot(plane.directions, whole.gradient)
        self._tilt = self._slope - np.tensordot(plane.directions, part.gradient)

    def values(self, spots: Floats) -> Floats:
        return self._plane.values(self.sample, spots) + self._lift + (spots - self._spot) @ self._tilt

    def outline(self) -> Floats:
        """Along each ray from zero, the penalty is a·r + b·r²."""
        angles = np.linspace(0, 2 * np.pi, RAYS + 1)
        rays = np.column_stack([np.cos(angles), np.sin(angles)]).round(15)
        l1 = self._penalty.l1 / (self._penalty.l1 + self._penalty.l2)  # only the mix matters, and it cannot underflow
        l2 = 1 - l1
        a, b, level = (
            l1 * np.abs(rays).sum(axis=1),
            l2 / 2,
            l1 * np.abs(self._spot).sum() + l2 / 2 * self._spot @ self._spot,
        )
        return np.asarray(rays * (2 * level / (a + np.sqrt(a * a + 4 * b * level)))[:, None] if level else 0 * rays)

    def lowest(self) -> list[Floats]:
        return [minimum.spot for minimum in self._plane.minima(self.sample, self._tilt)[:1]]

    def touching(self, view: ViewRange) -> Floats:
        """The loss is convex, so each ray downhill from the optimum meets its contour once more, if at all."""
        spreads, turn = np.linalg.eigh(self._plane.moments(self.sample))
        stretch = (turn / np.sqrt(np.maximum(spreads, 1e-6 * spreads[-1] + 1e-300))).T  # makes the contour nearly round
        x, y = stretch @ self._slope
        angles = np.arctan2(y, x) + np.pi * np.linspace(0.5, 1.5, RAYS + 1)[1:-1]
        rays = np.column_stack([np.cos(angles), np.sin(angles)]) @ stretch
        rays *= 2 / np.abs(rays / np.ptp(view, axis=1)).max(axis=1, keepdims=True)  # they end well out of view
        reach = np.zeros((len(rays), 1))
        for step in 0.5 ** np.arange(1, HALVINGS + 1):
            reach += step * (self.values(self._spot + (reach + step) * rays) < self._value)[:, None]
        return np.vstack([self._spot, self._spot + reach * rays, self._spot])
