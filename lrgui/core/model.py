"""A model that predicts, and a fitted one that also reports how it came about."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrgui.core.arrays import BLOCK, Floats
from lrgui.core.feature_matrix import feature_matrix
from lrgui.core.features import Basis
from lrgui.core.label_types import labels_named
from lrgui.core.link import decide, probabilities
from lrgui.core.messages import InputError, tr
from lrgui.core.settings import Settings
from lrgui.core.uncertainty import Uncertainty

Status = Literal["converged", "stopped", "separated", "diverged"]

MOST_COVARIED = 500  # weights whose covariance is kept with them: its size is their square, and a file must hold it


@dataclass(frozen=True, eq=False)
class Model:
    features: tuple[str, ...]
    classes: tuple[str, ...]
    basis: Basis
    weights: Floats  # [scores, 1 + terms], the intercept first
    threshold: float = 0.5
    labels: NDArray[Any] | None = field(default=None, kw_only=True)  # where they do not follow from `classes`
    percent_as_points: bool = field(default=False, kw_only=True)  # fitted on 12 for a table's “12%”, not on 0.12

    @property
    def coef(self) -> Floats:
        return self.weights[:, 1:]

    @property
    def intercept(self) -> Floats:
        return self.weights[:, 0]

    @property
    def names(self) -> list[str]:
        """One for each column of `coef`: age, rank=2, sex=male:age, age^2."""
        category = self.basis.encoding.category

        def name(j: int, n: int) -> str:
            return self.features[j] + (f"={category[j].levels[n - 1]}" if j in category else f"^{n}" * (n > 1))

        return [":".join(name(*factor) for factor in term) for term in self.basis.products]

    @property
    def class_labels(self) -> NDArray[Any]:
        """What `predict` gives for each class."""
        return labels_named(self.classes) if self.labels is None else self.labels

    def scores(self, x: Floats) -> Floats:
        """z = w·x + b as [scores, points], for x as [points, features]."""
        z = np.empty((len(self.weights), len(x)))
        for start in range(0, len(x), BLOCK):
            z[:, start : start + BLOCK] = self.weights @ self.basis.design(x[start : start + BLOCK])
        return z

    def _features_in(self, X: ArrayLike) -> Floats:
        return feature_matrix(X, self.features, self.basis.encoding)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The probability of each class, [points, classes]."""
        return probabilities(self.scores(self._features_in(X))).T

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class of each point."""
        return self.class_labels[decide(self.scores(self._features_in(X)), self.threshold)]


@dataclass(frozen=True, eq=False, kw_only=True)
class FittedModel(Model):
    status: Status
    steps: int
    samples: int
    loss: float  # the mean loss, without the penalty
    objective: float = np.nan  # and with it
    accuracy: float
    std_err: Floats | None = None  # shaped like `weights`
    covariance_root: Floats | None = None  # R of `Uncertainty`
    label: str | None = None  # the name of the column that it predicts
    needs_float64: bool | None = None  # whether float32 is too coarse for its data, if that is known
    settings: Settings | None = None
    remarks: tuple[str, ...] = ()

    @property
    def uncertainty(self) -> Uncertainty | None:
        return None if self.covariance_root is None else Uncertainty(self.basis, self.weights, self.covariance_root)

    def for_intervals(self) -> Uncertainty:
        """Or an InputError that says why this model has none."""
        if len(self.classes) > 2:
            raise InputError(tr("Intervals are for two classes, and this model has {count}.", count=len(self.classes)))
        if spread := self.uncertainty:
            return spread
        if self.std_err is None and self.settings:
            raise InputError(
                tr(
                    "These weights have no standard errors, so they give no intervals. Those need a converged fit "
                    "with log loss and unique weights, and with no penalty and no balancing."
                )
            )
        message = tr(
            "These weights lack “covariance_root”, which intervals need. Fit them again: "
            "it is saved for a converged fit of up to {limit} weights."
        )
        raise InputError(message.format(limit=MOST_COVARIED))

    def predict_interval(self, X: ArrayLike) -> Floats:
        """The 95% interval of the second class's probability, as [points, 2]: low and high."""
        return np.column_stack(self.for_intervals().interval(self._features_in(X)))

    def __repr__(self) -> str:
        features = list(self.features) if len(self.features) <= 8 else f"{len(self.features)} features"
        return (
            f"<FittedModel of {list(self.classes)} from {features}, degree {self.basis.degree}: "
            f"{self.status}, loss {self.loss:.6g}, accuracy {self.accuracy:.1%}>"
        )
