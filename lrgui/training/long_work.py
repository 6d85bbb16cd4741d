"""Arithmetic that may take minutes, done so that a newer scene need not wait for it."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from threading import Event, Lock, Thread
from typing import TypeVar

from lrgui.core.features import TooManyTerms
from lrgui.data.scene import Scene
from lrgui.solver.interruption import Check

T = TypeVar("T")

HEAVY = 2e9  # multiplications for one step of Newton's method: most of a second

_turn = Lock()  # one at a time, as each may hold gigabytes


def weight_count(scene: Scene) -> int:
    """Of all the classes. 0 if there would be too many."""
    classes = sum(map(bool, scene.data.counts))
    try:
        return len(scene.data.basis(scene.settings.degree).rows) * (classes if classes > 2 else 1)
    except TooManyTerms:
        return 0


def is_heavy(scene: Scene) -> bool:
    """Whether it takes long to work out the Hessian and to solve with it."""
    weights = weight_count(scene)
    return (len(scene.data) + 10 * weights) * weights**2 > HEAVY


def interruptibly(work: Callable[[Check], T], check: Check) -> T:
    """`check` may raise at any time. The work, which must change nothing, is then left to end at its own next check."""
    future, abandoned = Future[T](), Event()

    def stop_if_abandoned() -> None:
        if abandoned.is_set():
            raise CancelledError

    def run() -> None:
        with _turn:
            try:
                stop_if_abandoned()
                future.set_result(work(stop_if_abandoned))
            except BaseException as error:
                future.set_exception(error)

    Thread(target=run, name="job", daemon=True).start()
    try:
        while not wait([future], 0.05).done:
            check()
    finally:
        abandoned.set()
    return future.result()
