"""The Landscape tab.

Its keys in `state.choices`; None or absent gives the value in brackets:

    landscape_page   "contours", "losses" or "race"
    landscape_x      the weights along and up the map, set together: 0 is b, 1 is w₁, …, and then the next class's
    landscape_y      [0 and 1 for one feature, 1 and 2 for two; under separation, two that grow]
    landscape_held   where the other weights are held: "optimum" or "current" ["optimum", if there is one;
                     under separation it keeps them in proportion]
    race_kind        "optimizers", "rates" or "losses" ["optimizers"]
    race_optimizers  a list of optimisers' names ["gd", "sgd", "momentum", "newton"]
    race_rates       a list of up to seven α [0.03, 0.3, 3 and 30 times the safe one]
    race_axis        "steps" or "passes" ["steps"]

A race starts from the weights at the start of the timeline.
"""

from lrgui.core.messages import phrase
from lrgui.ui.panels.tabs.landscape_pages import ContoursPage, LossesPage
from lrgui.ui.panels.tabs.landscape_race import RacePage
from lrgui.ui.panels.tabs.pages import Page, PagedTab
from lrgui.ui.state import AppState

PAGES = {
    "contours": Page(phrase("Contours"), ContoursPage),
    "losses": Page(phrase("Two losses"), LossesPage),
    "race": Page(phrase("Race"), RacePage),
}


class LandscapeTab(PagedTab):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, "landscape", PAGES)
