"""Which character separates the cells. It depends on the numbers: 1,5;2,5 has two cells, and 1,5,2,5 has four."""

import re
from collections import Counter
from typing import NamedTuple

from lrgui.formats.tables.numbers import is_missing, is_number

SPACES = " "  # stands for any run of spaces and tabs
_SEPARATORS = "\t;|,，；"
_QUOTED = re.compile(rf'(?<![^\s{_SEPARATORS}])"((?:[^"]|"")*+)"')
_DECIMAL_COMMA = re.compile(r"-?\d+(?:,(\d+))?")


class _Fit(NamedTuple):
    regular: float  # the share of the lines that have the usual number of cells
    numeric: float  # the share of their text that is numbers: by length, so that all of 6,9 counts for more than its 6

    @property
    def score(self) -> float:
        return self.regular * (0.1 + self.numeric)


def find_separator(text: str) -> str:
    """Judge by the last lines of the file's opening, which are past any title."""
    if '"' in text:  # what is quoted separates nothing, and is as surely one cell as a number is
        text = _QUOTED.sub(lambda match: "0" if is_number(match[1]) else "?", text)
        if re.match(r"\?( \?)+\n", text):  # the names, as R's write.table has them
            return SPACES
    lines = [line for line in text.split("\n") if line.strip(_SEPARATORS + " ")]
    plain = [line for line in lines if not line.startswith("#")]
    if len(plain) > 2 or plain[-1:] == lines[-1:]:  # or else the data itself starts with #
        lines = plain
    top, lines = ([line[:2000] for line in part] for part in (lines[:5], lines[-30:]))
    if _one_column_with_decimal_commas(lines):
        return "\t"
    sample = "".join(lines)
    fits = {separator: _fit(lines, separator) for separator in _SEPARATORS if separator in sample}
    best = max(fits, key=lambda separator: fits[separator].score, default="\t")
    if SPACES not in sample and "\t" not in sample:
        return best
    if best == "," and any(_has_names_between_commas(line, lines[-1].count(",")) for line in top):
        return best  # so “type 2,34” is not a word and a decimal
    # Spaces can be the separator only if they leave no other one behind, except inside numbers.
    tidy = [line for line in lines if all(map(_is_one_cell, line.split()))]
    rival, spaces = fits.get(best, _Fit(0, 0)), _fit([" ".join(line.split()) for line in lines], SPACES)
    if 2 * len(tidy) <= len(lines) or not spaces.numeric:
        return best
    return SPACES if spaces.regular > rival.regular or (best != "\t" and spaces.regular > 0.5) else best


def _fit(lines: list[str], separator: str) -> _Fit:
    rows = [line.split(separator) for line in lines]
    widths = Counter(len(row) for row in reversed(rows) if len(row) > 1)
    if not widths:
        return _Fit(0, 0)
    width, count = widths.most_common(1)[0]
    cells = [cell for row in [row for row in rows if len(row) == width][-6:] for cell in row]
    numbers = [cell for cell in cells if is_missing(cell) or is_number(cell)]
    return _Fit(count / len(rows), sum(1 + len(cell) for cell in numbers) / (1 + len(" ".join(cells))))


def _has_names_between_commas(line: str, commas: int) -> bool:
    return 0 < commas == line.count(",") and ", " not in line and all(name[:1].isalpha() for name in line.split(","))


def _is_one_cell(word: str) -> bool:
    return set(word).isdisjoint(_SEPARATORS) or (word == word.strip(_SEPARATORS) and is_number(word))


def _one_column_with_decimal_commas(lines: list[str]) -> bool:
    """Tell 1,5 / 2 / 3,25 from whole numbers with their labels: some have no comma, or one name heads them all."""
    lines = [line.strip() for line in lines if not is_missing(line)]
    first = next((k for k, line in enumerate(lines) if _DECIMAL_COMMA.fullmatch(line)), 0)
    if first and ("," in lines[first - 1] or is_number(lines[first - 1])):
        return False
    headed, matches = first > 0, list(map(_DECIMAL_COMMA.fullmatch, lines[first:]))
    fractions = [match[1] for match in matches if match]
    if len(fractions) < len(matches) or set(fractions) <= {"0", "1", "2", None}:
        return False
    return headed or None in fractions
