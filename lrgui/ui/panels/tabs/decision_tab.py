"""The Decision tab: how good the model's decisions are, on new points too, and how sure its weights are."""

from lrgui.core.messages import phrase
from lrgui.ui.panels.tabs.decision_coefficients import CoefficientsPage
from lrgui.ui.panels.tabs.decision_holdout import HoldoutPage, nothing_held_out
from lrgui.ui.panels.tabs.decision_threshold import ThresholdPage
from lrgui.ui.panels.tabs.live_page import why_no_fit
from lrgui.ui.panels.tabs.pages import Page, PagedTab
from lrgui.ui.state import AppState

PAGES = {
    "threshold": Page(phrase("Threshold"), ThresholdPage, why_no_fit),
    "holdout": Page(phrase("Held out"), HoldoutPage, nothing_held_out),
    "coefficients": Page(phrase("Coefficients"), CoefficientsPage, why_no_fit),
}


class DecisionTab(PagedTab):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, "decision", PAGES)
