"""Some function of the score, with every point on it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.link import sigmoid
from lrgui.core.messages import phrase, tr
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.views.derivations.numbers.live import Numbers
from lrgui.views.derivations.numbers.point import softplus
from lrgui.views.derivations.pictures.curve import Curve

ACROSS_P = np.r_[-40, -20, np.linspace(-9, 9, 91), 20, 40]  # scores
INFLECTION = np.log(2)  # squared error bends down where the label's own score is below minus this


@dataclass(frozen=True)
class Function:
    title: str  # a `phrase`
    symbol: str
    height: Callable[[Floats], Floats]  # from z
    label: str  # of the followed point
    across: Literal["p", "z", "feature"] = "p"  # the feature, if there is only one, and else z
    signed: bool = False  # `height` takes the score of the point's own label, so each class has a curve
    slope: str = ""  # the number that the tangent has for its slope, if there is one
    usual: tuple[float, float] = (0, 1)  # heights that are always in view


def _entropy(z: Floats) -> Floats:
    return sigmoid(z) * softplus(-z) + sigmoid(-z) * softplus(z)


# fmt: off
_ODDS = Function(phrase("The odds"), "p / (1 − p)", lambda z: np.exp(np.minimum(z, 200)), "{z:exp}", usual=(0, 8))
_LOGIT = Function(phrase("The log-odds"), "logit(p)", lambda z: z, "logit(p) = {z}", usual=(-4, 4))
_COST = Function(phrase("The cost of each point"), "c", lambda z: softplus(-z), "c = {cost}", signed=True, usual=(0, 3))
_SQUARED = Function(phrase("The squared error of each point"), "q", lambda z: sigmoid(-z) ** 2, "q = {q}", "z",
                 signed=True)
_NORMALISER = Function(phrase("The normaliser"), "a(η)", softplus, "a(η) = {a}", "z", usual=(0, 3))
_ENTROPY = Function(phrase("The entropy of each point"), "−p ln p − (1 − p) ln(1 − p)", _entropy, "", usual=(0, 0.8))
FUNCTIONS = {
    "score": Function(phrase("The score"), "z", lambda z: z, "z = {z}", "feature", usual=(-2, 2)),
    "odds": _ODDS,
    "logit": _LOGIT,
    "log_odds": replace(_LOGIT, across="feature", usual=(-2, 2)),
    "growth": replace(_ODDS, across="feature", usual=(0, 4)),
    "unit": replace(_ODDS, across="feature", usual=(0, 4)),
    "logarithm": Function(phrase("The log-probability of each label"), "ln P(y)", lambda z: -softplus(-z),
                          "ln P(y) = −{cost}", signed=True, usual=(-3, 0)),
    "cost": _COST,
    "mean_cost": _COST,
    "cost_slope": replace(_COST, label="∂c/∂p = {dc_dp}", slope="dc_dp"),
    "convex": replace(_COST, label=phrase("always above its tangent"), across="z", slope="error"),
    "squared": _SQUARED,
    "squared_slope": replace(_SQUARED, label="∂q/∂z = {dq}", slope="dq"),
    "inflection": _SQUARED,
    "concave": _SQUARED,
    "normaliser": _NORMALISER,
    "mean": replace(_NORMALISER, label="a′(η) = {p}", slope="p"),
    "entropy": _ENTROPY,
    "mean_entropy": _ENTROPY,
    "entropy_slope": replace(_ENTROPY, label="∂E/∂p = {minus_z}", slope="minus_z"),
    "top": _ENTROPY,
}
# fmt: on


class Graph(Curve):
    """A part with no method of its own lights the followed point, or the tangent there."""

    function: Function
    heights: Floats
    height = 0.0  # of the followed point

    def arrange(self, n: Numbers) -> None:
        function = self.function = FUNCTIONS[self.part]
        self.heights, self.height = self._at(n.z, n.y), float(self._at(np.array(n["z"]), n["y"]))
        if function.across == "p":
            self.places, self.at, self.plot.x_title, across = sigmoid(n.z), n["p"], "p", (-0.05, 1.05)
        else:
            across = self.along_the_score(n, -5, 5) if function.across == "z" else self.choose_axis(n)
        if function.height is softplus:
            self.plot.x_title = "η"
        shown = [*function.usual, self.height]
        if function.height is not _ODDS.height:  # the largest odds would flatten all the others
            shown += [self.heights.min(), self.heights.max()]
        elif self.part == "unit":
            shown.append(min(float(self._at(np.array(n["z"] + n["w"]), 1)), 20 * self.height))
        self.plot.title, self.plot.y_title = tr(function.title), function.symbol
        self.plot.set_view(across, self.steady((function.symbol, function.across), shown, 0.05))

    def _at(self, z: Floats, y: Floats | float) -> Floats:
        return self.function.height(z * (2 * y - 1) if self.function.signed else z)

    def paint(self, sketch: Sketch, n: Numbers) -> None:
        sketch.level(0, sketch.theme.border, dashed=False)
        places, z = (sigmoid(ACROSS_P), ACROSS_P) if self.function.across == "p" else self.grid(sketch)
        if not self.function.signed:
            self.curve(sketch, places, self._at(z, 1), sketch.theme.ink)
            return
        for y, class_id in enumerate(n.moment.pair):
            self.curve(sketch, places, self._at(z, y), sketch.theme.classes[class_id], 2.5 if y == n["y"] else 1.2)

    def paint_over(self, sketch: Sketch, n: Numbers) -> None:
        self.points(sketch, n, self.places, self.heights, (self.at, self.height))

    def light(self, sketch: Sketch, n: Numbers) -> None:
        if f"light_{self.part}" in vars(Graph):
            super().light(sketch, n)
        elif self.function.slope:
            self.tangent(sketch, tr(self.function.label), self.at, self.height, n[self.function.slope])
        else:
            self.stick(sketch, self.function.label, self.at, 0, self.height)

    def light_unit(self, sketch: Sketch, n: Numbers) -> None:
        ahead, after = self.at + (1 if self.on_feature else n["w"]), float(self._at(np.array(n["z"] + n["w"]), 1))
        self.curve(sketch, [self.at, ahead], self.height, sketch.theme.accent, 2)
        self.stick(sketch, "× {w:exp}", ahead, self.height, after)
        self.label("x + 1", ahead, self.height, sketch.theme.ink, [(0, 1.3), (1, 1.3), (0, 2), (0, -1.3)])

    def light_mean_cost(self, sketch: Sketch, n: Numbers) -> None:
        self._mean(sketch, n, "J = {all.J}")

    def light_mean_entropy(self, sketch: Sketch, n: Numbers) -> None:
        self._mean(sketch, n, "E/m = J = {all.J}")

    def light_entropy(self, sketch: Sketch, n: Numbers) -> None:
        self._stems(sketch)
        self.of_all(sketch, "E = {all.E}")

    def light_top(self, sketch: Sketch, n: Numbers) -> None:
        """This point's part of Λ, less a constant."""
        p = sigmoid(ACROSS_P)
        self.curve(sketch, p, _entropy(ACROSS_P) + n["z"] * (p - n["p"]), sketch.theme.accent, 2, dashed=True)
        self.tangent(sketch, "∂Λ/∂p = 0", self.at, self.height, 0)

    def light_inflection(self, sketch: Sketch, n: Numbers) -> None:
        self.spot(sketch, "P(y) = ⅓,  ∂²q/∂z² = 0", (1 - 2 * n["y"]) * INFLECTION, 4 / 9)

    def light_concave(self, sketch: Sketch, n: Numbers) -> None:
        z = (1 - 2 * n["y"]) * np.r_[np.linspace(INFLECTION, 8, 40), max(8, -sketch.left, sketch.right)]
        sketch.area(z, self._at(z, n["y"]), faded(sketch.theme.accent, 0.12))
        self.curve(sketch, z, self._at(z, n["y"]), sketch.theme.accent, 5)
        self.label(tr("bends down"), z[[12, 8, 16]], self._at(z[[12, 8, 16]], n["y"]) - 0.3, sides=[(0, 0)])

    def _stems(self, sketch: Sketch) -> None:
        width = 2 if len(self.places) <= 60 else sketch.hairline
        sketch.segments(self.places, 0, self.places, self.heights, faded(sketch.theme.accent, 0.4), width)

    def _mean(self, sketch: Sketch, n: Numbers, text: str) -> None:
        self._stems(sketch)
        self.curve(sketch, sketch.across(2), n["all.J"], sketch.theme.accent, dashed=True)
        self.label(text, sketch.across(9), n["all.J"], sides=[(1, -1.1), (-1, -1.1), (1, 1.1)])
