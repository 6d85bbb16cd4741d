"""The tabs beside the canvas."""

from importlib import import_module

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from lrgui.core.messages import phrase, tr
from lrgui.ui.state import AppState
from lrgui.ui.widgets import column

# name: its title, and the panel in `{name}_tab.py`, which is imported and built when it is first shown
TABS = {
    "training": (phrase("Training"), "TrainingTab"),
    "step": (phrase("Step"), "StepTab"),
    "landscape": (phrase("Landscape"), "LandscapeTab"),
    "likelihood": (phrase("Likelihood"), "LikelihoodTab"),
    "decision": (phrase("Decision"), "DecisionTab"),
    "theory": (phrase("Theory"), "TheoryTab"),
}


class Views(QTabWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.setObjectName("views")
        self.setAccessibleName(tr("Views"))
        self.setDocumentMode(True)  # so that the tabs spread over the width
        self.setUsesScrollButtons(False)
        self.tabBar().setDrawBase(False)
        self.tabBar().setExpanding(True)
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title, _ in TABS.values():
            self.addTab(QWidget(), tr(title))
        self._follow()
        self._show_tab(self.currentIndex())
        self.currentChanged.connect(self._show_tab)
        state.frame.connect(self._follow)

    def _follow(self) -> None:
        self.setCurrentIndex(list(TABS).index(self._state.tab) if self._state.tab in TABS else 0)

    def _show_tab(self, index: int) -> None:
        name, page = list(TABS)[index], self.widget(index)
        self._state.show(tab=name)
        if page and not page.layout():
            panel = getattr(import_module(f"{__package__}.{name}_tab"), TABS[name][1])
            page.setLayout(column(panel(self._state)))
