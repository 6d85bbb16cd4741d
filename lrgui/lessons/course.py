"""Lessons: the built-in course, and a lecturer's own files."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from lrgui.core.messages import InputError, tr
from lrgui.formats.archive import MEGABYTE, reading
from lrgui.lessons.lesson import Lesson, Text
from lrgui.lessons.reader import TITLE, read
from lrgui.lessons.table import parse

SUFFIX = ".toml"
MAX_BYTES = MEGABYTE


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


@cache
def built_in_title(name: str) -> Text:
    """The menu is built at start-up, so this parses only the four lines that a built-in lesson begins with."""
    return parse(b"\n".join(course()[name].read_bytes().splitlines()[:4])).text("title", TITLE)
