"""From a lesson's keys to its file, and back to keys that can be edited."""

import re
import secrets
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
_STRING_OR_COMMENT = re.compile(
    rb'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|"(?:[^"\\]++|\\.)*+"|'
    rb"'''(?:[^']++|'(?!''))*+'{3,5}|'[^']*+'|(#)",
    re.DOTALL,
)


def editable(content: bytes) -> Keys:
    """The keys of a file that is a valid lesson. Rows become lines of text, which the writer keeps a row to a line."""
    read(keys := parse(content), check_formulas=False)
    for points in keys.setdefault("points", {}).values():
        if isinstance(points.get("rows"), list):
            points |= write_rows(read_points(points).data())
    return upgraded(keys)


def has_comments(content: bytes) -> bool:
    """Of valid TOML. They are all that a file loses by being edited."""
    return any(found[1] for found in _STRING_OR_COMMENT.finditer(content))


def write_lesson(keys: Keys, path: Path) -> None:
    """Unless they would not open again."""
    content = _toml(keys).encode(errors="replace")
    if len(content) > MAX_BYTES:
        raise InputError(tr("A lesson can take {limit} MB. Use fewer rows or columns.", limit=MAX_BYTES // MEGABYTE))
    read(parse(content), check_formulas=True)
    with atomic_write(path) as file:
        file.write(content)


def _toml(keys: Keys) -> str:
    """Rows go between ''' if they can, which tomli_w never writes, and tomllib reads fifteen times as fast."""
    import tomli_w

    sets, literals = dict(keys.get("points", {})), {}
    for name, points in sets.items():
        if isinstance(rows := points.get("rows"), str) and rows.replace("\n", "").isprintable() and "''" not in rows:
            sets[name] = points | {"rows": (mark := secrets.token_hex())}
            literals[f'"{mark}"'] = f"'''\n{rows}'''"
    steps = [{key: step[key] for key in _FIRST if key in step} | step for step in keys["step"]]
    ordered = {key: value for key, value in keys.items() if value != {} and key not in ("step", "points")}
    text: str = tomli_w.dumps(ordered | {"step": steps} | ({"points": sets} if sets else {}), multiline_strings=True)
    for mark, literal in literals.items():
        text = text.replace(mark, literal)
    return text
