"""The loss as a surface over two of the weights."""

from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Flags, Floats
from lrgui.core.link import activate
from lrgui.core.losses import LOSSES
from lrgui.core.penalties import Penalty
from lrgui.core.remembered import remembered
from lrgui.solver.objective import Objective
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run
from lrgui.solver.second_order import norm
from lrgui.views.common.numbers import on_a_sample

Axes = tuple[int, int]  # two positions in θ.ravel()

CHUNK = 32_768  # scores worked on at a time
SEARCH = np.linspace(-8, 8, 33)  # where minima are looked for, in units that move the typical score by 1
NO_PENALTY = Penalty()
NO_TILT = np.zeros(2)
MOST_MINIMA = 6
MOST_SCORES = 3_000  # of the points that a surface is worked out on


def sampled_objective(problem: Problem, loss: str) -> Objective:
    """The objective under `loss`; of a sample if there are many points, as a surface takes thousands of values."""
    most = max(500, MOST_SCORES // len(problem.objective.targets))
    return replace(on_a_sample(problem, most), loss=LOSSES[loss])


@remembered
def destination(run: Run) -> Floats:
    """The optimum under log loss; if that is at infinity, a place some way towards it."""
    theta = run.penalty.centred(run.optimum.theta)
    return theta if run.optimum.located else theta / max(1, norm(theta @ run.problem.to_standard) / 8)


def share_of_growth(run: Run, axes: Axes) -> float:
    """How large these two weights are on the way to the optimum, against the largest of all."""
    sizes = _sizes(run)
    return float(sizes[list(axes)].max() / sizes.max())


def fastest_growing(run: Run) -> Axes:
    first, second = sorted(np.argsort(-_sizes(run), kind="stable")[:2].tolist())
    return first, second


@remembered
def _sizes(run: Run) -> Floats:
    """Standardised, so that the units of the features do not matter."""
    sizes: Floats = np.abs(destination(run) @ run.problem.to_standard).ravel()
    return sizes


def _shares(objective: Objective) -> Floats | float:
    """Each row's part in a mean."""
    return (1 if objective.weights is None else objective.weights) / objective.total


class Minimum(NamedTuple):
    spot: Floats
    value: float


@dataclass(frozen=True, eq=False)
class Plane:
    """All θ that differ from `anchor` in two chosen weights. A spot is a pair of values for those two.

    The weights of K ≥ 3 classes sum to zero, so there the classes that were not chosen make up the difference.
    Under L1 only the biases do.
    """

    axes: Axes
    anchor: Floats
    directions: Floats  # [2, scores, 1 + terms]
    penalty: Penalty  # which says what sums to zero

    @classmethod
    def through(cls, anchor: Floats, axes: Axes, penalty: Penalty = NO_PENALTY) -> "Plane":
        directions = np.zeros((2, *anchor.shape))
        free = np.ones(anchor.shape, bool)
        free.flat[list(axes)] = False
        for direction, axis in zip(directions, axes, strict=True):
            score, term = divmod(axis, anchor.shape[1])
            if not (penalty.l1 and term):
                direction[:, term] -= free[:, term] / max(1, free[:, term].sum())
            direction[score, term] = 1
        return cls(axes, penalty.centred(anchor), directions, penalty)

    @classmethod
    def scaling(cls, theta: Floats, axes: Axes) -> "Plane":
        """The plane that holds every multiple of θ: as the chosen two weights grow, the others keep in proportion.

        Separated classes lower the loss for ever only if all the weights grow together, which this plane shows.
        """
        flat = cls.through(theta, axes)
        spot = flat.spots(theta)
        others = flat.anchor - flat.along(spot)
        return replace(flat, directions=flat.directions + np.multiply.outer(spot / (spot @ spot), others))

    @property
    def whole(self) -> bool:
        """The model has no weights but these two."""
        return self.anchor.size == 2

    def contains(self, theta: Floats) -> bool:
        gap = self.thetas(self.spots(theta)) - self.penalty.centred(theta)
        return norm(gap) <= 1e-9 * max(norm(theta), norm(self.anchor))

    def spots(self, thetas: Floats) -> Floats:
        """Where θ, or each of a stack, lies when seen from above."""
        (first, across), (second, up) = (divmod(axis, self.anchor.shape[1]) for axis in self.axes)
        with_bias = self.penalty.centred(thetas[..., [0, across, up]])
        spots: Floats = with_bias[..., [first, second], [min(across, 1), 2 * min(up, 1)]]
        return spots

    def thetas(self, spots: Floats) -> Floats:
        return self.anchor + self.along(spots - self.spots(self.anchor))

    def along(self, moves: Floats) -> Floats:
        """A move in the plane as a change to θ."""
        return np.tensordot(moves, self.directions, 1)

    def units(self, objective: Objective) -> Floats:
        """For each of the two weights, the change that moves the typical score by 1."""
        squares = self.moments(objective).diagonal()
        return 1 / np.sqrt(np.where(squares > 0, squares, 1))

    def minima(self, objective: Objective, tilt: Floats = NO_TILT) -> list[Minimum]:
        """The local minima within the plane, lowest first: the dips of a coarse grid, followed to their bottoms.

        `tilt` is a slope that is added to the objective.
        """
        units = self.units(objective)
        spreads, vectors = np.linalg.eigh(self.moments(objective) * np.outer(units, units))
        if spreads[0] < 1e-12:  # the two weights do the same job, so a minimum is a whole line
            return []
        stretch = (vectors / np.sqrt(spreads)).T * units
        spots = np.stack(np.meshgrid(SEARCH, SEARCH), axis=-1) @ stretch
        values = self.values(objective, spots) + spots @ tilt
        around = np.lib.stride_tricks.sliding_window_view(values, (3, 3)).min(axis=(2, 3))
        dips = values[1:-1, 1:-1] == around
        found: list[Minimum] = []
        for seed in spots[1:-1, 1:-1][dips][np.argsort(around[dips])][:MOST_MINIMA]:
            bottom = self._descend(objective, seed, stretch, tilt)
            if bottom and all(norm((bottom.spot - other.spot) / units) > 1e-3 for other in found):
                found.append(bottom)
        return sorted(found, key=lambda minimum: minimum.value)

    def values(self, objective: Objective, spots: Floats) -> Floats:
        """In the plane, θ is a mixture of three, and so are the scores. That spares a product with every term."""
        ways, scores = np.array([self.anchor, *self.directions]), len(self.anchor)
        mixed = replace(objective, design=(ways @ objective.design).reshape(3 * scores, -1), penalty=Penalty())
        shares = np.insert(spots.reshape(-1, 2) - self.spots(self.anchor), 0, 1, axis=1)
        parts = np.array_split(shares, 1 + shares.size * scores**2 // (8 * CHUNK))
        losses = np.concatenate([mixed.values(np.kron(part[:, None], np.eye(scores)).astype(float)) for part in parts])
        penalty_hessian = np.einsum("akt,bkt->ab", objective.penalty.gradient(ways), ways)
        values: Floats = losses + np.einsum("na,ab,nb->n", shares, penalty_hessian, shares) / 2
        if objective.penalty.l1:  # a weight moves alone, so ‖w‖₁ changes by just its size
            values += objective.penalty.l1 * np.abs(self.anchor[:, 1:]).sum()
            values += (np.abs(spots.reshape(-1, 2)) - np.abs(self.spots(self.anchor))) @ self._slopes(objective)
        return values.reshape(spots.shape[:-1])

    def _slopes(self, objective: Objective) -> Floats:
        """Of λ₁‖w‖₁, along the two axes."""
        terms = self.anchor.shape[1]
        return objective.penalty.slopes(terms)[np.mod(self.axes, terms)]

    def moments(self, objective: Objective) -> Floats:
        dz = self.directions @ objective.design
        moments: Floats = np.einsum("akn,bkn->ab", dz * _shares(objective), dz)
        return moments

    def _descend(self, objective: Objective, spot: Floats, stretch: Floats, tilt: Floats) -> Minimum | None:
        """Newton's method within the plane. None if it runs off over a plateau."""
        ways, loss, y = self.along(stretch), objective.loss, objective.targets.astype(np.float64)
        dz, penalty_slopes = ways @ objective.design, objective.penalty.gradient(ways)
        weighted, back = dz * _shares(objective), np.linalg.inv(stretch)
        for _ in range(20):
            theta = self.thetas(spot)
            p = activate(theta @ objective.design)
            gradient = np.tensordot(weighted, loss.gradient(p, y)) + np.tensordot(penalty_slopes, theta)
            hessian = np.einsum("akn,kln,bln->ab", weighted, loss.hessian(p, y), dz)
            hessian += np.einsum("akt,bkt->ab", penalty_slopes, ways)
            curvatures, vectors = np.linalg.eigh(hessian)
            positive = vectors * np.maximum(np.abs(curvatures), 1e-12) @ vectors.T
            target, free = _lowest_spot(spot, back @ gradient + tilt, back @ positive @ back.T, self._slopes(objective))
            if (length := norm((target - spot) @ back)) < 1e-8:
                basis = np.linalg.qr(back[free].T).Q  # a weight that L1 holds at zero needs no curvature
                dips = (np.linalg.eigvalsh(basis.T @ hessian @ basis) > 1e-8).all()
                return Minimum(target, objective.value(theta)) if dips else None
            spot = spot + (target - spot) / max(1, length)
        return None


def _lowest_spot(spot: Floats, gradient: Floats, hessian: Floats, slopes: Floats) -> tuple[Floats, Flags]:
    """Of a quadratic plus slopes·|spot|, by trying each pair of signs; and which weights are not held at zero."""
    found = []
    for signs in product(*((1, -1, 0) if slope else (1,) for slope in slopes)):
        free = np.not_equal(signs, 0)
        step = np.where(free, 0, -spot)
        pull = (gradient + hessian @ step + slopes * signs)[free]
        step[free] = -np.linalg.lstsq(hessian[np.ix_(free, free)], pull, rcond=0)[0]
        found.append(
            (step @ (gradient + hessian @ step / 2) + slopes @ (np.abs(spot + step) - np.abs(spot)), step, free)
        )
    _, step, free = min(found, key=lambda each: (each[0], each[2].sum()))
    return spot + step, free
