"""The model as a logistic distribution: F and f, with their labels."""

import numpy as np

from lrgui.app.numerals import brief, term_titles
from lrgui.app.ranges import round_up
from lrgui.app.text import GLYPHS, cancelling_digits, number
from lrgui.core.arrays import Floats
from lrgui.core.formula import display_name
from lrgui.core.geometry import LogisticDistribution
from lrgui.core.messages import tr
from lrgui.drawing.sketch import Side, Sketch
from lrgui.views.common.pair import ScoredPair

STEEP_SCORES = np.linspace(-7, 7, 57)  # where the curve is not flat


def over_x(pair: ScoredPair) -> bool:
    """With one feature and no further terms, the distribution is over that feature itself."""
    return pair.model.coef.size == 1


def axis_title(pair: ScoredPair) -> str:
    basis = pair.model.basis
    if over_x(pair):
        name = display_name(pair.model.features[0]) if basis.numbers == [0] else term_titles(pair.model)[0]
        return pair.annotated(tr("{date}, in days since 1970", date=name) if basis.encoding.dates else name)
    curved = not basis.additive
    return pair.annotated(tr("t = w·φ(x)/‖w‖, among the terms") if curved else tr("t, position along w"))


def mu_decimals(distribution: LogisticDistribution) -> int:
    """Enough to place it on the slope of the curve."""
    return 2 + cancelling_digits(abs(distribution.mu), 10 * distribution.gamma)


def parameters(distribution: LogisticDistribution, for_mu: str = "", for_gamma: str = "") -> str:
    """Each after its formula, if given. Gamma is named, as in small type it could be taken for the label y."""
    mu, gamma = for_mu + number(distribution.mu, mu_decimals(distribution)), for_gamma + number(distribution.gamma, 2)
    return tr("μ = {mu}    scale ɣ = {gamma}", mu=mu, gamma=gamma)


def chance(pair: ScoredPair, *, of_first: bool) -> str:
    """The probability of one class of the pair, as a formula."""
    first, second = (GLYPHS[class_id] for class_id in pair.classes)
    one = first if of_first else second
    if pair.among_others:
        return tr("P({one} | x, {first} or {second})", one=one, first=first, second=second)
    return f"P({one} | x)"


def draw_distribution(sketch: Sketch, distribution: LogisticDistribution, pair: ScoredPair | None) -> None:
    """F and f on one axis. f is scaled by a round factor, and says so, where it would be too tall or too flat.

    `pair` is the model whose distribution it is, if any.
    """
    theme, mu = sketch.theme, distribution.mu
    t = np.sort(np.r_[sketch.across(24), distribution.position(STEEP_SCORES).clip(sketch.left, sketch.right)])
    peak = float(distribution.density(np.array([mu]))[0])
    factor = 1.0 if 0.04 <= peak <= 1 else round_up(0.3 / peak)
    density = factor * distribution.density(t)
    sketch.area(t, density, theme.accent_soft)
    sketch.curve(t, density, theme.accent)
    if distribution.falling:  # the curve of the canvas
        sketch.curve(t, 1 - distribution.cdf(t), theme.muted, 1.5, dashed=True)
        sketch.avoid(np.tile(t, 3), np.r_[density, distribution.cdf(t), 1 - distribution.cdf(t)])
    sketch.curve(t, distribution.cdf(t), theme.ink)
    sketch.dots(mu, 0.5, theme.ink)
    sketch.keep_clear(mu, 0.5, 6)
    around: list[Side] = [(-1, -1), (1, 1)]
    if distribution.falling:  # in the wider angle between the two curves
        steep = peak * sketch.frame.unit[0] > -0.7 * sketch.frame.unit[1]
        around = [(-1.3, 0), (1.3, 0), (0, -3)] if steep else [(0, -1.3), (0, 1.3)]
    sketch.label("(μ, ½)", mu, 0.5, theme.ink, around)
    of_x = pair if pair and over_x(pair) else None
    _label_cdf(sketch, distribution, of_x)
    _label_density(sketch, distribution, factor, tr("density f") if of_x else "f(t)")


def _label_cdf(sketch: Sketch, distribution: LogisticDistribution, of_x: ScoredPair | None) -> None:
    t, theme = _from_the_right(sketch), sketch.theme
    spots = sketch.frame.points(t, distribution.cdf(t))
    if not of_x:
        sketch.label_at("F(t)", spots, theme.ink, [(-1, -1), (-1, 1)])
        return
    name = f"F = {chance(of_x, of_first=distribution.falling)}"
    sketch.label_at(name, spots, theme.ink, [(-1, -1), (-1, 1.6)], needed=True)
    if distribution.falling:
        t, name = sketch.left + sketch.right - t[:1], f"1 − F = {chance(of_x, of_first=False)}"
        sketch.label_at(name, sketch.frame.points(t, 1 - distribution.cdf(t)), theme.muted, [(1, -1), (1, 1)])


def _label_density(sketch: Sketch, distribution: LogisticDistribution, factor: float, name: str) -> None:
    t, lift = _from_the_right(sketch), 0.06
    sides: list[Side] = [(-1, -1), (-1, 1)]
    flank = distribution.mu + distribution.gamma * np.array([1.5, 2.5])
    if distribution.falling:  # on the hump if it fits between the curves, as the tail lies along 1 − F
        t, lift, sides = np.r_[distribution.mu, flank, t], 0, [(0, -1), (1, -1), (-0.6, -2)]
    elif factor != 1:  # by the hump, where the eye reads its height
        t, lift, sides = np.r_[flank, t], 0, [(1, -1), (-1, 1)]
    name = name if factor == 1 else f"{brief(factor)} × {name}"
    spots = sketch.frame.points(t, factor * distribution.density(t) + lift)
    sketch.label_at(name, spots, sketch.theme.accent, sides, needed=True)


def _from_the_right(sketch: Sketch) -> Floats:
    return sketch.across(51)[-2:-32:-7]
