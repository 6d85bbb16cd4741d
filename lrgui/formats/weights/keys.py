"""The keys of a weights file, which every format that can be read back shares."""

from dataclasses import asdict, replace
from difflib import get_close_matches
from math import isfinite, nan
from typing import Any, get_args

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.features import MAX_DEGREE, Basis, Terms, polynomial_terms
from lrgui.core.label_types import name_of, plain_labels
from lrgui.core.limits import MAX_CLASSES
from lrgui.core.messages import InputError, tr
from lrgui.core.model import FittedModel, Model, Status
from lrgui.core.settings import Settings
from lrgui.formats.document import (
    Document,
    check_format,
    invalid,
    labels,
    names,
    numbers,
    optional,
    read_settings,
    whole,
)

FORMAT, VERSION = "lrgui-weights", 2
MAX_BYTES = 2_000_000
KEYS_WITH_DEFAULTS = ("features", "classes", "terms", "center", "scale", "threshold")


def model_keys(model: Model) -> Document:
    """All that a prediction needs."""
    return {
        "features": list(model.features),
        "classes": plain_labels(model.class_labels).tolist(),
        "terms": [list(term) for term in model.basis.terms],
        "center": list(map(float, model.basis.center)),
        "scale": list(map(float, model.basis.scale)),
        **split_weights(model.weights),
        "threshold": float(model.threshold),
        **({"percent_as_points": True} if model.percent_as_points else {}),
    }


def fitted_keys(model: FittedModel) -> Document:
    errors = model.std_err
    return {
        "format": FORMAT,
        "version": VERSION,
        **model_keys(model),
        "status": model.status,
        "steps": int(model.steps),
        "samples": int(model.samples),
        "loss": float(model.loss) if isfinite(model.loss) else None,
        "accuracy": float(model.accuracy) if isfinite(model.accuracy) else None,
        "std_err": split_weights(errors) if errors is not None and np.isfinite(errors).all() else None,
        "needs_float64": model.needs_float64,
        "settings": asdict(model.settings) if model.settings else None,
    }


def split_weights(weights: Floats) -> Document:
    return {"coef": weights[:, 1:].tolist(), "intercept": weights[:, 0].tolist()}


def read_model(document: Document) -> Model:
    """Only `coef` and `intercept` are needed. Terms may come in any order, and one left out has weight 0."""
    _refuse_misspelt_keys(document)
    document = _default_names(document) | {key: value for key, value in document.items() if value is not None}
    features = names(document, "features", 1, 2)
    classes = labels(document, "classes", 2, MAX_CLASSES)
    terms = _terms(document, len(features))
    center, scale = numbers(document, "center", (len(features),), 0), numbers(document, "scale", (len(features),), 1)
    if scale.min() <= 0:
        raise invalid(document, "scale")
    basis = Basis(max(map(sum, terms)), tuple(center.tolist()), tuple(scale.tolist()))
    weights = _weights(document, 1 if len(classes) == 2 else len(classes), terms, basis)
    threshold = Settings(threshold=float(numbers(document, "threshold", (), 0.5))).threshold
    percent_as_points = optional(document, "percent_as_points", False)
    named = tuple(map(name_of, classes))
    return Model(features, named, basis, weights, threshold, labels=classes, percent_as_points=percent_as_points)


def read_fitted(document: Document) -> FittedModel:
    version = check_format(document, FORMAT, VERSION)
    model = read_model(document)
    if version == 1:  # it wrote every label as text, and read a table's “12%” as 12
        model = replace(model, labels=None, percent_as_points=True)
    status: Any = optional(document, "status", "stopped")
    if status not in get_args(Status):
        raise invalid(document, "status")
    errors: Document = optional(document, "std_err", {})
    terms = _terms(document, len(model.features))
    return FittedModel(
        **vars(model),
        status=status,
        steps=whole(document, "steps"),
        samples=whole(document, "samples"),
        loss=float(numbers(document, "loss", (), nan)),
        accuracy=float(numbers(document, "accuracy", (), nan)),
        std_err=_weights(errors, len(model.weights), terms, model.basis) if errors else None,
        needs_float64=None if document.get("needs_float64") is None else optional(document, "needs_float64", False),
        settings=None if document.get("settings") is None else read_settings(document),
    )


def _refuse_misspelt_keys(document: Document) -> None:
    """Other keys are ignored, but ignoring "centre" would give wrong probabilities without a word."""
    absent = [key for key in KEYS_WITH_DEFAULTS if key not in document]
    for key in document:
        if meant := get_close_matches(key.lower(), absent, cutoff=0.8):
            raise InputError(tr("The key {key!r} should be spelt “{meant}”.", key=key, meant=meant[0]))


def _default_names(document: Document) -> Document:
    coef = _rows(document, "coef")
    features = len(coef[0] if document.get("terms") is None else _rows(document, "terms")[0])
    return {"features": [f"x{j + 1}" for j in range(features)], "classes": list(range(max(2, len(coef))))}


def _rows(document: Document, key: str) -> list[list[Any]]:
    value = document.get(key)
    if not isinstance(value, list) or not value:
        raise invalid(document, key)
    return value if isinstance(value[0], list) else [value]


def _terms(document: Document, features: int) -> Terms:
    if document.get("terms") is None:
        return polynomial_terms(features, 1)
    terms = [tuple(row) for row in numbers(document, "terms", (len(_rows(document, "terms")), features)).tolist()]
    if len(set(terms)) < len(terms) or not set(terms) <= set(polynomial_terms(features, MAX_DEGREE)):
        message = tr("“terms” must list whole exponents of degree 1 to {degree}, each term once.", degree=MAX_DEGREE)
        raise InputError(message)
    return tuple(tuple(map(int, term)) for term in terms)


def _weights(document: Document, scores: int, terms: Terms, basis: Basis) -> Floats:
    weights = np.zeros((scores, 1 + len(basis.terms)))
    weights[:, [1 + basis.terms.index(term) for term in terms]] = numbers(document, "coef", (scores, len(terms)))
    weights[:, 0] = numbers(document, "intercept", (scores,))
    return weights
