"""A TOML table that knows where it stands, so that every mistake is reported with its place."""

import difflib
import re
import reprlib
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.messages import LANGUAGES, InputError, tr
from lrgui.lessons.lesson import Text

T = TypeVar("T")

LARGEST = 1e12
# tomllib needs time in proportion to the square of a key's length.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}""")


def parse(content: bytes) -> "Table":
    try:
        source = content.decode("utf-8-sig")
    except UnicodeError:
        raise InputError(tr("It is not text in UTF-8.")) from None
    if endless := _ENDLESS_KEY.search(source):
        raise InputError(
            tr("The key at line {line} has too many parts.", line=source.count("\n", 0, endless.end()) + 1)
        )
    try:
        return Table(tomllib.loads(source))
    except tomllib.TOMLDecodeError as error:
        reason, _, place = str(error).rpartition(" (at ")
        line = found[0] if (found := re.search(r"\d+", place)) else source.rstrip().count("\n") + 1
        raise InputError(tr("It is not valid TOML at line {line}: {reason}.", line=line, reason=reason[:200])) from None
    except (ValueError, RecursionError):
        raise InputError(tr("The file is damaged or incomplete.")) from None


@dataclass(frozen=True)
class Table:
    values: dict[str, Any]
    path: str = ""  # the dotted keys that lead here
    step: int = 0  # from 1; 0 outside the steps

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def mistake(self, key: str, reason: object) -> InputError:
        place = (self.path + key).rstrip(".")[:100]
        if self.step:
            return InputError(tr("Step {step}, “{key}”: {reason}", step=self.step, key=place, reason=reason))
        return InputError(tr("“{key}”: {reason}", key=place, reason=reason))

    @contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self.mistake(key, error) from None

    def allow(self, keys: Collection[str]) -> "Table":
        for key in self.values:
            if key not in keys:
                raise self.mistake(key, _unknown(key, keys))
        return self

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        """Without a default, the key must be there."""
        value = self._given(key, default)
        if type(value) is not kind:
            wanted = {
                bool: tr("It must be true or false, not {value}."),
                str: tr("It must be text in quotes, not {value}."),
                list: tr("It must be a list in square brackets, not {value}."),
                dict: tr("It must be a table of keys, not {value}."),
            }
            raise self.mistake(key, wanted[kind].format(value=_shown(value)))
        return value

    def table(self, key: str) -> "Table":
        return Table(self.get(key, dict, {}), f"{self.path}{key}.", self.step)

    def items(self, key: str, fewest: int, most: int) -> "Table":
        """A list, as a table whose keys count from 1."""
        values = self.get(key, list)
        if fewest == most != len(values):
            raise self.mistake(key, tr("It must list {wanted}, not {count:,}.", wanted=most, count=len(values)))
        if not fewest <= len(values) <= most:
            message = tr("It must list from {fewest} to {most:,}, not {count:,}.")
            raise self.mistake(key, message.format(fewest=fewest, most=most, count=len(values)))
        return Table({str(at): value for at, value in enumerate(values, 1)}, f"{self.path}{key}.", self.step)

    def one_of(self, key: str, options: Collection[str]) -> str:
        if (value := self.get(key, str)) not in options:
            raise self.mistake(key, _unknown(value, options))
        return value

    def number(self, key: str, low: float = -LARGEST, high: float = LARGEST) -> float:
        value = self._given(key)
        if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
            message = tr("It must be a number from {low:g} to {high:g}, not {value}.")
            raise self.mistake(key, message.format(low=low, high=high, value=_shown(value)))
        return float(value)

    def whole(self, key: str, low: int, high: int) -> int:
        value = self._given(key)
        if type(value) is not int or not low <= value <= high:
            message = tr("It must be a whole number from {low} to {high}, not {value}.")
            raise self.mistake(key, message.format(low=low, high=high, value=_shown(value)))
        return value

    def numbers(self, key: str, *shape: int) -> Floats:
        if not shape:
            return np.array(self.number(key))
        items = self.items(key, shape[0], shape[0])
        return np.array([items.numbers(at, *shape[1:]) for at in items.values])

    def text(self, key: str, longest: int) -> Text:
        """One string, or one for each language. Line breaks are the file's, not the panel's."""
        if not isinstance(self.values.get(key), dict):
            return Text({"": self._words(key, longest)})
        versions = self.table(key).allow(LANGUAGES)
        if not versions.values:
            raise self.mistake(key, tr("It is empty."))
        return Text({code: versions._words(code, longest) for code in versions.values})

    def _given(self, key: str, default: object = None) -> object:
        if (value := self.values.get(key, default)) is None:
            raise self.mistake(key, tr("It is missing."))
        return value

    def _words(self, key: str, longest: int) -> str:
        words = " ".join(self.get(key, str).split())
        if not words:
            raise self.mistake(key, tr("It is empty."))
        if len(words) > longest:
            message = tr("It has {count:,} characters, and the limit is {limit:,}.", count=len(words), limit=longest)
            raise self.mistake(key, message)
        return words


def _shown(value: object) -> str:
    try:
        return reprlib.repr(value)
    except ValueError:  # a hexadecimal number with more digits than Python will write
        return "…"


def _unknown(name: str, options: Collection[str]) -> str:
    name = name[:60]
    if close := difflib.get_close_matches(name.lower(), list(options), 1):
        return tr("There is no “{name}” here. Did you mean “{close}”?", name=name, close=close[0])
    return tr("There is no “{name}” here. Use one of: {options}.", name=name, options=", ".join(options)[:500])
