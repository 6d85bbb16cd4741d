"""Each coefficient with its 95% interval, measured in its own standard errors so that any units fit one axis."""

import numpy as np

from lrgui.core.messages import tr
from lrgui.core.teaching.coefficients import Z_95, Coefficients
from lrgui.ui.plots.plot import Plot
from lrgui.ui.plots.ranges import round_up
from lrgui.ui.plots.sketch import Sketch
from lrgui.ui.state import AppState


class EvidencePlot(Plot):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, "evidence", tr("95% intervals"))
        self.coefficients: Coefficients | None = None
        self._names: list[str] = []
        self.y_axis.hide()
        self.plotItem.layout.setContentsMargins(*map(self.look.px, (16, self.heading_height, 16, 19)))

    def show_coefficients(self, coefficients: Coefficients, names: list[str]) -> None:
        self.coefficients, self._names = coefficients, names
        self.x_axis.setVisible(not coefficients.withheld)
        self.x_title = "" if coefficients.withheld else tr("z, the estimate in standard errors")
        reach = 6 if coefficients.withheld else round_up(np.abs(coefficients.z).max() + Z_95, (1, 1.5, 2, 4, 6, 8, 10))
        self.set_view((-1.05 * reach, 1.05 * reach), (0.4 - len(names), 0.6))
        self.viewport().update()

    def draw(self, sketch: Sketch) -> None:
        if not (coefficients := self.coefficients):
            return
        if coefficients.withheld:
            sketch.message(coefficients.withheld)
            return
        theme, z, y = sketch.theme, coefficients.z, -np.arange(len(self._names))
        apart = sketch.frame.box.height() / len(z) / self.look.scale
        sketch.upright(0, theme.muted)
        for some, colour in ((np.abs(z) > Z_95, theme.accent), (np.abs(z) <= Z_95, theme.muted)):
            sketch.segments(z[some] - Z_95, y[some], z[some] + Z_95, y[some], colour, min(3, apart / 3))
            sketch.dots(z[some], y[some], colour, min(11, round(apart) + 2))
        for name, at, height in zip(self._names, z.tolist(), y.tolist(), strict=True):
            side = -1 if at > 0 else 1  # towards the middle, where there is room
            sketch.label(name, at + side * Z_95, height, theme.ink, [(side, 0), (side, -0.3), (side, 0.3)])
