"""Work that would hold up a frame, done on other threads."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from threading import Thread
from typing import Any, TypeVar
from weakref import WeakSet

from lrgui.core.messages import InputError
from lrgui.formats.tables.table import Progress

T = TypeVar("T")
Done = Callable[[Future[T]], object]  # runs on the GUI thread, where `result()` gives the answer or raises the error


def part(progress: Progress, start: float, end: float) -> Progress:
    """For one stage of a job, which reports from 0 to 1 itself."""
    return lambda share: progress(start + share * (end - start))


class Job:
    """How far a long piece of work has got, and the way to stop it."""

    def __init__(self) -> None:
        self.share, self.over = 0.0, False
        self.on_over: list[Callable[[], object]] = []  # called on the GUI thread, however it ends

    def report(self, share: float) -> None:
        if self.over:
            raise CancelledError
        self.share = share

    def stop(self) -> None:
        """Work that is still going raises at its next report, and its result is dropped. Harmless afterwards."""
        self.over = True
        while self.on_over:
            self.on_over.pop()()


class JobRunner:
    """Its threads run only plain Python. The frame timer collects what they finish, so no Qt object crosses over."""

    def __init__(self, wake: Callable[[], None], warn: Callable[[InputError], None]) -> None:
        """`wake` starts the frame timer. `warn` hears of an InputError that a `done` lets out."""
        self._wake, self._warn = wake, warn
        self._pool = ThreadPoolExecutor(3, "worker")
        self._queues = defaultdict[str, ThreadPoolExecutor](lambda: ThreadPoolExecutor(1, "writer"))
        self._threads, self._long_jobs = WeakSet[Thread](), WeakSet[Job]()
        self._pending: dict[Future[Any], tuple[Done[Any], str | None]] = {}

    def start(self, work: Callable[[], T], done: Done[T], queue: str | None = None) -> None:
        """Work in a `queue` is for writing files: it is done in order, and is finished even on closing."""
        self._watch((self._queues[queue] if queue else self._pool).submit(work), done, queue)

    def start_long(self, work: Callable[[Progress], T], done: Done[T]) -> Job:
        """On a daemon thread, so that a call which cannot be interrupted holds up neither Cancel nor quitting."""

        def run() -> None:
            try:
                future.set_result(work(job.report))
            except BaseException as error:
                future.set_exception(error)

        def finish(_: Future[T]) -> None:
            job.stop()
            done(future)

        job, future, thread = Job(), Future[T](), Thread(target=run, name="job", daemon=True)
        job.on_over.append(lambda: self._pending.pop(future, None))
        self._threads.add(thread)
        self._long_jobs.add(job)
        self._watch(future, finish, None)
        thread.start()
        return job

    def busy(self, queue: str | None = None) -> bool:
        return any(queue in (None, its_queue) for _, its_queue in self._pending.values())

    def collect(self) -> bool:
        """Hand over what has finished, in the order that it was started; whether there was any."""
        # Newest first, so that a write which finishes during the search cannot overtake an earlier one.
        finished = [future for future in reversed(self._pending) if future.done()]
        for future in reversed(finished):
            self._hand_over(future)
        return bool(finished)

    def finish(self, queue: str) -> None:
        """Wait for all that is in the queue, and hand it over."""
        while queued := [future for future, (_, its_queue) in self._pending.items() if its_queue == queue]:
            wait(queued[:1])
            self._hand_over(queued[0])

    def stop_long(self) -> None:
        for job in list(self._long_jobs):
            job.stop()

    def close(self) -> None:
        self.stop_long()
        self._pending.clear()
        self._pool.shutdown(cancel_futures=True)
        for writer in self._queues.values():
            writer.shutdown()
        for thread in list(self._threads):
            thread.join(0.2)  # time to remove a half-written file

    def _watch(self, future: Future[T], done: Done[T], queue: str | None) -> None:
        self._pending[future] = done, queue
        self._wake()

    def _hand_over(self, future: Future[Any]) -> None:
        try:
            if future in self._pending:  # an earlier `done` may have stopped it
                self._pending.pop(future)[0](future)
        except InputError as error:
            self._warn(error)
