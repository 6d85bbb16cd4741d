"""Lessons: the built-in course, and a lecturer's own files."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from lrgui.core.messages import InputError, tr
from lrgui.core.validation import Keys
from lrgui.formats.archive import MEGABYTE, reading
from lrgui.lessons.lesson import Lesson, Step, Text
from lrgui.lessons.reader import SUMMARY, TITLE, read
from lrgui.views.derivations.options import DERIVATIONS

SUFFIX = ".toml"
MAX_BYTES, MAX_VALUES = 8 * MEGABYTE, 500_000
MAX_KEY_PARTS = 16  # tomllib needs time in proportion to the square of a key's length
_KEY_PART = r"""\.[ \t]*+(?:[A-Za-z0-9_-]++|"(?:[^"\\]|\\.)*+"|'[^']*+')[ \t]*+"""
_ENDLESS_KEY = re.compile(f"(?:{_KEY_PART}){{{MAX_KEY_PARTS}}}")


def read_lesson(path: Path | str) -> Lesson:
    with reading(Path(path), MAX_BYTES) as content:
        return read(parse(content), check_formulas=True)


@cache
def course() -> dict[str, Traversable]:
    """The built-in lessons in order, by name: `03-odds.toml` is “odds”."""
    found = sorted((files("lrgui_resources") / "lessons").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(SUFFIX).partition("-")[2]: file for file in found if file.name.endswith(SUFFIX)}


def lesson_name(typed: str) -> str:
    """The name of the built-in lesson that has this name or number."""
    numbered = {str(number): name for number, name in enumerate(course(), 1)}
    name = typed.strip().lower()
    if (name := numbered.get(name.lstrip("0"), name)) not in course():
        listed = ", ".join(f"{number} {name}" for number, name in numbered.items())
        raise InputError(tr("There is no lesson “{name}”. Give a name or number: {names}.", name=typed, names=listed))
    return name


@cache
def built_in(name: str) -> Lesson:
    """Tests have typeset its formulas, so it opens without loading the typesetter."""
    return read(parse(course()[name].read_bytes()), check_formulas=False)


class Summary(NamedTuple):
    title: Text
    minutes: int = 0
    further: bool = False  # it lies beyond the short path


@cache
def summary(name: str) -> Summary:
    """The menu is built at start-up, so this parses only the first paragraph of a built-in lesson."""
    keys = parse(b"\n".join(takewhile(bool, course()[name].read_bytes().splitlines())))
    return Summary(TITLE(keys["title"]), **{key: keys[key] for key in SUMMARY if key in keys})


def derivations() -> Lesson:
    """All of them, on whatever points are in the window."""
    return Lesson(Text({"": tr("Derivations")}), tuple(Step(None, derivation=name) for name in DERIVATIONS))


def parse(content: bytes) -> Keys:
    try:
        source = content.decode("utf-8-sig")
    except UnicodeError:
        raise InputError(tr("It is not text in UTF-8.")) from None
    if source.count(",") + source.count("\n") > MAX_VALUES:  # known long before they could be parsed
        raise InputError(tr("A lesson can hold {limit:,} cells in all. Use fewer rows or columns.", limit=MAX_VALUES))
    for number, text in enumerate(source.split("\n"), 1):
        if text.count(".") >= MAX_KEY_PARTS and _ENDLESS_KEY.search(text):
            raise InputError(tr("The key at line {line} has too many parts.", line=number))
    try:
        return tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        reason, _, place = str(error).rpartition(" (at ")
        line = found[0] if (found := re.search(r"\d+", place)) else source.rstrip().count("\n") + 1
        raise InputError(tr("It is not valid TOML at line {line}: {reason}.", line=line, reason=reason[:200])) from None
    except (ValueError, RecursionError):
        raise InputError(tr("The file is damaged or incomplete.")) from None
