"""The first tab: the loss, the sigmoid and the logistic distribution."""

from lrgui.ui.panels.tabs.pickers import PairChooser
from lrgui.ui.plots.distribution import DistributionPlot
from lrgui.ui.plots.loss import LossPlot
from lrgui.ui.plots.sigmoid import SigmoidPlot
from lrgui.ui.state import AppState
from lrgui.ui.widgets import Panel, card, column


class TrainingTab(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._pair = PairChooser(state)
        plots = card(LossPlot(state)), self._pair, card(SigmoidPlot(state)), card(DistributionPlot(state))
        self.setLayout(column(*plots, spacing=state.look.px(8)))

    def refresh(self) -> None:
        self._pair.refresh()
