"""Whether a page has room for all that it could show."""

from lrgui.drawing.widgets import Panel
from lrgui.views.common.details import ROOMY, window_height


def cramped(page: Panel) -> bool:
    """As while presenting. A page then leaves out what it can spare, so that it need not scroll."""
    return window_height(page) < page.state.look.px(ROOMY)
