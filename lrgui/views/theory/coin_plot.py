"""How one number η makes a coin: two lengths, 1 and e^η, scaled to add up to 1."""

import numpy as np

from lrgui.app.text import GLYPHS, number
from lrgui.core.geometry import odds
from lrgui.core.link import sigmoid
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded

LONGEST = 8.5  # a longer upper bar is shrunk to fit
UPPER, LOWER, THICKNESS = 0.72, 0.28, 0.15


class CoinPlot(Plot):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "coin", tr("From one number to two probabilities"))
        self.eta, self.classes = 0.0, (0, 1)
        self.x_axis.hide()
        self.y_axis.hide()
        self.set_margins(left=self.look.px(8), right=8, bottom=4)
        self.set_view((-0.01, 1.01), (0, 1))

    def depends_on(self) -> object:
        return self.eta, self.classes

    def draw(self, sketch: Sketch) -> None:
        sketch = self.zoomed(sketch)
        theme, power = sketch.theme, odds(self.eta)
        rest, p = sigmoid(np.array([-self.eta, self.eta])).tolist()
        edges, length = np.array([0, rest, 1]), min((1 + power) / LONGEST, 1)
        top, bottom = UPPER - THICKNESS / 2, LOWER + THICKNESS / 2
        sketch.segments(length * edges, top, edges, bottom, faded(theme.muted, 0.6), 1)
        width = THICKNESS * sketch.frame.box.height() / sketch.look.scale
        for at, class_id in enumerate(self.classes):
            for ends, level in ((length * edges, UPPER), (edges, LOWER)):
                sketch.segments(ends[at], level, ends[at + 1], level, faded(theme.classes[class_id], 0.8), width)
        (zero, one), (left, right) = (GLYPHS[k] for k in self.classes), (theme.classes[k] for k in self.classes)
        above, below = UPPER + THICKNESS / 2, LOWER - THICKNESS / 2
        sketch.label(f"{zero} 1", -0.01, above, left, [(1, -1)])
        spots = sketch.frame.points(np.linspace(min(length * rest, 0.5), 0.6, 12), above)
        sketch.label_at(f"{one} exp(η) = {number(power, 2)}", spots, right, [(1, -1), (0, -1)], needed=True)
        sketch.label(tr("÷ their sum, {value}", value=number(1 + power, 2)), 0.5, 0.5, theme.ink, [(0, 0)])
        sketch.label(f"{zero} 1 − p = {number(rest)}", -0.01, below, left, [(1, 1)])
        sketch.label(f"{one} p = {number(p)}", 1.01, below, right, [(-1, 1)])
