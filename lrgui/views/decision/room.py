"""Keeping a page within the room that it has."""

from PySide6.QtWidgets import QWidget

from lrgui.drawing.widgets import Panel
from lrgui.views.common.details import ROOMY, window_height


def cramped(page: Panel) -> bool:
    """As while presenting. A page then leaves out what it can spare, so that it need not scroll."""
    return window_height(page) < page.state.look.px(ROOMY)


def show_only(wanted: dict[QWidget, bool]) -> None:
    """Those that go are hidden first, or the page would for a moment be too tall."""
    for widget in sorted(wanted, key=wanted.__getitem__):
        widget.setVisible(wanted[widget])
