"""The trainer and the window take turns. Both need the GIL at every line, so side by side each only slows the other."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter

LATE = 0.002  # seconds by which a frame may begin after it is due


class Turns:
    """Steps go between the frames, and each frame is followed by at least one."""

    def __init__(self, wake: Callable[[], None]) -> None:
        """`wake` tells the trainer to ask again."""
        self._wake = wake
        self.next_frame = 0.0  # when it is due, by `perf_counter`
        self.step_owed = False
        self._drawing = 0
        self._other_jobs: set[object] = set()

    def allow(self, seconds: float, *, large: bool) -> bool:
        """Whether a step that takes so long may begin now."""
        if large and self._other_jobs:
            return False
        return self.step_owed or not (self._drawing or -LATE < self.next_frame - perf_counter() < seconds)

    @contextmanager
    def drawing(self) -> Iterator[None]:
        self._drawing += 1
        try:
            yield
        finally:
            self._drawing -= 1
            if not self._drawing:
                self.step_owed = True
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
