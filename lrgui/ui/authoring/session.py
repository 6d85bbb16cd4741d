"""The lesson that this window is writing. It has no widget, so it outlives a change of theme or language."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal, TypeVar

from PySide6.QtCore import QObject, QTimer

from lrgui.app.home import home
from lrgui.app.jobs import Done
from lrgui.app.view import Notice
from lrgui.core.messages import InputError, tr
from lrgui.core.validation import Keys, Mistake
from lrgui.formats.archive import reading
from lrgui.lessons.course import MAX_BYTES, SUFFIX, course
from lrgui.lessons.lesson import Lesson, Setup
from lrgui.lessons.player import LessonPlayer
from lrgui.lessons.points import load_examples
from lrgui.lessons.reader import SETUP_KEYS, TITLE, WORDS_NEEDED
from lrgui.lessons.writer import editable, has_comments, write_lesson
from lrgui.lessons.writer_views import same_points
from lrgui.ui.authoring.draft import Draft, blank, new_key
from lrgui.ui.authoring.kept import KeptDrafts, note_of
from lrgui.ui.authoring.problems import problem
from lrgui.ui.files.autosave import DELAY_MS, RETRY_MS
from lrgui.ui.files.recent import remember
from lrgui.ui.files.work import SceneFile
from lrgui.ui.files.workspace import Workspace

QUEUE = "drafts"
T = TypeVar("T")
Target = Literal["view", "outcome"]


class Authoring(QObject):
    def __init__(self, workspace: Workspace, player: LessonPlayer) -> None:
        super().__init__(workspace)
        self.state, self.window, self.player = workspace.state, workspace.widget, player
        self.kept = KeptDrafts(home() / "drafts")
        self.editing = False  # the editor is up
        self.calls = 0  # for it to come to the front
        self.arranging: Target | None = None  # what the window is being arranged for
        self.message: Notice | None = None  # in the editor, until the next edit
        self.failure = ""  # why the draft cannot be kept
        self._draft: Draft | None = None
        self._tried: Lesson | None = None
        self._warned = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._keep)
        self.state.frame.connect(self._watch)

    @property
    def draft(self) -> Draft:
        """At first, the one that was left unsaved last."""
        if not self._draft:
            self._take(next(self.kept.available(), None) or Draft(blank()))
        assert self._draft
        return self._draft

    @property
    def trying(self) -> bool:
        return self._tried is not None and self.player.lesson is self._tried

    def add_view(self) -> None:
        self.draft.add(self.state)
        self.show()

    def show(self) -> None:
        if self.trying or self.arranging:
            self.player.leave()
        self.editing, self.arranging, self._tried, self.calls = True, None, None, self.calls + 1
        self.state.redraw()

    def hide(self) -> None:
        self.editing = False
        self.state.redraw()

    def say(self, text: str, *, warning: bool = False) -> None:
        self.message = Notice(text, warning=warning)
        self.state.redraw()

    def start(self, draft: Draft) -> None:
        """An unsaved one that it replaces stays in the menu."""
        self._flush()
        if not self.failure:
            self._take(draft)
            self._tried = None
        self.show()

    def discard(self) -> None:
        self.state.jobs.finish(QUEUE)  # or a save that is under way would tie the empty lesson to its file
        self.draft.discard()

    def edit_built_in(self, name: str, position: int = 0) -> None:
        self.start(Draft(editable(course()[name].read_bytes()), None, position))

    def edit_file(self, path: Path, position: int = 0) -> None:
        def read() -> Draft:
            with reading(path, MAX_BYTES) as content:
                draft = Draft(editable(content), None if has_comments(content) else file, position)
            draft.sets()
            return draft

        def start(outcome: Future[Draft]) -> None:
            self.start(draft := outcome.result())
            if draft is self._draft and not draft.file:
                text = tr("{name} has comments, which saving would drop, so Save will ask for a name.", name=path.name)
                self.say(text)

        file = SceneFile.at(path := path.absolute())
        if self._draft and self._draft.file == file:
            self._draft.go_to(position)
            self.show()
        else:
            self._in_the_background(read, start)

    def edit_the_one_playing(self) -> None:
        player = self.player
        if self.trying:
            self.show()
        elif player.name:
            self.edit_built_in(player.name, player.position)
        elif player.file:
            self.edit_file(player.file, player.position)
        player.leave()

    def setup(self, target: Target = "view") -> Setup | None:
        """Of the step that is being edited, whether or not its words are finished."""
        step = self.draft.step
        bare = {key: step[key] for key in SETUP_KEYS if key in step} | {"text": "…", "show": []}
        if target == "outcome" and "then" in step:
            bare |= {"then": step["then"] | {"show": []}, "answer": [{"text": "…", "reply": "…", "right": True}] * 2}
        try:
            read = self.draft.read(bare)
        except Mistake:
            return self.setup() if target == "outcome" else None
        return read.outcome or read.setup

    def arrange(self, target: Target) -> None:
        """Lend the whole window to the step's view. The user's own work comes back afterwards."""
        state, setup = self.state, self.setup(target)
        self.player.leave()
        if setup:
            saved = replace(setup.saved(), playing=False)
            if same_points(saved.scene.data, state.document.committed):  # so that its columns can be chosen again
                saved = replace(saved, source=state.document.source)
            state.suspend()
            state.playback.set_pace(setup.pace)
            state.restore(saved)
            state.view.probe = setup.probe
            state.view.selected = setup.highlight if isinstance(setup.highlight, int) else None
        self.arranging = target
        self.hide()

    def use_view(self) -> None:
        (self.draft.set_outcome if self.arranging == "outcome" else self.draft.replace_view)(self.state)
        self.show()

    def try_out(self) -> None:
        """From the step that is being edited. One that has no words yet goes by its number."""
        draft = self.draft
        steps = [
            step if step.keys() & WORDS_NEEDED else step | {"question": str(number)}
            for number, step in enumerate(draft.steps, 1)
        ]
        if self._is_finished(steps):
            self._tried = Lesson(TITLE(draft.keys["title"]), tuple(map(draft.read, steps)))
            self.player.start(self._tried, None, draft.position)
            self.hide()

    def save(self, ask: Callable[[Callable[[Path], None]], None], *, anew: bool = False) -> None:
        """`ask` is for a name, if one is needed."""
        self.state.jobs.finish(QUEUE)  # an earlier save may be changing the file
        file = self.draft.file
        if not self._is_finished(self.draft.steps):
            return
        if file and not anew and not file.overwritten:
            self._write(file.path)
            return
        if file and not anew:
            text = tr("Something else has been saved as {name} in the meantime, so choose a name.", name=file.path.name)
            self.say(text, warning=True)
        ask(self._write)

    def may_close(self) -> bool:
        """If the draft would be lost, the first attempt shows it and says so."""
        self._flush()
        if self.failure and not self._warned:
            self._warned = True
            self.show()
            return False
        return True

    def close(self) -> None:
        self._timer.stop()
        self.kept.release()

    def _write(self, path: Path) -> None:
        draft, keys = self.draft, self.draft.keys
        if path.suffix.lower() != SUFFIX:
            self.say(tr("The name of a lesson must end in {suffix}.", suffix=SUFFIX), warning=True)
            return

        def write() -> SceneFile:
            write_lesson(keys, path)
            return SceneFile.at(path)

        def written(outcome: Future[SceneFile]) -> None:
            try:
                draft.file, draft.stored = outcome.result(), keys
            except InputError as error:
                self.say(str(error), warning=True)
                return
            remember(path)
            self._keep()
            self.say(tr("Saved {name}.", name=path.name))

        self._in_the_background(write, written)

    def _in_the_background(self, work: Callable[[], T], done: Done[T]) -> None:
        load_examples()
        self.state.jobs.start(work, done, QUEUE)

    def _is_finished(self, steps: list[Keys]) -> bool:
        if "title" not in self.draft.keys:
            self.say(tr("Give the lesson a title."), warning=True)
            return False
        for position, step in enumerate(steps):
            if text := problem(self.draft, step):
                self.draft.go_to(position)
                self.say(tr("Step {step}: {problem}", step=position + 1, problem=text), warning=True)
                return False
        return bool(steps)

    def _take(self, draft: Draft) -> None:
        if not self.kept.claim(draft.key):  # another window has just taken it
            draft.key = new_key()
            self.kept.claim(draft.key)
        self._draft, self.message, draft.changed = draft, None, self._changed
        self._keep()

    def _changed(self) -> None:
        self.message, self._warned = None, False
        if not self._timer.isActive():
            self._timer.start(DELAY_MS)
        self.state.redraw()

    def _keep(self) -> None:
        self._timer.stop()
        if draft := self._draft:
            self.state.jobs.start(partial(self.kept.put, draft.key, note_of(draft)), self._kept, QUEUE)

    def _kept(self, outcome: Future[None]) -> None:
        try:
            outcome.result()
            self.failure = ""
        except InputError as error:
            self.failure = tr("Unsaved work cannot be kept for the next launch, so save it. {reason}", reason=error)
            self._timer.start(RETRY_MS)

    def _flush(self) -> None:
        self._keep()
        self.state.jobs.finish(QUEUE)

    def _watch(self) -> None:
        player = self.player
        if self.trying:
            self.draft.position = min(player.position, len(self.draft.steps) - 1)
        elif self._tried:
            self._tried = None
            if not player.lesson:
                self.show()
        if self.arranging and player.lesson:
            self.arranging = None
