"""The first tab: the loss, the sigmoid and the logistic distribution."""

from itertools import combinations

from PySide6.QtWidgets import QComboBox

from lrgui.core.messages import tr
from lrgui.ui.plots.distribution import DistributionPlot
from lrgui.ui.plots.loss import LossPlot
from lrgui.ui.plots.sigmoid import SigmoidPlot
from lrgui.ui.state import AppState
from lrgui.ui.text import GLYPHS, class_title
from lrgui.ui.widgets import Panel, card, column, describe, row


class PairChooser(Panel):
    """Which two of three or more classes the views of one score show. Its owner calls `refresh`, as it hides itself."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._pairs: list[tuple[int, int]] = []
        self._listed: object = None
        self._box = QComboBox()
        self._box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        describe(self._box, tr("The pair of classes that the plots and the equation show"))
        self._box.activated.connect(lambda at: state.choose("pair", self._pairs[at]))
        self.setLayout(row(self._box))

    def refresh(self) -> None:
        ids, classes, pair = self.state.snapshot.class_ids, self.state.snapshot.scene.data.classes, self.state.pair()
        if self.isHidden() != (len(ids) <= 2):
            self.setHidden(len(ids) <= 2)
        if (ids, classes) != self._listed:
            self._listed, self._pairs = (ids, classes), list(combinations(ids, 2))
            names = [f"{glyph} {class_title(name)}" for glyph, name in zip(GLYPHS, classes, strict=False)]
            self._box.clear()
            self._box.addItems(
                [tr("{second} against {first}", first=names[a], second=names[b]) for a, b in self._pairs]
            )
        if pair and pair[1:] in self._pairs:
            self._box.setCurrentIndex(self._pairs.index(pair[1:]))


class TrainingTab(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._pair = PairChooser(state)
        plots = card(LossPlot(state)), self._pair, card(SigmoidPlot(state)), card(DistributionPlot(state))
        self.setLayout(column(*plots, spacing=state.look.px(8)))

    def refresh(self) -> None:
        self._pair.refresh()
