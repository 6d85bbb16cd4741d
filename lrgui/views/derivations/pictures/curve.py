"""The points at their labels, and the sigmoid between them."""

import numpy as np

from lrgui.app.numerals import short
from lrgui.app.text import GLYPHS, number
from lrgui.core.arrays import Floats
from lrgui.core.link import sigmoid
from lrgui.core.messages import tr
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.views.common.distribution import STEEP_SCORES
from lrgui.views.derivations.numbers.live import Numbers
from lrgui.views.derivations.pictures.picture import Picture

BY_SCORE = {"slope", "mirror", "turned"}  # parts that are true only along z


def has_one_weight(n: Numbers) -> bool:
    return len(n.step.theta[0]) == 2


class CurvePicture(Picture):
    """Along the only feature, or else along z. On either axis, z = rise × place + offset."""

    rise, offset, at = 1.0, 0.0, 0.0  # `at` is the followed point's place
    places: Floats

    def arrange(self, n: Numbers) -> None:
        second = n.step.pair[1]
        name = n.problem.scene.data.classes[second]
        event = GLYPHS[second] if len(n.problem.class_ids) > 2 else "y = 1" if name == "1" else short(name)
        self.y_title = f"p = P({event})"
        if has_one_weight(n) and not BY_SCORE & {line.part for line in self.derivation.lines}:
            self.along_the_feature(n)
            bias = f"{'−' if n['b'] < 0 else '+'} {number(abs(n['b']))}"
            self.title = f"P({event}) = σ( {number(n['w'])} {n.term.name} {bias} )"
            across = self.steady("x", np.r_[self.places, self.at])
        else:
            self.rise, self.offset, self.places, self.at = 1, 0, n.z, n["z"]
            self.title, self.x_title = f"P({event}) = σ(z)", tr("the score z = w·x + b")
            across = self.steady("z", np.r_[n.z, self.at, -3, 3])
        self.set_view(across, (-0.09, 1.09))

    def along_the_feature(self, n: Numbers) -> None:
        self.rise, self.offset, self.places, self.at = n["w"], n["b"], n.sample.x[n.drawn], n["x"]
        dates = n.term.feature in n.problem.data.encoding.dates
        self.x_title = tr("{date}, in days since 1970", date=n.term.name) if dates else n.term.name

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

    def sticks(self, sketch: Sketch, n: Numbers, start: Floats, opacity: float) -> None:
        """From each point's `start` to the curve, in its class's colour."""
        p, few = sigmoid(n.z), len(n.z) <= 60
        for y, class_id in enumerate(n.step.pair):
            own, colour = n.y == y, faded(sketch.theme.classes[class_id], opacity * (1 if few else 0.6))
            sketch.segments(
                self.places[own], start[own], self.places[own], p[own], colour, 2.2 if few else sketch.hairline
            )

    def of_all(self, sketch: Sketch, text: str) -> None:
        """A label that belongs to no one point, in a corner that the curve leaves empty."""
        corners = [sketch.left, sketch.right][:: 1 if self.rise >= 0 else -1]
        self.label(text, np.repeat(corners, 2), [0.88, 0.75, 0.12, 0.25], sides=[(1, 0), (-1, 0)])

    def light_curve(self, sketch: Sketch, n: Numbers) -> None:
        places, z = self.grid(sketch)
        self.curve(sketch, places, sigmoid(z), sketch.theme.accent, 4)
        self.spot(sketch, "p = {p}", self.at, n["p"])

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

    def light_factors(self, sketch: Sketch, n: Numbers, text: str = "L = {all.ell:exp}") -> None:
        self.sticks(sketch, n, 1 - n.y, 0.85)
        self.of_all(sketch, text)
        self.stick(sketch, "P(y) = {own}", self.at, 1 - n["y"], n["p"], sketch.theme.classes[n.class_id])

    def light_logarithms(self, sketch: Sketch, n: Numbers) -> None:
        self.sticks(sketch, n, 1 - n.y, 0.85)
        self.of_all(sketch, "ℓ = {all.ell}")
        self.stick(sketch, "ln {own} = −{cost}", self.at, 1 - n["y"], n["p"], sketch.theme.classes[n.class_id])

    def light_chain(self, sketch: Sketch, n: Numbers) -> None:
        """The curve after a nudge to w, which moves z by that much times x."""
        nudge = 0.6 / (abs(n["x"]) or 1)
        if self.at == n["x"] and self.rise == n["w"]:
            places, z = self.grid(sketch)
            self.curve(sketch, places, sigmoid(z + nudge * places), sketch.theme.accent, 2, dashed=True)
            moved = self.at
        else:
            moved = self.at + nudge * n["x"]
        p = float(sigmoid(np.array(n["z"] + nudge * n["x"])))
        sketch.arrow(sketch.frame.point(self.at, n["p"]), sketch.frame.point(moved, p), sketch.theme.accent, 3.5)
        self.spot(sketch, "", self.at, n["p"])
        self.label(tr("with a larger w"), moved, p)

    def light_slope(self, sketch: Sketch, n: Numbers) -> None:
        self.tangent(sketch, "σ′(z) = {slope}", self.at, n["p"], self.rise * n["slope"])

    def light_steepness(self, sketch: Sketch, n: Numbers) -> None:
        self.tangent(sketch, "∂p/∂z = {slope}", self.at, n["p"], self.rise * n["slope"])

    def light_error(self, sketch: Sketch, n: Numbers) -> None:
        self.sticks(sketch, n, n.y, 0.3)
        self.stick(sketch, "p − y = {error}", self.at, n["y"], n["p"])
        self.spot(sketch, "p = {p}", self.at, n["p"], sketch.theme.ink)

    def light_errors(self, sketch: Sketch, n: Numbers) -> None:
        self.sticks(sketch, n, n.y, 0.9)
        self.of_all(sketch, "∂J/∂w = {all.dw}")

    def light_variances(self, sketch: Sketch, n: Numbers) -> None:
        places, z = self.grid(sketch)
        sketch.area(places, sigmoid(z) * sigmoid(-z), faded(sketch.theme.accent, 0.15))
        self.curve(sketch, places, sigmoid(z) * sigmoid(-z), sketch.theme.accent)
        sketch.dots(self.places, sigmoid(n.z) * sigmoid(-n.z), sketch.theme.accent, 7)
        self.spot(sketch, "p(1 − p) = {slope}", self.at, n["slope"])

    def light_threshold(self, sketch: Sketch, n: Numbers) -> None:
        sketch.level(n["tau"], sketch.theme.accent, 2.5)
        self.label("τ = {tau}", sketch.across(9)[1:], n["tau"])

    def light_boundary(self, sketch: Sketch, n: Numbers, threshold: str = "tau", text: str = "z = {cut}") -> None:
        level, cut = (n["tau"], n["cut"]) if threshold else (0.5, 0)
        sketch.level(level, sketch.theme.muted)
        if self.rise:
            place = (cut - self.offset) / self.rise
            self.curve(sketch, np.full(2, place), np.array([-1, 2]), sketch.theme.accent, 3)
            self.spot(sketch, text, place, level)

    def light_middle(self, sketch: Sketch, n: Numbers) -> None:
        self.light_boundary(sketch, n, "", "z = 0,  p = ½")

    def light_chances(self, sketch: Sketch, n: Numbers) -> None:
        self.sticks(sketch, n, 0 * n.y, 0.85)
        self.of_all(sketch, "Σ p = Σ y = {all.y}")

    def light_moments(self, sketch: Sketch, n: Numbers) -> None:
        self.sticks(sketch, n, n.y, 0.85)
        self.of_all(sketch, "Σ p x = Σ y x = {all.yx}")
