"""A number as people type it: 0.25, 1e-3, 1/118, 1/(2*118), 2^-5 or 3×10⁻⁵.

There are no sums, so that a date or a range is never taken for a number.
"""

import math
import re

from lrgui.core.messages import InputError, tr

_PLAIN = str.maketrans("−－×·＊÷／（）．。＾", "--***//()..^")
_RAISED = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans(_RAISED, "-0123456789")


def read_number(text: str) -> float:
    plain = text.translate(_PLAIN).replace("**", "^")
    plain = re.sub(f"[{_RAISED}]+", lambda raised: "^" + raised[0].translate(_LOWERED), plain)
    top, divided, bottom = plain.partition("/")
    try:
        if "*" in bottom and bottom.strip() == _unbracketed(bottom):
            raise ValueError(text)  # 1/2*118 is read in two ways
        return _product(top) / (_product(bottom) if divided else 1)
    except ZeroDivisionError:
        raise InputError(tr("“{text}” divides by zero.", text=text)) from None
    except (ValueError, OverflowError):
        raise InputError(tr("“{text}” is not a number. Write it like 0.25, 1e-3 or 1/118.", text=text)) from None


def to_digits(value: float, digits: int) -> float:
    """Rounded to so many significant digits, exactly as if it had been typed."""
    return float(f"{value:.{digits}g}")


def whole_if_it_is(value: float) -> float:
    return int(value) if value.is_integer() else value


def _product(text: str) -> float:
    return math.prod(map(_power, _unbracketed(text).split("*")))


def _power(text: str) -> float:
    base, raised, exponent = text.partition("^")
    value = float(base)
    return math.copysign(abs(value) ** float(_unbracketed(exponent)), value) if raised else value  # −2² is −4


def _unbracketed(text: str) -> str:
    text = text.strip()
    return text[1:-1] if text.startswith("(") and text.endswith(")") else text
