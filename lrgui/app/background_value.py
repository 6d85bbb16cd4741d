"""Values that a view asks for on every frame, and that are worked out in the background."""

from collections.abc import Callable
from concurrent.futures import Future
from time import perf_counter
from typing import Generic, TypeVar

from lrgui.app.state import AppState

T = TypeVar("T")

LONGEST_REST = 0.3  # seconds


class BackgroundValue(Generic[T]):
    """It is worked out again only when its key changes."""

    def __init__(self, state: AppState) -> None:
        self._state = state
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
                self._state.jobs.start(work, lambda future: self._finish(key, future))
        return self.value

    def _finish(self, key: object, future: Future[T]) -> None:
        self._running = False
        if key is self._key:
            self.value = future.result()


class ThrottledValue(BackgroundValue[T]):
    """While training runs, each piece of work is followed by a rest three times as long, to leave it the processor."""

    _rest_until = 0.0

    def get(self, key: object, work: Callable[[], T], *, quick: bool = False) -> T | None:
        def timed() -> T:
            start = perf_counter()
            with self._state.playback.trainer.giving_way():
                value, end = work(), perf_counter()
            self._rest_until = end + min(3 * (end - start), LONGEST_REST)
            return value

        if self._state.playback.running and not quick and key != self._key and perf_counter() < self._rest_until:
            self._state.redraw()  # at a slow pace, the next step is too long to wait for
            return self.value
        return super().get(key, timed, quick=quick)
