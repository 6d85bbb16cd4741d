"""What a caller hands to a fit, checked: the labels and the starting weights."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrgui.core.feature_matrix import number_matrix
from lrgui.core.limits import MAX_MAGNITUDE
from lrgui.core.messages import InputError, tr
from lrgui.core.model import Model
from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset


def start_model(numbers: Sequence[float] | str, data: Dataset, settings: Settings) -> Model:
    """Starting weights in the data's units: B, W1, W2, …, and for K ≥ 3 classes one such group a class.

    Above degree 1 a group is either that straight boundary, or goes on with the weights of x₁², x₁x₂, x₂², …
    The word "ones" starts every weight at 1.
    """
    scores = 1 if len(data.classes) == 2 else len(data.classes)
    bases = [data.basis(degree) for degree in (1, settings.degree)]
    if isinstance(numbers, str) and numbers == "ones":
        numbers = [1.0] * scores * len(bases[-1].rows)
    try:
        weights = number_matrix(numbers)
    except InputError as error:
        raise InputError(tr("The starting weights must be numbers within ±{limit:g}.", limit=MAX_MAGNITUDE)) from error
    by_count = {scores * (len(basis.rows)): basis for basis in bases}
    if weights.size not in by_count:
        message = (
            tr("The start needs {counts} numbers, not {given}: the bias, then the weights.")
            if scores == 1
            else tr("The start needs {counts} numbers, not {given}: the bias and then the weights of each class.")
        )
        raise InputError(message.format(counts=" / ".join(map(str, by_count)), given=weights.size))
    return Model(data.features, data.classes, by_count[weights.size], weights.reshape(scores, -1))


def label_array(y: ArrayLike) -> NDArray[Any]:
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
