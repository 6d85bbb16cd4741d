"""Notes and totals below the data. A row that could be data is data."""

import re
from collections.abc import Sequence

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.label_types import label_key
from lrgui.core.limits import MAX_CLASSES, MAX_MAGNITUDE
from lrgui.core.messages import tr
from lrgui.data.labels import Codes, listed
from lrgui.formats.tables.dates import is_date
from lrgui.formats.tables.numbers import is_missing, is_number, value_of
from lrgui.formats.tables.table import Block

_SUM = re.compile(r"(?:grand |sub)?totals?|all|overall|sum|summe|gesamt|somme|suma|合计|总计|总和")
_TOTAL = re.compile(
    rf"(?:{_SUM.pattern}|mean|average|avg|median|count|min(?:imum)?|max(?:imum)?|sd|std\.? ?(?:dev\.?)?"
    r"|stdev|standard deviation|variance|mittelwert|durchschnitt|moyenne|promedio"
    r"|平均[值分数]?|均值|标准差|方差|中位数|最[大小]值) ?(?:\(.*\))?:?"
)
_ALSO_NAMES = {"max", "min", "sum", "suma", "somme", "count", "sd"}  # of people and places
_MOST_SUMMARIES = 6


def trim_end(blocks: list[Block], values: Sequence[str]) -> list[str]:
    """Take blank rows, notes and totals off the end, and return the remarks. None of them starts with a known value."""
    skipped, total_below, known = [], False, set(map(label_key, values))
    while blocks:
        block = blocks.pop()
        if not block.packed.strip(b"\0 \t"):
            continue
        cells, height = block.cells(), len(block.numbers)
        width = len(cells) // height
        while cells:
            if first := next(filter(str.strip, cells[-width:]), None):
                if label_key(first) in known:
                    break
                if not _is_note(cells, width) and not (total_below := _is_total(cells, width, total_below, blocks)):
                    break
                skipped.append(block.numbers[height - 1])
            del cells[-width:]
            height -= 1
        if cells:
            blocks.append(Block("\0".join(cells).encode(), block.numbers[:height], block.short))
            break
    rows = listed(map(str, reversed(skipped)))
    return [tr("Notes or totals skipped below the data, in rows: {rows}.", rows=rows)] if skipped else []


def likely_total(x: Floats, features: list[int], codes: Codes) -> int | None:
    """A row near the end that holds the sums or the means of those above, and has a label that none of them has."""
    for end in range(max(4, len(x) - _MOST_SUMMARIES), len(x)):
        if np.count_nonzero(codes == codes[end]) > 1 or np.isin(codes[:end], codes[end:]).any():
            continue
        if not 2 <= len(np.unique(codes[:end])) <= end // 2:  # too little shows what the classes are
            continue
        above, row = x[:end, features], x[end, features]
        sums = np.allclose(row, above.sum(axis=0), rtol=1e-4, atol=0) and not (above == row).any()
        means = end >= 8 and (abs(row - above.mean(axis=0)) <= 0.02 * above.std(axis=0)).all()  # as rounded
        if sums or means:
            return end
    return None


def _is_note(cells: list[str], width: int) -> bool:
    """The last row has just one cell, with a sentence in it. In a column of names, it may well be a name."""
    places = [k for k in range(len(cells) - width, len(cells)) if cells[k].strip()]
    text = cells[places[0]].strip()
    if width == 1 or len(places) > 1 or is_missing(text) or is_number(text) or (text.isalnum() and len(text) <= 8):
        return False
    above = cells[places[0] % width : places[0] : width]
    if text in above or is_date(text):
        return False
    return ":" in text or not any(map(str.isalnum, text)) or not any(above[-1:]) or any(map(is_number, above[:20]))


def _is_total(cells: list[str], width: int, total_below: bool, earlier: list[Block]) -> bool:
    """The last row opens with a word such as "Total", which is not one of its column's ordinary values."""
    last = cells[-width:]
    place = next(k for k, cell in enumerate(last) if cell.strip())
    if not _TOTAL.fullmatch(word := label_key(last[place])):
        return False
    cells = earlier[-1].cells() + cells if earlier else cells  # the last block may have just this row
    above = list(map(label_key, cells[place:-width:width]))
    if word in above:
        return False
    if any(map(is_number, above[:20])):
        return True
    if not any(map(is_number, last)):  # so it sums up nothing
        return False
    rows = [cells[k * width : (k + 1) * width] for k, key in enumerate(above) if not _TOTAL.fullmatch(key)]
    alone = not (total_below or any(_TOTAL.fullmatch(key) and above.count(key) == 1 for key in above[-1:]))
    if len(rows) < 2 or (alone and word in _ALSO_NAMES):  # alone among names, Max is one of them
        return False
    words = {k: cell for k, cell in enumerate(last) if not (is_missing(cell) or is_number(cell))}
    if alone and any(cell in cells[k:-width:width] for k, cell in words.items()):  # a label of the rows above
        return False
    among_levels = len(set(above)) <= MAX_CLASSES and all(map(str.strip, last))  # low, high, average
    may_be_a_level = among_levels and (alone or len(words) > 1)
    return _borne_out(word, [*rows, last]) if may_be_a_level or word in ("all", "max", "min") else True


def _borne_out(word: str, rows: list[list[str]]) -> bool:
    """The numbers of the last row are what its word says of those above, as far as rounding shows."""
    numbers = np.array([list(map(value_of, row)) for row in rows])
    known = np.abs(numbers) <= MAX_MAGNITUDE
    numbers = np.where(known, numbers, np.nan)[:, known[-1] & known[:-1].any(axis=0)]
    above, last = numbers[:-1], numbers[-1]
    if word in ("max", "min"):
        return not (above > last if word == "max" else above < last).any()
    if _SUM.match(word):  # beside the sums there may be a rate
        sums = np.isclose(last, np.nansum(above, axis=0), rtol=1e-3, atol=0) & (above != last).all(axis=0)
        if sums.any():
            return True
    middles = (np.nanmean(above, axis=0), np.nanmedian(above, axis=0)) if len(last) else ()
    return any((abs(last - each) <= 0.1 * np.nanstd(above, axis=0)).all() for each in middles)
