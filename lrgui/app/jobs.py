"""Work that would hold up a frame, done on another thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from time import perf_counter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from lrgui.app.state import AppState

T = TypeVar("T")

LONGEST_REST = 0.3  # seconds


class Workers:
    """Threads that run only plain Python. The frame timer collects what they finish, so no Qt object crosses over."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._pool = ThreadPoolExecutor(3, thread_name_prefix="worker")
        self._waiting: list[tuple[Future[Any], Callable[[Future[Any]], None]]] = []
        self._wake = wake

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def start(self, work: Callable[[], T], done: Callable[[Future[T]], None]) -> None:
        """`done` runs on the GUI thread, where the future's `result()` gives the answer or raises the error."""
        self._waiting.append((self._pool.submit(work), done))
        self._wake()

    def collect(self) -> bool:
        """Hand over one finished piece of work after another; whether there was any."""
        any_finished = False
        while finished := next((job for job in self._waiting if job[0].done()), None):
            self._waiting.remove(finished)
            any_finished = True
            finished[1](finished[0])
        return any_finished

    def close(self) -> None:
        self._waiting.clear()
        self._pool.shutdown(cancel_futures=True)


class Latest(Generic[T]):
    """A value that a view asks for on every frame. It is worked out again only when its key changes."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._key: object = object()
        self._running = False
        self.value: T | None = None

    def get(self, key: object, work: Callable[[], T], *, quick: bool = False) -> T | None:
        """The newest answer, which may be for an earlier key. `quick` work is done on the spot."""
        if key != self._key and (quick or not self._running):
            self._key = key
            if quick:
                self.value = work()
            else:
                self._running = True
                self._workers.start(work, lambda future: self._finish(key, future))
        return self.value

    def _finish(self, key: object, future: Future[T]) -> None:
        self._running = False
        if key is self._key:
            self.value = future.result()


class Rested(Latest[T]):
    """While training runs, each piece of work is followed by a rest three times as long, to leave it the processor."""

    def __init__(self, state: "AppState") -> None:
        super().__init__(state.workers)
        self._state, self._rest_until = state, 0.0

    def get(self, key: object, work: Callable[[], T], *, quick: bool = False) -> T | None:
        def timed() -> T:
            start = perf_counter()
            with self._state.playback.trainer.giving_way():
                value, end = work(), perf_counter()
            self._rest_until = end + min(3 * (end - start), LONGEST_REST)
            return value

        fit = self._state.fit
        training = self._state.playback.playing and fit and not fit.resting
        if training and not quick and key != self._key and perf_counter() < self._rest_until:
            self._state.redraw()  # at a slow pace, the next step is too long to wait for
            return self.value
        return super().get(key, timed, quick=quick)
