"""The Step tab: one update, with all its numbers."""

from lrgui.core.messages import phrase
from lrgui.ui.panels.tabs.pages import Page, PagedTab
from lrgui.ui.panels.tabs.step_check import CheckPage
from lrgui.ui.panels.tabs.step_points import PointsPage
from lrgui.ui.panels.tabs.step_update import UpdatePage
from lrgui.ui.state import AppState

PAGES = {
    "points": Page(phrase("Points"), PointsPage),
    "update": Page(phrase("Update"), UpdatePage),
    "check": Page(phrase("Check"), CheckPage),
}


class StepTab(PagedTab):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, "step", PAGES)
