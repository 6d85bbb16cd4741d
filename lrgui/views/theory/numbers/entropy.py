"""Maximum entropy: the sums that a fit matches, and other probabilities that have the same sums."""

from dataclasses import dataclass

import numpy as np

from lrgui.app.numerals import term_titles
from lrgui.core.arrays import BLOCK, Floats, Ints
from lrgui.core.features import Basis
from lrgui.core.geometry import between
from lrgui.core.link import probabilities
from lrgui.core.model import Model
from lrgui.data.dataset import Dataset
from lrgui.training.snapshot import Fit
from lrgui.views.common.numbers import MOST_POINTS, scene_rows


def entropies(p: Floats) -> Floats:
    """−Σ p ln p over the classes, which are the first axis. A probability of 0 adds nothing."""
    result: Floats = -(p * np.log(np.maximum(p, 1e-300))).sum(axis=0)
    return result


@dataclass(frozen=True, eq=False)
class Sums:
    """For one class and each term x, the constant 1 first."""

    observed: Floats  # Σ y·x
    expected: Floats  # Σ p·x
    sizes: Floats  # Σ |x|, the widest that a gap between the two can be
    entropy: float  # the mean over the points

    @classmethod
    def of(cls, model: Model, data: Dataset, class_id: int) -> "Sums":
        totals, entropy = np.zeros((3, model.weights.shape[1])), 0.0
        for start in range(0, len(data), BLOCK):
            some = data.rows(slice(start, start + BLOCK))
            design, n = model.basis.design(some.x), some.row_cases
            p = probabilities(model.weights @ design)
            totals += design @ (n * (some.y == class_id)), design @ (n * p[class_id]), np.abs(design) @ n
            entropy += float(entropies(p) @ n)
        observed, expected, sizes = totals
        return cls(observed, expected, sizes, entropy / data.total)

    @property
    def gaps(self) -> Floats:
        return self.expected - self.observed

    @property
    def relative_gaps(self) -> Floats:
        """From 0 to 1."""
        shares: Floats = np.abs(self.gaps) / np.maximum(self.sizes, 1e-300)
        return shares


@dataclass(frozen=True, eq=False)
class Perturbation:
    """The probabilities p + s·d. One class gains what another loses, in a pattern d that changes no sum."""

    p: Floats  # [classes, points]
    direction: Floats  # the same shape; its largest entry is 1, so s is the most that any probability moves

    @classmethod
    def of(cls, model: Model, x: Floats, first: int, second: int) -> "Perturbation | None":
        """None where the sums leave the probabilities no freedom."""
        p = probabilities(model.scores(x))
        u = (x - x.mean(axis=0)) / np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), 1)
        basis = Basis.raw(x.shape[1], model.basis.degree, model.basis.encoding)
        is_level = np.isin(np.arange(x.shape[1]), list(basis.encoding.category))
        design = basis.design(np.where(is_level, x, u))  # the same sums, better conditioned
        # Take a wave, and remove the part of it that the terms can express. Weighting each point by p(1 − p)
        # spares those that are already near 0 or 1, which have no room to move.
        wave = -np.cos((0.8 + 0.6 * basis.degree) * u @ 0.7 ** np.arange(x.shape[1]))
        room = p[first] * p[second] / np.maximum(p[first] + p[second], 1e-300)
        weighted = (design * room).T
        rest = room * wave - weighted @ np.linalg.lstsq(weighted, room * wave)[0]
        if np.abs(rest).max() <= 1e-6 * room.max() or room.max() < 1e-12:
            return None
        direction = np.zeros_like(p)
        direction[second] = room * rest / np.abs(room * rest).max()
        direction[first] = -direction[second]
        return cls(p, direction)

    @property
    def limits(self) -> tuple[float, float]:
        """The s at which a probability reaches 0, on either side."""
        moving = np.abs(self.direction) > 1e-100
        reach = self.p[moving] / self.direction[moving]
        rising = self.direction[moving] > 0
        return -float(reach[rising].min()), -float(reach[~rising].max())

    def at(self, shift: float) -> Floats:
        return (self.p + shift * self.direction).clip(0, 1)

    def entropy(self, shift: float) -> float:
        return float(entropies(self.at(shift)).mean())

    def share(self, shift: float, pair: list[int]) -> Floats:
        """The second class's part of what these two classes have together."""
        first, second = self.at(shift)[pair]
        part: Floats = second / np.maximum(first + second, 1e-300)
        return part


@dataclass(frozen=True, eq=False)
class EntropyNumbers:
    """Everything on the page, for one step. The sums are of all the points; the rest may be of a sample."""

    fit: Fit
    pair: list[int]  # among the model's classes
    names: list[str]
    sums: Sums
    rows: Ints  # of the scene's data
    z: Floats
    perturbed: Perturbation | None
    shifts: Floats
    entropies: Floats

    @classmethod
    def of(cls, fit: Fit, first: int, second: int) -> "EntropyNumbers":
        problem, model = fit.problem, fit.problem.model(fit.state.theta)
        count = max(MOST_POINTS, 3 * model.coef.shape[1] // 2)  # more than the sums, to leave freedom
        rows = problem.data.sample(count)
        x, rows = problem.data.x[rows], scene_rows(problem)[rows]
        perturbed = Perturbation.of(model, x, first, second)
        shifts = np.linspace(*perturbed.limits, 31) if perturbed else np.empty(0)
        heights = np.array([perturbed.entropy(shift) for shift in shifts] if perturbed else [])
        sums, z = Sums.of(model, problem.data, second), between(model, first, second).scores(x)[0]
        return cls(fit, [first, second], ["1", *term_titles(model)], sums, rows, z, perturbed, shifts, heights)
