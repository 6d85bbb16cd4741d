"""A model read as a picture: a pair of classes, its distribution, and moving its boundary by hand."""

from dataclasses import dataclass, replace

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.features import Basis
from lrgui.core.link import logit, sigmoid
from lrgui.core.model import Model


def between(model: Model, first: int, second: int) -> Model:
    """The two-class model for a point known to be of one of these two classes: z = ln P(second)/P(first)."""
    if len(model.classes) == 2:
        return model
    weights = model.weights[[second]] - model.weights[[first]]
    return Model(model.features, (model.classes[first], model.classes[second]), model.basis, weights)


def odds(z: float) -> float:
    return float(np.exp(z)) if z < 700 else np.inf


def leads(z: Floats, threshold: float) -> Floats:
    """Rows that are zero on the decision boundary: how far each score is ahead of what it has to beat."""
    if len(z) == 1:
        return z - logit(threshold)
    best, second = z[0], np.full_like(z[0], -np.inf)
    for row in z[1:]:
        best, second = np.maximum(best, row), np.maximum(second, np.minimum(best, row))
    ahead: Floats = z - np.where(z == best, second, best)
    return ahead


@dataclass(frozen=True)
class LogisticDistribution:
    mu: float
    gamma: float
    falling: bool = False  # z falls as t rises, so F is the probability of the first class, not the second

    @classmethod
    def of(cls, model: Model) -> "LogisticDistribution | None":
        """A two-class model as a distribution over t = w·x/‖w‖, or over x if that is the only term. None at w = 0."""
        b, length = float(model.intercept[0]), float(np.hypot.reduce(model.coef, axis=None, initial=0))
        if length <= 1e-120:
            return None
        if model.coef.size > 1:
            return cls(-b / length, 1 / length)
        w = float(model.coef[0, 0]) / model.basis.scale[0]
        return cls(model.basis.center[0] - b / w, 1 / abs(w), falling=w < 0)

    def cdf(self, t: Floats) -> Floats:
        return sigmoid((t - self.mu) / self.gamma)

    def density(self, t: Floats) -> Floats:
        return self.cdf(t) * self.cdf(2 * self.mu - t) / self.gamma

    def position(self, z: Floats) -> Floats:
        """The t of points with these scores."""
        return self.mu + self.gamma * (-z if self.falling else z)


def shifted(model: Model, offset: Floats) -> Model:
    """The same picture, moved by `offset`."""
    basis = replace(model.basis, center=tuple(np.add(model.basis.center, offset)))
    return replace(model, basis=basis)


def through(model: Model, point: Floats, w: Floats) -> Model:
    """The straight two-class model with these weights whose boundary passes through `point`."""
    return replace(model, basis=Basis.raw(len(w), 1), weights=np.array([[-w @ point, *w]]))
