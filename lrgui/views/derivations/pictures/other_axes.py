"""The sigmoid along its score and along w, and the straight line that it replaces."""

import numpy as np

from lrgui.app.ranges import Range
from lrgui.core.link import sigmoid
from lrgui.core.messages import tr
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.views.derivations.numbers.live import Numbers
from lrgui.views.derivations.pictures.curve import Curve, has_one_weight, straight


class AlongScore(Curve):
    def choose_axis(self, n: Numbers) -> Range:
        return self.along_the_score(n, -n["z"])

    def light_slope(self, sketch: Sketch, n: Numbers) -> None:
        self.tangent(sketch, "σ′(z) = {slope}", self.at, n["p"], n["slope"])

    def light_opposite(self, sketch: Sketch, n: Numbers) -> None:
        self.stick(sketch, "σ(−z) = {rest}", -self.at, 0, n["rest"])
        self.spot(sketch, "", -self.at, n["rest"])
        self.spot(sketch, "σ(z) = {p}", self.at, n["p"], sketch.theme.ink)

    def light_mirror(self, sketch: Sketch, n: Numbers) -> None:
        self.stick(sketch, "σ(−z) = {rest}", -self.at, 0, n["rest"])
        self.stick(sketch, "1 − σ(z) = {rest}", self.at, n["p"], 1)


class AlongW(Curve):
    def arrange(self, n: Numbers) -> None:
        super().arrange(n)
        if self.part not in ("position", "score", "centre", "distance"):  # these lead up to F
            self.plot.title, self.plot.y_title = "F(t) = σ( (t − μ) / ɣ )", "F(t)"

    def choose_axis(self, n: Numbers) -> Range:
        self.rise, self.offset, self.at = 1 / n["gamma"], n["b"], n["t"]
        self.places, self.plot.x_title = n["mu"] + n["gamma"] * n.z, tr("t, position along w")
        if has_one_weight(n):
            self.plot.x_title = f"t = {'−' * (n['w'] < 0)}{n.term.name}"
        return self.steady("t", np.r_[self.places, self.at, n["mu"] - n["d"], n["mu"] + n["gamma"] * np.r_[-2, 2]])

    def light_position(self, sketch: Sketch, n: Numbers) -> None:
        self.curve(sketch, self.at, [sketch.bottom, n["y"]], sketch.theme.accent, dashed=True)
        self.label("t = {t}", self.at, [0.1, 0.25])

    def light_centre(self, sketch: Sketch, n: Numbers) -> None:
        self.curve(sketch, n["mu"], [sketch.bottom, 0.5], sketch.theme.accent, 2, dashed=True)
        self._span(sketch, "ɣ = {gamma}", n["mu"], n["mu"] + n["gamma"])
        self.label("μ = {mu}", n["mu"], [0.1, 0.25])

    light_scale = light_centre

    def light_distance(self, sketch: Sketch, n: Numbers) -> None:
        sketch.curve(self.at, [0.5, n["y"]], sketch.theme.muted, 1.5, dashed=True)
        self._span(sketch, "t − μ = {z} ɣ", n["mu"], self.at)

    def light_cumulative(self, sketch: Sketch, n: Numbers) -> None:
        self.light_curve(sketch, n, "F(t) = {p}")

    def light_rise(self, sketch: Sketch, n: Numbers) -> None:
        self.tangent(sketch, "F′(t) = {f}", self.at, n["p"], n["f"])

    def light_density(self, sketch: Sketch, n: Numbers) -> None:
        """On F's axis, f is scaled by a power of ten where it would be too tall or too flat."""
        t, z = self.grid(sketch)
        factor = 10.0 ** np.floor(np.log10(3 * n["gamma"]))
        density = factor * sigmoid(z) * sigmoid(-z) / n["gamma"]
        sketch.area(t, density, faded(sketch.theme.accent, 0.15))
        self.curve(sketch, t, density, sketch.theme.accent, 3)
        self.spot(sketch, "f(t) = {f}", self.at, factor * n["f"])
        if factor != 1:
            self.label(f"{factor:g} × f", t[len(t) // 2 :: -4], density[len(t) // 2 :: -4], sketch.theme.muted)

    def light_either_side(self, sketch: Sketch, n: Numbers) -> None:
        self._span(sketch, "", n["mu"] - n["d"], self.at)
        self.stick(sketch, "F(μ − d) = {rest}", n["mu"] - n["d"], 0, n["rest"])
        self.stick(sketch, "1 − F(μ + d)", self.at, n["p"], 1)
        self.spot(sketch, "μ", n["mu"], 0.5, sketch.theme.ink)

    def light_turned(self, sketch: Sketch, n: Numbers) -> None:
        sketch.level(0.5, sketch.theme.muted)
        self.stick(sketch, "{gap}", n["mu"] - n["d"], 0.5, n["rest"])
        self.stick(sketch, "{minus_gap}", self.at, 0.5, n["p"])
        self.spot(sketch, "(μ, ½)", n["mu"], 0.5, sketch.theme.ink)

    def _span(self, sketch: Sketch, text: str, start: float, end: float) -> None:
        self.curve(sketch, [start, end], 0.5, sketch.theme.accent, 4 if text else 1.5)
        if text:
            self.spot(sketch, "", start, 0.5)
            self.label(text, [(start + end) / 2, end, start], 0.5, sides=[(0, 1.2), (1, 1.2), (0, -1.2), (-1, -1.2)])


class StraightLine(Curve):
    """Always along a feature, since that is what the line is fitted to."""

    def arrange(self, n: Numbers) -> None:
        beyond = 0.2 * (n["all.at_1"] - n["all.at_0"])
        across = self.along_the_feature(n, n["all.at_0"] - beyond, n["all.at_1"] + beyond)
        self.plot.title, self.plot.y_title = f"ŷ = {straight(n['all.beta_1'], n.term.name, n['all.beta_0'])}", "y"
        self.plot.set_view(across, (-0.4, 1.4))

    def paint(self, sketch: Sketch, n: Numbers) -> None:
        for level in (0, 1):
            sketch.level(level, sketch.theme.muted)
        x = sketch.across(2)
        self.curve(sketch, x, n["all.beta_0"] + n["all.beta_1"] * x, sketch.theme.ink)

    def light_fitted(self, sketch: Sketch, n: Numbers) -> None:
        self.spot(sketch, "ŷ = {all.fitted}", self.at, n["all.fitted"])

    def light_above(self, sketch: Sketch, n: Numbers) -> None:
        self._outside(sketch, n, 1)

    def light_below(self, sketch: Sketch, n: Numbers) -> None:
        self._outside(sketch, n, 0)

    def _outside(self, sketch: Sketch, n: Numbers, level: int) -> None:
        if not n["all.beta_1"]:
            self.of_all(sketch, tr("This line happens to be level."))
            return
        y = level + (2 * level - 1) * np.array([0, 0.5])
        x = n[f"all.at_{level}"] + (y - level) / n["all.beta_1"]
        self.curve(sketch, x, y, sketch.theme.accent, 5)
        self.curve(sketch, x[[0, 0]], [sketch.bottom, level], sketch.theme.accent, 1.5, dashed=True)
        self.label(f"ŷ = {level}\nx = {{all.at_{level}}}", x[0], sketch.bottom, sides=[(1, -1), (-1, -1)])
