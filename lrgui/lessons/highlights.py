"""What a step can put a ring around."""

from lrgui.core.messages import phrase
from lrgui.views.common.options import PLOTS
from lrgui.views.tabs import TABS

# These are found by what a screen reader calls them; anything else by its object name.
SPOKEN = {
    "add_class": phrase("Add a class"),
    "optimizer": phrase("The optimiser"),
    "rate": phrase("Learning rate α"),
    "export": phrase("Export weights…"),
    "reset": phrase("Reset"),
    "play": phrase("Pause"),
    "step": phrase("Step"),
}
CONTROLS = (*SPOKEN, "model", "timeline", "pace", "state")
ON_PAGES = [name for tab in TABS.values() for page in tab.pages.values() for name in page.highlights]
HIGHLIGHTS = (*PLOTS, *CONTROLS, *ON_PAGES)
