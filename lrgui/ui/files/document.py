"""The scene as a file."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

if TYPE_CHECKING:
    from lrgui.ui.window import Window


class Document(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        window.setWindowTitle("lrgui")

    def start(self, file: Path | None) -> None:
        """At launch."""

    def close(self) -> None:
        """As the window closes."""
