"""The JSON inside weights and scene files: written to be read by people, and the kinds of value that both hold."""

import json
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.messages import InputError, tr
from lrgui.core.settings import Settings
from lrgui.core.validation import Finite, Keys, Words, checked, get, listing, shown, within
from lrgui.formats.archive import damaged

LINE = 100


def to_json(value: object, indent: str = "") -> str:
    """Strict JSON with a line for each key, and for each row of a long table."""
    inner = indent + "  "
    if isinstance(value, dict) and value:
        lines = [f"{inner}{to_json(key)}: {to_json(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], list | dict) and len(_one_line(value[:LINE])) > LINE:
        return "[\n" + ",\n".join(inner + to_json(row, inner) for row in value) + f"\n{indent}]"
    return _one_line(value)


def _one_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, default=lambda scalar: scalar.item())


def from_json(content: bytes | str) -> Keys:
    if not isinstance(document := parsed_json(content), dict):
        raise InputError(tr("It must hold one JSON object, in braces."))
    return document


def parsed_json(content: bytes | str) -> Any:
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        message = tr("It is not valid JSON at line {line}, column {column}.", line=error.lineno, column=error.colno)
        raise InputError(message) from error
    except UnicodeError as error:
        raise InputError(tr("It is not text in UTF-8.")) from error
    except (ValueError, RecursionError) as error:
        raise damaged() from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> Keys:
    document: Keys = {}
    for key, value in pairs:
        if key in document:
            raise InputError(tr("{key} appears twice.", key=shown(key)))
        document[key] = value
    return document


def check_format(document: Keys, name: str, newest: int) -> int:
    """Gives the version."""
    if (found := document.get("format", name)) != name:
        raise InputError(tr("Its format is {found}, not {name!r}.", found=shown(found), name=name))
    version: int = get(document, "version", lambda value: whole(value, lowest=1), 1)
    if version > newest:
        message = tr("It comes from a newer lrgui (format version {version}). Update lrgui to open it.")
        raise InputError(message.format(version=version))
    return version


def whole(value: object, lowest: int = 0) -> int:
    """Some programs write 1 as 1.0."""
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    return int(checked(value, within(int, lowest, 2**63 - 1)))


def names(fewest: int, most: int) -> Callable[[object], tuple[str, ...]]:
    """A whole number, such as a class 0 or 1, is a name too."""
    return lambda value: tuple(map(str, checked(value, listing(Words | int, fewest, most))))


def distinct(names: Sequence[str]) -> None:
    if len(set(names)) < len(names):
        raise InputError(tr("It lists the same name twice."))


def numbers(*shape: int) -> Callable[[Any], Floats]:
    """Finite numbers in this shape. The outer brackets of a single row, or of a single number, may be left out."""

    def read(value: Any) -> Floats:
        if not shape:
            return np.array(checked(value, Finite))
        if shape[0] == 1 and not (isinstance(value, list) and len(value) == 1):
            return numbers(*shape[1:])(value)[None]
        item = numbers(*shape[1:]) if shape[1:] else Finite  # msgspec checks a whole row at once
        return np.array(checked(value, listing(item, shape[0], shape[0])))

    return read


def read_settings(value: object) -> Settings:
    return Settings.among(checked(value, dict))
