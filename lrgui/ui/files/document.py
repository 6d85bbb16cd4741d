"""The scene as a file: which work is on screen, its name in the title, and saving it."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject

from lrgui.core.dataset import Dataset
from lrgui.core.messages import InputError, tr
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import SUFFIX, read_scene, write_scene
from lrgui.ui.files.autosave import Autosave
from lrgui.ui.files.choosers import ask_to_save
from lrgui.ui.files.opening import Opener
from lrgui.ui.files.recent import remember
from lrgui.ui.files.shelf import Kept
from lrgui.ui.files.work import SceneFile, Work
from lrgui.ui.files.writer import Writer
from lrgui.ui.state import Notice
from lrgui.ui.text import one_line
from lrgui.ui.widgets import reported

if TYPE_CHECKING:
    from lrgui.ui.window import Window


class Document(QObject):
    """Undo brings back the very data set that an opening replaced, and that is how its work is recognised.

    A data set that is not recognised is new, untitled work, so no way of opening one can inherit another's file.
    """

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._state = window, window.state
        self.work = Work()
        self.writer = Writer(window.state)
        self.opener = Opener(window)
        self._autosave = Autosave(self, window.state, lambda: self.work)
        self._works: WeakKeyDictionary[Dataset, Work] = WeakKeyDictionary()
        self._shown = window.state.saved()  # `work`'s contents, for the moment when something has replaced them
        self._saving: list[Work] = []
        window.state.edited.connect(self._edited)
        window.state.restored.connect(self._restored)
        window.state.frame.connect(self._follow)
        self._follow()

    def start(self, file: Path | None) -> None:
        """At launch: the file, or else what was on screen last, unsaved work before all else."""
        if file:
            self.opener.open(file)
            return
        left = [kept for kept in self._autosave.shelf.available() if kept.on_screen]
        if not (kept := max(left, key=lambda kept: (kept.work.modified, kept.time), default=None)):
            return
        try:
            saved = read_scene(kept.path)
        except InputError as error:
            self._state.say(Notice(str(error), warning=True))
            self._autosave.shelf.put_away(kept)
        else:
            self._works[saved.scene.data] = kept.work
            self._state.restore(saved)
            self._autosave.keep_now()  # makes it ours before another window is launched

    def close(self) -> None:
        self._state.edited.disconnect(self._edited)
        self._state.restored.disconnect(self._restored)
        self.writer.close()
        self._autosave.close()

    def open(self, text: str, saved: SavedScene, work: Work) -> None:
        """Show `saved` as `work`. Undo takes it back, and unsaved work that it replaces stays under File > Recent."""
        self.opener.cancel()
        self._window.lessons.leave()
        data = replace(saved.scene.data)  # its own, even if the same points are opened twice
        self._works[data] = work
        self._follow()
        self._state.open(text, replace(saved, scene=replace(saved.scene, data=data)))

    def open_untitled(self, text: str, saved: SavedScene, title: str = "") -> None:
        """For a scene that has no file, such as an example. `text` names the step for Undo."""
        self.open(text, saved, Work(title))

    def new(self) -> None:
        self.open_untitled(tr("New"), SavedScene())

    def earlier_work(self) -> list[Kept]:
        return [kept for kept in self._autosave.shelf.available() if kept.work.modified]

    def reopen(self, kept: Kept) -> None:
        with reported(self._state):
            self.open(tr("Open"), read_scene(kept.path), kept.work)

    def save(self) -> None:
        file = self.work.file
        if file and not self._state.aside and (self.work in self._saving or not file.overwritten):
            self._saver()(file.path)
            return
        if file and not self._state.aside:
            text = tr("Something else has been saved as {name} in the meantime, so choose a name.", name=file.path.name)
            self._state.say(Notice(text, warning=True))
        self.save_as()

    def save_as(self) -> None:
        work = Work() if self._state.aside else self.work
        name = str(work.file.path.with_name(work.stem)) if work.file else work.stem
        ask_to_save(self._window, tr("Save the scene"), name, {SUFFIX: tr("Scene")}, self._saver())

    def _saver(self) -> Callable[[Path], None]:
        """For what is on screen now, even if a load replaces it while a name is chosen. Of a lesson, a copy."""
        work = Work() if self._state.aside else self.work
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
            self._state.say(Notice(str(error), tr("Save as…"), self.save_as, warning=True))
            return
        work.title, work.modified, work.stored = work.file.path.name, work.edits != edits, None
        remember(work.file.path)
        if work is self.work:
            self._autosave.keep_now()
        elif not work.modified:
            self._autosave.forget(work)
        if (notice := self._state.notice) and notice.warning:
            self._state.say(None)

    def _edited(self) -> None:
        if not self._state.aside:
            self.work.edit(self._shown.scene, self._state.scene)
            self._autosave.soon()
            self._follow()

    def _restored(self) -> None:
        if self._state.aside:
            return
        replaced = self._works[self._shown.scene.data] = self.work
        self.work = self._works.get(self._state.committed) or Work()
        if self.work is replaced:  # weights were loaded
            self._follow()
            self._edited()
        else:
            self._autosave.keep(replaced, self._shown, on_screen=False)
            self._autosave.soon()
            self._follow()

    def _follow(self) -> None:
        self._shown = self._state.own_work()
        title = one_line(self.work.name).replace("[*]", "[*][*]") + "[*] – lrgui"
        if title != self._window.windowTitle():
            self._window.setWindowTitle(title)
        if self.work.modified != self._window.isWindowModified():
            self._window.setWindowModified(self.work.modified)
