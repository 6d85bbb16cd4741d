"""A student's history in the window: being checked, on show beside the correct run, or set aside by an edit."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import asdict, replace

from lrgui.app.document import Command, Document
from lrgui.app.jobs import Job, JobRunner
from lrgui.app.playback import Playback
from lrgui.core.messages import InputError
from lrgui.core.provenance import same_steps
from lrgui.data.scene import Scene, same_data
from lrgui.formats.saved_scene import SavedScene
from lrgui.solver.checking.history import History
from lrgui.training.both_runs import BothRuns, both_runs


def _same_run(first: Scene, second: Scene) -> bool:
    return same_steps(first.settings, second.settings) and same_data(first.data, second.data)


class Homework:
    """A verdict holds for one scene. Any edit sets the history aside, and taking the edit back brings it back."""

    def __init__(self, document: Document, playback: Playback, jobs: JobRunner, edited: Callable[[], None]) -> None:
        self._document, self._playback, self._jobs, self._edited = document, playback, jobs, edited
        self.history: History | None = None
        self.known: BothRuns | None = None  # set before an opening, it spares a second check
        self.shown: BothRuns | None = None
        self.error: InputError | None = None  # why it could not be checked
        self._job: Job | None = None
        self._step = 0  # to come back to

    @property
    def checking(self) -> bool:
        return self._job is not None

    @property
    def aside(self) -> bool:
        return self.history is not None and not (self.shown or self.checking)

    def open(self, saved: SavedScene) -> None:
        """After the document and the playback have."""
        self._stop()
        self.history, self._step = saved.history, saved.step
        if self.known and self.known.history is not saved.history:
            self.known = None
        if not saved.history_aside:
            self._resume()

    def compare_again(self) -> None:
        """From the start, with the points as they are now. The settings become those of the correct run."""
        if self.aside:
            self._step = 0
            self._check()
            self._playback.set_playing(True)
            self._edited()

    def close(self) -> None:
        """The correct run stays, and can train on."""
        history, known, aside = self.history, self.known, self.aside

        def take_away() -> None:
            self.set_aside()
            self.history = self.known = None
            self._playback.replay(None)
            self._edited()

        def bring_back() -> None:
            self.history, self.known, self._step = history, known, step
            if not aside and _same_run(scene, self._document.scene):
                self._resume()
            self._edited()

        if history is not None:
            scene, step = self._document.scene, self._step_shown()
            self._document.undo_stack.push(Command(take_away, bring_back))

    def scene_changed(self, before: Scene) -> None:
        """After the trainer has been told."""
        if self.history is None:
            return
        scene, known = self._document.scene, self.known
        if not _same_run(before, scene):
            self.set_aside()
            if known and _same_run(known.scene, scene):
                self._show(known)
        elif self.shown and scene.data is not before.data:  # the trainer takes them for new points
            self._step = self._step_shown()
            self._show(self.shown)

    def set_aside(self) -> None:
        self._step = self._step_shown()
        self._stop()

    def _resume(self) -> None:
        if self.known and _same_run(self.known.scene, self._document.scene):
            self._show(self.known)
        else:
            self._check()

    def _check(self) -> None:
        scene, history, self.error = self._document.scene, self.history, None
        if history is not None:
            self._job = self._jobs.start_long(
                lambda report: both_runs(scene, history, lambda: report(0)), self._checked
            )
            self._playback.hold(True)

    def _checked(self, outcome: Future[BothRuns]) -> None:
        self._job = None
        try:
            self._adopt(outcome.result())
        except InputError as error:
            self.error = error.with_traceback(None)
        finally:
            self._playback.hold(False)

    def _adopt(self, runs: BothRuns) -> None:
        document, self.history = self._document, None  # these edits set nothing aside
        if not _same_run(document.scene, runs.scene):
            self._step = 0
            if not same_data(document.scene.data, runs.scene.data):
                document.replace_data(runs.scene.data)
            threshold = document.scene.settings.threshold
            document.configure(**asdict(replace(runs.scene.settings, threshold=threshold)))
        self.history, self.known = runs.history, runs
        self._show(runs)

    def _show(self, runs: BothRuns) -> None:
        self.shown, self.error = runs, None
        self._playback.replay(runs, self._step)

    def _step_shown(self) -> int:
        fit = self._playback.snapshot.fit
        return fit.step if fit and fit.yours and fit.yours.runs is self.shown else self._step

    def _stop(self) -> None:
        if self._job:
            self._job.stop()
            self._playback.hold(False)
        self._job = self.shown = self.error = None
