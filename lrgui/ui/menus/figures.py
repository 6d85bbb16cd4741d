"""The part of the File menu that makes figures for slides."""

from lrgui.ui.actions import Menu


def fill(menu: Menu) -> None: ...
