"""The Step tab: one update, with all its numbers."""

from lrgui.core.messages import phrase
from lrgui.ui.panels.tabs.live_page import why_no_fit
from lrgui.ui.panels.tabs.pages import Page, PagedTab
from lrgui.ui.panels.tabs.step_check import CheckPage
from lrgui.ui.panels.tabs.step_points import PointsPage
from lrgui.ui.panels.tabs.step_update import UpdatePage
from lrgui.ui.state import AppState

PAGES = {
    "points": Page(phrase("Points"), PointsPage, why_no_fit),
    "update": Page(phrase("Update"), UpdatePage, why_no_fit),
    "check": Page(phrase("Check"), CheckPage, why_no_fit),
}


class StepTab(PagedTab):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, "step", PAGES)
