"""How the teaching tabs write their numbers and name their weights."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

from lrgui.app.exact_text import Numeral
from lrgui.app.text import GLYPHS, number, one_line, power_of_ten
from lrgui.core.features import Basis
from lrgui.core.formula import SUPERSCRIPTS, display_name, is_scaled, products, symbols, term_names
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.core.notation import penalty_values
from lrgui.core.settings import Settings
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run

LONGEST_NAME = 24


def figure(value: float, decimals: int) -> str:
    """Fixed decimals, so that a column lines up; a power of ten where they would hide the number."""
    if not math.isfinite(value):
        return number(value)
    if value == 0 or (1e-3 if decimals < 8 else 1e-5) <= abs(value) < 1e5:
        return Numeral.of(value, _typeset(f"{value:z.{decimals}f}"))
    return Numeral.of(value, _typeset(f"{value:.{max(decimals - 4, 1)}e}"))


def brief(value: float, digits: int = 6) -> str:
    """With no trailing zeros, as a setting or a coordinate is typed."""
    return Numeral.of(value, _typeset(f"{value:z.{digits}g}").removeprefix("1×"))


def _typeset(text: str) -> str:
    digits, _, exponent = text.partition("e")
    return digits.replace("-", "−") + (f"×{power_of_ten(int(exponent))}" if exponent else "")


def objective_text(value: float, run: Run, *, mean: bool = False) -> str:
    """`value` is the mean's. It is turned into the convention's own, unless it is to be shown as a `mean`."""
    name = tr("J + penalty") if run.penalty else "J"
    if mean and run.settings.book.summed_loss:
        name = f"({name})/m" if run.penalty else "J/m"
    return f"{name} = {number(value if mean else value * run.loss_scale, 4)}"


def feature_letter(settings: Settings) -> str:
    """Of what the optimiser works with: x is always in the data's units, and u always standardised."""
    return "u" if settings.standardize else "x"


def mean_name(settings: Settings) -> str:
    """Of the mean loss."""
    return "J/m" if settings.book.summed_loss else "J"


def penalty_title(settings: Settings) -> str:
    """λ = 0.01, or λ = 1 (Andrew Ng), or C = 1. Empty without a penalty."""
    values = " · ".join(f"{symbol} = {brief(value, 3)}" for symbol, value in penalty_values(settings).items())
    named = values and settings.convention != Settings.convention and not settings.book.inverse
    return f"{values} ({tr(settings.book.title)})" if named else values


def abridged(name: str) -> str:
    """A feature's or a level's name. A long one loses its middle, as names alike tend to differ at an end."""
    name, half = one_line(display_name(name)), LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}"


def term_titles(model: Model) -> list[str]:
    """One for each column of `coef`. One or two numbers are written as in the equation."""
    basis = model.basis
    if len(model.features) <= 2 and not (basis.encoding.categories or basis.encoding.dates):
        return term_names(model, list(map(abridged, model.features)))
    return _titles(model.features, basis, is_scaled(basis))


@lru_cache(8)
def _titles(features: tuple[str, ...], basis: Basis, scaled: bool) -> list[str]:
    """As `Model.names` has them, but short enough for a table: Age, Sex=male:Age, u(Age)²."""
    names = list(map(abridged, features))
    factors = [f"u({name})" for name in names] if scaled else names
    return products(basis, factors, ":", SUPERSCRIPTS.__getitem__, lambda j, level: f"{names[j]}={abridged(level)}")


@dataclass(frozen=True)
class Names:
    """Of what the optimiser works with. One or two plain numbers have symbols, and a table's columns their names."""

    terms: list[str]  # 1, x₁, x₂, x₁², … (with u if standardised) or 1, Age, Sex=male, …
    weights: list[str]  # of one score: b, w₁, w₂, … or b, w(Age), w(Sex=male), …
    scores: list[str]  # the glyph of each score's class; with one score, nothing
    symbolic: bool

    @staticmethod
    def of(problem: Problem) -> "Names":
        data = problem.data
        letter = feature_letter(problem.scene.settings)
        return _names(data.features, problem.coordinates.basis, tuple(problem.class_ids), data.planar, letter)

    @cached_property
    def every_weight(self) -> list[str]:
        """In the order of θ.ravel()."""
        return [score + weight for score in self.scores for weight in self.weights]

    def times(self, factor: str, term: int) -> str:
        """The product of `factor` and a term."""
        return factor + ("" if self.symbolic else "·") + self.terms[term]


@lru_cache(4)
def _names(features: tuple[str, ...], basis: Basis, class_ids: tuple[int, ...], planar: bool, letter: str) -> Names:
    if planar:
        terms = products(basis, symbols(letter, len(features)), "", SUPERSCRIPTS.__getitem__)
        weights = symbols("w", len(terms))
    else:
        terms = _titles(features, basis, False)
        weights = [f"w({term})" for term in terms]
    scores = [f"{GLYPHS[k]} " for k in class_ids] if len(class_ids) > 2 else [""]
    return Names(["1", *terms], ["b", *weights], scores, planar)
