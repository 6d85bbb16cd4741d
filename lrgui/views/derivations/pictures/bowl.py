"""The loss along w, with the other weights held; and upside down, the log-likelihood."""

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.link import sigmoid
from lrgui.core.messages import phrase, tr
from lrgui.drawing.sketch import AROUND, Sketch
from lrgui.drawing.theme import faded
from lrgui.views.derivations.numbers.live import Numbers
from lrgui.views.derivations.pictures.diagram import Diagram

FURTHEST = 30  # nudges; a longer step leaves the picture rather than shrinking it to nothing


class Bowl(Diagram):
    title = phrase("The loss along w, with the rest held")
    symbol, slope_label = "J", "∂J/∂w = {all.dw}"
    steps: Floats
    losses: Floats

    def factor(self, n: Numbers) -> float:
        """From J to what is drawn."""
        return 1

    def arrange(self, n: Numbers) -> None:
        nudge, wanted = n["all.nudge"], [n["all.s"], 1.7 * n["all.bottom_s"]]
        if n.derivation.shows("all.own_w"):
            wanted += [self._own_steps(n).min(), self._own_steps(n).max(), n["all.own_w"] - n["w"]]
        reach = np.clip([-nudge, 1.3 * nudge, *wanted], -FURTHEST * nudge, FURTHEST * nudge)
        across = self.steady("w", n["w"] + reach)
        self.steps = np.linspace(*across, 41) - n["w"]
        self.losses = n.loss_along(self.steps)
        lowest, highest = self.losses.min(), self.losses.max()
        ends = np.array([lowest - 0.3 * (highest - lowest), highest]) * self.factor(n)
        self.plot.title, self.plot.x_title, self.plot.y_title = tr(self.title), "w", self.symbol
        self.plot.set_view(across, self.steady("J", ends, 0.02))

    def paint(self, sketch: Sketch, n: Numbers) -> None:
        self.curve(sketch, n["w"] + self.steps, self.factor(n) * self.losses, sketch.theme.ink)

    def paint_over(self, sketch: Sketch, n: Numbers) -> None:
        self.spot(sketch, "", n["w"], self.factor(n) * n["all.J"], sketch.theme.ink)

    def light_tangent(self, sketch: Sketch, n: Numbers) -> None:
        self.tangent(sketch, self.slope_label, n["w"], self.factor(n) * n["all.J"], self.factor(n) * n["all.dw"])

    def light_step(self, sketch: Sketch, n: Numbers) -> None:
        self._faint_tangent(sketch, n, 0)
        self._arrow(sketch, n, "s = {all.s}", n["all.s"], n["all.J"])

    def light_fall(self, sketch: Sketch, n: Numbers) -> None:
        self._faint_tangent(sketch, n, 0)
        sketch.curve([n["w"], n["all.next_w"]], n["all.J"], sketch.theme.muted, 1.5, dashed=True)
        self.stick(sketch, "−α (∂J/∂w)²", n["all.next_w"], n["all.J"], n["all.J_line"])

    def light_update(self, sketch: Sketch, n: Numbers) -> None:
        self._land(sketch, n, "w ← {all.next_w}", n["all.s"])

    def light_own_slope(self, sketch: Sketch, n: Numbers) -> None:
        self._faint_tangent(sketch, n, 0)
        self.tangent(sketch, "∂c/∂w = {dc_dw}", n["w"], n["all.J"], n["dc_dw"])

    def light_own_step(self, sketch: Sketch, n: Numbers) -> None:
        self._land(sketch, n, "w ← {all.own_w}", n["all.own_w"] - n["w"])
        self._landings(sketch, n)

    def light_own_steps(self, sketch: Sketch, n: Numbers) -> None:
        self.light_own_step(sketch, n)
        self.curve(sketch, n["all.next_w"], [sketch.bottom, sketch.top], sketch.theme.muted, 1.5, dashed=True)
        heights = np.linspace(sketch.bottom, sketch.top, 12)[-2:2:-1]
        self.label(tr("the mean of their steps"), n["all.next_w"], heights, sketch.theme.muted, [*AROUND, (0, 0)])

    def light_convex(self, sketch: Sketch, n: Numbers) -> None:
        for step in self.steps[4::8]:
            self._faint_tangent(sketch, n, step)
        self.of_all(sketch, tr("always above its tangent"))

    def light_curvature(self, sketch: Sketch, n: Numbers) -> None:
        self._parabola(sketch, n, n["all.h_ww"])
        self.spot(sketch, "∂²J/∂w² = {all.h_ww}", n["w"], n["all.J"])

    def light_bottom(self, sketch: Sketch, n: Numbers) -> None:
        self._parabola(sketch, n, n["all.h_ww"])
        if n["all.h_ww"]:
            self.tangent(sketch, tr("level##slope"), n["all.bottom_w"], n["all.bottom_J"], 0)

    def light_jump(self, sketch: Sketch, n: Numbers) -> None:
        self._parabola(sketch, n, n["all.h_ww"])
        if n["all.h_ww"]:
            self._arrow(sketch, n, "s = {all.bottom_s}", n["all.bottom_s"], n["all.bottom_J"])

    def light_two_slopes(self, sketch: Sketch, n: Numbers) -> None:
        ahead = float(n.loss_along(n["all.nudge"]))
        self.tangent(sketch, "J′(w) = {all.dw}", n["w"], n["all.J"], n["all.dw"])
        self.tangent(sketch, "J′(w + s) = {all.dw_nudged}", n["w"] + n["all.nudge"], ahead, n["all.dw_nudged"])

    def light_secant(self, sketch: Sketch, n: Numbers) -> None:
        for step in (0, n["all.nudge"]):
            self._faint_tangent(sketch, n, step)
        self._parabola(sketch, n, n["all.secant"])
        self.of_all(sketch, "J″(w) ≈ {all.secant}")

    @staticmethod
    def _own_steps(n: Numbers) -> Floats:
        return -n["all.alpha"] * (sigmoid(n.z) - n.y) * n.sample.x[n.drawn]

    def _landings(self, sketch: Sketch, n: Numbers) -> None:
        """Each point stands at the w that its own step leads to."""
        gap = 0.05 * (sketch.top - sketch.bottom)
        floor = sketch.bottom + gap
        self.points(sketch, n, n["w"] + self._own_steps(n), floor + gap * n.y, (n["all.own_w"], floor + gap * n["y"]))
        self.label(tr("each point's own step"), sketch.across(7)[3:], floor + 1.6 * gap, sketch.theme.muted, [(0, -1)])

    def _faint_tangent(self, sketch: Sketch, n: Numbers, step: float) -> None:
        tiny = 1e-4 * n["all.nudge"]
        before, height, after = n.loss_along(step + np.array([-tiny, 0, tiny]))
        line = height + (after - before) / (2 * tiny) * (self.steps - step)
        sketch.curve(n["w"] + self.steps, line, faded(sketch.theme.accent, 0.55), 1.6)
        sketch.dots(n["w"] + step, height, sketch.theme.accent, 7)

    def _parabola(self, sketch: Sketch, n: Numbers, curvature: float) -> None:
        heights = n["all.J"] + self.steps * n["all.dw"] + self.steps**2 / 2 * curvature
        self.curve(sketch, n["w"] + self.steps, heights, sketch.theme.accent, dashed=True)

    def _arrow(self, sketch: Sketch, n: Numbers, text: str, step: float, loss: float) -> None:
        factor, w = self.factor(n), n["w"]
        tail, tip = sketch.frame.point(w, factor * n["all.J"]), sketch.frame.point(w + step, factor * loss)
        sketch.arrow(tail, tip, sketch.theme.accent, 3.5)
        sketch.avoid(np.linspace(w, w + step, 20), factor * np.linspace(n["all.J"], loss, 20))
        self.label(text, w + step, factor * loss, sides=[(a, b) for b in (-1.5, 1.5, -3, 3) for a in (0, 1, -1)])

    def _land(self, sketch: Sketch, n: Numbers, text: str, step: float) -> None:
        loss = float(n.loss_along(step))
        self._arrow(sketch, n, text, step, loss)
        sketch.curve(n["w"] + step, [sketch.bottom, self.factor(n) * loss], sketch.theme.accent, 1.5, dashed=True)


class Hill(Bowl):
    title = phrase("The log-likelihood along w")
    symbol, slope_label = "ℓ", "∂ℓ/∂w = {all.dell}"

    def factor(self, n: Numbers) -> float:
        return -n["all.m"]

    def light_height(self, sketch: Sketch, n: Numbers) -> None:
        self.spot(sketch, "ℓ = {all.ell}", n["w"], n["all.ell"])


class Valley(Diagram):
    """The loss along Newton's step v, in which all the weights move together."""

    shares = np.linspace(-0.4, 2, 41)  # of v

    def arrange(self, n: Numbers) -> None:
        J, drop = n["all.J"], -n["all.dv"] if n["all.dv"] < 0 else 0.01
        self.plot.title, self.plot.y_title = tr("The loss as all the weights move along v"), "J"
        self.plot.x_title = tr("multiples of v")
        self.plot.set_view((-0.4, 2), self.steady("J", [J - 0.9 * drop, J + 0.5 * drop], 0.02))

    def paint(self, sketch: Sketch, n: Numbers) -> None:
        self.curve(sketch, self.shares, n.loss_along(self.shares, "dv"), sketch.theme.ink)
        parabola = n["all.J"] + n["all.dv"] * (self.shares - self.shares**2 / 2)
        self.curve(sketch, self.shares, parabola, sketch.theme.accent, dashed=True)
        self.spot(sketch, "", 0, n["all.J"], sketch.theme.ink)

    def draw(self, sketch: Sketch, n: Numbers) -> None:
        if np.isfinite(n["all.dv"]):
            super().draw(sketch, n)
        else:
            sketch.message(tr("Here H has no inverse."))

    def light_bottom(self, sketch: Sketch, n: Numbers) -> None:
        self.tangent(sketch, tr("level##slope"), 1, n["all.J"] + n["all.dv"] / 2, 0)

    def light_jump(self, sketch: Sketch, n: Numbers) -> None:
        bottom = n["all.J"] + n["all.dv"] / 2
        sketch.arrow(sketch.frame.point(0, n["all.J"]), sketch.frame.point(1, bottom), sketch.theme.accent, 3.5)
        self.label("b ← {all.newton_b}\nw ← {all.newton_w}", 1, bottom, sides=[(0, 1.5), (0, -2), (1, -1.5)])
