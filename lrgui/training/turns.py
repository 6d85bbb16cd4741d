"""The trainer and the window take turns. Both need the GIL at every line, so side by side each only slows the other."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from time import perf_counter

LATE = 0.006  # seconds by which a frame may begin after it is due
SHORTEST_TURN = 0.001  # seconds; or a window with no time between its frames would take one step in each


class Turns:
    """Steps go between the frames, and each frame is followed by a turn of at least one step."""

    def __init__(self, wake: Callable[[], None]) -> None:
        """`wake` tells the trainer to ask again."""
        self._wake = wake
        self.next_frame = 0.0  # when it is due, by `perf_counter`
        self._turn_owed, self._turn_ends = False, 0.0
        self._drawing, self._drawn = 0, Event()
        self._other_jobs: set[object] = set()

    def allow(self, seconds: float, *, large: bool) -> bool:
        """Whether a step that takes so long may begin now."""
        if large and self._other_jobs:
            return False
        if self._turn_owed or (now := perf_counter()) + seconds < self._turn_ends:
            return True
        return not (self._drawing or -LATE < self.next_frame - now < seconds)

    def take(self) -> None:
        if self._turn_owed:
            self._turn_owed, self._turn_ends = False, perf_counter() + SHORTEST_TURN

    def stand_aside(self) -> None:
        """In the middle of a long step, wait for the frame that is being drawn; but not beyond its time."""
        if self._drawing:
            self._drawn.wait(self.next_frame - perf_counter())

    @contextmanager
    def drawing(self) -> Iterator[None]:
        self._drawn.clear()
        self._drawing += 1
        try:
            yield
        finally:
            self._drawing -= 1
            if not self._drawing:
                self._turn_owed = True
                self._drawn.set()
                self._wake()

    @contextmanager
    def other_job(self) -> Iterator[None]:
        """From any thread. Large steps wait, as beside another busy thread they would take the window's core."""
        self._other_jobs.add(job := object())
        try:
            yield
        finally:
            self._other_jobs.remove(job)
            self._wake()
