"""The first tab: the loss, the sigmoid and the logistic distribution."""

from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import Panel, card, column
from lrgui.views.common.loss_plot import LossPlot
from lrgui.views.common.pickers import PairChooser
from lrgui.views.training.distribution_plot import DistributionPlot
from lrgui.views.training.sigmoid_plot import SigmoidPlot


class TrainingPage(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._pair = PairChooser(state)
        plots = card(LossPlot(state)), self._pair, card(SigmoidPlot(state)), card(DistributionPlot(state))
        self.setLayout(column(*plots, spacing=state.look.px(8)))

    def refresh(self) -> None:
        self._pair.refresh()
