"""Values that a view asks for on every frame, and that are worked out in the background."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from time import perf_counter, sleep
from typing import Generic, TypeVar

from lrgui.app.jobs import Job
from lrgui.app.state import AppState
from lrgui.formats.tables.table import Progress
from lrgui.solver.interruption import Check, before_a_block

T = TypeVar("T")

LONGEST_REST = 0.3  # seconds
SETTLING = 0.03  # seconds that long work waits, in case another edit follows


class BackgroundValue(Generic[T]):
    """It is worked out again only when its key changes."""

    def __init__(self, state: AppState) -> None:
        self._state = state
        self.running, self.started = False, 0.0
        self.forget()

    def forget(self) -> None:
        """Let go of the key and the answer, which may keep old points alive."""
        self._key: object = object()
        self._layout: object = None
        self.value: T | None = None

    def get(self, key: object, work: Callable[[], T], *, quick: bool = False, layout: object = None) -> T | None:
        """The newest answer, which may be for an earlier key, but not for another `layout`.

        `quick` work is done on the spot.
        """
        if layout != self._layout:
            self.forget()
            self._layout = layout
        if key != self._key and (quick or not self.running):
            self._key = key
            if quick:
                self.value = work()
            else:
                self._start(work)
        return self.value

    def of_layout(self, layout: object) -> T | None:
        """Without asking for a newer one."""
        return self.value if layout == self._layout else None

    def _start(self, work: Callable[[], T]) -> None:
        def finish(future: Future[T]) -> None:
            self.running = False
            if (key, layout) != (self._key, self._layout):
                return
            if isinstance(future.exception(), CancelledError):  # the work gave itself up
                self._key = object()
            else:
                self.value = future.result()

        key, layout, self.running, self.started = self._key, self._layout, True, perf_counter()
        self._state.jobs.start(work, finish)


class ThrottledValue(BackgroundValue[T]):
    """While training runs, each piece of work is followed by a rest three times as long, to leave it the processor."""

    _rest_until = 0.0

    def _start(self, work: Callable[[], T]) -> None:
        def timed() -> T:
            start = perf_counter()
            with self._state.playback.trainer.turns.other_job():
                value, end = work(), perf_counter()
            self._rest_until = end + min(3 * (end - start), LONGEST_REST)
            return value

        if self._state.playback.running and perf_counter() < self._rest_until:
            self._key = object()
            self._state.redraw()  # to be asked again: at a slow pace, the next step is too long to wait for
        else:
            super()._start(timed)


class GrowingValue(Generic[T]):
    """Long work that gives ever fuller answers. It is stopped when its key changes."""

    def __init__(self, state: AppState) -> None:
        self._state = state
        self._key: object = None
        self._job: Job | None = None
        self._latest: list[T | None] = [None]  # each job has its own, so a stopped one cannot overwrite the next
        self._finished = False

    @property
    def running(self) -> bool:
        return self._job is not None and not self._job.over

    @property
    def cancelled(self) -> bool:
        return self._job is not None and self._job.over and not self._finished

    def get(self, key: object, work: Callable[[Check], Iterator[T]]) -> T | None:
        """The fullest answer so far for this key."""

        def run(progress: Progress) -> None:
            before_a_block.set(self._state.playback.trainer.turns.stand_aside)
            sleep(SETTLING)
            progress(0)
            for latest[0] in work(lambda: progress(0)):
                progress(0)

        if self._job is None or key != self._key:
            self.cancel()
            latest: list[T | None] = [None]
            self._key, self._latest, self._finished = key, latest, False
            self._job = self._state.jobs.start_long(run, self._finish)
        return self._latest[0]

    def cancel(self) -> None:
        """It stays stopped until the key changes, or until `forget`."""
        if self._job:
            self._job.stop()
            self._state.redraw()

    def forget(self) -> None:
        """Stop, let go of everything, and start afresh when next asked."""
        self.cancel()
        self._key, self._job, self._latest = None, None, [None]

    def _finish(self, future: Future[None]) -> None:
        future.result()
        self._finished = True
