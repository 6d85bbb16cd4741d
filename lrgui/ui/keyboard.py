"""Sharing the keys between the menus and the control that has the focus."""

from collections.abc import Iterator
from functools import cmp_to_key

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QAbstractSlider, QComboBox, QTabBar, QWidget

Key = Qt.Key

ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
_OWN_KEYS: dict[type[QWidget], set[Key]] = {
    QAbstractButton: {Key.Key_Space, *ARROWS},
    QComboBox: {Key.Key_Space, *ARROWS},
    QAbstractItemView: {Key.Key_Space, *ARROWS},
    QAbstractSlider: {Key.Key_Home, Key.Key_End, *ARROWS},
    QTabBar: set(ARROWS),
}


def needs_key(control: QWidget | None, event: QKeyEvent) -> bool:
    """Whether this key works the control, so that it must not play or step the training."""
    if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
        return False
    return any(isinstance(control, kind) and event.key() in keys for kind, keys in _OWN_KEYS.items())


def tab_in_reading_order(window: QWidget, *, forward: bool) -> None:
    """Qt's own order is that of making, which puts a page that was built later after the bottom row."""
    widgets, focused = list(_widgets(window))[:: 1 if forward else -1], window.focusWidget()
    after = widgets.index(focused) + 1 if focused in widgets else 0
    for widget in widgets[after:] + widgets[:after]:
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.isEnabled() and not widget.focusProxy():
            widget.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
            return


def _widgets(widget: QWidget) -> Iterator[QWidget]:
    yield widget
    children = [each for each in widget.children() if isinstance(each, QWidget) and each.isVisible()]
    for child in sorted(children, key=cmp_to_key(_reading_order)):
        if not child.isWindow():
            yield from _widgets(child)


def _reading_order(first: QWidget, second: QWidget) -> int:
    a, b = first.geometry(), second.geometry()
    side_by_side = a.top() < b.bottom() and b.top() < a.bottom()
    return a.left() - b.left() if side_by_side else a.top() - b.top()
