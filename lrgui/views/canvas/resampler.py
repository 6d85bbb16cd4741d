"""Bootstrap samples, fitted in the background and let out one after another."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from time import monotonic

import numpy as np
from PySide6.QtCore import QObject, QTimer

from lrgui.app.jobs import Job
from lrgui.app.view import Notice
from lrgui.core.messages import tr
from lrgui.core.remembered import remembered
from lrgui.data.dataset import Dataset
from lrgui.drawing.live import LiveState
from lrgui.formats.tables.table import Progress
from lrgui.solver.bootstrap import Refit, drawn_cases, refit
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run
from lrgui.views.canvas.how_sure import ROUND, resample, why_no_samples
from lrgui.views.canvas.options import RESAMPLES

Drawn = tuple[Dataset, Refit]  # the sample as rows of the scene, and its fit

SLOWEST, FASTEST, SLOW_SAMPLES = 1.2, 0.1, 4  # seconds a sample
AT_FIRST = 0.3  # so that none flashes up while a point is dragged


def pause_after(count: int) -> float:
    """Time to take in the first few, and then ever less."""
    return max(FASTEST, SLOWEST * 0.85 ** max(0, count - SLOW_SAMPLES)) if count else AT_FIRST


@dataclass(eq=False)
class Samples:
    """Those let out so far."""

    fits: list[Refit] = field(default_factory=list)
    last: Dataset | None = None


@remembered
def _by_seed(problem: Problem) -> dict[int, Samples]:
    """They outlast the widgets, which presenting or another theme builds again."""
    return {}


class Controls(Notice):
    """What the samples are, with the button that stops or clears them."""


class Resampler:
    """It follows the option that says how many are wanted. Other points, terms or a new seed start it again."""

    def __init__(self, state: LiveState, parent: QObject) -> None:
        self._state = state
        self._samples: Samples | None = None
        self._job: Job | None = None
        self._next: Drawn | None = None
        self._due = 0.0
        self._said: object = None
        self._alarm = QTimer(parent, singleShot=True)
        self._alarm.timeout.connect(lambda: state.redraw())
        self.run: Run | None = None

    @property
    def fits(self) -> list[Refit]:
        return self._samples.fits if self._samples else []

    @property
    def going(self) -> bool:
        return self.run is not None and len(self.fits) < self._state.view[RESAMPLES]

    @property
    def sample(self) -> Dataset | None:
        """The one to show among the points. A whole round ends on the points as they are."""
        return self._samples.last if self._samples and (self.going or len(self.fits) % ROUND) else None

    def follow(self) -> None:
        state, fit, wanted = self._state, self._state.fit, self._state.view[RESAMPLES]
        usable = wanted and fit and fit.problem.fits(state.document.scene) and not why_no_samples(state)
        self.run = fit.run if fit and usable else None
        samples = _by_seed(self.run.problem).setdefault(state.settings.seed, Samples()) if self.run else None
        if self._samples and (samples is not self._samples or wanted < len(self.fits)):
            self._samples.fits, self._samples.last = [], None
            self._samples = None
        if samples is not self._samples:
            self._cancel()
            self._samples, self._due = samples, monotonic() + pause_after(len(samples.fits) if samples else 0)
        if samples and self._next and self.going:
            # The last is let out at once, so that asking for one more needs no patience.
            if (wait := self._due - monotonic()) > 0 and wanted > len(self.fits) + 1:
                self._alarm.start(round(1000 * wait) + 1)
            else:
                (samples.last, fitted), self._next = self._next, None
                samples.fits = [*samples.fits, fitted]
                self._due = monotonic() + pause_after(len(self.fits)) * min(1, wanted / ROUND)  # a few come briskly
        if not self.going:
            self._cancel()
        elif self.run and not self._next and (not self._job or self._job.over):
            self._start(self.run, state.settings.seed, len(self.fits))
        self._offer_controls()

    def stop(self) -> None:
        """Those drawn so far stay."""
        self._state.view.choose(RESAMPLES, len(self.fits))

    def _start(self, run: Run, seed: int, number: int) -> None:
        def work(progress: Progress) -> Drawn:
            problem = run.problem
            cases, in_scene = drawn_cases(problem.data, seed, number), np.zeros(len(problem.held_out), np.intp)
            in_scene[~problem.held_out] = cases
            return problem.scene.data.with_cases(in_scene), refit(run, cases, lambda: progress(0))

        def done(future: Future[Drawn]) -> None:
            self._next = future.result()

        self._job = self._state.jobs.start_long(work, done)

    def _cancel(self) -> None:
        if self._job:
            self._job.stop()
        self._job = self._next = None

    def _offer_controls(self) -> None:
        """Once for each change, and never over another message."""
        state = self._state
        now = self.run and (self._samples, self.going, state.view[RESAMPLES])
        if now == self._said or not isinstance(state.view.notice, Controls | None):
            return
        notice = None
        if self.run:
            text = tr("Each sample draws {count:,} cases at random, with replacement, and is fitted afresh.")
            text = text.format(count=self.run.problem.data.total)
            if self.going:
                notice = Controls(text, tr("Stop"), self.stop)
            else:
                notice = Controls(text, tr("Clear the samples"), lambda: resample(state, 0))
        self._said = now
        state.view.say(notice)
