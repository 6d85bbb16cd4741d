"""Numbers and names as they are shown."""

import html
import math

from lrgui.app.exact_text import Numeral
from lrgui.core.messages import tr

GLYPHS = "●▲■◆▼★✚✖"  # one for each class, as `markers` draws them
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def power_of_ten(exponent: int) -> str:
    return "10" + raised(exponent)


def raised(exponent: int) -> str:
    return str(exponent).translate(_SUPERSCRIPTS)


def number(value: float, decimals: int = 3) -> str:
    """A fixed number of decimals, so that it holds still, and more or a power of ten where digits would be lost."""
    size = abs(value)
    if not math.isfinite(value):
        text = "–" if math.isnan(value) else "∞"
    elif size == 0 or 0.1 <= size < 1000:
        text = f"{size:.{decimals}f}"
    elif 1000 <= size < 1e6:
        text = f"{size:.{max(0, decimals - 2)}f}"
    elif 0.001 <= size < 0.1:
        text = f"{size:.{max(decimals, 2 - math.floor(math.log10(size)) - (decimals < 3))}f}"
    else:
        digits, exponent = f"{size:.{max(1, decimals - 1)}e}".split("e")
        text = f"{digits}×{power_of_ten(int(exponent))}"
    return Numeral.of(value, f"−{text}" if value < 0 else text)


def cancelling_digits(size: float, spread: float) -> int:
    """How many first digits are the same in values of this size that differ by `spread`, as years and dates do."""
    return min(math.floor(math.log10(size / spread)), 12) if 0 < spread < size < math.inf else 0


def class_title(name: str) -> str:
    """A bare number would read as a count."""
    return tr("Class {name}", name=name) if name.lstrip("-+").isdigit() else one_line(name)


def one_line(text: str) -> str:
    return " ".join(text.split())


def as_tooltip(text: str) -> str:
    """Qt reads a tooltip as HTML if it looks like it, so say that it is, and escape it."""
    return f"<qt>{html.escape(text)}</qt>"


def as_menu_text(text: str) -> str:
    """In a menu or on a button, & would mark a shortcut."""
    return one_line(text).replace("&", "&&")
