"""The state as widgets get it: with a look, and a timer that turns its changes into frames."""

from collections.abc import Mapping
from time import perf_counter
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer, Signal

from lrgui.app.state import AppState
from lrgui.app.view import Option
from lrgui.drawing.theme import Look

FRAME_MS = 16
POLL_MS = 4  # at most, after a tick with nothing new, so that an answer is shown soon after it comes
QUICK_FIT = 20_000  # up to this many points, an edit and its answer are worth showing in the same frame
AFTER_A_MOVE, AFTER_A_CLICK, AFTER_A_JOB = 0.006, 0.01, 0.025  # seconds


class _FrameTimer(QTimer):
    frame = Signal()


class LiveState(AppState):
    def __init__(self, options: Mapping[str, Option[Any]]) -> None:
        self.look = Look()
        self.drawn = True  # the views have been told of every change
        self.closed = False
        self.in_hand: object = None  # a picture that the user is turning
        self._frames = self._empty_ticks = self._awaited = 0
        self._timer = _FrameTimer(timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self.frame = self._timer.frame  # something has changed: at most once a frame
        super().__init__(options, self._ask_for_a_frame)

    @property
    def at_rest(self) -> bool:
        """Nothing is left to train, work out or draw."""
        return not self._timer.isActive()

    def must_wait(self, picture: object) -> bool:
        """The picture in hand has every frame, and the others every second one. They are then sure of the next."""
        if waits := self.in_hand not in (None, picture) and self._frames % 2 == 1:
            self.redraw()
        return waits

    def close(self) -> None:
        self.closed = True
        self._timer.stop()
        self._timer.timeout.disconnect()
        self.playback.trainer.close()
        self.jobs.close()

    def _ask_for_a_frame(self) -> None:
        self.drawn = False
        if not self._timer.isActive():
            self._timer.start(0)

    def _tick(self) -> None:
        """The timer runs only while something can change, so a window at rest uses no CPU."""
        trainer, sent, woken = self.playback.trainer, self.playback.trainer.sent, not self._timer.interval()
        if self._timer.interval() != FRAME_MS:
            self._timer.setInterval(FRAME_MS)
        finished = self.jobs.collect()
        if trainer.sent != self._awaited:
            self._awaited = trainer.sent
            trainer.catch_up(self._patience(woken=woken, after_a_job=trainer.sent != sent))
        idle, stepped = trainer.idle, self.playback.poll()  # in this order, or the last snapshot could be missed
        if finished or stepped or not self.drawn:
            self._draw()
            if woken and self.jobs.busy():  # a click that starts a short job need not wait a whole frame for its answer
                self._timer.setInterval(1)
        elif idle and not self.jobs.busy() and not trainer.errors:
            self._timer.stop()
        else:
            self._empty_ticks += 1
            self._timer.setInterval(min(self._empty_ticks, POLL_MS))
        if trainer.errors:
            raise trainer.errors.popleft()

    def _draw(self) -> None:
        """Qt paints at once, as a step that began in between would hold it up."""
        self.drawn, self._frames, turns = True, self._frames + 1, self.playback.trainer.turns
        self._empty_ticks = 0
        with turns.drawing():
            turns.next_frame = perf_counter() + (self._timer.remainingTime() - 0.5) / 1000  # Qt rounds it up
            self.frame.emit()
            for kind in (QEvent.Type.LayoutRequest, QEvent.Type.UpdateRequest):
                QCoreApplication.sendPostedEvents(None, kind)
        if self._timer.remainingTime() == 0:  # the next is overdue, but whatever else is waiting goes first
            self._timer.setInterval(1)

    def _patience(self, *, woken: bool, after_a_job: bool) -> float:
        """Seconds to wait for the answer to a new command, which would otherwise miss this frame."""
        if self.snapshot.scene is self.document.scene:  # a move along the timeline
            return AFTER_A_MOVE
        if len(self.data) > QUICK_FIT:
            return 0
        return AFTER_A_JOB if after_a_job else AFTER_A_CLICK if woken else 0  # a drag does not wait
