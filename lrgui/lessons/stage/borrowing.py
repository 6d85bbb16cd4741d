"""Lending the stage the window's own plots and controls, so that both show the very same thing."""

from PySide6.QtWidgets import QLayout, QWidget


class Borrowed:
    """The widgets that are away from their layouts. Their owners stay alive out of sight, and keep them current."""

    def __init__(self) -> None:
        self._homes: dict[QWidget, tuple[QWidget, bool]] = {}  # what holds its place, and whether it was hidden

    def take(self, widget: QWidget) -> None:
        if widget not in self._homes:
            self._homes[widget] = (placeholder := QWidget()), widget.isHidden()
            layout_around(widget).replaceWidget(widget, placeholder)
            widget.setProperty("staged", True)

    def give_back_all_but(self, kept: list[QWidget]) -> None:
        for widget in [each for each in self._homes if each not in kept]:
            placeholder, hidden = self._homes.pop(widget)
            layout_around(placeholder).replaceWidget(placeholder, widget)
            widget.setHidden(hidden)
            widget.setProperty("staged", False)
            placeholder.setParent(None)
            placeholder.deleteLater()


def layout_around(widget: QWidget) -> QLayout:
    parent = widget.parentWidget()
    layout = parent.layout() if parent else None
    assert layout is not None
    return layout
