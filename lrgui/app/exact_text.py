"""From a number as it is shown back to the number, for copying."""

import math
import re

from lrgui.formats.tabular import RAISED, Cell, Rounded

_PLAIN = str.maketrans(RAISED[:11] + "−", "-0123456789-", ",")
# 1,234 or −0.5 or 3.2×10⁻⁵ or 30%; as a count, ×12; or after a tag and two spaces, as in TP  12
_NUMERAL = re.compile(r"(?:\w+  |×)?([-+−]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)(?:×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+))?(%)?", re.ASCII)


class Numeral(str):
    """A rounded number's text, which remembers the number."""

    __slots__ = ("value",)
    value: float

    @classmethod
    def of(cls, value: float, text: str) -> "Numeral":
        numeral = cls(text)
        numeral.value = value
        return numeral


def as_cell(text: str) -> Cell:
    """With its number, if it is one."""
    if isinstance(text, Numeral):
        return Rounded(text.value, str(text))
    if text == "–":
        return Rounded(math.nan, text)
    if not (found := _NUMERAL.fullmatch(text)):
        return text
    digits, exponent = found[1].translate(_PLAIN), int((found[2] or "0").translate(_PLAIN)) - 2 * bool(found[3])
    value = float(f"{digits}e{exponent}") if exponent or "." in digits else int(digits)
    if exponent < -300 or math.isinf(value):  # a likelihood can be smaller than any 64-bit number
        return text
    return Rounded(value, text)
