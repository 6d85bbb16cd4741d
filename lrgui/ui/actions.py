"""Building menus. Every command is an action in a menu, so it has a name, can have a key, and is listed in Help."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from lrgui.app.keys import keys_here
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import reported

T = TypeVar("T")


def bindings(key: str | QKeySequence.StandardKey) -> list[QKeySequence]:
    return list(map(QKeySequence, keys_here(key))) if isinstance(key, str) else list(QKeySequence.keyBindings(key))


@dataclass(frozen=True)
class Menu:
    state: LiveState
    widget: QMenu
    commands: dict[str, QAction]  # of all the menus, by name
    followers: list[Callable[[], None]]  # keep the actions in line with the state

    def add(
        self,
        name: str,
        text: str,
        run: Callable[[], object],
        *keys: str | QKeySequence.StandardKey,
        tip: str = "",
        checked: Callable[[], object] | None = None,
        enabled: Callable[[], bool] | None = None,
    ) -> QAction:
        """`checked` and `enabled` are asked again on every frame."""
        action = QAction(text, self.widget, checkable=checked is not None)
        action.setObjectName(name)
        action.setMenuRole(QAction.MenuRole.NoRole)  # macOS would move it away by the first word of its text
        if keys:
            action.setShortcuts(list(dict.fromkeys(each for key in keys for each in bindings(key))))
        action.setToolTip(tip)
        self.widget.addAction(action)
        self.commands[name] = action

        def trigger() -> None:
            with reported(self.state):
                if not enabled or enabled():  # the action itself learns of a change only at the next frame
                    run()
            self.state.redraw()

        action.triggered.connect(trigger)
        if checked:
            self.followers.append(lambda: action.setChecked(bool(checked())))
        if enabled:
            self.followers.append(lambda: action.setEnabled(enabled()))
        return action

    def add_choice(
        self, name: str, text: str, value: T, current: Callable[[], object], choose: Callable[[T], object], *keys: str
    ) -> QAction:
        """One of several, ticked while it is the current one."""
        return self.add(name, text, lambda: choose(value), *keys, checked=lambda: current() == value)

    def separate(self) -> None:
        self.widget.addSeparator()

    def submenu(self, title: str) -> "Menu":
        widget = QMenu(title, self.widget)
        self.widget.addMenu(widget)
        return replace(self, widget=widget)
