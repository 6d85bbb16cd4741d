"""Whether a page has room for all that it could show."""

from lrgui.drawing.widgets import Panel
from lrgui.views.common.details import ROOMY


def cramped(page: Panel) -> bool:
    """As while presenting. A page then leaves out what it can spare, so that it need not scroll."""
    return page.window().height() < page.state.look.px(ROOMY)
