"""The points at their labels, and the sigmoid between them."""

import numpy as np

from lrgui.app.numerals import abridged
from lrgui.app.ranges import Range
from lrgui.app.text import GLYPHS, number
from lrgui.core.arrays import Floats
from lrgui.core.link import sigmoid
from lrgui.core.messages import tr
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.sticks import draw_sticks
from lrgui.drawing.theme import faded
from lrgui.views.common.distribution import STEEP_SCORES
from lrgui.views.derivations.numbers.live import Numbers
from lrgui.views.derivations.pictures.diagram import Diagram


def has_one_weight(n: Numbers) -> bool:
    return len(n.moment.theta[0]) == 2


def straight(slope: float, name: str, offset: float) -> str:
    return f"{number(slope)} {name} {'−' if offset < 0 else '+'} {number(abs(offset))}"


class Curve(Diagram):
    """Along the only feature, or else along z. On any axis, z = rise × place + offset."""

    rise, offset, at = 1.0, 0.0, 0.0  # `at` is the followed point's place
    places: Floats
    on_feature = False

    def arrange(self, n: Numbers) -> None:
        second, plot = n.moment.pair[1], self.plot
        name = n.problem.scene.data.classes[second]
        event = GLYPHS[second] if len(n.problem.class_ids) > 2 else "y = 1" if name == "1" else abridged(name)
        across = self.choose_axis(n)
        score = f" {straight(n['w'], n.term.name, n['b'])} " if self.on_feature else "z"
        plot.title, plot.y_title = f"P({event}) = σ({score})", f"p = P({event})"
        plot.set_view(across, (-0.09, 1.2 if n.derivation.shows("all.") else 1.09))

    def choose_axis(self, n: Numbers) -> Range:
        return self.along_the_feature(n) if has_one_weight(n) else self.along_the_score(n)

    def along_the_feature(self, n: Numbers, *more: float) -> Range:
        self.rise, self.offset, self.places, self.at = n["w"], n["b"], n.sample.x[n.drawn], n["x"]
        self.on_feature, name, dates = True, n.term.name, n.term.feature in n.problem.data.encoding.dates
        self.plot.x_title = tr("{date}, in days since 1970", date=name) if dates else name
        return self.steady("x", np.r_[self.places, self.at, more])

    def along_the_score(self, n: Numbers, *more: float) -> Range:
        self.rise, self.offset, self.places, self.at = 1, 0, n.z, n["z"]
        self.on_feature, self.plot.x_title = False, tr("the score z = w·x + b")
        return self.steady("z", np.r_[n.z, self.at, -3, 3, more])

    def grid(self, sketch: Sketch) -> tuple[Floats, Floats]:
        """Places at which to draw, closest where the curve is steep, and their scores."""
        steep = (STEEP_SCORES - self.offset) / (self.rise or 1)
        places = np.sort(np.r_[sketch.across(40), steep.clip(sketch.left, sketch.right)])
        return places, self.rise * places + self.offset

    def paint(self, sketch: Sketch, n: Numbers) -> None:
        for level in (0, 1):
            sketch.level(level, sketch.theme.border, dashed=False)
        places, z = self.grid(sketch)
        self.curve(sketch, places, sigmoid(z), sketch.theme.ink)

    def paint_over(self, sketch: Sketch, n: Numbers) -> None:
        self.points(sketch, n, self.places, n.y, (self.at, n["y"]))

    def of_all(self, sketch: Sketch, text: str) -> None:
        """Above the points, where it cuts through no stick."""
        self.label(text, sketch.left, sketch.top, sides=[(1, 1)])

    def sticks(self, sketch: Sketch, n: Numbers, start: Floats, opacity: float) -> None:
        """From each point's `start` to the curve, in its class's colour."""
        draw_sticks(sketch, self.places, start, sigmoid(n.z), n.sample.class_ids[n.drawn], opacity)

    def light_curve(self, sketch: Sketch, n: Numbers, text: str = "p = {p}") -> None:
        places, z = self.grid(sketch)
        self.curve(sketch, places, sigmoid(z), sketch.theme.accent, 4)
        self.spot(sketch, text, self.at, n["p"])

    def light_p(self, sketch: Sketch, n: Numbers) -> None:
        self.stick(sketch, "p = {p}", self.at, 0, n["p"])
        self.spot(sketch, "", self.at, n["p"])

    def light_rest(self, sketch: Sketch, n: Numbers) -> None:
        self.stick(sketch, "1 − p = {rest}", self.at, n["p"], 1)
        self.spot(sketch, "", self.at, n["p"])

    def light_both(self, sketch: Sketch, n: Numbers) -> None:
        self.stick(sketch, "1 − p = {rest}", self.at, n["p"], 1, sketch.theme.good)
        self.light_p(sketch, n)

    def light_score(self, sketch: Sketch, n: Numbers) -> None:
        sketch.curve(self.at, [sketch.bottom, n["p"]], sketch.theme.accent, 2, dashed=True)
        self.spot(sketch, "z = {z}", self.at, n["p"])

    def light_own(self, sketch: Sketch, n: Numbers, text: str = "P(y) = {own}") -> None:
        self.stick(sketch, text, self.at, 1 - n["y"], n["p"])
        self.spot(sketch, "", self.at, n["p"])

    def light_cost(self, sketch: Sketch, n: Numbers) -> None:
        self.light_own(sketch, n, "c = −ln {own} = {cost}")

    def light_factors(self, sketch: Sketch, n: Numbers) -> None:
        self.sticks(sketch, n, 1 - n.y, 0.85)
        self.of_all(sketch, "L = {all.ell:exp}")
        self.stick(sketch, "P(y) = {own}", self.at, 1 - n["y"], n["p"])

    def light_logarithms(self, sketch: Sketch, n: Numbers) -> None:
        self.sticks(sketch, n, 1 - n.y, 0.85)
        self.of_all(sketch, "ℓ = {all.ell}")
        self.stick(sketch, "ln {own} = −{cost}", self.at, 1 - n["y"], n["p"])

    def light_chain(self, sketch: Sketch, n: Numbers) -> None:
        """The curve after a nudge to w, which moves z by that much times x."""
        nudge = 0.6 / (abs(n["x"]) or 1)
        if self.on_feature:
            places, z = self.grid(sketch)
            self.curve(sketch, places, sigmoid(z + nudge * places), sketch.theme.accent, 2, dashed=True)
            moved = self.at
        else:
            moved = self.at + nudge * n["x"]
        p = float(sigmoid(np.array(n["z"] + nudge * n["x"])))
        sketch.arrow(sketch.frame.point(self.at, n["p"]), sketch.frame.point(moved, p), sketch.theme.accent, 3.5)
        self.spot(sketch, "", self.at, n["p"])
        along = moved + (sketch.right - moved) * np.linspace(0, 0.8, 5) * self.on_feature  # the new curve
        self.label(tr("with a larger w"), along, sigmoid(n["z"] + nudge * n["x"] + (n["w"] + nudge) * (along - moved)))

    def light_steepness(self, sketch: Sketch, n: Numbers) -> None:
        self.tangent(sketch, "∂p/∂z = {slope}", self.at, n["p"], self.rise * n["slope"])

    def light_error(self, sketch: Sketch, n: Numbers) -> None:
        self.sticks(sketch, n, n.y, 0.3)
        self.stick(sketch, "p − y = {error}", self.at, n["y"], n["p"])
        self.spot(sketch, "p = {p}", self.at, n["p"], sketch.theme.ink)

    def light_errors(self, sketch: Sketch, n: Numbers, text: str = "∂J/∂w = {all.dw}") -> None:
        self.sticks(sketch, n, n.y, 0.9)
        self.of_all(sketch, text)

    def light_variances(self, sketch: Sketch, n: Numbers) -> None:
        places, z = self.grid(sketch)
        sketch.area(places, sigmoid(z) * sigmoid(-z), faded(sketch.theme.accent, 0.15))
        self.curve(sketch, places, sigmoid(z) * sigmoid(-z), sketch.theme.accent)
        sketch.dots(self.places, sigmoid(n.z) * sigmoid(-n.z), sketch.theme.accent, 7)
        self.spot(sketch, "", self.at, n["slope"])
        self.label("p(1 − p) = {slope}", self.at, [n["slope"], 0.26], sides=[(1, -1), (0, -1), (-0.3, -1), (-1, -1)])

    def light_threshold(self, sketch: Sketch, n: Numbers) -> None:
        sketch.level(n["tau"], sketch.theme.accent, 2.5)
        self.label("τ = {tau}", sketch.across(9)[1:], n["tau"])

    def light_crossing(self, sketch: Sketch, n: Numbers) -> None:
        self.light_threshold(sketch, n)
        if self.rise:
            self.spot(sketch, "z = {cut}", (n["cut"] - self.offset) / self.rise, n["tau"])

    def light_boundary(self, sketch: Sketch, n: Numbers) -> None:
        self._boundary(sketch, n["tau"], n["cut"], "z = {cut}")

    def light_middle(self, sketch: Sketch, n: Numbers) -> None:
        self._boundary(sketch, 0.5, 0, "z = 0,  p = ½")

    def _boundary(self, sketch: Sketch, p: float, z: float, text: str) -> None:
        sketch.level(p, sketch.theme.muted)
        if self.rise:
            place = (z - self.offset) / self.rise
            self.curve(sketch, place, [-1, 2], sketch.theme.accent, 3)
            self.spot(sketch, text, place, p)

    def light_row(self, sketch: Sketch, n: Numbers) -> None:
        text = "Xᵢ = (1, {x})" if has_one_weight(n) else "Xᵢ = (1, {x}, …)"
        self.label(text, self.at, np.abs(n["y"] - np.array([0.06, 0.12, 0.2])))

    def light_bias(self, sketch: Sketch, n: Numbers) -> None:
        self.light_errors(sketch, n, "∂J/∂b = {all.db}")

    def light_gradient(self, sketch: Sketch, n: Numbers) -> None:
        self.light_errors(sketch, n, "∂J/∂b = {all.db}   ∂J/∂w = {all.dw}")

    def light_chances(self, sketch: Sketch, n: Numbers) -> None:
        self.sticks(sketch, n, 0 * n.y, 0.85)
        self.of_all(sketch, "Σ p = Σ y = {all.y}")

    def light_moments(self, sketch: Sketch, n: Numbers) -> None:
        self.light_errors(sketch, n, "Σ (p − y) x = 0")

    def light_scores(self, sketch: Sketch, n: Numbers) -> None:
        self.light_errors(sketch, n, "Σ (p − y) z = 0")
