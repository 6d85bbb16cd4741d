"""Values from outside, checked against what is declared for them. A mistake names its place and its cause.

A *kind* is a type for `msgspec`, with its range, or a function that reads a value and raises `InputError`.
"""

import re
import reprlib
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from types import FunctionType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Meta, ValidationError, convert

from lrgui.core.messages import InputError, tr

Keys = dict[str, Any]  # a JSON object or a TOML table


class Mistake(InputError):
    def __init__(self, reason: str, *place: object) -> None:
        """`place` is the keys that lead to the value, and its positions in lists, from 1."""
        self.reason, self.place = reason, ".".join(map(str, place))[:100]
        super().__init__(tr("“{key}”: {reason}", key=self.place, reason=reason) if place else reason)


@contextmanager
def at(*place: object) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        inner = [error.place] if isinstance(error, Mistake) and error.place else []
        raise Mistake(getattr(error, "reason", str(error)), *place, *inner) from None


def checked(value: object, kind: Any, *place: object) -> Any:
    with at(*place):
        try:
            return kind(value) if isinstance(kind, FunctionType | partial) else convert(value, kind)
        except (ValidationError, UnicodeError) as error:
            raise _explained(value, kind, str(error)) from None


def get(keys: Keys, key: str, kind: Any, default: object = ...) -> Any:
    """Without a default, the key must be there. Null counts as absent."""
    if keys.get(key) is None and default is ...:
        raise Mistake(tr("It is missing."), key)
    return default if keys.get(key) is None else checked(keys[key], kind, key)


def within(kind: type, low: float, high: float) -> Any:
    return Annotated[kind, Meta(ge=low, le=high)]


def one_of(*words: object) -> Any:
    return Literal[words]


def listing(kind: Any, fewest: int, most: int | None) -> Any:
    if not isinstance(kind, FunctionType | partial):
        return Annotated[list[kind], Meta(min_length=fewest, max_length=most)]
    items = listing(Any, fewest, most)
    return lambda value: [checked(item, kind, place) for place, item in enumerate(checked(value, items), 1)]


def table(kinds: Mapping[str, Any], *required: str, ignore_others: bool = False) -> Callable[[object], Keys]:
    def read(value: object) -> Keys:
        keys = checked(value, dict)
        for key in keys:
            if key not in kinds and not ignore_others:
                raise Mistake(_unknown(key, kinds), key)
        return {key: get(keys, key, kinds[key]) for key in kinds if key in required or keys.get(key) is not None}

    return read


Finite = within(float, -sys.float_info.max, sys.float_info.max)
Words = Annotated[str, Meta(pattern="^[^\ud800-\udfff]*$")]  # JSON can spell half a character, which no file can hold


def alternatives(kind: Any) -> dict[Any, tuple[tuple[Any, ...], Meta]]:
    """What a type allows, such as int, list or Literal, each with its arguments and its range."""
    if get_origin(kind) in (Union, UnionType):
        return {base: details for member in get_args(kind) for base, details in alternatives(member).items()}
    bare, limits = get_args(kind) if get_origin(kind) is Annotated else (kind, Meta())
    return {get_origin(bare) or bare: (get_args(bare), limits)}


def described(kind: Any) -> str:
    def describe(base: Any, words: tuple[Any, ...], limits: Meta) -> str:
        bounded = limits.le is not None and limits.le < sys.float_info.max
        texts = {
            int: tr("a whole number from {low} to {high}") if bounded else tr("a whole number"),
            float: tr("a number from {low:.9g} to {high:.9g}") if bounded else tr("a finite number"),
            bool: tr("true or false"),
            str: tr("text in quotes"),
            list: tr("a list in square brackets"),
            dict: tr("a table of keys"),
            Literal: tr("one of {choices}") if len(words) > 1 else "“{choices}”",
        }
        return texts[base].format(low=limits.ge, high=limits.le, choices=", ".join(map(str, words)))

    return tr(", or ").join(describe(base, *details) for base, details in alternatives(kind).items())


def shown(value: object) -> str:
    try:
        return reprlib.repr(value)
    except ValueError:  # a number with more digits than Python will write
        return "…"


def _explained(value: Any, kind: Any, complaint: str) -> Mistake:
    """msgspec speaks English, and to programmers, so only its place is used: the end of "… - at `$[2][0]`"."""
    indices = list(map(int, re.findall(r"\[(\d+)\](?=[\[\]\d]*`$)", complaint)))
    for index in indices:
        value, kind = value[index], alternatives(kind)[list][0][0]
    allowed = alternatives(kind)
    reason = tr("It must be {wanted}, not {value}.", wanted=described(kind), value=shown(value))
    if isinstance(value, str) and Literal in allowed:
        reason = _unknown(value, list(map(str, allowed[Literal][0])))
    elif isinstance(value, list) and list in allowed:
        fewest, most, count = allowed[list][1].min_length, allowed[list][1].max_length, len(value)
        if fewest == most:
            reason = tr("It must list {wanted}, not {count:,}.", wanted=most, count=count)
        elif most:
            reason = tr("It must list from {fewest} to {most:,}, not {count:,}.", fewest=fewest, most=most, count=count)
        elif not value:
            reason = tr("It is empty.")
    return Mistake(reason, *(index + 1 for index in indices))


def _unknown(name: str, options: Collection[str]) -> str:
    from difflib import get_close_matches

    name = name[:60].encode(errors="replace").decode()
    if close := get_close_matches(name.lower(), list(options), 1):
        return tr("There is no “{name}” here. Did you mean “{close}”?", name=name, close=close[0])
    return tr("There is no “{name}” here. Use one of: {options}.", name=name, options=", ".join(options)[:500])
