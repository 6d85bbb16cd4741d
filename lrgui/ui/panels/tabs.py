"""The tabs beside the canvas."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QScrollArea, QTabWidget, QWidget

from lrgui.app.keys import key_name
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import column, describe
from lrgui.ui.panels.why_button import WhyButton, derivations_of
from lrgui.views.common.paged_tab import PagedTab, build_page
from lrgui.views.tabs import TABS


class TabContents(QWidget):
    """They shrink with the window as far as they can, and only then scroll."""

    def __init__(self, panel: QWidget) -> None:
        super().__init__()
        self.setLayout(column(panel))

    @guarded
    def heightForWidth(self, width: int) -> int:
        """The least, with room for wrapped text. Qt's own answer is the height that the plots would like."""
        wrapped = [each for each in self.findChildren(QLabel) if each.wordWrap() and each.isVisible()]
        more = (each.heightForWidth(each.width()) - each.minimumSizeHint().height() for each in wrapped)
        least, room = self.minimumSizeHint().height() + sum(max(0, extra) for extra in more), self.parentWidget()
        spare = 2 * self.fontMetrics().lineSpacing()  # for the plots, if it must scroll anyway
        return least + spare * bool(room and least > room.height() + spare)


class Tabs(QTabWidget):
    def __init__(self, state: LiveState, derive: Callable[[str], None]) -> None:
        super().__init__()
        self._state, self._derive = state, derive
        self.setObjectName("views")
        self.setAccessibleName(tr("Views"))
        self.setDocumentMode(True)  # so that the tabs spread over the width
        self.setUsesScrollButtons(False)
        self.tabBar().setDrawBase(False)
        self.tabBar().setExpanding(True)
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self.tabBar(), tr("Views"), tr("{key} goes to the next view.", key=key_name("Ctrl+Tab")))
        for tab in TABS.values():
            page = QScrollArea(widgetResizable=True)
            page.setFrameShape(QScrollArea.Shape.NoFrame)
            page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.addTab(page, tr(tab.title))
        self._follow()
        self._show_tab(self.currentIndex())
        self.currentChanged.connect(self._show_tab)
        state.frame.connect(self._follow)

    def _follow(self) -> None:
        self.setCurrentIndex(list(TABS).index(self._state.view.tab) if self._state.view.tab in TABS else 0)

    def _show_tab(self, index: int) -> None:
        name, page = list(TABS)[index], self.widget(index)
        self._state.view.tab = name
        if isinstance(page, QScrollArea) and not page.widget():
            tab, state = TABS[name], self._state
            if len(tab.pages) == 1:
                page.setWidget(TabContents(build_page(state, tab, name)))
            else:
                why = [WhyButton(state, tab, self._derive)] if derivations_of(tab) else []
                page.setWidget(TabContents(PagedTab(state, tab, *why)))
