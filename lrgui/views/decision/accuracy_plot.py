"""The share that is right in training and in testing, beside what a guess would get."""

import numpy as np

from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.views.decision.numbers.threshold import TrainingAndTest

HALF_BAR, HALF_CAP = 0.3, 0.05


class AccuracyPlot(Plot):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "test_accuracy", tr("Accuracy"))
        self.numbers: TrainingAndTest | None = None
        self.caption = tr("the line is a 95% interval")
        self.x_axis.levels = (tr("training"), tr("test##rows"), tr("guessing"))
        self.y_axis.setTicks([[(share, f"{share:.0%}") for share in (0, 0.5, 1)]])
        self.y_axis.setWidth(self.look.px(50))
        self.set_view((-0.5, 2.5), (0, 1.16))

    def depends_on(self) -> object:
        return self.numbers

    def draw(self, sketch: Sketch) -> None:
        if not (self.numbers and (test := self.numbers.test)):
            return
        sketch = self.zoomed(sketch)
        theme, training, (low, high) = sketch.theme, self.numbers.training, test.interval
        bars = (
            (training.right, training.count, theme.accent),
            (test.right, test.count, theme.warning),
            (self.numbers.guessed, test.count, theme.muted),
        )
        for at, (right, count, colour) in enumerate(bars):
            share, sides = right / count, at + np.array([-HALF_BAR, HALF_BAR])
            sketch.area(sides, np.full(2, share), faded(colour, 0.3))
            sketch.curve(sides, [share, share], colour, 3)
            sketch.label(f"{share:.1%}", at, share, colour, [(1.1, -1) if at == 1 else (0, -1)])
        sketch.curve([1, 1], [low, high], theme.ink, 1.6)
        for end in (low, high):
            sketch.curve([1 - HALF_CAP, 1 + HALF_CAP], [end, end], theme.ink, 1.6)
