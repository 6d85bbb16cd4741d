"""The model as spreadsheet formulas for features in A2 and B2, which can be pasted anywhere and filled down.

A spreadsheet reads function names, argument separators and decimal marks in its own language, so there are none here.
"""

from collections.abc import Sequence
from decimal import Decimal
from math import e, floor, log10

from lrgui.core.arrays import Floats
from lrgui.core.features import Basis
from lrgui.core.link import logit, per_class
from lrgui.core.messages import InputError, tr
from lrgui.core.model import Model

LONGEST_FORMULA = 8192  # Excel's limit
LARGEST_EXPONENT = 700  # a power of e is an error past ±709


def spreadsheet_formula(model: Model) -> str:
    """P(y = 1), then the predicted y unless the threshold is ½; or one probability for each of K classes."""
    basis = _in_round_numbers(model.basis)
    rows = per_class(model.weights @ model.basis.change_to(basis))

    def probability(k: int) -> str:
        others = [_exp(_score(row - rows[k], basis)) for j, row in enumerate(rows) if j != k]
        return f"=1/(1+{'+'.join(others)})"

    two_classes = len(model.classes) == 2
    formulas = [probability(k) for k in ([1] if two_classes else range(len(model.classes)))]
    if two_classes and model.threshold != 0.5:
        formulas.append(f"=1*({_score(rows[1], basis)}>{_number(logit(model.threshold))})")
    if max(map(len, formulas)) > LONGEST_FORMULA:
        raise InputError(tr("This model is too long for a spreadsheet formula. Export it as CSV, or lower the degree."))
    return "\t".join(formulas)


def _in_round_numbers(basis: Basis) -> Basis:
    """Each term spells out its center and scale, so they had better be short."""
    places = [floor(log10(scale)) for scale in basis.scale]
    center = tuple(round(center, -place) for center, place in zip(basis.center, places, strict=True))
    return Basis(basis.degree, center, tuple(float(f"1e{place}") for place in places))


def _exp(z: str) -> str:
    """e^z. A comparison counts as 0 or 1, so only a z that is too large is divided, by 1 + |z|/700."""
    return f"{_number(e)}^(({z})/(1+(({z})^2>{LARGEST_EXPONENT}^2)*(({z})^2)^(1/2)/{LARGEST_EXPONENT}))"


def _score(weights: Floats, basis: Basis) -> str:
    """A polynomial in the last feature, whose coefficients are polynomials in the first if there are two."""
    u = [
        (f"({cell}+{_number(-center)})" if center else cell) + (f"/{_number(scale)}" if scale != 1 else "")
        for cell, center, scale in zip(("$A2", "$B2"), basis.center, basis.scale, strict=False)
    ]
    terms = [(0,) * len(u), *basis.terms]
    by_power = [
        [_number(weight) for weight, term in zip(weights, terms, strict=True) if term[-1] == power]
        for power in range(basis.degree + 1)
    ]
    return _horner([_horner(coefficients, u[0]) for coefficients in by_power], u[-1]).replace("+-", "-")


def _horner(coefficients: Sequence[str], u: str) -> str:
    """a + (b + c·u)·u, which is shorter than a + b·u + c·u²."""
    first, *rest = coefficients
    if not rest:
        return first
    return f"{first}+{rest[0]}*{u}" if len(rest) == 1 else f"{first}+({_horner(rest, u)})*{u}"


def _number(value: float) -> str:
    """2.5 as 25E-1."""
    number = Decimal(repr(float(value))).normalize()
    exponent = int(number.as_tuple().exponent)
    return str(int(number)) if 0 <= exponent <= 2 else f"{int(number.scaleb(-exponent))}E{exponent}"
