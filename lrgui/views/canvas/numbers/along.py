"""The canvas along w: each row stands at its own score, so none can be on a false side of the boundary.

Two classes have one score. Three have two differences of scores, which make a plane with all three regions. With
more, a row stands at the lead of its own class, which is negative when it is classified wrongly.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from lrgui.app.ranges import Range, round_up, steady_range
from lrgui.core.arrays import Floats, Labels
from lrgui.core.features import Basis
from lrgui.core.geometry import leads
from lrgui.core.link import centred, logit
from lrgui.core.model import Model
from lrgui.data.dataset import Dataset
from lrgui.formats.saved_scene import ViewRange

Scorer = Callable[[Model], Floats]  # a model's scores for the rows in question

SAMPLE = 2_000
REACHES = (1, 1.5, 2.5, 4, 6, 10)
LEAST_REACH = 2.5  # a score axis takes in p = 0.1 and p = 0.9


def leftover(data: Dataset, best: Model | None) -> Model:
    """A score along the direction in which the standardised terms vary most, once the best scores are taken out.

    It is their first principal component, with a standard deviation of 1. It does not move while training runs.
    """
    basis = best.basis if best else Basis.raw(len(data.features), 1)
    design = basis.design(data.x[data.sample(SAMPLE)] if len(data) else np.zeros((1, len(data.features))))
    mean, sd = design.mean(axis=1), design.std(axis=1)
    sd[~(sd > 1e-12 * np.abs(mean))] = np.inf  # a constant, such as the row of ones
    terms = (design - mean[:, None]) / sd[:, None]
    # Of K ≥ 3 scores nothing is taken out, as no one of them is across.
    w = best.weights[0] * np.where(np.isfinite(sd), sd, 0) if best and len(best.weights) == 1 else 0 * mean
    z = w @ terms
    slopes = terms @ z / (z @ z) if z @ z > 1e-12 else 0 * mean
    rest = terms - np.outer(slopes, z)
    direction = np.linspace(1, 2, len(rest))
    for _ in range(40):  # power iteration: far quicker than an SVD of a thousand terms
        direction = rest @ (direction @ rest)
        direction /= np.linalg.norm(direction) or 1
    spread = (direction @ rest).std()
    weights = (direction - (direction @ slopes) * w) / sd / (spread if spread > 1e-9 else np.inf)
    weights[0] = -weights @ mean
    return Model(data.features, ("0", "1"), basis, weights[None])


@dataclass(frozen=True)
class Along:
    model: Model | None
    class_ids: tuple[int, ...]  # of the model's classes, among the scene's
    up: Model | int  # what is left, or a feature

    @property
    def is_plane(self) -> bool:
        return len(self.class_ids) == 3 and isinstance(self.up, Model)

    @property
    def is_lead(self) -> bool:
        return len(self.class_ids) > 2 and not self.is_plane

    def places(self, x: Floats, y: Labels, scores: Scorer | None = None) -> tuple[Floats, Floats]:
        scores = scores or (lambda model: model.scores(x))
        z = scores(self.model) if self.model else np.zeros((1, len(x)))
        if self.is_plane:
            return z[1] - z[0], z[2] - (z[0] + z[1]) / 2
        up = scores(self.up)[0] if isinstance(self.up, Model) else x[:, self.up]
        if not self.is_lead:
            return z[0], up
        ahead, own = leads(z, 0.5), y == np.array(self.class_ids)[:, None]
        behind_all = ahead.min(axis=0) - 1  # for a class that the model lacks
        return np.where(own.any(axis=0), (ahead * own).sum(axis=0), behind_all), up

    def on_screen(self, model: Model) -> Model | None:
        """The model of a place on the canvas. A lead does not say which class it is of."""
        return None if self.is_lead else _of_places(model.classes, model.threshold, self.is_plane)

    def extent(self, x: Floats, y: Labels, scores: Scorer, best: Model | None) -> ViewRange:
        """Room for these rows at the `best` weights, so that the axes hold still on the way there.

        Where there are none, or the run has left them far behind, the axes grow in a few large steps.
        """
        now = self.places(x, y, scores)
        final = replace(self, model=best).places(x, y, scores) if best else None
        edge = logit(self.model.threshold) if self.model and len(self.class_ids) == 2 else 0

        def score_range(axis: int) -> Range:
            if final:
                low, high = steady_range(None, *_ends(final[axis], edge), 0.04)
                if 4 * np.count_nonzero((now[axis] < low) | (now[axis] > high)) <= len(x):
                    return low, high
            low, high = _ends(now[axis], edge)
            return -1.05 * round_up(max(-low, 5), REACHES), 1.05 * round_up(max(high, 5), REACHES)

        if self.is_plane:
            return score_range(0), score_range(1)
        return score_range(0), steady_range(None, now[1].min(initial=-1), now[1].max(initial=1), 0.06)


@lru_cache(1)
def _of_places(classes: tuple[str, ...], threshold: float, plane: bool) -> Model:
    """The same at every step, and so is its shading."""
    weights = np.array([[0, -0.5, 0], [0, 0.5, 0], [0, 0, 1]] if plane else [[0, 1.0, 0]])
    return Model(("across", "up"), classes, Basis.raw(2, 1), centred(weights), threshold)


def _ends(z: Floats, edge: float) -> Range:
    low, high = np.fmin.reduce(z, initial=min(edge, -LEAST_REACH)), np.fmax.reduce(z, initial=max(edge, LEAST_REACH))
    return max(float(low), -1e90), min(float(high), 1e90)
