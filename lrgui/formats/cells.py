"""Names as CSV cells that a spreadsheet shows as text and never runs."""

import re
from collections.abc import Iterable

FORMULA = re.compile(r"'*\s*[=+\-@].", re.DOTALL)  # with any apostrophes, so that adding one can be undone
NUMBER = re.compile(r"[+-]\d+(\.\d+)?")
BOM = "\ufeff"  # without it, Excel reads UTF-8 in the local code page


def text_cell(text: str) -> str:
    if FORMULA.match(text) and not NUMBER.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', text) else text


def cell_text(cell: str) -> str:
    """The name in a cell that `text_cell` wrote and a CSV reader has unquoted."""
    return cell.removeprefix("'") if FORMULA.match(cell) else cell


def distinct_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """A name that is empty, taken or repeated gets an underscore."""
    used, result = {"", *taken}, []
    for name in map(str, names):
        free = name
        while free in used:
            free += "_"
        used.add(free)
        result.append(free)
    return result
