"""The factors at the optimum, and the likelihood written out."""

import math

import numpy as np

from lrgui.app.numerals import figure
from lrgui.app.text import number, power_of_ten
from lrgui.core.arrays import Floats, Ints
from lrgui.solver.run import Run
from lrgui.views.common.numbers import Likelihood, PointDetails


def factors_at_optimum(run: Run, points: Ints) -> Floats:
    """Completely separated classes have no optimum, but every factor approaches 1."""
    if run.optimum.separated and not run.optimum.value:
        return np.ones(len(points))
    return PointDetails.of(run.problem, run.optimum.theta, points).factors


def likelihood_text(likelihood: Likelihood, *, short: bool = False) -> str:
    """L, however far below the smallest 64-bit number it is, with no more digits than ℓ can vouch for."""
    size = -likelihood.logarithm
    if size < math.log(1000):
        return number(math.exp(-size)) if short else f"{math.exp(-size):.8f}"
    if size > 1e9:
        return f"exp({figure(-size, 6)})"
    decimals = 5 if size < 1e4 and not short else 2
    digits, exponent = likelihood.scientific(decimals)
    return f"{digits:.{decimals}f}×{power_of_ten(exponent)}"
