"""The parts of the window that a step can show or put a ring around."""

from collections.abc import Iterable

from lrgui.views.common.options import PLOTS
from lrgui.views.tabs import TABS

# The object name of each control. `play`, `step` and `reset` are already those of actions.
ABOVE = {
    "classes": "class_chips",
    "add_class": "add_class",
    "tools": "tools",
    "columns": "columns_button",
    "optimizer": "optimizer",
    "rate": "rate",
    "model": "model",
    "export": "export_button",
}
BELOW = {
    "reset": "reset_button",
    "play": "play_button",
    "step": "step_button",
    "timeline": "timeline",
    "step_count": "step_count",
    "pace": "pace",
    "correct": "correct",
    "state": "state",
}
CONTROLS = ABOVE | BELOW
ON_PAGES = list(dict.fromkeys(name for tab in TABS.values() for page in tab.pages.values() for name in page.highlights))
HIGHLIGHTS = (*PLOTS, *CONTROLS, *ON_PAGES)
PAGE, DERIVATION = "page", "derivation"  # the whole of the step's page, and the picture of its derivation
SHOWN = (*HIGHLIGHTS, "axes", "notice_line", "sliders", PAGE, DERIVATION)


def object_name(part: str) -> str:
    return CONTROLS.get(part, part)


def has_pages(tab: str) -> bool:
    return len(TABS[tab].pages) > 1


def on_other_pages(parts: Iterable[str], tab: str, page: str) -> list[str]:
    """Those that cannot be shown while this page is open."""
    here = (*(() if has_pages(tab) else PLOTS), *TABS[tab].pages[page].highlights)
    return [part for part in parts if part in (*PLOTS[1:], *ON_PAGES) and part not in here]
