"""Where in a lesson the user is."""

from pathlib import Path

from lrgui.ui.state import AppState


class LessonPlayer:
    def __init__(self, state: AppState) -> None:
        self.state = state

    def start_named(self, name: str) -> None: ...

    def start_file(self, path: Path) -> None: ...

    def leave(self) -> None: ...
