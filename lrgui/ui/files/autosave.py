"""Keeping unsaved work as it changes."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, QTimer

from lrgui.app.home import home
from lrgui.core.messages import InputError
from lrgui.drawing.live import LiveState
from lrgui.formats.saved_scene import SavedScene
from lrgui.ui.files.recovery import RecoveryFile, RecoveryFolder
from lrgui.ui.files.work import Work

DELAY_MS = 600  # from the first edit that is not kept yet; later ones do not put it off
RETRY_MS = 3_000
QUEUE = "autosave"  # its own, so that it never waits for an export


@dataclass(frozen=True)
class FailedAutosave:
    """Work that could not be written. It waits in memory until it can be, or until the user lets it go."""

    work: Work
    saved: SavedScene
    reason: str
    time: float

    @property
    def points(self) -> int:
        return len(self.saved.scene.data)


class Autosave(QObject):
    def __init__(self, parent: QObject, state: LiveState, current: Callable[[], Work]) -> None:
        super().__init__(parent)
        self.recovery = RecoveryFolder(home() / "kept")
        self.failures: dict[Work, FailedAutosave] = {}
        self.deleted: list[str] = []  # the names of large pieces that made room, until the user has read them
        self.guest = False  # a script's window: only edits are kept, and the next launch does not open on them
        self._state, self._current = state, current
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._keep_unless_busy)

    @property
    def at_risk(self) -> list[FailedAutosave]:
        """The work on screen first."""
        return sorted(self.failures.values(), key=lambda piece: piece.work is not self._current())

    def soon(self) -> None:
        if not 0 <= self._timer.remainingTime() <= DELAY_MS:
            self._timer.start(DELAY_MS)

    def keep(self, work: Work, saved: SavedScene, *, on_screen: bool) -> None:
        """An unchanged table or example is kept only while on screen, so that the next launch can show it."""
        if len(saved.scene.data) and (work.modified or (on_screen and not (work.file or self.guest))):
            put = partial(self.recovery.put, replace(work), saved, on_screen=on_screen)
            self._state.jobs.start(put, partial(self._written, work, saved), QUEUE)
        else:
            self.forget(work)

    def forget(self, work: Work) -> None:
        self._state.jobs.start(
            partial(self.recovery.remove, replace(work)), lambda _: self.failures.pop(work, None), QUEUE
        )

    def keep_now(self) -> None:
        self._timer.stop()
        state, saved = self._state, self._state.own_work()
        with_the_stroke_under_way = saved if state.suspended else replace(saved, scene=state.document.scene)
        self.keep(self._current(), with_the_stroke_under_way, on_screen=True)

    def flush(self) -> None:
        """Afterwards, all work is on the disk or in `failures`."""
        self._state.jobs.finish(QUEUE)
        self._keep_all()
        self._state.jobs.finish(QUEUE)

    def close(self) -> None:
        """After `flush`."""
        self._timer.stop()
        if self.guest:
            self.recovery.skip_own_at_launch()
        self.recovery.close()

    def _keep_unless_busy(self) -> None:
        if self._state.jobs.busy(QUEUE):
            self._timer.start(DELAY_MS)
        else:
            self._keep_all()

    def _keep_all(self) -> None:
        """Only while nothing is being written, or an older scene could follow a newer one."""
        self.keep_now()
        for piece in self.failures.values():
            if piece.work is not self._current():
                self.keep(piece.work, piece.saved, on_screen=False)

    def _written(self, work: Work, saved: SavedScene, outcome: Future[list[RecoveryFile]]) -> None:
        self.failures.pop(work, None)
        try:
            self.deleted += [kept.work.name for kept in outcome.result()]
        except InputError as error:
            if work.modified:
                self.failures[work] = FailedAutosave(work, saved, str(error), time.time())
                if not self._timer.isActive():
                    self._timer.start(RETRY_MS)
