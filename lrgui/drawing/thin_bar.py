"""The progress of a page's work."""

from PySide6.QtWidgets import QProgressBar

from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import NOT_IN_FIGURES, describe


class ThinBar(QProgressBar):
    """It starts hidden, and keeps its room, so that the page holds still as it comes and goes."""

    def __init__(self, state: LiveState, name: str, title: str) -> None:
        super().__init__(textVisible=False)
        self.setObjectName(name)
        self.setProperty(NOT_IN_FIGURES, True)
        self.setFixedHeight(state.look.px(5))
        (policy := self.sizePolicy()).setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        describe(self, title)
        self.hide()
