"""The strip that shows a lesson's step."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

if TYPE_CHECKING:
    from lrgui.ui.window import Window


class LessonPanel(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self.hide()
