"""The button that undoes the turning of a surface."""

from lrgui.core.messages import tr
from lrgui.drawing.surface.plot import SurfacePlot
from lrgui.drawing.widgets import Panel, button, column


class TurnBack(Panel):
    def __init__(self, plot: SurfacePlot) -> None:
        super().__init__(plot.state)
        self._plot = plot
        self._button = button(tr("Turn back"), tr("See the surface from its first angle"), plot.turn_back)
        self.setLayout(column(None, self._button))

    def refresh(self) -> None:
        self._button.setEnabled(self._plot.turned)
