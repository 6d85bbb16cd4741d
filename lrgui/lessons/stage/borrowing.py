"""Lending the stage the window's own plots and controls, so that both show the very same thing."""

from dataclasses import dataclass

from PySide6.QtWidgets import QLayout, QWidget


@dataclass(frozen=True)
class _Home:
    placeholder: QWidget
    hidden: bool


class Borrowed:
    """The widgets that are away from their layouts. Their owners stay alive out of sight, and keep them current."""

    def __init__(self) -> None:
        self._homes: dict[QWidget, _Home] = {}

    def __contains__(self, widget: QWidget) -> bool:
        return widget in self._homes

    def take(self, widget: QWidget) -> None:
        if widget not in self._homes:
            self._homes[widget] = home = _Home(QWidget(), widget.isHidden())
            layout_around(widget).replaceWidget(widget, home.placeholder)
            widget.setProperty("staged", True)

    def give_back_all_but(self, kept: list[QWidget]) -> None:
        for widget in [each for each in self._homes if each not in kept]:
            home = self._homes.pop(widget)
            layout_around(home.placeholder).replaceWidget(home.placeholder, widget)
            widget.setHidden(home.hidden)
            widget.setProperty("staged", False)
            home.placeholder.setParent(None)
            home.placeholder.deleteLater()


def layout_around(widget: QWidget) -> QLayout:
    parent = widget.parentWidget()
    layout = parent.layout() if parent else None
    assert layout is not None
    return layout
