"""Arrays and data frames, with the roles that a caller gives their columns, made into a data set."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrgui.core.arrays import Flags, sample_rows
from lrgui.core.encoding import Category, Encoding
from lrgui.core.feature_matrix import (
    as_numbers,
    checked,
    column_names,
    columns_of,
    default_names,
    is_dates,
    number_matrix,
    spelt,
)
from lrgui.core.features import Basis
from lrgui.core.label_types import NUMBER, label_key, name_of, spelling_of
from lrgui.core.limits import MAX_POINTS
from lrgui.core.messages import InputError, tr
from lrgui.data.categories import level_codes, with_interactions, with_reference, without_unused_levels
from lrgui.data.counts import with_counts, with_failures, with_trials
from lrgui.data.dataset import Dataset
from lrgui.data.inputs import label_array
from lrgui.data.labels import encode_labels, listed
from lrgui.data.missing_codes import Suspects, among_features
from lrgui.data.testing import check_split, with_test_rows

Name = str | int  # of a column, or its number from 1


@dataclass(frozen=True)
class Roles:
    """The keywords of `lrgui.fit` that say what the columns are."""

    features: Sequence[Name] | None = None
    categorical: Sequence[Name] = ()
    reference: Mapping[Name, object] = field(default_factory=dict)
    interactions: Sequence[str | tuple[Name, Name]] = ()
    counts: ArrayLike | None = None  # each of these three is a column's name, or the numbers themselves
    trials: ArrayLike | None = None
    failures: ArrayLike | None = None
    missing: Sequence[object] = ()
    classes: Sequence[Any] | None = None
    test_rows: Mapping[Name, object] | str | ArrayLike | None = None


class LabelledPoints(NamedTuple):
    data: Dataset
    labels: NDArray[Any]  # each class as `y` spells it
    suspects: Suspects


def labelled_points(X: Any, y: ArrayLike, roles: Roles | None = None) -> LabelledPoints:
    """`y` may name a column of X."""
    roles = roles or Roles()
    counting = {role: given for role in ("counts", "trials", "failures") if (given := getattr(roles, role)) is not None}
    if len(counting) > 1:
        raise InputError(tr("Give only one of counts, trials and failures."))
    X, y = _points_in_rows(X, y)
    names = column_names(X)
    aside = [given for given in (y, *counting.values()) if isinstance(given, str) and names]
    X = X if aside else _at_once(X)
    columns = _named_columns(X, names)
    labels, *others = (_one_a_row(given, columns, aside) for given in (y, *counting.values()))
    test, splitting, rule = _marked_rows(roles.test_rows, columns)
    if roles.features is None:
        taken = [splitting, *(_found(name, list(columns)) for name in aside)]
        features = tuple(name for name in columns if name not in taken)
    else:
        features = tuple(dict.fromkeys(_found(name, list(columns)) for name in _listed(roles.features)))
    data = _features(X if len(features) == len(columns) and roles.features is None else None, columns, features, roles)
    data = data if test is None else replace(data, test=test)
    if roles.missing:
        data, labels, *others = _without_missing(data, [labels, *others], _listed(roles.missing))
    checked(data.x, data.bounds)
    suspects = among_features(data)  # now, while the bounds are known
    if role := next(iter(counting), None):
        name = given if isinstance(given := counting[role], str) else role
        data, labels = _counted(
            replace(data, label=y if isinstance(y, str) else "y"), labels, others[0], role, name, roles
        )
    else:
        data, labels = _classified(data, labels, roles.classes)
    data = without_unused_levels(data)
    if test is not None:
        check_split(data, rule)
    for feature, level in roles.reference.items():
        data = with_reference(data, features.index(_found(feature, features)), name_of(level))
    pairs = [_pair(each, features) for each in _listed(roles.interactions)]
    return LabelledPoints(with_interactions(data, pairs) if pairs else data, labels, suspects)


def with_test_table(data: Dataset, X: Any, y: ArrayLike, roles: Roles, test: Any) -> Dataset:
    """`data` was made of X, y and `roles`. Columns are matched by name, or by position if either side has none."""
    if isinstance(test, tuple) and len(test) == 2:
        test, y = test
    elif not isinstance(y, str):
        raise InputError(tr("test must be a pair (X, y), unless y is the name of a column."))
    if not all(given is None or isinstance(given, str) for given in (roles.counts, roles.trials, roles.failures)):
        raise InputError(
            tr("With test, give counts, trials or failures as the name of a column that both tables have.")
        )
    try:
        names = column_names(X)
        if not (names and column_names(test)):
            columns, names = columns_of(test), names or default_names(len(columns_of(X)))
            if len(columns) != len(names):
                message = tr(
                    "With no names, columns are matched by position. It has {count}, but the table has {wanted}."
                )
                raise InputError(message.format(count=len(columns), wanted=len(names)))
            test = dict(zip(names, columns, strict=True))
        categorical = [data.features[j] for j in data.encoding.category]
        alike = replace(
            roles, features=data.features, categorical=categorical, reference={}, interactions=(), classes=None
        )
        rows = labelled_points(test, y, alike).data
        if roles.classes is not None:
            kept = set(map(label_key, data.classes))
            rows = rows.with_classes([k for k, name in enumerate(rows.classes) if label_key(name) in kept])
        if not len(rows):
            raise InputError(tr("No row has a value in each of the chosen columns."))
        for j, name in enumerate(data.features):
            if j in rows.encoding.category and j not in data.encoding.category:
                raise InputError(tr("“{name}” holds words, but the training rows have numbers there.", name=name))
        return with_test_rows(data, rows)
    except InputError as error:
        raise InputError(tr("In {name}: {text}", name="test", text=error)) from error


def _marked_rows(given: Any, columns: dict[str, Any]) -> tuple[Flags | None, str | None, str]:
    """The test rows, the column that marks them, and how to say so."""
    if given is None:
        return None, None, ""
    if isinstance(given, str) and "=" in given:
        name, _, text = given.partition("=")
        given = {name.strip(): text.strip()}
    if isinstance(given, Mapping) and len(given) == 1:
        [(name, value)] = given.items()
        spellings, places = spelt(columns[name := _found(name, list(columns))])
        wanted = label_key(spelling_of(value))
        return np.array([label_key(each) == wanted for each in spellings])[places], name, f"{name} = {value}"
    flags = np.asarray(given)
    if flags.dtype != bool or flags.shape != (len(next(iter(columns.values()))),):
        raise InputError(tr("test_rows must name one column and its value, or be True or False for each row."))
    return flags, None, "test_rows = True"


def _points_in_rows(X: Any, y: Any) -> tuple[Any, Any]:
    """Some courses keep a point in each column, which shows in their labels being a row: X is (n, m) and y (1, m)."""
    if isinstance(X, np.ndarray) and isinstance(y, np.ndarray) and X.ndim == 2 and y.shape == (1, X.shape[1]) != (1, 1):
        return X.T, y.T
    return X, y


def _at_once(X: Any) -> Any:
    """Rows of numbers, or a data frame of them, as one array: that is far quicker than column by column."""
    if isinstance(X, list | tuple) and not any(isinstance(cell, str | date) for cell in np.array(X[:1], object).flat):
        return number_matrix(X)
    kinds = set(X.dtypes) if hasattr(X, "columns") and hasattr(X, "iloc") else ()
    plain = kinds and all(isinstance(kind, np.dtype) and (kind.kind in "iu" or kind == np.float64) for kind in kinds)
    return X.to_numpy() if plain else X


def _named_columns(X: Any, names: tuple[str, ...]) -> dict[str, Any]:
    columns = columns_of(X)
    names = names or default_names(len(columns))
    if len(set(names)) < len(names):
        raise InputError(tr("Two columns of X are named “{name}”.", name=max(names, key=names.count)))
    if not 0 < len(columns[0]) <= MAX_POINTS:
        message = tr("X must have from 2 to {limit:,} rows, not {count:,}.")
        raise InputError(message.format(limit=MAX_POINTS, count=len(columns[0])))
    return dict(zip(names, columns, strict=True))


def _features(X: Any, columns: dict[str, Any], features: tuple[str, ...], roles: Roles) -> Dataset:
    """With no labels yet, and NaN for what is missing. `X` is the whole of them, if it is."""
    if not features:
        raise InputError(tr("Choose at least one feature."))
    Basis.raw(len(features), 1).products  # noqa: B018 (it refuses too many before any work)
    wanted = {_found(name, features) for name in _listed(roles.categorical)}
    y = np.zeros(len(columns[features[0]]), np.uint8)
    if not wanted and type(X) is np.ndarray and X.dtype.kind in "biuf":
        return Dataset(X.astype(np.float64, copy=False).reshape(len(y), -1), y, features)
    x, categories, dates = np.empty((len(features), len(y))), [], []
    for j, name in enumerate(features):
        column = columns[name]
        declared = getattr(getattr(column, "dtype", None), "categories", None)
        if name in wanted or declared is not None or _holds_words(column):
            spellings, places = spelt(column)
            levels, codes = level_codes(name, spellings, [] if declared is None else list(map(spelling_of, declared)))
            x[j] = codes[places]
            categories.append(Category(j, levels))
        else:
            dates += [j] * is_dates(values := np.asanyarray(column))
            x[j] = as_numbers(values, name, dates=j in dates)
    return Dataset(x.T, y, features, encoding=Encoding(tuple(categories), tuple(dates)))


def _holds_words(column: Any) -> bool:
    """True and False are words too. Numbers with a word among them are numbers with a mistake."""
    if getattr(column, "dtype", None) in (np.float64, np.int64):
        return False
    rows = sample_rows(len(column), 50)  # pandas is slow to give a whole column of text as an array
    values = np.asarray(column.array[rows]) if hasattr(column, "iloc") else np.asarray(column)[rows]
    if values.dtype.kind not in "OSU":
        return values.dtype.kind == "b"
    some = values.tolist()
    texts = Counter(each for each in some if isinstance(each, str | bytes | bool))
    words = sum(n for each, n in texts.items() if (key := label_key(spelling_of(each))) and not NUMBER.fullmatch(key))
    return 2 * words > len(some) or 2 * words > sum(bool(spelling_of(each)) for each in some)


def _without_missing(data: Dataset, others: list[NDArray[Any]], codes: Sequence[object]) -> tuple[Any, ...]:
    """Leave out the rows that hold one of these codes. None or NaN among them stands for the values that are absent."""
    keys = {label_key(spelling_of(code)) for code in codes}
    numbers = [float(key) for key in keys if NUMBER.fullmatch(key)]
    gone = np.zeros(len(data), bool)
    for j, column in enumerate(data.x.T):
        levels = category.levels if (category := data.encoding.category.get(j)) else None
        marked = numbers if levels is None else [k for k, level in enumerate(levels) if label_key(level) in keys]
        gone |= np.isin(column, marked) | (np.isnan(column) & ("" in keys))
    for spellings, places in map(spelt, others):
        gone |= np.array([label_key(spelling) in keys for spelling in spellings])[places]
    if not len(kept := np.flatnonzero(~gone)):
        raise InputError(tr("No row has a value in each of the chosen columns."))
    return replace(data.rows(kept), table_rows=kept + 1), *(values[kept] for values in others)


def _classified(data: Dataset, labels: NDArray[Any], keep: Sequence[Any] | None) -> tuple[Dataset, NDArray[Any]]:
    if keep is not None and np.ndim(keep) != 1:
        raise InputError(tr("classes must be a list of labels, not {value!r}.", value=keep))
    y, classes, kept = encode_labels(labels, None if keep is None else [str(label) for label in keep])
    first_rows = [(y == k).argmax() for k in range(len(classes))]
    return replace(data if isinstance(kept, slice) else data.rows(kept), y=y, classes=classes), labels[kept][first_rows]


def _counted(
    data: Dataset, labels: NDArray[Any], given: NDArray[Any], role: str, name: str, roles: Roles
) -> tuple[Dataset, NDArray[Any]]:
    numbers = as_numbers(given, name)
    if role == "counts":
        numbered = replace(data, table_rows=np.arange(1, len(data) + 1)) if data.table_rows is None else data
        return _classified(with_counts(numbered, numbers, name), labels[numbers > 0], roles.classes)
    if roles.classes is not None:
        raise InputError(tr("Successes and failures are the classes 1 and 0, so there are no classes to choose."))
    count = with_trials if role == "trials" else with_failures
    return count(data, as_numbers(labels, data.label), numbers, name), np.array([0, 1])


def _one_a_row(given: Any, columns: dict[str, Any], names: list[str]) -> NDArray[Any]:
    values = label_array(columns[_found(given, list(columns))] if isinstance(given, str) and given in names else given)
    if len(values) != (rows := len(next(iter(columns.values())))):
        raise InputError(tr("X has {points} rows, but y has {labels} labels.", points=rows, labels=len(values)))
    return values


def _listed(names: Sequence[Any]) -> Sequence[Any]:
    return [names] if isinstance(names, str | int | float) else list(names)


def _found(name: Name, names: Sequence[str]) -> str:
    if name in names:
        return str(name)
    if isinstance(name, int | np.integer) and 1 <= name <= len(names):
        return names[name - 1]
    raise InputError(tr("There is no column “{name}”. Choose from: {columns}.", name=name, columns=listed(names, 60)))


def _pair(given: str | tuple[Name, Name], features: tuple[str, ...]) -> tuple[int, int]:
    if isinstance(given, str):  # a name may have a colon of its own
        halves = [(given[:k], given[k + 1 :]) for k, letter in enumerate(given) if letter == ":"]
        names: Sequence[Name] = next((pair for pair in halves if set(pair) <= set(features)), given.split(":"))
    else:
        names = _listed(given)
    if len(names) != 2:
        raise InputError(tr("An interaction is of two features, such as a:b, not {value!r}.", value=given))
    return features.index(_found(names[0], features)), features.index(_found(names[1], features))
