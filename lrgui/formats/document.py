"""The JSON inside weights and scene files: written to be read by people, and checked key by key on the way in."""

import json
import reprlib
import sys
from collections.abc import Mapping
from dataclasses import fields
from math import isfinite
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from lrgui.core.arrays import Floats
from lrgui.core.label_types import name_of, plain_labels
from lrgui.core.messages import InputError, tr
from lrgui.core.settings import Settings

Document = dict[str, Any]
T = TypeVar("T")

LINE = 100


def to_json(value: object, indent: str = "") -> str:
    """Strict JSON with a line for each key, and for each row of a long table."""
    inner = indent + "  "
    if isinstance(value, dict):
        lines = [f"{inner}{to_json(key)}: {to_json(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, default=lambda scalar: scalar.item())
    if isinstance(value, list) and len(text) > LINE and isinstance(value[0], list):
        return "[\n" + ",\n".join(inner + to_json(row, inner) for row in value) + f"\n{indent}]"
    return text


def from_json(content: bytes | str) -> Document:
    try:
        document = json.loads(content, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        message = tr("It is not valid JSON at line {line}, column {column}.", line=error.lineno, column=error.colno)
        raise InputError(message) from error
    except UnicodeError as error:
        raise InputError(tr("It is not text in UTF-8.")) from error
    except (ValueError, RecursionError) as error:
        raise InputError(tr("The file is damaged or incomplete.")) from error
    if not isinstance(document, dict):
        raise InputError(tr("It must hold one JSON object, in braces."))
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> Document:
    document: Document = {}
    for key, value in pairs:
        if key in document:
            raise InputError(tr("{key} appears twice.", key=reprlib.repr(key)))
        document[key] = value
    return document


def check_format(document: Document, name: str, newest: int) -> int:
    """Gives the version."""
    if (found := document.get("format", name)) != name:
        raise InputError(tr("Its format is {found}, not {name!r}.", found=reprlib.repr(found), name=name))
    if (version := whole(document, "version", 1, lowest=1)) > newest:
        message = tr("It comes from a newer lrgui (format version {version}). Update lrgui to open it.")
        raise InputError(message.format(version=version))
    return version


def invalid(document: Mapping[str, Any], key: str) -> InputError:
    if document.get(key) is None:
        return InputError(tr("“{key}” is missing.", key=key))
    return InputError(tr("“{key}” cannot be {value}.", key=key, value=reprlib.repr(document[key])))


def optional(document: Document, key: str, default: T) -> T:
    """A value of the same type as `default`, which stands in for a missing one."""
    value = document.get(key)
    if value is None:
        return default
    if not isinstance(value, type(default)) or (isinstance(value, str) and not _is_text(value)):
        raise invalid(document, key)
    return value


def whole(document: Document, key: str, default: int = 0, lowest: int = 0) -> int:
    given = document.get(key)
    value = int(given) if isinstance(given, float) and given.is_integer() else optional(document, key, default)
    if isinstance(value, bool) or not lowest <= value < 2**63:
        raise invalid(document, key)
    return value


def names(document: Document, key: str, fewest: int, most: int, *, distinct: bool = False) -> tuple[str, ...]:
    """A list of names, of which a whole number such as a class 0 or 1 is one."""
    value = document.get(key)
    if not isinstance(value, list) or not all(type(name) is int or _is_text(name) for name in value):
        raise invalid(document, key)
    if not fewest <= len(value) <= most:
        message = tr("“{key}” must list from {fewest} to {most} names, not {count}.")
        raise InputError(message.format(key=key, fewest=fewest, most=most, count=len(value)))
    found = tuple(map(str, value))
    if distinct and len(set(found)) < len(found):
        raise InputError(tr("“{key}” lists the same name twice.", key=key))
    return found


def labels(document: Document, key: str, fewest: int, most: int) -> NDArray[Any]:
    """A list of distinct texts, numbers, or true and false."""
    value = document.get(key)
    if not isinstance(value, list) or not all(_is_text(label) or _is_finite(label) for label in value):
        raise invalid(document, key)
    found = plain_labels(value)
    names({key: list(map(name_of, found))}, key, fewest, most, distinct=True)
    return found


def numbers(document: Document, key: str, shape: tuple[int, ...], default: float | None = None) -> Floats:
    """Finite numbers in this shape. The outer brackets of a single row, or of a single number, may be left out."""
    value = document.get(key)
    if value is None:
        if default is None:
            raise invalid(document, key)
        return np.full(shape, default, np.float64)
    cells = [value]
    for size in shape:
        if size == 1 and not any(isinstance(cell, list) and len(cell) == 1 for cell in cells):
            continue
        if not all(isinstance(cell, list) and len(cell) == size for cell in cells):
            raise InputError(tr("“{key}” must hold {shape} numbers.", key=key, shape=" × ".join(map(str, shape))))
        cells = [item for cell in cells for item in cell]
    for cell in cells:
        if type(cell) not in (int, float) or not abs(cell) <= sys.float_info.max:
            raise InputError(tr("“{key}” holds {value}, not a finite number.", key=key, value=reprlib.repr(cell)))
    return np.array(cells, np.float64).reshape(shape)


def read_settings(document: Document) -> Settings:
    given: Document = optional(document, "settings", {})
    return Settings(**{field.name: given[field.name] for field in fields(Settings) if field.name in given})


def _is_finite(value: object) -> bool:
    return isinstance(value, int) or (isinstance(value, float) and isfinite(value))


def _is_text(value: object) -> bool:
    """JSON can spell half of a surrogate pair, which no file could hold afterwards."""
    return isinstance(value, str) and value.encode(errors="replace").decode() == value
