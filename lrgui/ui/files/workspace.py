"""The scene as a file: which work is on screen, its name in the title, and saving it."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from lrgui.app.jobs import Job
from lrgui.app.text import one_line
from lrgui.app.view import Notice
from lrgui.core.messages import InputError, tr
from lrgui.data.dataset import Dataset
from lrgui.drawing.file_dialog import Chosen
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import reported
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import SUFFIX, read_scene, write_scene
from lrgui.lessons.player import LessonPlayer
from lrgui.ui.files.autosave import Autosave, FailedAutosave
from lrgui.ui.files.autosave_warning import QuitQuestion
from lrgui.ui.files.choosers import Kinds, ask_to_save, same_file
from lrgui.ui.files.recent import remember
from lrgui.ui.files.recovery import RecoveryFile
from lrgui.ui.files.work import SceneFile, Work

SAVES = "saves"  # the queue of the files that the user has asked for


class Workspace(QObject):
    """Undo brings back the very data set that an opening replaced, and that is how its work is recognised.

    A data set that is not recognised is new, untitled work, so no way of opening one can inherit another's file.
    """

    def __init__(self, state: LiveState, lessons: LessonPlayer, widget: QWidget) -> None:
        """`widget` shows the title, and is the parent of the dialogs."""
        super().__init__(widget)
        self.state, self.widget, self._lessons = state, widget, lessons
        self.work = Work()
        self.loading = Job()  # a file that is still being read must not replace something opened later
        self.autosave = Autosave(self, state, lambda: self.work)
        self._works: WeakKeyDictionary[Dataset, Work] = WeakKeyDictionary()
        self._shown = state.saved()  # `work`'s contents, for the moment when something has replaced them
        self._saving: list[Work] = []
        self._discarding = False
        state.on_edit.append(self._edited)
        state.on_restore.append(self._restored)
        state.frame.connect(self._follow)
        self._follow()

    def restore_last(self) -> None:
        """At launch: what was on screen last, unsaved work before all else."""
        left = [kept for kept in self.autosave.recovery.available() if kept.on_screen]
        if not (kept := max(left, key=lambda kept: (kept.work.modified, kept.time), default=None)):
            return
        try:
            saved = read_scene(kept.path)
        except InputError as error:
            self.state.view.say(Notice(str(error), warning=True))
            self.autosave.recovery.skip_at_launch(kept)
        else:
            self._works[saved.scene.data] = kept.work
            self.state.restore(saved)
            self.autosave.keep_now()  # makes it ours before another window is launched

    def _open_files(self) -> list[Path]:
        works = [self.work, *self.autosave.failures]
        paths = [path for work in works for path in work.inputs.values()]
        return [path for path in (*paths, *(work.file.path for work in works if work.file), self._lessons.file) if path]

    def may_close(self) -> bool:
        """If any work would be lost, it asks instead."""
        self.state.jobs.finish(SAVES)
        self.autosave.flush()
        if self._discarding or not self.autosave.at_risk:
            return True
        if not any(question.isVisible() for question in self.widget.findChildren(QuitQuestion)):
            save = partial(self.save_failed, self.widget.close)
            QuitQuestion(self.widget, self.state.look, self.autosave.at_risk, save, self._discard_and_close).open()
        return False

    def _discard_and_close(self) -> None:
        self._discarding = True
        self.widget.close()

    def close(self) -> None:
        """After `may_close`."""
        self.state.on_edit.remove(self._edited)
        self.state.on_restore.remove(self._restored)
        self.autosave.close()

    def open(self, saved: SavedScene, work: Work) -> None:
        """Show `saved` as `work`. Undo takes it back, and unsaved work that it replaces stays under File > Recent."""
        self.loading.stop()
        self._lessons.leave()
        data = replace(saved.scene.data)  # its own, even if the same points are opened twice
        self._works[data] = work
        self._follow()
        self.state.open(replace(saved, scene=replace(saved.scene, data=data)))

    def new(self) -> None:
        self.open(SavedScene(), Work())

    def earlier_work(self) -> list[RecoveryFile | FailedAutosave]:
        in_memory = [piece for piece in reversed(self.autosave.at_risk) if piece.work is not self.work]
        return [*in_memory, *(kept for kept in self.autosave.recovery.available() if kept.work.modified)]

    def reopen(self, piece: RecoveryFile | FailedAutosave) -> None:
        with reported(self.state):
            self.open(piece.saved if isinstance(piece, FailedAutosave) else read_scene(piece.path), piece.work)

    def save(self) -> None:
        file = self.work.file
        if not file or self.state.suspended:
            self.save_as()
        elif self.work in self._saving or not file.overwritten:
            self._saver()(file.path)
        else:
            text = tr("Something else has been saved as {name} in the meantime, so choose a name.", name=file.path.name)
            self.state.view.say(Notice(text, warning=True))
            self.save_as()

    def save_as(self) -> None:
        self._ask_for_a_name(Work() if self.state.suspended else self.work, self._saver())

    def save_failed(self, then: Callable[[], object] = lambda: None) -> None:
        """The first piece of it, on screen or not."""

        def save(path: Path) -> None:
            self._write(work, edits, saved, path)
            then()

        if not self.autosave.at_risk:  # a later try has succeeded
            then()
            return
        work, edits = self.autosave.at_risk[0].work, self.autosave.at_risk[0].work.edits
        saved = self.state.own_work() if work is self.work else self.autosave.at_risk[0].saved
        self._ask_for_a_name(work, save)

    def ask_to_save(
        self,
        title: str,
        name: str,
        kinds: Kinds,
        chosen: Chosen,
        make_footer: Callable[[], QWidget | None] = lambda: None,
        own: Path | None = None,
    ) -> None:
        """Every save and export asks here. Of the files that are open, none is accepted but `own`, a scene's own."""

        def check(path: Path) -> None:
            if any(each != own and same_file(path, each) for each in self._open_files()):
                text = tr("{name} is open, so it has not been overwritten.", name=path.name)
                again = partial(self.ask_to_save, title, name, kinds, chosen, make_footer, own)
                self.state.view.say(Notice(text, tr("Choose another name…"), again, warning=True))
            else:
                with reported(self.state):
                    chosen(path)

        ask_to_save(self.widget, title, name, kinds, check, make_footer())

    def export(self, path: Path, write: Callable[[], object], success: str = "") -> None:
        """Write in the background, and then say so."""

        def done(outcome: Future[object]) -> None:
            outcome.result()
            self.state.view.say(Notice(success or tr("Saved {name}.", name=path.name)))

        self.state.view.say(Notice(tr("Writing {path}…", path=path)))
        self.state.jobs.start(write, done, SAVES)

    def _ask_for_a_name(self, work: Work, save: Callable[[Path], None]) -> None:
        own = work.file.path if work.file else None
        name = str(own.with_name(work.stem)) if own else work.stem
        self.ask_to_save(tr("Save the scene"), name, {SUFFIX: tr("Scene")}, save, own=own)

    def _saver(self) -> Callable[[Path], None]:
        """For what is on screen now, even if a load replaces it while a name is chosen. Of a lesson, a copy."""
        work = Work() if self.state.suspended else self.work
        return partial(self._write, work, work.edits, self.state.saved())

    def _write(self, work: Work, edits: int, saved: SavedScene, path: Path) -> None:
        def write() -> SceneFile:
            write_scene(saved, path)
            return SceneFile.at(path)

        self._saving.append(work)
        self.state.jobs.start(write, partial(self._written, work, edits), SAVES)

    def _written(self, work: Work, edits: int, outcome: Future[SceneFile]) -> None:
        self._saving.remove(work)
        try:
            work.file = outcome.result()
        except InputError as error:
            self.state.view.say(Notice(str(error), tr("Save as…"), self.save_as, warning=True))
            return
        work.title, work.modified, work.stored = work.file.path.name, work.edits != edits, None
        remember(work.file.path)
        if work is self.work:
            self.autosave.keep_now()
        elif not work.modified:
            self.autosave.forget(work)
        if (notice := self.state.view.notice) and notice.warning:
            self.state.view.say(None)

    def _edited(self) -> None:
        if not self.state.suspended:
            self.work.edit(self._shown.scene, self.state.document.scene)
            self.autosave.soon()
            self._follow()

    def _restored(self) -> None:
        if self.state.suspended:
            return
        replaced = self._works[self._shown.scene.data] = self.work
        self.work = self._works.get(self.state.document.committed) or Work()
        if self.work is replaced:  # weights were loaded
            self._follow()
            self._edited()
        else:
            self.autosave.keep(replaced, self._shown, on_screen=False)
            self.autosave.soon()
            self._follow()

    def _follow(self) -> None:
        self._shown = self.state.own_work()
        test = self._shown.source and self._shown.source.table.test
        if not (file := test.file if test else None) or file.is_absolute():  # a kept scene knows only its name
            self.work.test_file = file
        title = one_line(self.work.name).replace("[*]", "[*][*]") + "[*] – lrgui"
        if title != self.widget.windowTitle():
            self.widget.setWindowTitle(title)
        if self.work.modified != self.widget.isWindowModified():
            self.widget.setWindowModified(self.work.modified)
