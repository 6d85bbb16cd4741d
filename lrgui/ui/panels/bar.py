"""A row of controls that gives way when the window is narrow. What it hides is still in the menus."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout

from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import Panel

ShrinkStep = Callable[[bool], None]  # True applies it, False takes it back


class Bar(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self.shrink_steps: list[ShrinkStep] = []  # the least missed first
        self._fitted_for: object = None

    def fit(self, *contents: object) -> None:
        """Shrink as little as the width allows. `contents` is whatever the controls' widths depend on."""
        if (situation := (self.width(), self.isEnabled(), contents)) == self._fitted_for:
            return
        self._fitted_for, focused = situation, self.window().focusWidget()
        for shrink in self.shrink_steps:
            shrink(False)
        for shrink in self.shrink_steps:
            if self.isEnabled() and self._needed_width() > self.width():  # behind a lesson's stage it keeps them all
                shrink(True)
        if focused and focused.isVisible() and self.isAncestorOf(focused):
            focused.setFocus()

    def _needed_width(self) -> int:
        for layout in self.findChildren(QLayout):
            layout.invalidate()
            if group := layout.parentWidget():  # whose size is remembered by the layout that it is in
                group.updateGeometry()
        return super().minimumSizeHint().width()

    @guarded
    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()
