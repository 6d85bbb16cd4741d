"""X as people pass it, checked and turned into an array of [points, features]."""

from datetime import date
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrgui.core.arrays import Floats, Ints
from lrgui.core.encoding import PLAIN, SECONDS_A_DAY, Category, Encoding
from lrgui.core.label_types import label_key, spelling_of
from lrgui.core.limits import MAX_MAGNITUDE
from lrgui.core.messages import InputError, tr


def default_names(count: int) -> tuple[str, ...]:
    return tuple(f"x{j + 1}" for j in range(count))


def column_names(table: object) -> tuple[str, ...]:
    """The names of a data frame's columns, a dictionary's or a series's. Empty unless every one of them is text."""
    names = list(table if isinstance(table, dict) else getattr(table, "columns", [getattr(table, "name", None)]))
    return tuple(map(str, names)) if all(isinstance(name, str) and name for name in names) else ()


def columns_of(X: Any) -> list[Any]:
    """Each with the type that it came in, so that numbers beside words stay numbers. A flat list is one column."""
    if isinstance(X, dict):
        columns = list(X.values())
    elif hasattr(X, "columns"):
        columns = [column for _, column in X.items()] if hasattr(X, "items") else [X[name] for name in X.columns]
    elif hasattr(X, "dtype") and getattr(X, "ndim", 1) == 1:
        columns = [X]
    else:
        table = X if isinstance(X, np.ndarray) else np.array(X, object)
        table = np.asarray(table) if isinstance(table, np.matrix) else table  # whose columns would stay tables
        if table.ndim > 2:
            raise InputError(tr("X must have one row a point, but its shape is {shape}.", shape=table.shape))
        columns = list(table.T) if table.ndim == 2 else [table]
    if not columns:
        raise InputError(tr("Choose at least one feature."))
    if len(shapes := set(map(np.shape, columns))) > 1 or len(shapes.pop()) != 1:
        raise InputError(tr("X must have one row a point, all of equal length."))
    return columns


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
    return checked(x if x.ndim == 2 else x.reshape(-1, 1))


def checked(x: Floats, bounds: Floats | None = None) -> Floats:
    """The `bounds` of its columns, if they are known, save looking at every number."""
    extremes = x if bounds is None else bounds
    if x.size and not -MAX_MAGNITUDE <= extremes.min() <= extremes.max() <= MAX_MAGNITUDE:
        row, column = np.argwhere(~(np.abs(x) <= MAX_MAGNITUDE))[0]
        message = (
            tr("Row {row} of X has a missing value (NaN or None) in column {column}.")
            if np.isnan(x[row, column])
            else tr("Row {row} of X has {value:g} in column {column}; numbers must lie within ±{limit:g}.")
        )
        raise InputError(message.format(row=row + 1, column=column + 1, value=x[row, column], limit=MAX_MAGNITUDE))
    return x


def spelt(column: Any) -> tuple[list[str], Ints]:
    """A column's distinct values as text, which is empty for a missing one, and each row's place among them."""
    if hasattr(column, "factorize"):  # pandas does it ten times faster, and gives a missing value the place −1
        codes, distinct = column.factorize()
        return [*map(spelling_of, distinct), ""], np.asarray(codes, np.intp)
    values = np.asarray(column, None if hasattr(column, "dtype") else object)
    items = list(values) if values.dtype == np.float32 else values.tolist()
    place = {value: k for k, value in enumerate(dict.fromkeys(items))}
    return list(map(spelling_of, place)), np.fromiter(map(place.__getitem__, items), np.intp, len(items))


def is_dates(values: NDArray[Any]) -> bool:
    return values.dtype.kind == "M" or (values.dtype == object and len(values) > 0 and isinstance(values[0], date))


def as_numbers(column: Any, name: str, *, dates: bool = False) -> Floats:
    """NaN where a value is missing. Dates, as objects or as ISO text, become days since 1970-01-01."""
    values = np.ma.filled(column.astype(float), np.nan) if np.ma.is_masked(column) else np.asarray(column)
    try:
        if dates and (is_dates(values) or isinstance(values[0] if len(values) else 0, str)):
            if values.dtype == object:  # by the clock on the wall, whatever the time zone
                values = np.array([each.replace(tzinfo=None) if hasattr(each, "tzinfo") else each for each in values])
            return np.asarray((values.astype("M8[ms]") - np.datetime64(0, "ms")) / np.timedelta64(SECONDS_A_DAY, "s"))
        if values.dtype.kind in "cmMV":
            raise TypeError(values.dtype)
        if values.dtype == object:  # pandas has missing values that are no numbers
            values = np.array([each if spelling_of(each) else np.nan for each in values], object)
        return values.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        message = tr("“{name}” must hold dates ({cause}).") if dates else tr("“{name}” must hold numbers ({cause}).")
        raise InputError(message.format(name=name, cause=error)) from error


def known_codes(category: Category, name: str, spellings: list[str]) -> Floats:
    """The place of each spelling among the levels, or NaN for an empty one."""
    place = {label_key(level): float(k) for k, level in enumerate(category.levels)} | {"": np.nan}
    if unseen := [spelling for spelling in spellings if label_key(spelling) not in place]:
        message = tr("The model has not seen the level “{level}” of “{name}”. It knows: {known}.")
        raise InputError(message.format(level=unseen[0][:60], name=name, known=", ".join(category.levels)[:300]))
    return np.array([place[label_key(spelling)] for spelling in spellings])


def feature_matrix(X: Any, features: tuple[str, ...], encoding: Encoding = PLAIN) -> Floats:
    """The given features. A data frame's columns are found by name, and other columns are ignored."""
    if (hasattr(X, "columns") or isinstance(X, dict)) and (names := column_names(X)):
        if set(features) <= set(names) and len(set(names)) == len(names):
            X = {name: X[name] for name in features}
        elif features != default_names(len(features)):
            message = tr("The model needs the columns {features}, but X has {columns}.")
            raise InputError(message.format(features=", ".join(features), columns=", ".join(names)))
    plain = not (encoding.categories or encoding.dates or isinstance(X, dict))
    columns = number_matrix(X).T if plain else columns_of(X)
    if not len(columns) or not len(columns[0]):
        return np.empty((0, len(features)))
    if len(columns) != len(features):
        message = tr("X must have a row for each point and a column for each feature ({features}), not shape {shape}.")
        shape = np.shape(X) if plain else (len(columns[0]), len(columns))
        raise InputError(message.format(features=", ".join(features), shape=shape))
    if isinstance(columns, np.ndarray):
        return columns.T
    x = np.empty((len(features), len(columns[0])))
    for j, (name, column) in enumerate(zip(features, columns, strict=True)):
        if category := encoding.category.get(j):
            spellings, places = spelt(column)
            x[j] = known_codes(category, name, spellings)[places]
        else:
            x[j] = as_numbers(column, name, dates=j in encoding.dates)
    return checked(x.T)
