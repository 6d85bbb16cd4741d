"""The Examples menu."""

from lrgui.ui.actions import Menu


def fill(menu: Menu) -> None: ...
