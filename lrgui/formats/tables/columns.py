"""The name and the kind of each column, judged from a sample of the rows."""

import re
from collections import Counter
from collections.abc import Container, Sequence

from lrgui.core.arrays import sample_rows
from lrgui.core.label_types import label_key
from lrgui.core.limits import MAX_CLASSES
from lrgui.formats.tables.dates import is_date
from lrgui.formats.tables.numbers import decimal_mark, is_missing, is_number
from lrgui.formats.tables.opening import is_counting
from lrgui.formats.tables.table import Block, Column, Kind

INDEX_NAME = re.compile(
    r"(?i:id|idx|index|#|no\.?|nr\.?|n[°º]|№|row|row[ ._]?names|obs|unnamed: 0|.*[ _.]id"
    r"|(?:student|subject|participant|patient|person|case|sample|record|row|serial|roll)"
    r"(?:[ _.]?(?:no\.?|nr\.?|number|#))?"
    r"|.*[编序学]号|索引)|.*[a-z]I[dD]"
)
_CELLS_SAMPLED = 20_000


def describe_columns(
    blocks: Sequence[Block],
    width: int,
    names: Sequence[str] | None,
    set_aside: Container[int] = (),
    row_names: bool = False,
) -> tuple[tuple[Column, ...], str | None]:
    """The columns, less empty ones at the right, and the decimal mark if all that show one agree."""
    picked = [blocks[k] for k in {0, len(blocks) - 1, *sample_rows(len(blocks), 6).tolist()}]
    count = max(5, min(200, _CELLS_SAMPLED // width) // len(picked))
    rows = [row.cells for block in picked for row in block.rows(sample_rows(len(block.numbers), count))]
    opening = blocks[0].columns(range(width))
    samples = [[text for cell in cells if not is_missing(text := cell.strip())] for cells in zip(*rows, strict=True)]
    kinds: list[Kind] = []
    for k, sample in enumerate(samples):
        name = names[k] if names else None
        if not sample or (not name and 4 * len(sample) < len(rows)):  # perhaps a note in the margin
            kinds.append("empty")
        elif k in set_aside:
            kinds.append("meta")
        elif (k == 0 and row_names) or _is_index(name, opening[k], leftmost=set(kinds) <= {"empty"}, width=width):
            kinds.append("index")
        else:
            kinds.append(_kind_of_values(sample))
    while len(kinds) > 1 and not samples[len(kinds) - 1] and not (names and names[len(kinds) - 1]):
        kinds.pop()
    unique = _unique_names((names or [""] * width)[: len(kinds)])
    columns = tuple(map(_column, unique, kinds, samples))
    marks = {decimal_mark(sample) for sample, kind in zip(samples, kinds, strict=False) if kind == "number"} - {None}
    return columns, marks.pop() if len(marks) == 1 else None


def unique_name(name: str, number: int, taken: Container[str]) -> str:
    while name in taken:
        name = f"{name} ({number})"
    return name


def _unique_names(names: Sequence[str]) -> list[str]:
    counts = Counter(names)
    taken, unique = set(names), []
    for number, name in enumerate(names, 1):
        unique.append(name if name and counts[name] == 1 else unique_name(name or f"x{number}", number, taken))
        taken.add(unique[-1])
    return unique


def _kind_of_values(sample: list[str]) -> Kind:
    """That of at least half of them. Of many different ones, a few are enough to tell."""
    cells = Counter(sample if len(set(sample)) <= 25 else sample[:: 1 + len(sample) // 25])
    numbers = (cell for cell in cells if is_number(cell) or cell.startswith("=") or cell.lower().lstrip("+-") == "inf")
    if 2 * sum(cells[cell] for cell in numbers) >= cells.total():
        return "number"
    return "date" if 2 * sum(cells[cell] for cell in filter(is_date, cells)) >= cells.total() else "text"


def _is_index(name: str | None, cells: list[str], *, leftmost: bool, width: int) -> bool:
    """A column that tells the rows apart and is headed id or the like, or counts them and is headed by nothing."""
    # Further right, "no" is the count beside a "yes".
    if not (INDEX_NAME.fullmatch(name) and (leftmost or name.lower() != "no") if name else leftmost):
        return False
    cells = [text for cell in cells if not is_missing(text := cell.strip().removesuffix(".0").removesuffix("."))]
    if name is None:  # a few typed points may well have x = 1, 2, 3, 4
        return is_counting(cells) and (width > 3 or (width == 3 and len(cells) >= 10))
    return len(set(cells)) == len(cells) and all(cell.isdecimal() or not is_number(cell) for cell in cells)


def _column(name: str, kind: Kind, sample: list[str]) -> Column:
    spellings = set(sample)
    values = len(set(map(label_key, spellings))) if len(spellings) <= 4 * MAX_CLASSES else len(spellings)
    whole = kind in ("number", "meta") and all(cell.removesuffix(".0").isdecimal() for cell in spellings)
    return Column(name, kind, categorical=0 < values <= MAX_CLASSES, binary=0 < values <= 2, whole=whole)
