"""Weights as a table with one number to a row, for a spreadsheet."""

import csv
import io
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from lrgui.core.features import MAX_DEGREE, Basis
from lrgui.core.formula import term_names
from lrgui.core.messages import InputError, tr
from lrgui.core.model import FittedModel, Model
from lrgui.core.validation import Keys
from lrgui.formats.cells import BOM, cell_text, text_cell
from lrgui.formats.encoding_keys import read_encoding
from lrgui.formats.weights.keys import FORMAT, VERSION, fitted_keys, read_fitted

HEADER = ["key", "class", "name", "value", "std_err"]
SINGLE_NUMBERS = ("threshold", "steps", "samples", "loss", "objective", "accuracy")
FLAGS = ("percent_as_points", "needs_float64")
TRUTH = {"0": False, "1": True, "False": False, "True": True}
LABEL_TYPES: dict[str, Callable[[str], object]] = {"int": int, "float": float, "bool": TRUTH.__getitem__}


def encode(model: FittedModel) -> bytes:
    return (BOM + "".join(",".join(map(_cell, row)) + "\n" for row in _rows(model))).encode()


def _rows(model: FittedModel) -> Iterator[list[Any]]:
    keys, terms = fitted_keys(model), ["", *_names(model)]
    labels, kind = list(map(str, keys["classes"])), type(keys["classes"][0]).__name__
    yield HEADER
    for k, label in enumerate(labels[-len(model.weights) :]):
        for j, term in enumerate(terms):
            error = None if model.std_err is None or not keys["std_err"] else model.std_err[k, j]
            yield ["coef" if j else "intercept", label, term, model.weights[k, j], error]
    for key in ("center", "scale"):
        yield from ([key, None, name, value, None] for name, value in zip(model.features, keys[key], strict=True))
    yield from _encoding_rows(model)
    yield from (["class", label, kind, k, None] for k, label in enumerate(labels))
    yield from ([key, None, None, keys[key], None] for key in SINGLE_NUMBERS)
    yield from ([key, None, None, int(keys[key]), None] for key in FLAGS if keys.get(key) is not None)
    if model.label:
        yield ["label", None, model.label, None, None]
    yield from (["covariance_root", None, None, each, None] for row in keys.get("covariance_root", ()) for each in row)
    yield ["status", None, model.status, None, None]
    yield ["format", None, FORMAT, VERSION, None]


def decode(content: bytes) -> FittedModel:
    rows = _rows_by_key(content)
    scored = [row["class"] for row in rows["intercept"]]
    by_score = [[row for row in rows["coef"] if row["class"] == label] for label in scored]
    features = [row["name"] for row in rows["center"]]
    if not by_score or not features or len(rows["format"]) != 1:
        raise _not_as_exported()

    declared = _encoding_keys(rows)
    encoding = read_encoding(declared, len(features))
    bases = (Basis.raw(len(features), degree, encoding) for degree in range(1, MAX_DEGREE + 1))
    if not (basis := next((each for each in bases if len(each.products) >= len(by_score[0])), None)):
        raise _not_as_exported()

    def column(name: str) -> Keys:
        return {
            "intercept": [_number(row[name]) for row in rows["intercept"]],
            "coef": [[_number(row[name]) for row in score] for score in by_score],
        }

    model = read_fitted(
        {
            "format": rows["format"][0]["name"],
            "version": _number(rows["format"][0]["value"]),
            "features": features,
            "classes": [_label(row["class"], row["name"]) for row in rows["class"]],
            **declared,
            "terms": [list(term) for term in basis.terms[: len(by_score[0])]],
            **{key: [_number(row["value"]) for row in rows[key]] for key in ("center", "scale")},
            **column("value"),
            **{key: _number(row["value"]) for key in SINGLE_NUMBERS for row in rows[key]},
            **{key: TRUTH.get(row["value"], row["value"]) for key in FLAGS for row in rows[key]},
            "label": next((row["name"] for row in rows["label"]), None),
            "covariance_root": [_number(row["value"]) for row in rows["covariance_root"]] or None,
            "status": next((row["name"] for row in rows["status"]), None),
            "std_err": column("std_err") if rows["intercept"][0]["std_err"] else None,
        }
    )
    # Rows were taken by position, so a sorted or shortened table must not pass.
    terms = _names(model)
    if (
        scored != [row["class"] for row in rows["class"]][-len(scored) :]
        or [row["name"] for row in rows["coef"]] != terms * len(scored)
        or [row["name"] for row in rows["scale"]] != features
        or [_number(row["value"]) for row in rows["class"]] != list(range(len(model.classes)))
        or len(rows["threshold"]) != 1
    ):
        raise _not_as_exported()
    return model


def _names(model: Model) -> list[str]:
    return model.names if model.basis.encoding else term_names(model)


def _encoding_rows(model: Model) -> list[list[Any]]:
    """Each has its feature's name and position. A level is in the column `class`; an interaction takes two rows."""
    encoding = model.basis.encoding
    entries: list[tuple[str, str | None, int]] = []
    for j, levels, reference in encoding.categories:
        entries += [("reference" if k == reference else "level", level, j) for k, level in enumerate(levels)]
    entries += [("date", None, j) for j in encoding.dates]
    entries += [("interaction", None, j) for pair in encoding.interactions for j in pair]
    return [[key, level, model.features[j], j, None] for key, level, j in entries]


def _encoding_keys(rows: dict[str, list[dict[str, str]]]) -> Keys:
    levels = defaultdict(list)
    for row in rows["level"]:
        levels[_number(row["value"])].append(row)
    categories = []
    for j, own in levels.items():
        if (keys := [row["key"] for row in own]).count("reference") != 1:
            raise _not_as_exported()
        categories.append({"feature": j, "levels": [row["class"] for row in own], "reference": keys.index("reference")})
    dates, crossed = ([_number(row["value"]) for row in rows[key]] for key in ("date", "interaction"))
    pairs = [crossed[k : k + 2] for k in range(0, len(crossed), 2)]
    return {"categories": categories, "dates": dates, "interactions": pairs}


def _rows_by_key(content: bytes) -> dict[str, list[dict[str, str]]]:
    try:
        table = [row for row in csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")) if any(row)]
    except (UnicodeError, csv.Error) as error:
        raise _not_as_exported() from error
    if table[:1] != [HEADER] or any(len(row) != len(HEADER) for row in table):
        raise _not_as_exported()
    rows = defaultdict(list)
    for row in table[1:]:
        key = "level" if row[0] == "reference" else row[0]  # it keeps its place among the others
        rows[key].append(dict(zip(HEADER, map(cell_text, row), strict=True)))
    return rows


def _not_as_exported() -> InputError:
    return InputError(
        tr("A CSV of weights must keep the rows, the columns, the commas and the UTF-8 that lrgui exported it with.")
    )


def _cell(value: object) -> str:
    return text_cell(value) if isinstance(value, str) else "" if value is None else str(value)


def _label(cell: str, kind: str) -> object:
    try:
        return LABEL_TYPES.get(kind, str)(cell)
    except (ValueError, KeyError) as error:
        raise _not_as_exported() from error


def _number(cell: str) -> float | str | None:
    """Other text is passed on, to be reported with its key."""
    with suppress(ValueError):
        return int(cell) if cell.isdigit() else float(cell)
    return cell or None
