"""X as people pass it, checked and turned into an array of [points, features]."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lrgui.core.arrays import Floats
from lrgui.core.limits import MAX_MAGNITUDE
from lrgui.core.messages import InputError, tr


def default_names(count: int) -> tuple[str, ...]:
    return tuple(f"x{j + 1}" for j in range(count))


def column_names(table: object) -> tuple[str, ...]:
    """The names of a data frame's columns, or of a series. Empty unless every one of them is text."""
    names = list(getattr(table, "columns", [getattr(table, "name", None)]))
    return tuple(map(str, names)) if all(isinstance(name, str) and name for name in names) else ()


def number_matrix(X: ArrayLike) -> Floats:
    """Any number of features. A flat list is one feature."""
    try:
        given = np.asarray(X)
        if given.dtype.kind in "cmMV":  # NumPy would cast complex numbers and dates without complaint
            raise TypeError(given.dtype)
        x = given.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        message = tr("X must hold real numbers, none missing, in rows of equal length ({cause}).", cause=error)
        raise InputError(message) from error
    if x.ndim > 2:
        raise InputError(tr("X must have one row a point, but its shape is {shape}.", shape=x.shape))
    if isinstance(X, np.ndarray) and hasattr(X, "mask"):
        x = np.where(X.mask, np.nan, x)
    x = x if x.ndim == 2 else x.reshape(-1, 1)
    if x.size and not -MAX_MAGNITUDE <= x.min() <= x.max() <= MAX_MAGNITUDE:
        row, column = np.argwhere(~(np.abs(x) <= MAX_MAGNITUDE))[0]
        message = (
            tr("Row {row} of X has a missing value (NaN or None) in column {column}.")
            if np.isnan(x[row, column])
            else tr("Row {row} of X has {value:g} in column {column}; numbers must lie within ±{limit:g}.")
        )
        raise InputError(message.format(row=row + 1, column=column + 1, value=x[row, column], limit=MAX_MAGNITUDE))
    return x


def feature_matrix(X: ArrayLike, features: tuple[str, ...]) -> Floats:
    """The given features. A data frame's columns are found by name, and other columns are ignored."""
    frame: Any = X
    if hasattr(frame, "columns") and (names := column_names(frame)) and names != features:
        if set(features) <= set(names):
            X = frame[list(features)]
        elif features != default_names(len(features)):
            message = tr("The model needs the columns {features}, but X has {columns}.")
            raise InputError(message.format(features=", ".join(features), columns=", ".join(names)))
    x = number_matrix(X)
    if len(x) and x.shape[1] != len(features):
        message = tr("X must have a row for each point and a column for each feature ({features}), not shape {shape}.")
        raise InputError(message.format(features=", ".join(features), shape=np.shape(X)))
    return x.reshape(len(x), len(features))
