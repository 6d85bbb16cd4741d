"""Finding out whether a formula can be typeset, before the class sees that it cannot."""

import re
import threading
from xml.etree import ElementTree

from lrgui.core.messages import InputError, tr

TYPESETTER = threading.Lock()  # two threads in ziamath at once garble its glyphs
LONGEST = 300
DEEPEST = 12  # levels of MathML, two for a fraction: each level doubles the time that typesetting takes


def check_formula(latex: str) -> None:
    import ziamath
    from ziamath.tex import tex2mml

    if len(latex) > LONGEST:
        raise InputError(
            tr("It has {count:,} characters, and the limit is {limit:,}.", count=len(latex), limit=LONGEST)
        )
    if not latex.isprintable():  # between double quotes, TOML reads the \f of \frac as a control character
        raise InputError(tr("Write the formula on one line in 'single quotes', so that its backslashes are kept."))
    if "$" in latex:
        raise InputError(tr("Write the formula without $ signs."))
    try:
        tree = ElementTree.fromstring(tex2mml(latex))
        too_big = _depth(tree) > DEEPEST or any(map(_has_a_huge_length, tree.iter()))
        with TYPESETTER:
            formula = None if too_big else ziamath.Latex(latex)
    except Exception:  # the typesetter has no error class of its own
        raise InputError(tr("The formula cannot be typeset. Check its braces and commands.")) from None
    if formula is None:
        raise InputError(tr("The formula is too large or too deeply nested."))
    shown = "\n".join(tree.itertext())
    if command := re.search(r"\\[A-Za-z]+", shown):
        raise InputError(tr("The typesetter does not know {command}.", command=command[0]))
    if missing := [symbol for symbol in shown if not symbol.isspace() and not formula.font.glyphindex(symbol)]:
        raise InputError(tr("Formulas have no symbol “{symbol}”. Put words in the step's text.", symbol=missing[0]))


def _depth(element: ElementTree.Element) -> int:
    return 1 + max(map(_depth, element), default=0)


def _has_a_huge_length(element: ElementTree.Element) -> bool:
    """A bracket around it would be built from millions of pieces."""
    return any(re.match(r"\W*(\d{3}|[\d.]+[eE]\W?\d)", value) for name, value in element.items() if "color" not in name)
