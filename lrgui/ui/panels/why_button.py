"""The button beside a tab's pages that derives what the page shows."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from lrgui.app.text import as_menu_text
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import NOT_IN_FIGURES, Panel, button, row
from lrgui.views.common.options import Tab
from lrgui.views.derivations.options import DERIVATIONS


def derivations_of(tab: Tab) -> list[str]:
    return [name for name, derivation in DERIVATIONS.items() if tab.pages.keys() & derivation.pages]


class WhyButton(Panel):
    """It lists those of the whole tab, with the page's own in bold."""

    def __init__(self, state: LiveState, tab: Tab, derive: Callable[[str], None]) -> None:
        super().__init__(state)
        self._tab, self._derive = tab, derive
        self._button = button(tr("Why?"), tr("Derive this line by line, on your own points"), role="page")
        self._button.setObjectName("why")
        self._button.setMenu(menu := QMenu(self._button))
        self._button.setStyleSheet(f"color: {state.look.theme.accent}; border-color: {state.look.theme.accent};")
        self._button.setMinimumWidth(state.look.px(46))
        menu.aboutToShow.connect(self._list)
        self.setProperty(NOT_IN_FIGURES, True)
        self.setLayout(row(self._button))

    def refresh(self) -> None:
        self._button.setEnabled(self.state.suspended is None)  # it would end the lesson

    def _list(self) -> None:
        menu, page = self._button.menu(), self.state.view[self._tab.page]
        menu.clear()
        for name in derivations_of(self._tab):
            action = menu.addAction(as_menu_text(tr(DERIVATIONS[name].question)), partial(self._derive, name))
            action.setFont(self.state.look.font(bold=page in DERIVATIONS[name].pages))
