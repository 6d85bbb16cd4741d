"""Probabilities, odds and p-values as they are written."""

import math
from collections.abc import Callable

from lrgui.app.exact_text import Numeral
from lrgui.app.numerals import brief
from lrgui.app.text import number
from lrgui.core.geometry import odds
from lrgui.core.wald import SMALLEST_P


def probability_text(p: float) -> str:
    """Three digits, or as many as keep 0.9996 from reading as a certainty."""
    return f"{p:.{math.ceil(-math.log10(1 - p))}f}" if 1e-7 < 1 - p <= 5e-4 else number(p)


def odds_text(log_odds: float) -> str:
    ratio = odds(abs(log_odds))
    shown = f"{ratio:#.3g}".removesuffix(".") if ratio < 999 else f"{ratio:,.0f}" if ratio < 1e6 else number(ratio)
    return f"{shown} : 1" if log_odds >= 0 else f"1 : {shown}"


def p_value_text(p: float, write: Callable[[float], str] = number) -> str:
    return Numeral.of(p, f"< {brief(SMALLEST_P)}" if p < SMALLEST_P else write(p))
