"""The keys of a weights file, which every format that can be read back shares."""

from dataclasses import asdict, replace
from difflib import get_close_matches
from itertools import chain
from math import isfinite, nan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrgui.core.arrays import Floats
from lrgui.core.encoding import Encoding
from lrgui.core.features import MAX_DEGREE, Basis, Term
from lrgui.core.label_types import name_of, plain_labels
from lrgui.core.limits import MAX_CLASSES, MAX_TERMS
from lrgui.core.messages import InputError, tr
from lrgui.core.model import MOST_COVARIED, FittedModel, Model, Status
from lrgui.core.settings import SETTINGS, Settings
from lrgui.core.validation import Finite, Keys, Mistake, Words, checked, get, listing
from lrgui.formats.document import check_format, distinct, names, numbers, read_settings, whole
from lrgui.formats.encoding_keys import encoding_keys, read_encoding

FORMAT, VERSION = "lrgui-weights", 3
MAX_BYTES = 20_000_000  # `terms` of the most features takes 8 MB as an array
AS_GIVEN = ("convention", "rate", "l2", "l1")
KEYS_WITH_DEFAULTS = ("features", "categories", "classes", "terms", "center", "scale", "threshold")


def model_keys(model: Model) -> Keys:
    """All that a prediction needs."""
    return {
        "features": list(model.features),
        **encoding_keys(model.basis.encoding),
        "classes": plain_labels(model.class_labels).tolist(),
        "terms": [list(term) for term in model.basis.terms],
        "center": list(map(float, model.basis.center)),
        "scale": list(map(float, model.basis.scale)),
        "names": model.names,
        **split_weights(model.weights),
        "threshold": float(model.threshold),
        **({"percent_as_points": True} if model.percent_as_points else {}),
    }


def fitted_keys(model: FittedModel) -> Keys:
    errors, root = model.std_err, model.covariance_root
    return {
        "format": FORMAT,
        "version": VERSION,
        **({"label": model.label} if model.label else {}),
        **model_keys(model),
        "status": model.status,
        "steps": int(model.steps),
        "samples": int(model.samples),
        "loss": float(model.loss) if isfinite(model.loss) else None,
        "objective": float(model.objective) if isfinite(model.objective) else None,
        "accuracy": float(model.accuracy) if isfinite(model.accuracy) else None,
        "std_err": split_weights(errors) if errors is not None and np.isfinite(errors).all() else None,
        "needs_float64": model.needs_float64,
        **settings_keys(model),
        **({"covariance_root": _triangle(root)} if root is not None and np.isfinite(root).all() else {}),
    }


def settings_keys(model: FittedModel) -> Keys:
    """`settings` are the mean's, so that a script need know no other convention. `as_given` has the user's numbers."""
    if not (given := model.settings):
        return {"settings": None}
    mean = given.in_convention(Settings.convention, model.samples)
    own = {} if mean is given else {"as_given": {name: getattr(given, name) for name in AS_GIVEN}}
    return {"settings": asdict(mean), **own}


def _settings(document: Keys) -> Settings | None:
    mean: Settings | None = get(document, "settings", read_settings, None)
    given: Settings | None = get(document, "as_given", read_settings, None)
    return replace(mean, **{name: getattr(given, name) for name in AS_GIVEN}) if mean and given else mean


def _triangle(root: Floats) -> list[list[float]]:
    """The rows, up to the diagonal, of a lower triangle L with LLᵀ = RRᵀ. QR keeps every digit that R has."""
    size = root.shape[0] * root.shape[1]
    lower = np.zeros((size, size))
    lower[:, : root.shape[2]] = np.asarray(np.linalg.qr(root.reshape(size, -1).T, "r")).T
    lower *= np.where(lower.diagonal() < 0, -1, 1)
    return [row[: k + 1].tolist() for k, row in enumerate(lower)]


def split_weights(weights: Floats) -> Keys:
    return {"coef": weights[:, 1:].tolist(), "intercept": weights[:, 0].tolist()}


def read_model(document: Keys) -> Model:
    """Only `coef` and `intercept` are needed. Terms may come in any order, and one left out has weight 0."""
    _refuse_misspelt_keys(document)
    coef = get(document, "coef", _rows)
    width = len(get(document, "terms", _rows, coef)[0])
    defaults = {"features": [f"x{j + 1}" for j in range(width)], "classes": list(range(max(2, len(coef))))}
    document = defaults | {key: value for key, value in document.items() if value is not None}
    features, classes = get(document, "features", names(1, MAX_TERMS)), get(document, "classes", _labels)
    encoding = read_encoding(document, len(features))
    terms = _terms(document, len(features), encoding)
    basis = _basis(document, len(features), encoding, terms)
    weights = _weights(document, 1 if len(classes) == 2 else len(classes), terms, basis)
    threshold = get(document, "threshold", SETTINGS["threshold"].kind, Model.threshold)
    percent_as_points = get(document, "percent_as_points", bool, False)
    named = tuple(map(name_of, classes))
    model = Model(features, named, basis, weights, threshold, labels=classes, percent_as_points=percent_as_points)
    _refuse_reordered_names(document.get("names"), model, terms)
    return model


def read_fitted(document: Keys) -> FittedModel:
    version = check_format(document, FORMAT, VERSION)
    model = read_model(document)
    if version == 1:  # it wrote every label as text, and read a table's “12%” as 12
        model = replace(model, labels=None, percent_as_points=True)
    shape = len(model.weights), _terms(document, len(model.features), model.basis.encoding), model.basis
    return FittedModel(
        **vars(model),
        status=get(document, "status", Status, "stopped"),
        steps=get(document, "steps", whole, 0),
        samples=get(document, "samples", whole, 0),
        loss=get(document, "loss", Finite, nan),
        objective=get(document, "objective", Finite, nan),
        accuracy=get(document, "accuracy", Finite, nan),
        std_err=get(document, "std_err", lambda keys: _weights(keys, *shape) if checked(keys, dict) else None, None),
        covariance_root=get(document, "covariance_root", lambda rows: _root(rows, *shape), None),
        label=get(document, "label", Words, None),
        needs_float64=get(document, "needs_float64", bool, None),
        settings=_settings(document),
    )


def _root(value: object, scores: int, terms: tuple[Term, ...], basis: Basis) -> Floats:
    """From the rows of the triangle, or from their numbers in one list."""
    rows: list[Any] = checked(value, listing(Any, 1, None))
    if (size := scores * (1 + len(terms))) > MOST_COVARIED:
        raise InputError(tr("It is kept only for up to {limit} weights.", limit=MOST_COVARIED))
    flat = list(chain.from_iterable(rows)) if all(isinstance(row, list) for row in rows) else rows
    lower, root = np.zeros((size, size)), np.zeros((scores, len(basis.rows), size))
    lower[np.tril_indices(size)] = numbers(size * (size + 1) // 2)(flat)
    root[:, [basis.rows[term] for term in ((), *terms)]] = lower.reshape(scores, -1, size)
    return root


def _refuse_misspelt_keys(document: Keys) -> None:
    """Other keys are ignored, but ignoring "centre" would give wrong probabilities without a word."""
    absent = [key for key in KEYS_WITH_DEFAULTS if key not in document]
    for key in document:
        if meant := get_close_matches(key.lower(), absent, cutoff=0.8):
            raise InputError(tr("The key {key!r} should be spelt “{meant}”.", key=key, meant=meant[0]))


def _rows(value: Any) -> list[list[Any]]:
    rows: list[Any] = checked(value, listing(Any, 1, None))
    return rows if isinstance(rows[0], list) else [rows]


def _labels(value: object) -> NDArray[Any]:
    labels = plain_labels(checked(value, listing(Words | bool | int | Finite, 2, MAX_CLASSES)))
    distinct(list(map(name_of, labels)))
    return labels


def _terms(document: Keys, features: int, encoding: Encoding) -> tuple[Term, ...]:
    if not (rows := get(document, "terms", _rows, None)):
        return Basis.raw(features, 1, encoding).products
    table = get(document, "terms", numbers(len(rows), features))
    if (table < 0).any() or (table % 1).any():
        raise _wrong_terms()
    return tuple(tuple((j, int(row[j])) for j in np.flatnonzero(row).tolist()) for row in table)


def _basis(document: Keys, features: int, encoding: Encoding, terms: tuple[Term, ...]) -> Basis:
    """That of the lowest degree which has all these terms."""
    center = get(document, "center", numbers(features), np.zeros(features))
    scale = get(document, "scale", numbers(features), np.ones(features))
    if scale.min() <= 0:
        raise Mistake(tr("Every number in it must be above 0."), "scale")
    if any((center[j], scale[j]) != (0, 1) for j in encoding.category):
        raise InputError(tr("A category must have “center” 0 and “scale” 1."))
    linear = Basis(1, tuple(center.tolist()), tuple(scale.tolist()), encoding)
    degree = max((sum(n for _, n in term) for term in terms if term not in linear.rows), default=1)
    if degree > MAX_DEGREE or len(set(terms)) < len(terms) or () in terms:
        raise _wrong_terms()
    basis = replace(linear, degree=degree)
    if not set(terms) <= set(basis.products):
        message = tr("“terms” may hold a level other than the reference, alone or in one of “interactions”.")
        raise InputError(message)
    return basis


def _wrong_terms() -> InputError:
    message = tr("“terms” must list whole exponents of degree 1 to {degree}, each term once.", degree=MAX_DEGREE)
    return InputError(message)


def _refuse_reordered_names(given: object, model: Model, terms: tuple[Term, ...]) -> None:
    """Names are for people, but one who sorts them along with `coef` must not get another model."""
    own = model.names
    expected = [own[model.basis.rows[term] - 1] for term in terms]
    if isinstance(given, list) and given != expected and sorted(map(str, given)) == sorted(expected):
        raise Mistake(tr("They must be in the order of “terms”."), "names")


def _weights(document: Keys, scores: int, terms: tuple[Term, ...], basis: Basis) -> Floats:
    weights = np.zeros((scores, len(basis.rows)))
    weights[:, [basis.rows[term] for term in terms]] = get(document, "coef", numbers(scores, len(terms)))
    weights[:, 0] = get(document, "intercept", numbers(scores))
    return weights
