"""What the model says of one case, and how its score adds up."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.core.features import Basis, Term
from lrgui.core.formula import SUPERSCRIPTS, display_name, is_scaled
from lrgui.core.geometry import between
from lrgui.core.link import decide, per_class, probabilities
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.data.dataset import Dataset
from lrgui.solver.groups import log_odds_of
from lrgui.solver.inference import uncertainty
from lrgui.solver.run import Run
from lrgui.views.common.typical import extent, typical
from lrgui.views.common.wording import level_name, short


class Part(NamedTuple):
    """Of a score: the bias, a term, or many small terms together."""

    name: str
    value: float
    feature: int | None = None  # the first that it depends on


@dataclass(frozen=True, eq=False)
class Prediction:
    """Classes are counted as the model counts them."""

    model: Model
    x: Floats
    design: Floats  # [1 + terms]
    scores: Floats  # [classes]
    p: Floats  # [classes]
    predicted: int

    @classmethod
    def of(cls, model: Model, x: Floats, threshold: float) -> "Prediction":
        design = model.basis.design(x[None])
        z = model.weights @ design
        return cls(model, x, design[:, 0], per_class(z)[:, 0], probabilities(z)[:, 0], int(decide(z, threshold)[0]))

    @property
    def subject(self) -> int:
        """The class whose probability is the answer: y = 1 or, of more than two, the most probable."""
        return 1 if len(self.p) == 2 else self.predicted

    @property
    def log_odds(self) -> float:
        """Of that class against all the others."""
        return float(log_odds_of(self.scores, self.subject))

    @property
    def contest(self) -> tuple[int, int]:
        """The two most probable classes, the lower first: the score between them settles the prediction."""
        first, second = sorted(np.argsort(-self.scores, kind="stable")[:2].tolist())
        return first, second

    def parts(self, most: int, keep: int | None = None) -> list[Part]:
        """Of that score: the bias and then the terms in their order. Beyond `most`, the smallest are put together.

        The feature `keep` has its own part, however small.
        """
        terms, places = _gathered(self.model.basis)
        bias, *values = np.bincount(places, between(self.model, *self.contest).weights[0] * self.design).tolist()
        by_size = np.argsort(-np.abs(values), kind="stable").tolist()
        by_size.sort(key=lambda at: terms[at] not in (((keep, 1),), ((keep, 0),)))
        kept = len(terms) if len(terms) < most else max(0, most - 2)
        parts = [Part(self._name(terms[at]), values[at], terms[at][0][0]) for at in sorted(by_size[:kept])]
        if rest := by_size[kept:]:
            parts.append(Part(tr("{count:,} others", count=len(rest)), sum(values[at] for at in rest)))
        return [Part(tr("bias"), bias), *parts]

    def _name(self, term: Term) -> str:
        """Age = 30, male, Age², male × Age; in u where the weights are those of u."""
        features, encoding, scaled = self.model.features, self.model.basis.encoding, _is_scaled(self.model.basis)

        def factor(j: int, power: int) -> str:
            value, name = encoding.text(j, self.x[j], 5), short(display_name(features[j]), 16)
            if j in encoding.category:
                return level_name(features, encoding, j, value)
            if term == ((j, 1),) and not scaled:
                return f"{name} = {value if j in encoding.dates else value.replace('-', '−')}"
            return (f"u({name})" if scaled else name) + SUPERSCRIPTS[power] * (power > 1)

        return " × ".join(factor(*each) for each in term)


_is_scaled = lru_cache(2)(is_scaled)


@lru_cache(2)
def _gathered(basis: Basis) -> tuple[list[Term], Ints]:
    """The terms with a category's levels as one, as a case has only one of them; and each weight's place in those."""
    places: dict[Term, int] = {}
    terms = (tuple((j, 0 if j in basis.encoding.category else n) for j, n in term) for term in basis.rows)
    place_of_each = np.array([places.setdefault(term, len(places)) for term in terms])
    return list(places)[1:], place_of_each


class Intervals(NamedTuple):
    """Each class's probability at the optimum, with its 95% interval."""

    p: Floats
    low: Floats
    high: Floats

    @classmethod
    def of(cls, run: Run, x: Floats) -> "Intervals | None":
        if not (spread := uncertainty(run)):
            return None
        p = probabilities(spread.weights @ spread.basis.design(x[None]))[:, 0]
        low, high = np.hstack([spread.interval(x[None], k) for k in range(len(p))])
        return cls(p, low, high)


def outside(data: Dataset, x: Floats) -> list[int]:
    """The numbers in which the case lies beyond every row."""
    if not len(data):
        return []
    sample = typical(data)
    suspects = np.flatnonzero((x < sample.lows) | (x > sample.highs)).tolist()
    numbers = (j for j in suspects if j not in data.encoding.category)
    return [j for j in numbers if not extent(data, j).low <= x[j] <= extent(data, j).high]


def extrapolation(data: Dataset, x: Floats) -> str:
    """A warning, if the case calls for one."""
    if not (beyond := outside(data, x)):
        return ""
    j = beyond[0]
    low, high = (data.encoding.text(j, end, 4 if abs(end) < 1000 else 7) for end in extent(data, j)[:2])
    if j not in data.encoding.dates:
        low, high = low.replace("-", "−"), high.replace("-", "−")
    text = tr("Extrapolating: {name} runs only from {low} to {high} in the training data.")
    text = text.format(name=short(display_name(data.features[j])), low=low, high=high)
    others = tr("Features outside their range: {count:,}.", count=len(beyond))
    return f"{text} {others}" if len(beyond) > 1 else text
