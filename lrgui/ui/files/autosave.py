"""Keeping unsaved work as it changes."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer

from lrgui.core.messages import InputError, tr
from lrgui.formats.saved_scene import SavedScene
from lrgui.ui.files.shelf import Shelf
from lrgui.ui.files.work import Work
from lrgui.ui.files.writer import Writer
from lrgui.ui.home import home
from lrgui.ui.state import AppState, Notice

DELAY_MS = 600  # from the first edit that is not kept yet; later ones do not put it off


class Autosave(QObject):
    def __init__(self, parent: QObject, state: AppState, current: Callable[[], Work]) -> None:
        super().__init__(parent)
        self.shelf = Shelf(home() / "kept")
        self._state, self._current = state, current
        self._writer = Writer(state)
        self._said = False
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._keep_unless_busy)

    def soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def keep(self, work: Work, saved: SavedScene, *, on_screen: bool) -> None:
        """An unchanged table or example is kept only while on screen, so that the next launch can show it."""
        if len(saved.scene.data) and (work.modified or (on_screen and not work.file)):
            self._writer.start(partial(self.shelf.put, replace(work), saved, on_screen=on_screen), self._report)
        else:
            self.forget(work)

    def forget(self, work: Work) -> None:
        self._writer.start(partial(self.shelf.remove, replace(work)), Future.result)

    def keep_now(self) -> None:
        self._timer.stop()
        state, saved = self._state, self._state.own_work()
        with_the_stroke_under_way = saved if state.aside else replace(saved, scene=state.scene)
        self.keep(self._current(), with_the_stroke_under_way, on_screen=True)

    def close(self) -> None:
        self.keep_now()
        self._writer.close()
        self.shelf.close()

    def _keep_unless_busy(self) -> None:
        if self._writer.busy:
            self._timer.start()
        else:
            self.keep_now()

    def _report(self, outcome: Future[None]) -> None:
        try:
            outcome.result()
        except InputError as error:
            if not (self._said or self._timer.isActive()):  # amid edits, the next one would wipe the notice
                text = tr("Unsaved work cannot be kept for the next launch, so save it. {reason}", reason=error)
                self._state.say(Notice(text, warning=True))
                self._said = True
        else:
            self._said = False
