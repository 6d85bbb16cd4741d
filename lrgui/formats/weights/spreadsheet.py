"""The model as spreadsheet formulas for features in A2, B2, …, which can be pasted anywhere and filled down.

A spreadsheet reads function names, argument separators and decimal marks in its own language, so there are none here.
Words are compared by =, which, unlike a lookup, knows no wildcards.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal
from math import e, floor, log10

from lrgui.core.arrays import Floats
from lrgui.core.features import Basis
from lrgui.core.label_types import NUMBER, label_key
from lrgui.core.link import logit, per_class
from lrgui.core.messages import InputError, tr
from lrgui.core.model import Model

LONGEST_FORMULA, LONGEST_TEXT = 8192, 255  # Excel's limits, in the units of UTF-16
LARGEST_EXPONENT = 700  # a power of e is an error past ±709
DAY_OF_1970 = 25_569  # as a spreadsheet numbers the days

Polynomial = dict[tuple[str, ...], float]  # the weight of each product of factors


def spreadsheet_formula(model: Model) -> str:
    """P(y = 1), then the predicted y unless the threshold is ½; or one probability for each of K classes."""
    basis = _in_round_numbers(model.basis)
    rows = per_class(model.weights @ model.basis.change_to(basis))
    terms, complete = _terms(basis), _complete(basis)
    two_classes = len(model.classes) == 2

    def score(weights: Floats) -> str:
        return _horner(dict(zip(terms, weights.tolist(), strict=True)))

    def probability(k: int, exp: Callable[[str], str]) -> str:
        others = [exp(score(row - rows[k])) for j, row in enumerate(rows) if j != k]
        return f"=1/(1+{'+'.join(others)})/({complete})"

    for exp in (_bounded_exp, _exp):
        formulas = [probability(k, exp) for k in ([1] if two_classes else range(len(model.classes)))]
        if two_classes and model.threshold != 0.5:
            formulas.append(f"=1*({score(rows[1])}>{_number(logit(model.threshold))})/({complete})")
        if all(len(formula.encode("utf-16-le")) <= 2 * LONGEST_FORMULA for formula in formulas):
            return "\t".join(formulas)
    message = tr("This model is too long for a spreadsheet formula, which may have {limit:,} characters.")
    raise InputError(message.format(limit=LONGEST_FORMULA) + " " + tr("Export it as CSV, or use fewer terms."))


def column_letters(feature: int) -> str:
    """A, B, …, Z, AA, AB, …"""
    return (column_letters(feature // 26 - 1) if feature >= 26 else "") + chr(ord("A") + feature % 26)


def _cell(feature: int) -> str:
    return f"${column_letters(feature)}2"


def _in_round_numbers(basis: Basis) -> Basis:
    """Each term spells out its center and scale, so they had better be short."""
    places = {j: floor(log10(basis.scale[j])) for j in basis.numbers}
    center = [round(basis.center[j], -place) for j, place in places.items()]
    return basis.moved(center, [float(f"1e{place}") for place in places.values()])


def _terms(basis: Basis) -> list[tuple[str, ...]]:
    """The factors of each, the intercept first. A square has the same one twice."""

    def factors(j: int, n: int) -> list[str]:
        if category := basis.encoding.category.get(j):
            return [_equals(_cell(j), category.levels[n - 1])]
        center, scale = basis.center[j] + DAY_OF_1970 * (j in basis.encoding.dates), basis.scale[j]
        centred = f"({_sum([_cell(j), _number(-center)])})" if center else _cell(j)
        return [centred + f"/{_number(scale)}" * (scale != 1)] * n

    return [tuple(each for factor in term for each in factors(*factor)) for term in basis.rows]


def _complete(basis: Basis) -> str:
    """1, or 0 to divide by: an empty cell would pass for zero, and an unseen level for the reference."""
    tests = [f'({_cell(j)}<>"")' for j in basis.numbers]
    for j, levels, _ in basis.encoding.categories:
        tests.append(f"({'+'.join(_equals(_cell(j), level) for level in levels)}+0=1)")  # to Excel, TRUE is not 1
    return "*".join(tests)


def _equals(cell: str, level: str) -> str:
    """1 if the cell holds this level, as text or as the value that a spreadsheet makes of it."""
    key, text = label_key(level), _text(level)
    if level == key and re.fullmatch("-?[0-9]{1,9}", key):
        return f'({cell}&""={text})'
    value = _number(float(key)) if NUMBER.fullmatch(key) else {"true": "(1=1)", "false": "(1=0)"}.get(key)
    return f'(({cell}={value})*({cell}<>"")+({cell}={text})>0)' if value else f"({cell}={text})"


def _text(level: str) -> str:
    """On one line, as a tab or a line break would end the cell that the formula is pasted into."""
    pieces = re.findall(f".{{1,{LONGEST_TEXT // 2}}}", re.sub(r"[^\S \xa0\u3000]+", " ", level))
    return "&".join('"' + piece.replace('"', '""') + '"' for piece in pieces)


def _exp(z: str) -> str:
    return f"{_number(e)}^({z})"


def _bounded_exp(z: str) -> str:
    """Three times as long. A comparison counts as 0 or 1, so only a z that is too large is divided, by 1 + |z|/700."""
    return _exp(f"({z})/(1+(({z})^2>{LARGEST_EXPONENT}^2)*(({z})^2)^(1/2)/{LARGEST_EXPONENT})")


def _horner(polynomial: Polynomial) -> str:
    """a + (b + c·u)·u, which is shorter than a + b·u + c·u²."""
    by_factor: dict[str, Polynomial] = defaultdict(dict)
    for factors, weight in polynomial.items():
        if factors:
            by_factor[factors[0]][factors[1:]] = weight
    parts = [_number(polynomial[()])]
    for factor, rest in by_factor.items():
        parts.append(f"({_horner(rest)})*{factor}" if len(rest) > 1 else f"{_horner(rest)}*{factor}")
    return _sum(parts)


def _sum(parts: list[str]) -> str:
    return "".join(part if part.startswith("-") else f"+{part}" for part in parts).removeprefix("+")


def _number(value: float) -> str:
    """2.5 as 25E-1."""
    number = Decimal(repr(float(value))).normalize()
    exponent = int(number.as_tuple().exponent)
    return str(int(number)) if 0 <= exponent <= 2 else f"{int(number.scaleb(-exponent))}E{exponent}"
