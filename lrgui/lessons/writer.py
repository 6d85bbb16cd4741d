"""From a lesson's keys to its file, and back to keys that can be edited."""

import re
from pathlib import Path

from lrgui.core.messages import InputError, tr
from lrgui.core.validation import Keys
from lrgui.formats.archive import MEGABYTE
from lrgui.formats.atomic import atomic_write
from lrgui.lessons.course import MAX_BYTES, parse
from lrgui.lessons.points import read_points
from lrgui.lessons.reader import read, upgraded
from lrgui.lessons.rows import write_rows

_FIRST = ("question", "text", "caption", "formula", "derivation")  # so that a step begins with what it is about
_STRING = re.compile(rb'"""(?:[^\\]|\\.)*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:[^"\\]|\\.)*+"|\'[^\']*+\'|(#)', re.DOTALL)


def editable(content: bytes) -> Keys:
    """The keys of a file that is a valid lesson. Rows become lines of text, which the writer keeps a row to a line."""
    read(keys := parse(content), check_formulas=False)
    for points in keys.setdefault("points", {}).values():
        if isinstance(points.get("rows"), list):
            points |= rows_keys(*write_rows(read_points(points).data()))
    return upgraded(keys)


def rows_keys(lines: str, extra: list[str]) -> Keys:
    return ({"extra": extra} if extra else {}) | {"rows": lines}


def has_comments(content: bytes) -> bool:
    """Of valid TOML. They are all that a file loses by being edited."""
    return any(found[1] for found in _STRING.finditer(content))


def lesson_bytes(keys: Keys) -> bytes:
    """Or the reason why they would not open again."""
    import tomli_w

    steps = [{key: step[key] for key in _FIRST if key in step} | step for step in keys["step"]]
    ordered = {key: value for key, value in keys.items() if value != {} and key not in ("step", "points")}
    ordered |= {"step": steps} | ({"points": keys["points"]} if keys.get("points") else {})
    content: bytes = tomli_w.dumps(ordered, multiline_strings=True).encode(errors="replace")
    if len(content) > MAX_BYTES:
        raise InputError(tr("A lesson can take {limit} MB. Use fewer rows or columns.", limit=MAX_BYTES // MEGABYTE))
    read(parse(content), check_formulas=True)
    return content


def write_lesson(keys: Keys, path: Path) -> None:
    content = lesson_bytes(keys)
    with atomic_write(path) as file:
        file.write(content)
