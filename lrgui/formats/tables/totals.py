"""Notes and totals below the data."""

import re
from collections.abc import Iterable

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.core.labels import label_key, listed
from lrgui.core.messages import tr
from lrgui.formats.tables.numbers import is_missing, is_number
from lrgui.formats.tables.table import Block

_TOTAL = re.compile(
    r"(?:(?:grand |sub)?totals?|sum|mean|average|avg|median|count|min(?:imum)?|max(?:imum)?|sd|std\.? ?(?:dev\.?)?"
    r"|stdev|standard deviation|variance|summe|gesamt|mittelwert|durchschnitt|somme|moyenne|suma|promedio"
    r"|合计|总计|总和|平均[值分数]?|均值|标准差|方差|中位数|最[大小]值) ?(?:\(.*\))?:?"
)
_MOST_SUMMARIES = 6


def trim_end(blocks: list[Block]) -> list[str]:
    """Take blank rows, notes and totals off the end of the table, and return the remarks."""
    skipped = []
    while blocks:
        block = blocks.pop()
        if not block.packed.strip(b"\0 \t"):
            continue
        cells, height = block.cells(), len(block.numbers)
        width = len(cells) // height
        while cells:
            if "".join(cells[-width:]).strip():
                if not (_is_note(cells, width) or _is_total(cells, width, whole=not blocks)):
                    break
                skipped.append(block.numbers[height - 1])
            del cells[-width:]
            height -= 1
        if cells:
            blocks.append(Block("\0".join(cells).encode(), block.numbers[:height], block.short))
            break
    return [skipped_below(reversed(skipped))] if skipped else []


def skipped_below(rows: Iterable[int]) -> str:
    return tr("Notes or totals skipped below the data, in rows: {rows}.", rows=listed(map(str, rows)))


def summary_rows(x: Floats, codes: Ints) -> int:
    """How many rows at the end are totals that no word announces.

    The first of them holds the sums or the means of the rows above, and none has a label that those rows have.
    """
    for end in range(max(4, len(x) - _MOST_SUMMARIES), len(x)):
        above, row = x[:end], x[end]
        if np.count_nonzero(codes == codes[end]) > 1 or np.isin(codes[:end], codes[end:]).any():
            continue
        if not 2 <= len(np.unique(codes[:end])) <= end // 2:  # too little shows what the classes are
            continue
        sums = np.allclose(row, above.sum(axis=0), rtol=1e-4, atol=0) and not (above == row).any()
        means = end >= 8 and (abs(row - above.mean(axis=0)) <= 0.02 * above.std(axis=0)).all()  # as rounded
        if sums or means:
            return len(x) - end
    return 0


def _is_note(cells: list[str], width: int) -> bool:
    """The last row has just one cell, with a sentence in it. In a column of names, it may well be a name."""
    places = [k for k in range(len(cells) - width, len(cells)) if cells[k].strip()]
    text = cells[places[0]].strip()
    if width == 1 or len(places) > 1 or is_missing(text) or is_number(text) or (text.isalnum() and len(text) <= 8):
        return False
    above = cells[places[0] % width : places[0] : width]
    return ":" in text or not any(map(str.isalnum, text)) or not any(above[-1:]) or any(map(is_number, above[:20]))


def _is_total(cells: list[str], width: int, *, whole: bool) -> bool:
    """The last row opens with a word such as "Total", which is not one of its column's ordinary values."""
    first = next(k for k in range(len(cells) - width, len(cells)) if cells[k].strip())
    key = label_key(cells[first])

    def occurs_above(k: int) -> bool:
        return label_key(cells[k]) in map(label_key, cells[k % width : k : width])

    if whole and key in ("max", "min"):  # or a student of that name: a true extreme is one of the values above
        return not occurs_above(first) and all(occurs_above(k) for k in range(first, len(cells)) if is_number(cells[k]))
    return bool(_TOTAL.fullmatch(key)) and not occurs_above(first)
