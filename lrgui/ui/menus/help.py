"""The Help menu."""

from lrgui.core.messages import tr
from lrgui.ui.actions import Menu


def fill(menu: Menu) -> None:
    def show_keys() -> None:
        from lrgui.ui.panels.help_pages import show_keys

        show_keys(menu.window)

    def show_about() -> None:
        from lrgui.ui.panels.help_pages import show_about

        show_about(menu.window)

    menu.add("keys", tr("Keys and mouse"), show_keys, "F1", "?")
    menu.add("about", tr("About lrgui"), show_about)
