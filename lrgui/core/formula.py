"""A model's polynomial written out, for the window's equation and for the exports."""

import re
from collections.abc import Callable, Iterable, Sequence

from lrgui.core.features import Basis
from lrgui.core.model import Model

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶"
SYMBOL = re.compile("[xu][₀-₉]*")


def display_name(name: str) -> str:
    return name.translate(SUBSCRIPTS) if re.fullmatch("x[1-9][0-9]*", name) else name


def is_scaled(basis: Basis) -> bool:
    """Whether the terms are powers of u = (x − center) / scale rather than of x itself."""
    return basis != Basis.raw(len(basis.center), basis.degree, basis.encoding)


def symbols(letter: str, count: int) -> list[str]:
    """u alone, or u₁, u₂, …"""
    return [letter] if count == 1 else [letter + str(j + 1).translate(SUBSCRIPTS) for j in range(count)]


def term_names(model: Model, names: Sequence[str] | None = None) -> list[str]:
    """One name for each term but the intercept. `names` stand in for the features' own; scaled terms are in u."""
    basis, own = model.basis, [display_name(name) for name in names or model.features]
    variables = symbols("u", len(own)) if is_scaled(basis) else own
    factors = [name if name.isalnum() else f"({name})" for name in variables]
    times = "" if all(map(SYMBOL.fullmatch, variables)) else "·"

    def level(j: int, name: str) -> str:
        return f"[{own[j]} = {name}]"

    alone, multiplied = (products(basis, each, times, SUPERSCRIPTS.__getitem__, level) for each in (variables, factors))
    return [multiplied[k] if basis.split(term)[0] else alone[k] for k, term in enumerate(basis.products)]


def products(
    basis: Basis,
    factors: Sequence[str],
    times: str,
    exponent: Callable[[int], str],
    level: Callable[[int, str], str] = lambda j, name: f"[{name}]",
) -> list[str]:
    """Each term as a product of powers of `factors`. `level` writes what is 1 at a feature's level and 0 elsewhere."""
    category = basis.encoding.category

    def written(j: int, n: int) -> str:
        return level(j, category[j].levels[n - 1]) if j in category else factors[j] + (exponent(n) if n > 1 else "")

    return [times.join(written(*factor) for factor in term) for term in basis.products]


def summands(
    weights: Iterable[float], terms: Sequence[str], times: str, number: Callable[[float], str] = repr
) -> list[str]:
    """["b", "+ w₁·x₁", "- w₂·x₂"] for one row of weights, the intercept first."""
    intercept, *coef = map(float, weights)
    return [number(intercept), *(signed(w, number) + times + term for w, term in zip(coef, terms, strict=True))]


def signed(value: float, number: Callable[[float], str] = repr) -> str:
    return f"{'-' if value < 0 else '+'} {number(abs(float(value)))}"
