"""The File menu."""

from PySide6.QtGui import QKeySequence

from lrgui.core.messages import tr
from lrgui.ui.actions import Menu


def fill(menu: Menu) -> None:
    menu.add("export_weights", tr("Export weights…"), print, "Ctrl+E")
    menu.add("quit", tr("Quit"), menu.window.close, QKeySequence.StandardKey.Quit)
