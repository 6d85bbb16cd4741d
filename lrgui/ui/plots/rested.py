"""Background work that leaves the processor to training and drawing most of the time."""

from collections.abc import Callable
from time import perf_counter
from typing import TypeVar

from lrgui.ui.jobs import Latest
from lrgui.ui.state import AppState

T = TypeVar("T")

LONGEST_REST = 0.3  # seconds


class Rested(Latest[T]):
    """While training runs, each piece of work is followed by a rest three times as long."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state.workers)
        self._state, self._rest_until = state, 0.0

    def get(self, key: object, work: Callable[[], T], *, quick: bool = False) -> T | None:
        def timed() -> T:
            start = perf_counter()
            value, end = work(), perf_counter()
            self._rest_until = end + min(3 * (end - start), LONGEST_REST)
            return value

        fit = self._state.snapshot.fit
        if not quick and self._state.playing and fit and not fit.resting and perf_counter() < self._rest_until:
            self._state.redraw()  # at a slow pace, the next step is too long to wait for
            return self.value
        return super().get(key, timed, quick=quick)
