"""A model's polynomial written out, for the window's equation and for the exports."""

from collections.abc import Callable, Iterable, Sequence

from lrgui.core.features import Basis
from lrgui.core.model import Model

SUBSCRIPTS = "₁₂₃₄₅₆₇₈"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶"
SYMBOLS = {"x", "u", "x₁", "x₂", "u₁", "u₂"}


def display_name(name: str) -> str:
    return {"x1": "x₁", "x2": "x₂"}.get(name, name)


def is_scaled(basis: Basis) -> bool:
    """Whether the terms are powers of u = (x − center) / scale rather than of x itself."""
    return basis != Basis.raw(len(basis.center), basis.degree)


def symbols(letter: str, count: int) -> list[str]:
    """u alone, or u₁, u₂, …"""
    return [letter] if count == 1 else [letter + SUBSCRIPTS[j] for j in range(count)]


def term_names(model: Model, names: Sequence[str] | None = None) -> list[str]:
    """One name for each term but the intercept. `names` stand in for the features' own; scaled terms are in u."""
    variables = [display_name(name) for name in names or model.features]
    if is_scaled(model.basis):
        variables = symbols("u", len(variables))
    factors = [name if name.isalnum() else f"({name})" for name in variables]
    times = "" if SYMBOLS.issuperset(variables) else "·"
    return variables + products(model.basis, factors, times, lambda power: SUPERSCRIPTS[power])[len(variables) :]


def products(basis: Basis, factors: Sequence[str], times: str, exponent: Callable[[int], str]) -> list[str]:
    """Each term as a product of powers of `factors`."""
    return [
        times.join(name + (exponent(n) if n > 1 else "") for name, n in zip(factors, term, strict=True) if n)
        for term in basis.terms
    ]


def summands(
    weights: Iterable[float], terms: Sequence[str], times: str, number: Callable[[float], str] = repr
) -> list[str]:
    """["b", "+ w₁·x₁", "- w₂·x₂"] for one row of weights, the intercept first."""
    intercept, *coef = map(float, weights)
    return [number(intercept), *(signed(w, number) + times + term for w, term in zip(coef, terms, strict=True))]


def signed(value: float, number: Callable[[float], str] = repr) -> str:
    return f"{'-' if value < 0 else '+'} {number(abs(float(value)))}"
