"""The ring around the plot or control that a step is about."""

from PySide6.QtCore import QEvent, QMargins, QObject, Qt
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QFrame, QWidget

from lrgui.core.messages import phrase, tr
from lrgui.ui.theme import Look

# Controls are found by what a screen reader calls them; anything else by its object name.
_SPOKEN = {
    "add_class": phrase("Add a class"),
    "optimizer": phrase("The optimiser"),
    "rate": phrase("Learning rate α"),
    "export": phrase("Export weights…"),
    "reset": phrase("Reset"),
    "play": phrase("Pause"),
    "step": phrase("Step"),
}
_FOLLOWED = {QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide}


def find_target(window: QWidget, name: str) -> QWidget | None:
    if name not in _SPOKEN:
        return next((each for each in window.findChildren(QWidget, name) if each.isVisible()), None)
    spoken = tr(_SPOKEN[name])
    found = [each for each in window.findChildren(QWidget) if each.accessibleName() == spoken and each.isVisible()]
    return found[-1] if found else None


class Ring(QFrame):
    """A sibling of its target rather than a child, so that it stays out of a figure saved from a plot."""

    def __init__(self, target: QWidget, look: Look) -> None:
        super().__init__(target.parentWidget())
        self.target, self._width = target, look.px(3)
        self.setObjectName("lesson_ring")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setStyleSheet(f"border: {self._width}px solid {look.theme.warning}; border-radius: {look.px(7)}px;")
        target.installEventFilter(self)
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _FOLLOWED:
            self._place()
        return False

    def _place(self) -> None:
        parent, width = self.parentWidget(), self._width
        if parent and parent is self.target.parentWidget():
            self.setGeometry((self.target.geometry() + (QMargins() + width)) & parent.rect())
            # With a hole in it, it is not painted again with every frame of the plot.
            self.setMask(QRegion(self.rect()) - QRegion(self.rect() - (QMargins() + 2 * width)))
            self.raise_()
        self.setVisible(parent is self.target.parentWidget() and not self.target.isHidden())
