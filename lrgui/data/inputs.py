"""What a caller hands to a fit, checked: the points, their labels and the starting weights."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrgui.core.feature_matrix import column_names, default_names, number_matrix
from lrgui.core.features import Basis
from lrgui.core.limits import MAX_MAGNITUDE, MAX_POINTS
from lrgui.core.messages import InputError, tr
from lrgui.core.model import Model
from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.labels import encode_labels


def labelled_points(X: ArrayLike, y: ArrayLike, keep: Sequence[Any] | None = None) -> tuple[Dataset, NDArray[Any]]:
    """The data set, and each of its classes as `y` spells it. `keep` lists the classes wanted, in order."""
    x, labels = number_matrix(X), _label_array(y)
    if len(x) != len(labels):
        raise InputError(tr("X has {points} rows, but y has {labels} labels.", points=len(x), labels=len(labels)))
    if not 0 < len(x) <= MAX_POINTS:
        raise InputError(tr("X must have from 2 to {limit:,} rows, not {count:,}.", limit=MAX_POINTS, count=len(x)))
    if x.shape[1] not in (1, 2):
        raise InputError(tr("X must have one or two features, not {count}.", count=x.shape[1]))
    features = column_names(X) or default_names(x.shape[1])
    if len(set(features)) < len(features):
        raise InputError(tr("Both columns of X are named “{name}”.", name=features[0]))
    if keep is not None and np.ndim(keep) != 1:
        raise InputError(tr("classes must be a list of labels, not {value!r}.", value=keep))
    codes, classes, kept = encode_labels(labels, None if keep is None else [str(label) for label in keep])
    first_rows = [(codes == k).argmax() for k in range(len(classes))]
    return Dataset(x[kept], codes, features, classes), labels[kept][first_rows]


def start_model(numbers: Sequence[float], data: Dataset, settings: Settings) -> Model:
    """Starting weights in the data's units: B, W1[, W2], and for K ≥ 3 classes one such group a class.

    Above degree 1 a group is either that straight boundary, or goes on with the weights of x₁², x₁x₂, x₂², …
    """
    try:
        weights = number_matrix(numbers)
    except InputError as error:
        raise InputError(tr("The starting weights must be numbers within ±{limit:g}.", limit=MAX_MAGNITUDE)) from error
    scores = 1 if len(data.classes) == 2 else len(data.classes)
    bases = [Basis.raw(len(data.features), degree) for degree in (1, settings.degree)]
    by_count = {scores * (1 + len(basis.terms)): basis for basis in bases}
    if weights.size not in by_count:
        message = (
            tr("The start needs {counts} numbers, not {given}: the bias, then the weights.")
            if scores == 1
            else tr("The start needs {counts} numbers, not {given}: the bias and then the weights of each class.")
        )
        raise InputError(message.format(counts=" / ".join(map(str, by_count)), given=weights.size))
    return Model(data.features, data.classes, by_count[weights.size], weights.reshape(scores, -1))


def _label_array(y: ArrayLike) -> NDArray[Any]:
    try:
        labels = np.asarray(y)
    except ValueError as error:
        raise InputError(tr("Each label must be a single number or word.")) from error
    if labels.dtype.kind in "US" and not hasattr(y, "dtype"):
        labels = np.array(y, dtype=object)  # or a NaN among words would become the word "nan"
    if isinstance(y, np.ndarray) and hasattr(y, "mask") and y.mask.any():
        raise InputError(tr("Label number {row} is missing.", row=y.mask.argmax() + 1))
    if labels.ndim == 0 or labels.shape[1:] not in ((), (1,)):
        raise InputError(tr("y must have one label a point, but its shape is {shape}.", shape=labels.shape))
    return labels.ravel()
