"""One point's scores for all the classes, on the curve that turns them into probabilities."""

import numpy as np
from PySide6.QtCore import QRectF

from lrgui.app.text import GLYPHS, number
from lrgui.core.arrays import Floats
from lrgui.core.messages import tr
from lrgui.drawing.sketch import Sketch
from lrgui.views.derivations.numbers.live import Numbers, power
from lrgui.views.derivations.pictures.diagram import Diagram

SHIFTED = ("shifted", "reference", "pair")
MAP = 0.46, 0.36  # shares of the width and the height
HIGHEST = 200  # of a logarithm that is drawn


class Classes(Diagram):
    """In the corner that the curve leaves free, a small map of the points shows which one is followed."""

    scores: Floats
    divisor = 0.0  # the logarithm of what the powers are divided by

    def arrange(self, n: Numbers) -> None:
        shifted, shares = self.part in SHIFTED, self.part == "shares"
        self.scores, self.divisor = n.scores - shifted * n.scores[n.reference], shares * n["ln_C"]
        top = 1.2 * float(self._height(np.logaddexp.reduce(self.scores)))
        self.plot.title = tr("One point, with a score for each class")
        self.plot.x_title = tr("the score, less that of class K") if shifted else tr("the score")
        self.plot.y_title = {"scores": "", "shares": "eᶻ / C"}.get(self.part, "eᶻ")
        low, high = self.steady(shifted, np.r_[self.scores, -1, 1], 0.25)
        self.plot.set_view((low, high + 0.15 * (high - low)), (-0.04 * top, top))  # the sum stands on the right

    def _height(self, z: Floats) -> Floats:
        return np.exp(np.minimum(z - self.divisor, HIGHEST))

    def paint(self, sketch: Sketch, n: Numbers) -> None:
        sketch.level(0, sketch.theme.muted, dashed=False)
        if self.part != "scores":
            z = np.r_[sketch.left, self.scores.max() + np.linspace(-8, 0, 70)].clip(sketch.left, None)
            self.curve(sketch, z, self._height(z), sketch.theme.ink, 2)

    def paint_over(self, sketch: Sketch, n: Numbers) -> None:
        data, rows = n.problem.scene.data, np.r_[n.sample.rows, n.row]
        spots = np.column_stack([data.x[rows, 0], data.x[rows, 1] if len(data.features) > 1 else data.y[rows]])
        shares = 0.1 + 0.8 * (spots - spots.min(axis=0)) / np.where(spans := np.ptp(spots, axis=0), spans, 1)
        width, height = MAP[0] * (sketch.right - sketch.left), MAP[1] * sketch.top
        left, bottom = sketch.left + 0.05 * width, sketch.top - 1.02 * height
        outline = left + width * np.array([0, 1, 1, 0, 0]), bottom + height * np.array([0, 0, 1, 1, 0])
        sketch.curve(*outline, sketch.theme.border, 1.5)
        sketch.reserve([QRectF(sketch.frame.point(left, bottom + height), sketch.frame.point(left + width, bottom))])
        x, y = left + width * shares[:, 0], bottom + height * shares[:, 1]
        self.plot.offer_stacks(rows[:-1], sketch.points(x[:-1], y[:-1], data.y[rows[:-1]], 9), 9)
        if n.row not in n.sample.rows:
            sketch.points(x[-1:], y[-1:], data.y[[n.row]], 9)
        sketch.highlight(x[-1], y[-1], 19)

    def light_scores(self, sketch: Sketch, n: Numbers) -> None:
        heights = sketch.top * np.linspace(0.5, 0.1, len(self.scores))
        sketch.curve(0, [0, 0.58 * sketch.top], sketch.theme.muted, 1)
        for k, (z, height) in enumerate(zip(self.scores, heights, strict=True)):
            self.curve(sketch, [0, z], height, self._colour(sketch, n, k), 6)
            self._name(sketch, n, k, number(z), z, height)

    def light_powers(self, sketch: Sketch, n: Numbers, lit: tuple[int, ...] = ()) -> None:
        for k, z in enumerate(self.scores):
            height, strong = float(self._height(z)), k in (lit or (n.k,))
            self.curve(sketch, z, [0, height], self._colour(sketch, n, k), 6 if strong else 3)
            self._name(sketch, n, k, power(z - self.divisor), z, height, strong=strong)

    light_shifted = light_powers

    def light_total(self, sketch: Sketch, n: Numbers) -> None:
        self.light_powers(sketch, n)
        self._stack(sketch, n, range(len(self.scores)), "C = {ln_C:exp}")

    def light_shares(self, sketch: Sketch, n: Numbers) -> None:
        self.light_powers(sketch, n)
        self._stack(sketch, n, range(len(self.scores)), "Σ p = 1")

    def light_reference(self, sketch: Sketch, n: Numbers) -> None:
        self.light_powers(sketch, n, (n.reference,))

    def light_pair(self, sketch: Sketch, n: Numbers) -> None:
        self.light_powers(sketch, n, (n.k, n.reference))
        self._stack(sketch, n, [n.k, n.reference], GLYPHS[n.classes[n.k]] + " {share}")

    def _colour(self, sketch: Sketch, n: Numbers, k: int) -> str:
        return sketch.theme.classes[n.classes[k]]

    def _name(self, sketch: Sketch, n: Numbers, k: int, text: str, x: float, y: float, *, strong: bool = False) -> None:
        sketch.points(x, y, np.array([n.classes[k]], np.uint8), 15)
        colour = sketch.theme.accent if strong else self._colour(sketch, n, k)
        self.label(text, x, y, colour, [(-1.2, -1.2), (1.3, 0), (0, -2), (1.2, -1.2), (-1.3, 0), (0, -4)])

    def _stack(self, sketch: Sketch, n: Numbers, classes: range | list[int], text: str) -> None:
        """The powers of these classes, end to end."""
        x, top = sketch.right - 0.05 * (sketch.right - sketch.left), 0.0
        for k in classes:
            bottom, top = top, top + float(self._height(self.scores[k]))
            self.curve(sketch, x, [bottom, top], self._colour(sketch, n, k), 14)
        self.label(text, sketch.right, top, sides=[(-1, -1.2)])
