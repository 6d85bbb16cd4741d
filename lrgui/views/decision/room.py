"""Whether a page has room for all that it could show."""

from lrgui.drawing.widgets import Panel

ROOMY = 720  # the window's height, before the look's scale


def cramped(page: Panel) -> bool:
    """As while presenting. A page then leaves out what it can spare, so that it need not scroll."""
    return page.window().height() < page.state.look.px(ROOMY)
