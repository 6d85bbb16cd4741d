"""The tabs beside the canvas."""

from importlib import import_module

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QScrollArea, QTabWidget, QWidget

from lrgui.core.messages import phrase, tr
from lrgui.ui.state import AppState
from lrgui.ui.widgets import column, describe

# name: its title, and the panel in `{name}_tab.py`, which is imported and built when it is first shown
TABS = {
    "training": (phrase("Training"), "TrainingTab"),
    "step": (phrase("Step"), "StepTab"),
    "landscape": (phrase("Landscape"), "LandscapeTab"),
    "likelihood": (phrase("Likelihood"), "LikelihoodTab"),
    "decision": (phrase("Decision"), "DecisionTab"),
    "theory": (phrase("Theory"), "TheoryTab"),
}

LEAST_HEIGHT = 380  # of a tab; with less, three plots would be all axes and headings


class Sheet(QWidget):
    """A tab's contents. They shrink with the window as far as they can, and only then scroll."""

    def __init__(self, panel: QWidget, least_height: int) -> None:
        super().__init__()
        self._least_height = least_height
        self.setLayout(column(panel))

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().expandedTo(QSize(0, self._least_height))

    def heightForWidth(self, width: int) -> int:
        return self.minimumSizeHint().height()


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
        describe(self.tabBar(), tr("Views"), tr("Ctrl+Tab goes to the next view."))
        for title, _ in TABS.values():
            page = QScrollArea(widgetResizable=True)
            page.setFrameShape(QScrollArea.Shape.NoFrame)
            page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.addTab(page, tr(title))
        self._follow()
        self._show_tab(self.currentIndex())
        self.currentChanged.connect(self._show_tab)
        state.frame.connect(self._follow)

    def _follow(self) -> None:
        self.setCurrentIndex(list(TABS).index(self._state.tab) if self._state.tab in TABS else 0)

    def _show_tab(self, index: int) -> None:
        name, page = list(TABS)[index], self.widget(index)
        self._state.show(tab=name)
        if isinstance(page, QScrollArea) and not page.widget():
            panel = getattr(import_module(f"{__package__}.{name}_tab"), TABS[name][1])
            page.setWidget(Sheet(panel(self._state), self._state.look.px(LEAST_HEIGHT)))
