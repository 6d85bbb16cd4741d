"""How the teaching tabs write their numbers and name their weights."""

import math
from dataclasses import dataclass

from lrgui.app.text import GLYPHS, number, power_of_ten
from lrgui.core.formula import SUPERSCRIPTS, products, symbols
from lrgui.core.messages import tr
from lrgui.core.penalties import Penalty
from lrgui.solver.problem import Problem

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def figure(value: float, decimals: int) -> str:
    """Fixed decimals, so that a column lines up; a power of ten where they would hide the number."""
    if not math.isfinite(value):
        return number(value)
    if value == 0 or (1e-3 if decimals < 8 else 1e-5) <= abs(value) < 1e5:
        return _typeset(f"{value:z.{decimals}f}")
    return _typeset(f"{value:.{max(decimals - 4, 1)}e}")


def brief(value: float, digits: int = 6) -> str:
    """With no trailing zeros, as a setting or a coordinate is typed."""
    return _typeset(f"{value:z.{digits}g}").removeprefix("1×")


def _typeset(text: str) -> str:
    digits, _, exponent = text.partition("e")
    return digits.replace("-", "−") + (f"×{power_of_ten(int(exponent))}" if exponent else "")


def objective_text(value: float, penalty: Penalty) -> str:
    return tr("J + penalty = {value}", value=number(value, 4)) if penalty else f"J = {number(value, 4)}"


@dataclass(frozen=True)
class Names:
    terms: list[str]  # 1, x₁, x₂, x₁², …, or in u when standardised
    weights: list[str]  # b, w₁, w₂, … of one score
    scores: list[str]  # the glyph of each score's class; with one score, nothing

    @classmethod
    def of(cls, problem: Problem) -> "Names":
        basis = problem.coordinates.basis
        variables = symbols("u" if problem.scene.settings.standardize else "x", len(basis.center))
        terms = products(basis, variables, "", SUPERSCRIPTS.__getitem__)
        weights = ["w"] if len(terms) == 1 else [f"w{j + 1}".translate(_LOWERED) for j in range(len(terms))]
        scores = [f"{GLYPHS[k]} " for k in problem.class_ids] if len(problem.class_ids) > 2 else [""]
        return cls(["1", *terms], ["b", *weights], scores)

    @property
    def every_weight(self) -> list[str]:
        """In the order of θ.ravel()."""
        return [score + weight for score in self.scores for weight in self.weights]
