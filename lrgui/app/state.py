"""The document, the playback and the view together, and the commands that concern more than one of them.

Controls call the three models. Views read them once a frame, and never talk to each other.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from lrgui.app.document import Command, Document, UndoStack
from lrgui.app.homework import Homework
from lrgui.app.jobs import JobRunner
from lrgui.app.playback import Playback, alike
from lrgui.app.ranges import view_around
from lrgui.app.view import Notice, Option, View
from lrgui.core.messages import InputError
from lrgui.core.model import Model
from lrgui.core.provenance import Provenance
from lrgui.core.settings import Settings
from lrgui.core.validation import checked
from lrgui.data.dataset import Dataset
from lrgui.data.holdout import training_cases
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.training.both_runs import Yours
from lrgui.training.snapshot import Fit, Snapshot

MOST_DRAFTED = 400_000  # numbers; with more, a fit would not keep up with the hand, so it waits for the stroke to end


@dataclass(frozen=True)
class SuspendedWork:
    """The user's own work, while a lesson has the window."""

    saved: SavedScene
    undo_stack: UndoStack
    pace: float | None
    pinned: Snapshot | None


class AppState:
    def __init__(self, options: Mapping[str, Option[Any]], redraw: Callable[[], None]) -> None:
        """`options` are those that a scene may set, by name. `redraw` asks for a frame."""
        self._options, self.redraw = options, redraw
        self.document, self.view = Document(self._scene_changed), View(redraw)
        self.playback = Playback(self.document.scene, redraw)
        self.jobs = JobRunner(redraw, lambda error: self.view.say(Notice(str(error), warning=True)))
        self.homework = Homework(self.document, self.playback, self.jobs, self._edited)
        self.suspended: SuspendedWork | None = None
        self.on_edit: list[Callable[[], None]] = []  # the user changed the points, the settings or the weights
        self.on_restore: list[Callable[[], None]] = []  # an opening, undoing one, or a lesson replaced everything
        self.restorations = 0

    @property
    def data(self) -> Dataset:
        return self.document.scene.data

    @property
    def cases(self) -> int:
        """m, the number of training cases, as of the latest fit. It is at least 1."""
        return self.fit.problem.data.total if self.fit else max(training_cases(self.document.scene), 1)

    @property
    def settings(self) -> Settings:
        return self.document.scene.settings

    @property
    def snapshot(self) -> Snapshot:
        return self.playback.snapshot

    @property
    def fit(self) -> Fit | None:
        return self.playback.snapshot.fit

    @property
    def yours(self) -> Yours | None:
        """A student's run at the step shown, unless an edit has just set it aside."""
        yours = self.fit.yours if self.fit else None
        return yours if yours and yours.runs is self.homework.shown else None

    @property
    def model(self) -> Model | None:
        """The weights on screen, unless an edit has just left them behind."""
        model, passing = self.actual_model, self.playback.passing
        return passing if model and passing and alike(passing, model) else model

    @property
    def actual_model(self) -> Model | None:
        """What is saved or exported: never the weights that a lesson's glide is passing through."""
        model, old, new = self.snapshot.model, self.snapshot.scene.data, self.data
        same_columns = len(old.features) == len(new.features) and old.encoding == new.encoding
        return model if same_columns and len(old.classes) <= len(new.classes) else None

    @property
    def has_boundary(self) -> bool:
        """False once w has shrunk to rounding errors, whose direction means nothing."""
        return self.model is not None and not (self.fit and self.fit.flat)

    @property
    def other_class(self) -> int:
        """What a right-click adds."""
        return (self.view.active_class + 1) % len(self.data.classes)

    def set_weights(self, model: Model, provenance: Provenance | None = None) -> None:
        self.homework.set_aside()
        self.playback.set_weights(model, provenance)
        self._edited()

    def pin(self) -> None:
        """Keep the step shown, to compare later models with. Edits and their undoing leave it as it is."""
        if self.fit:
            self.view.pinned = self.snapshot

    def unpin(self) -> None:
        self.view.pinned = None

    def open(self, saved: SavedScene) -> None:
        """Replace everything, in a way that Undo takes back."""
        hidden = saved
        pinned: Snapshot | None = None  # a pin belongs to its work, so it goes and comes back with it

        def swap() -> None:
            nonlocal hidden, pinned
            hidden, shown = self.saved(), hidden
            pinned, back = self.view.pinned, pinned
            self.restore(shown)
            self.view.pinned = back

        self.document.undo_stack.push(Command(swap, swap))

    def restore(self, saved: SavedScene) -> None:
        """Replace everything, with no entry in the undo stack."""
        view = self.view
        self.document.load(saved.scene, saved.source)
        self.playback.open(saved)
        view.ranges, view.tab, view.active_class = saved.view or view_around(self.data), saved.tab, 0
        view.fitted = None if saved.view else view.ranges
        view.hovered = view.selected = view.probe = view.notice = view.pinned = None
        if saved.options is not None:
            view.chosen = {}
            for name, value in saved.options.items():
                with suppress(KeyError, InputError):  # a page's setting is no reason to refuse the points
                    view.choose(self._options[name], checked(value, self._options[name].kind))
        self.restorations += 1
        self.homework.open(saved)
        self._notify(self.on_restore)

    def saved(self) -> SavedScene:
        fit, model, playback, view = self.fit, self.actual_model, self.playback, self.view
        step = fit.step if fit else playback.opened_step if model else 0
        provenance = (fit.provenance if fit else playback.opened_provenance) if model else None
        options = {option.name: value for option, value in view.chosen.items() if value is not None}
        scene, source = Scene(self.document.committed, self.settings), self.document.source
        ranges = None if view.ranges is view.fitted and not self.data.planar else view.ranges
        saved = SavedScene(scene, model, step, playback.playing, ranges, view.tab, provenance, options, source)
        return replace(saved, history=self.homework.history, history_aside=self.homework.aside)

    def own_work(self) -> SavedScene:
        """What the user would miss: the scene on screen, or the one suspended for a lesson."""
        return self.suspended.saved if self.suspended else self.saved()

    def suspend(self) -> None:
        """Keep the user's work, with its undo history and its steps, until `resume`."""
        if not self.suspended:
            self.suspended = SuspendedWork(self.saved(), self.document.undo_stack, self.playback.pace, self.view.pinned)
            self.playback.trainer.suspend()
        self.document.undo_stack = UndoStack()

    def resume(self) -> None:
        if work := self.suspended:
            self.document.undo_stack = work.undo_stack
            self.playback.set_pace(work.pace)
            self.restore(work.saved)
            self.playback.trainer.resume()
            self.view.pinned = work.pinned
            self.suspended = None  # only now, so that the restoring does not count as an edit of the user's work

    def _scene_changed(self, before: Scene, renumbered: bool) -> None:
        view, data = self.view, self.data
        other_columns = data.features != before.data.features and data.x is not before.data.x  # not just renamed
        if other_columns or data.planar != before.data.planar:
            view.probe = None
            view.fit(view_around(data))
        if not len(data):  # with no points there is no Fit page to unpin it from
            view.pinned = None
        if renumbered:
            view.hovered = view.selected = None
        view.active_class, view.notice = min(view.active_class, len(data.classes) - 1), None
        drafted = data is not self.document.committed and self.settings == before.settings
        if not (drafted and data.x.size > MOST_DRAFTED):
            self.playback.trainer.change(self.document.scene)
        self.homework.scene_changed(before)
        self._edited()

    def _edited(self) -> None:
        self.playback.passing = None
        self._notify(self.on_edit)

    def _notify(self, listeners: list[Callable[[], None]]) -> None:
        for listener in listeners:
            listener()
        self.redraw()
