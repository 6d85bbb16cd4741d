"""The scene as a file: which work is on screen, its name in the title, and saving it."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject

from lrgui.app.text import one_line
from lrgui.app.view import Notice
from lrgui.core.messages import InputError, tr
from lrgui.data.dataset import Dataset
from lrgui.drawing.widgets import reported
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import SUFFIX, read_scene, write_scene
from lrgui.ui.files.autosave import Autosave, FailedAutosave
from lrgui.ui.files.autosave_warning import QuitQuestion
from lrgui.ui.files.choosers import ask_to_save
from lrgui.ui.files.opening import Opener
from lrgui.ui.files.recent import remember
from lrgui.ui.files.recovery import RecoveryFile
from lrgui.ui.files.work import SceneFile, Work
from lrgui.ui.files.writer import Writer

if TYPE_CHECKING:
    from lrgui.ui.window import Window


class Workspace(QObject):
    """Undo brings back the very data set that an opening replaced, and that is how its work is recognised.

    A data set that is not recognised is new, untitled work, so no way of opening one can inherit another's file.
    """

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._state = window, window.state
        self.work = Work()
        self.writer = Writer(window.state)
        self.opener = Opener(window)
        self.autosave = Autosave(self, window.state, lambda: self.work)
        self._works: WeakKeyDictionary[Dataset, Work] = WeakKeyDictionary()
        self._shown = window.state.saved()  # `work`'s contents, for the moment when something has replaced them
        self._saving: list[Work] = []
        self._discarding = False
        window.state.on_edit.append(self._edited)
        window.state.on_restore.append(self._restored)
        window.state.frame.connect(self._follow)
        self._follow()

    def start(self, file: Path | None) -> None:
        """At launch: the file, or else what was on screen last, unsaved work before all else."""
        if file:
            self.opener.open(file)
            return
        left = [kept for kept in self.autosave.recovery.available() if kept.on_screen]
        if not (kept := max(left, key=lambda kept: (kept.work.modified, kept.time), default=None)):
            return
        try:
            saved = read_scene(kept.path)
        except InputError as error:
            self._state.view.say(Notice(str(error), warning=True))
            self.autosave.recovery.skip_at_launch(kept)
        else:
            self._works[saved.scene.data] = kept.work
            self._state.restore(saved)
            self.autosave.keep_now()  # makes it ours before another window is launched

    @property
    def failed_autosaves(self) -> list[FailedAutosave]:
        """The work that autosave is failing to keep, that on screen first."""
        return sorted(self.autosave.failures.values(), key=lambda piece: piece.work is not self.work)

    def open_files(self) -> list[Path]:
        works = [self.work, *self.autosave.failures]
        paths = [path for work in works for path in (work.table, work.weights_file, work.file and work.file.path)]
        return [path for path in (*paths, self._window.lessons.file) if path]

    def may_close(self) -> bool:
        """If any work would be lost, it asks instead."""
        self.writer.finish()
        self.autosave.flush()
        if self._discarding or not self.failed_autosaves:
            return True
        if not any(question.isVisible() for question in self._window.findChildren(QuitQuestion)):
            save = partial(self.save_failed, self._window.close)
            QuitQuestion(self._window, self.failed_autosaves, save, self._discard_and_close).open()
        return False

    def _discard_and_close(self) -> None:
        self._discarding = True
        self._window.close()

    def close(self) -> None:
        """After `may_close`."""
        self._state.on_edit.remove(self._edited)
        self._state.on_restore.remove(self._restored)
        self.writer.close()
        self.autosave.close()

    def open(self, saved: SavedScene, work: Work) -> None:
        """Show `saved` as `work`. Undo takes it back, and unsaved work that it replaces stays under File > Recent."""
        self.opener.cancel()
        self._window.lessons.leave()
        data = replace(saved.scene.data)  # its own, even if the same points are opened twice
        self._works[data] = work
        self._follow()
        self._state.open(replace(saved, scene=replace(saved.scene, data=data)))

    def open_untitled(self, saved: SavedScene, title: str = "") -> None:
        """For a scene that has no file, such as an example."""
        self.open(saved, Work(title))

    def new(self) -> None:
        self.open_untitled(SavedScene())

    def earlier_work(self) -> list[RecoveryFile | FailedAutosave]:
        in_memory = [piece for piece in reversed(self.failed_autosaves) if piece.work is not self.work]
        return [*in_memory, *(kept for kept in self.autosave.recovery.available() if kept.work.modified)]

    def reopen(self, piece: RecoveryFile | FailedAutosave) -> None:
        with reported(self._state):
            self.open(piece.saved if isinstance(piece, FailedAutosave) else read_scene(piece.path), piece.work)

    def save(self) -> None:
        file = self.work.file
        if file and not self._state.suspended and (self.work in self._saving or not file.overwritten):
            self._saver()(file.path)
            return
        if file and not self._state.suspended:
            text = tr("Something else has been saved as {name} in the meantime, so choose a name.", name=file.path.name)
            self._state.view.say(Notice(text, warning=True))
        self.save_as()

    def save_as(self) -> None:
        self._ask_for_a_name(Work() if self._state.suspended else self.work, self._saver())

    def save_failed(self, then: Callable[[], object] = lambda: None) -> None:
        """The first piece of it, on screen or not."""

        def save(path: Path) -> None:
            self._write(work, edits, saved, path)
            then()

        if not self.failed_autosaves:  # a later try has succeeded
            then()
            return
        work, edits = self.failed_autosaves[0].work, self.failed_autosaves[0].work.edits
        saved = self._state.own_work() if work is self.work else self.failed_autosaves[0].saved
        self._ask_for_a_name(work, save)

    def _ask_for_a_name(self, work: Work, save: Callable[[Path], None]) -> None:
        own = work.file.path if work.file else None
        name = str(own.with_name(work.stem)) if own else work.stem
        ask_to_save(self._window, tr("Save the scene"), name, {SUFFIX: tr("Scene")}, save, own=own)

    def _saver(self) -> Callable[[Path], None]:
        """For what is on screen now, even if a load replaces it while a name is chosen. Of a lesson, a copy."""
        work = Work() if self._state.suspended else self.work
        return partial(self._write, work, work.edits, self._state.saved())

    def _write(self, work: Work, edits: int, saved: SavedScene, path: Path) -> None:
        def write() -> SceneFile:
            write_scene(saved, path)
            return SceneFile.at(path)

        self._saving.append(work)
        self.writer.start(write, partial(self._written, work, edits))

    def _written(self, work: Work, edits: int, outcome: Future[SceneFile]) -> None:
        self._saving.remove(work)
        try:
            work.file = outcome.result()
        except InputError as error:
            self._state.view.say(Notice(str(error), tr("Save as…"), self.save_as, warning=True))
            return
        work.title, work.modified, work.stored = work.file.path.name, work.edits != edits, None
        remember(work.file.path)
        if work is self.work:
            self.autosave.keep_now()
        elif not work.modified:
            self.autosave.forget(work)
        if (notice := self._state.view.notice) and notice.warning:
            self._state.view.say(None)

    def _edited(self) -> None:
        if not self._state.suspended:
            self.work.edit(self._shown.scene, self._state.document.scene)
            self.autosave.soon()
            self._follow()

    def _restored(self) -> None:
        if self._state.suspended:
            return
        replaced = self._works[self._shown.scene.data] = self.work
        self.work = self._works.get(self._state.document.committed) or Work()
        if self.work is replaced:  # weights were loaded
            self._follow()
            self._edited()
        else:
            self.autosave.keep(replaced, self._shown, on_screen=False)
            self.autosave.soon()
            self._follow()

    def _follow(self) -> None:
        self._shown = self._state.own_work()
        title = one_line(self.work.name).replace("[*]", "[*][*]") + "[*] – lrgui"
        if title != self._window.windowTitle():
            self._window.setWindowTitle(title)
        if self.work.modified != self._window.isWindowModified():
            self._window.setWindowModified(self.work.modified)
