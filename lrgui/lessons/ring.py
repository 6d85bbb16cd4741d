"""The ring around the plot or control that a step is about."""

from PySide6.QtCore import QEvent, QMargins, QObject, Qt
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget
from shiboken6 import isValid

from lrgui.drawing.guard import guarded
from lrgui.drawing.theme import Look
from lrgui.lessons.lesson import Setup
from lrgui.lessons.parts import object_name

WIDTH, RADIUS = 3, 7
_FOLLOWED = {QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide}


def find_part(window: QWidget, name: str) -> QWidget | None:
    return next((each for each in window.findChildren(QWidget, object_name(name)) if each.isVisible()), None)


class Ring(QFrame):
    """A sibling of its target rather than a child, so that it stays out of a figure saved from a plot."""

    def __init__(self, target: QWidget, look: Look) -> None:
        super().__init__(target.parentWidget())
        self.target, self._width = target, look.px(WIDTH)
        self.setObjectName("lesson_ring")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setStyleSheet(f"border: {self._width}px solid {look.theme.warning}; border-radius: {look.px(RADIUS)}px;")
        target.installEventFilter(self)
        self._bars = [area.verticalScrollBar() for area in self._scroll_areas()]
        for bar in self._bars:  # a page grows as its numbers arrive
            bar.rangeChanged.connect(self._place)
        self._place()

    def remove(self) -> None:
        for bar in self._bars:
            bar.rangeChanged.disconnect(self._place)
        self.target.removeEventFilter(self)
        self.hide()
        self.deleteLater()

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _FOLLOWED:
            self._place()
        return False

    def _scroll_areas(self) -> list[QScrollArea]:
        return [area for area in self.window().findChildren(QScrollArea) if area.isAncestorOf(self)]

    @guarded
    def _place(self, *_: int) -> None:
        parent, width = self.parentWidget(), self._width
        if parent and parent is self.target.parentWidget():
            self.setGeometry((self.target.geometry() + (QMargins() + width)) & parent.rect())
            # With a hole in it, it is not painted again with every frame of the plot.
            self.setMask(QRegion(self.rect()) - QRegion(self.rect() - (QMargins() + 2 * width)))
            self.raise_()
            for area in self._scroll_areas():
                area.ensureWidgetVisible(self, 0, 0)
        self.setVisible(parent is self.target.parentWidget() and not self.target.isHidden())


class Highlighter:
    """Keeps a ring on the target, which may be built late, hidden, or moved to fill the window."""

    def __init__(self, window: QWidget, look: Look) -> None:
        self._window, self._look = window, look
        self._setup: Setup | None = None
        self._ring: Ring | None = None

    def follow(self, setup: Setup | None, done: bool) -> None:
        ring, fresh = self._ring if self._ring and isValid(self._ring) else None, setup is not self._setup
        if ring and ring.isVisible() and not (fresh or done):
            return
        if ring:
            ring.remove()
        for area in self._window.findChildren(QScrollArea) if fresh else ():
            area.verticalScrollBar().setValue(0)
        name = setup.highlight if setup and not done else None
        target = find_part(self._window, name) if isinstance(name, str) else None
        self._setup, self._ring = setup, Ring(target, self._look) if target else None
