"""The Decision tab: how good the model's decisions are, on new points too, and how sure its weights are."""

from lrgui.core.messages import phrase
from lrgui.ui.panels.tabs.decision_coefficients import CoefficientsPage
from lrgui.ui.panels.tabs.decision_holdout import HoldoutPage
from lrgui.ui.panels.tabs.decision_threshold import ThresholdPage
from lrgui.ui.panels.tabs.pages import Page, PagedTab
from lrgui.ui.state import AppState

PAGES = {
    "threshold": Page(phrase("Threshold"), ThresholdPage),
    "holdout": Page(phrase("Held out"), HoldoutPage),
    "coefficients": Page(phrase("Coefficients"), CoefficientsPage, paired=True),
}


class DecisionTab(PagedTab):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, "decision", PAGES)
