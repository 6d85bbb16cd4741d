"""Writing files away from the GUI thread."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import reported

T = TypeVar("T")


class Writer:
    """One file after another, in the order asked for. Unlike other background work, all is finished on closing."""

    def __init__(self, state: LiveState) -> None:
        self._state = state
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="writer")
        self._waiting: deque[tuple[Future[Any], Callable[[Future[Any]], object]]] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def start(self, write: Callable[[], T], done: Callable[[Future[T]], object]) -> None:
        """`done` runs on the GUI thread. An InputError that it lets out of `result()` becomes a notice."""
        self._waiting.append((self._thread.submit(write), done))
        if len(self._waiting) == 1:
            self._watch()

    def finish(self) -> None:
        """Wait for all that has been started."""
        while self._waiting:
            self._hand_over(self._waiting[0][0])

    def close(self) -> None:
        self.finish()
        self._thread.shutdown()

    def _watch(self) -> None:
        future = self._waiting[0][0]
        self._state.workers.start(future.exception, lambda _: self._hand_over(future))

    def _hand_over(self, future: Future[Any]) -> None:
        if not self._waiting or self._waiting[0][0] is not future:  # `finish` came first
            return
        _, done = self._waiting.popleft()
        if self._waiting:
            self._watch()
        with reported(self._state):
            done(future)
