"""Everything that the window shows, with no widget in it.

Controls call its methods. Views read it when `frame` fires, and never talk to each other or to the trainer.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from lrgui.core.arrays import Floats
from lrgui.core.dataset import Dataset
from lrgui.core.edits import Patch
from lrgui.core.geometry import between
from lrgui.core.model import Model
from lrgui.core.provenance import Provenance
from lrgui.core.settings import Scene, Settings
from lrgui.formats.saved_scene import SavedScene, ViewRange
from lrgui.training.snapshot import Snapshot
from lrgui.training.trainer import Trainer
from lrgui.ui.guard import guarded
from lrgui.ui.jobs import Workers
from lrgui.ui.plots.ranges import view_around
from lrgui.ui.theme import Look

FRAME_MS = 16
QUICK_FIT = 20_000  # up to this many points, an edit and its answer are worth showing in the same frame


@dataclass(frozen=True)
class Notice:
    """A sentence under the canvas, perhaps with a button that puts things right."""

    text: str
    remedy: str = ""
    action: Callable[[], object] | None = None
    warning: bool = False


@dataclass(frozen=True)
class Aside:
    saved: SavedScene
    undo_stack: QUndoStack
    choices: dict[str, Any]
    pace: float | None


class Command(QUndoCommand):
    def __init__(self, text: str, redo: Callable[[], None], undo: Callable[[], None]) -> None:
        super().__init__(text)
        self._redo, self._undo = redo, undo

    @guarded
    def redo(self) -> None:
        self._redo()

    @guarded
    def undo(self) -> None:
        self._undo()


class AppState(QObject):
    frame = Signal()  # something has changed: at most once a frame
    edited = Signal()  # the user changed the points, the settings or the weights
    restored = Signal()  # everything was replaced: by an opening, by undoing one, or by a lesson

    def __init__(self) -> None:
        super().__init__()
        self.scene = Scene()
        self.committed = self.scene.data  # the points without the stroke or drag that is under way
        self.fresh: Patch | None = None  # the latest edit, so that its points can be drawn before the rest
        self.snapshot = Snapshot(self.scene)  # may lag behind `scene` by a moment; it names its own
        self.undo_stack = QUndoStack(self)
        self.aside: Aside | None = None
        self.look = Look()
        self.view: ViewRange = view_around(self.scene.data)
        self.tab = "training"
        self.choices: dict[str, Any] = {}  # what the views were set to, such as a sub-page; outlives the widgets
        self.playing = True
        self.pace: float | None = None  # steps a second; None is automatic
        self.tool = "point"
        self.active_class = 0
        self.hovered: int | None = None  # rows of the scene's data
        self.selected: int | None = None
        self.probe: Floats | None = None  # where on the canvas the pointer was last
        self.notice: Notice | None = None
        self.trainer = Trainer()
        self.workers = Workers(self.redraw)
        self._opened_at = self._opened_step = 0
        self._opened_provenance: Provenance | None = None
        self._stale = False
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self.trainer.open(self.scene)
        self.redraw()

    @property
    def data(self) -> Dataset:
        return self.scene.data

    @property
    def settings(self) -> Settings:
        return self.scene.settings

    @property
    def other_class(self) -> int:
        """What a right-click adds."""
        return (self.active_class + 1) % len(self.data.classes)

    @property
    def model(self) -> Model | None:
        """The weights on screen, unless an edit has just left them behind."""
        model, old, new = self.snapshot.model, self.snapshot.scene.data, self.data
        return model if len(old.features) == len(new.features) and len(old.classes) <= len(new.classes) else None

    @property
    def has_boundary(self) -> bool:
        """False once w has shrunk to rounding errors, whose direction means nothing."""
        fit = self.snapshot.fit
        return self.model is not None and not (fit and fit.flat)

    def pair(self) -> tuple[Model, int, int] | None:
        """The chosen two of the model's classes: their two-class model, and their positions in the scene."""
        if not (model := self.model):
            return None
        ids = self.snapshot.class_ids
        first, second = self.choices.get("pair", ids[:2])
        if first not in ids or second not in ids or len(ids) == 2:
            first, second = ids[:2]
        return between(model, ids.index(first), ids.index(second)), first, second

    @property
    def caught_up(self) -> bool:
        """The snapshot reflects everything asked for so far."""
        return self.snapshot.serial == self.trainer.sent

    @property
    def drawn(self) -> bool:
        """The views have been told of every change."""
        return not self._stale

    @property
    def at_rest(self) -> bool:
        """Nothing is left to train, work out or draw."""
        return not self._timer.isActive()

    # Editing

    def patch(self, text: str, patch: Patch) -> None:
        patch.check(self.committed)
        inverse = patch.inverse(self.committed)
        self.undo_stack.push(Command(text, lambda: self._commit_patch(patch), lambda: self._commit_patch(inverse)))

    def draft(self, patch: Patch) -> None:
        """Show `patch` on the committed points while a gesture is still shaping it."""
        patch.check(self.committed)
        self.fresh = patch
        self._show_data(patch.apply(self.committed), rows_moved=len(patch.added) != len(patch.removed))

    def replace_data(self, text: str, data: Dataset) -> None:
        before = self.committed
        self.undo_stack.push(Command(text, lambda: self._commit(data), lambda: self._commit(before)))

    def open(self, text: str, saved: SavedScene) -> None:
        """Replace everything, in a way that Undo takes back."""
        hidden = saved

        def swap() -> None:
            nonlocal hidden
            hidden, shown = self.saved(), hidden
            self.restore(shown)

        self.undo_stack.push(Command(text, swap, swap))

    def restore(self, saved: SavedScene) -> None:
        """Replace everything, with no entry in the undo stack."""
        self.scene, self.committed, self.fresh = saved.scene, saved.scene.data, None
        self.snapshot = Snapshot(saved.scene, saved.model)
        self.view, self.tab = saved.view or view_around(self.data), saved.tab
        self.hovered = self.selected = self.probe = self.notice = None
        self.active_class = 0
        self.set_playing(saved.playing)
        self.trainer.open(saved.scene, saved.model, saved.step, saved.provenance)
        self._opened_at, self._opened_step, self._opened_provenance = self.trainer.sent, saved.step, saved.provenance
        self.restored.emit()

    def saved(self) -> SavedScene:
        fit = self.snapshot.fit
        scene = Scene(self.committed, self.settings)
        step = fit.step if fit else self._opened_step if self.model else 0
        provenance = (fit.provenance if fit else self._opened_provenance) if self.model else None
        return SavedScene(scene, self.model, step, self.playing, self.view, self.tab, provenance)

    def own_work(self) -> SavedScene:
        """What the user would miss: the scene on screen, or the one set aside for a lesson."""
        return self.aside.saved if self.aside else self.saved()

    def set_aside(self) -> None:
        """Keep the user's work, with its undo history, until `bring_back`."""
        if not self.aside:
            self.aside = Aside(self.saved(), self.undo_stack, dict(self.choices), self.pace)
            self.undo_stack = QUndoStack(self)

    def bring_back(self) -> None:
        if aside := self.aside:
            self.undo_stack.deleteLater()
            self.undo_stack = aside.undo_stack
            self.choices.clear()
            self.choices.update(aside.choices)
            self.set_pace(aside.pace)
            self.restore(aside.saved)
            self.aside = None  # only now, so that the restoring does not count as an edit of the user's work

    def configure(self, **settings: Any) -> None:
        if (changed := replace(self.settings, **settings)) != self.settings:
            self._change(Scene(self.data, changed))

    def set_weights(self, model: Model, provenance: Provenance | None = None) -> None:
        self.trainer.set_weights(model, provenance)
        self._opened_provenance = provenance
        self.edited.emit()
        self.redraw()

    def _commit_patch(self, patch: Patch) -> None:
        drafted = self.fresh is patch and self.data is not self.committed
        self.committed, self.fresh = self.data if drafted else patch.apply(self.committed), patch
        self._show_data(self.committed, rows_moved=len(patch.added) != len(patch.removed))

    def _commit(self, data: Dataset) -> None:
        if len(data.features) != len(self.data.features):
            self.view, self.probe = view_around(data), None
        self.committed, self.fresh = data, None
        self._show_data(data, rows_moved=True)

    def _show_data(self, data: Dataset, *, rows_moved: bool) -> None:
        if rows_moved or len(data) != len(self.data):
            self.hovered = self.selected = None
        self.active_class = min(self.active_class, len(data.classes) - 1)
        self._change(Scene(data, self.settings))

    def _change(self, scene: Scene) -> None:
        self.scene, self.notice = scene, None
        self.trainer.change(scene)
        self.edited.emit()
        self.redraw()

    # Training

    def set_playing(self, playing: bool) -> None:
        self.playing = playing
        self.trainer.set_playing(playing)
        self.redraw()

    def keep_going(self) -> None:
        self.trainer.persist()
        self.set_playing(True)

    def set_pace(self, pace: float | None) -> None:
        self.pace = pace
        self.trainer.set_pace(pace)
        self.redraw()

    def step(self) -> None:
        self.set_playing(False)
        self.trainer.step()

    def step_back(self) -> None:
        self.set_playing(False)
        self.trainer.step_back()

    def seek(self, step: int) -> None:
        if self.playing:
            self.set_playing(False)
        self.trainer.seek(step)
        self.redraw()

    def reset(self) -> None:
        self.trainer.reset()
        self.redraw()

    # Showing

    def show(self, **values: Any) -> None:
        """Set attributes that only the views care about, such as `hovered`, `tool` or `view`."""
        for name, value in values.items():
            setattr(self, name, value)
        self.redraw()

    def choose(self, name: str, value: Any) -> None:
        self.choices[name] = value
        self.redraw()

    def say(self, notice: Notice | None) -> None:
        """It stays until the next edit, or until it is dismissed."""
        self.show(notice=notice)

    def redraw(self) -> None:
        self._stale = True
        if not self._timer.isActive():
            self._timer.start(0)

    def _tick(self) -> None:
        """The timer runs only while something can change, so a window at rest uses no CPU."""
        if self._timer.interval() != FRAME_MS:
            self._timer.setInterval(FRAME_MS)
            if len(self.data) <= QUICK_FIT:
                self.trainer.catch_up(0.006)
        idle, latest = self.trainer.idle, self.trainer.latest  # in this order, or the last snapshot could be missed
        if latest is not self.snapshot and latest.serial >= self._opened_at:
            self.snapshot, self._stale = latest, True
        if self.workers.collect() or self._stale:
            self._stale = False
            with self.trainer.held():
                self.frame.emit()
        elif idle and not self.workers.busy and not self.trainer.errors:
            self._timer.stop()
        if self.trainer.errors:
            raise self.trainer.errors.popleft()

    def close(self) -> None:
        self._timer.stop()
        self._timer.timeout.disconnect()
        self.trainer.close()
        self.workers.close()
