"""Each coefficient with its 95% interval, measured in its own standard errors so that any units fit one axis."""

import numpy as np

from lrgui.core.messages import tr
from lrgui.core.teaching.coefficients import Z_95, Coefficients
from lrgui.ui.plots.plot import Plot
from lrgui.ui.plots.ranges import round_up
from lrgui.ui.plots.sketch import Sketch
from lrgui.ui.state import AppState

ROUND = 1, 2, 4, 6, 8, 10
LINE = 21  # pixels, the least that a name needs


class EvidencePlot(Plot):
    """Where the intervals are withheld, it shows the weights alone. Of many terms, it shows those from `first` on."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state, "evidence", tr("95% intervals"))
        self.coefficients: Coefficients | None = None
        self.names: list[str] = []
        self.first = 0
        self.y_axis.hide()
        self.plotItem.layout.setContentsMargins(*map(self.look.px, (16, self.heading_height, 16, 19)))

    def scroll_to(self, first: int) -> None:
        self.first = first
        self.state.redraw()

    def refresh(self) -> None:
        if not (coefficients := self.coefficients):
            return
        if coefficients.withheld:
            self.title, self.caption, self.x_title = tr("Weights"), tr("no intervals"), tr("at the step shown")
            reach = round_up(np.abs(coefficients.now).max() or 1, ROUND)
        else:
            self.title, self.caption = tr("95% intervals"), tr("● optimum   ○ this step")
            self.x_title = tr("z, the estimate in standard errors")
            reach = round_up(np.abs(coefficients.z).max() + Z_95, ROUND)
        count = min(len(self.names), max(4, int(self.frame.box.height() / self.look.px(LINE))))
        first = min(self.first, len(self.names) - count)
        self.set_view((-1.08 * reach, 1.08 * reach), (0.5 - first - count, 0.5 - first))

    def draw(self, sketch: Sketch) -> None:
        if not (coefficients := self.coefficients):
            return
        theme, y = sketch.theme, -np.arange(len(self.names))
        sketch.upright(0, theme.muted)
        if coefficients.withheld:
            x, half = coefficients.now, 0.0
            sketch.segments(0, y, x, y, theme.muted, 3)
            sketch.dots(x, y, theme.muted, 11)
        else:
            x, half = coefficients.z, Z_95
            for some, colour in ((np.abs(x) > half, theme.accent), (np.abs(x) <= half, theme.muted)):
                sketch.segments(x[some] - half, y[some], x[some] + half, y[some], colour, 3)
                sketch.dots(x[some], y[some], colour, 11)
            sketch.rings(coefficients.z_now, y, theme.ink, 16, 1.5)
        for name, at, height in zip(self.names, x.tolist(), y.tolist(), strict=True):
            side = -1 if at > 0 else 1  # across zero, where there is room
            start = side * max(side * at + half, 0)
            sketch.label(name, start, height, theme.ink, [(side, 0), (side, -0.1), (side, 0.1)])
