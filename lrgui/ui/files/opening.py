"""Opening whatever is chosen, dropped or pasted."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from lrgui.app.columns import ColumnChange
from lrgui.app.jobs import part
from lrgui.app.view import Notice
from lrgui.core.messages import InputError, tr
from lrgui.core.model import FittedModel, Model
from lrgui.core.settings import Settings
from lrgui.data.scene import Scene
from lrgui.drawing.file_dialog import ask_to_open, file_dialog
from lrgui.drawing.guard import guarded
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import SUFFIX, read_scene
from lrgui.formats.source import Chosen, Origin, chosen_again, chosen_from, shown_choice
from lrgui.formats.tables.choice import Choice, guess_choice, obvious_choice
from lrgui.formats.tables.questions import Question
from lrgui.formats.tables.table import Progress, Table
from lrgui.formats.weights import WEIGHT_FORMATS, read_weights
from lrgui.lessons import course
from lrgui.lessons.lesson import Lesson
from lrgui.lessons.player import LessonPlayer
from lrgui.ui.files.loaded_weights import on_empty_canvas, on_these_points, with_columns_of
from lrgui.ui.files.progress import Show, run_with_progress
from lrgui.ui.files.recent import remember
from lrgui.ui.files.work import SceneFile, Work
from lrgui.ui.files.workspace import Workspace

if TYPE_CHECKING:
    from lrgui.ui.files.histories import HistoryOpening

_SCENE_START = re.compile(rb"PK\x03\x04.{26}scene\.json", re.DOTALL)
_WEIGHTS_START = re.compile(rb'(\xef\xbb\xbf)?(\s*\{\s*"|"?key\W{1,3}class\W{1,3}name\W{1,3}value\W{1,3}std_err)')


class Opener(QObject):
    def __init__(self, workspace: Workspace, lessons: LessonPlayer) -> None:
        super().__init__(workspace)
        self._workspace, self._state, self._lessons = workspace, workspace.state, lessons
        self.columns = ColumnChange(self._state)
        workspace.widget.setAcceptDrops(True)
        workspace.widget.installEventFilter(self)

    def ask(self) -> None:
        ask_to_open(self._workspace.widget, self.open)

    def open(self, path: Path) -> None:
        """A table, a scene, weights, a student's history or a lesson."""
        path = path.absolute()
        read = partial(self._read_file, self._as_history(Origin(path)), path)
        self._start(tr("Reading {name}…", name=path.name), read)

    def ask_for_a_history(self) -> None:
        dialog = file_dialog(self._workspace.widget, tr("Check a history of weights"), self._open_history)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.setNameFilters([tr("Histories") + " (*.csv *.txt *.npy)", tr("All files") + " (*)"])
        dialog.open()

    def _open_history(self, path: Path) -> None:
        """Whatever it looks like."""
        opening = self._as_history(Origin(path.absolute()))
        opening.start(partial(opening.read, None))

    def show_read(self, path: Path, saved: SavedScene, chosen: Chosen | None, history_file: Path | None = None) -> None:
        """A scene, or the chosen points of a table, that the command line has read."""
        if history := None if saved.history_aside else saved.history:
            self.show_read(path, replace(saved, history=None), chosen)
            on_disk = history_file if history_file and history_file.is_file() else None  # not a pipe
            opening = self._as_history(Origin(on_disk.absolute()) if on_disk else None)
            opening.start(partial(opening.read, history))
        elif chosen:
            self._show_points(saved.scene.settings, chosen, start=saved.model)
        else:
            self._show_scene(SceneFile.at(path.absolute()), saved)

    def paste(self) -> None:
        self._take(QApplication.clipboard().mimeData())

    def change_columns(self) -> None:
        """The settings and the edits stay, unless the dialog reads the table anew."""
        from lrgui.ui.files.table_dialog import Proposal, TableDialog

        def read(table: Table, choice: Choice, origin: Origin | None, progress: Progress) -> Chosen:
            if source and table is source.table:
                return chosen_again(source, data, choice, settings.degree, progress)
            return chosen_from(table, choice, origin, progress)

        def show(chosen: Chosen) -> None:
            if source and chosen.source.table is source.table and document.committed is data:
                self.columns.show(chosen)
                return
            edited = self._workspace.work.edits and self._workspace.work.modified
            warning = tr("The table has been read anew, without your edits of the points. Undo brings them back.")
            self._show_points(settings, chosen, *[warning] * bool(edited))

        document = self._state.document
        source, data, settings = document.source, document.committed, self._state.settings
        if source:
            proposal = Proposal(source.origin, source.table, shown_choice(source, data))
            TableDialog(self._state, self._workspace.widget, proposal, read, show).open()

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDropEvent):  # entering and moving too
            self._dragged(event)
            return True
        return False

    @guarded
    def _dragged(self, event: QDropEvent) -> None:
        content = event.mimeData()
        if _files(content) or (content.hasText() and not content.hasUrls()):
            event.setDropAction(Qt.DropAction.CopyAction)  # on a move, the source would delete its own
            event.accept()
            if event.type() == QEvent.Type.Drop:
                self._take(content)
        else:
            event.ignore()

    def _take(self, content: QMimeData | None) -> None:
        files, text = (_files(content), content.text()) if content else ([], "")
        if len(files) > 1:
            self._state.view.say(Notice(tr("Open one file at a time."), warning=True))
        elif files:
            self.open(files[0])
        elif text.strip():
            read = partial(self._read_table, origin := Origin(text), self._as_history(origin))
            self._start(tr("Reading the pasted table…"), read)
        else:
            self._state.view.say(Notice(tr("There is nothing to paste. Copy some columns in a spreadsheet first.")))

    def _as_history(self, origin: Origin | None) -> "HistoryOpening":
        from lrgui.ui.files.histories import HistoryOpening

        start = partial(self._start, tr("Checking your history…"))
        return HistoryOpening(self._workspace, self._state.own_work().scene, origin, start)

    def _start(self, text: str, read: Callable[[Progress], Show]) -> None:
        self._workspace.loading.stop()
        self._workspace.loading = run_with_progress(
            self._state, self._workspace.widget, text, read, lambda show: show()
        )

    # On the reading thread

    def _read_file(self, history: "HistoryOpening", path: Path, progress: Progress) -> Show:
        suffix, start = path.suffix.lower(), b""
        if suffix == course.SUFFIX:
            return partial(self._show_lesson, path, course.read_lesson(path))
        with suppress(OSError):  # the reader names the cause
            if path.is_file():  # a pipe can be read only once
                with path.open("rb") as opened:
                    start = opened.read(100)
        if suffix == SUFFIX or _SCENE_START.match(start):
            return partial(self._show_scene, SceneFile.at(path), read_scene(path))
        if (suffix in WEIGHT_FORMATS and suffix != ".csv") or _WEIGHTS_START.match(start):
            return partial(self._show_weights, path, read_weights(path))
        return self._read_table(Origin(path), history if start else None, progress)

    def _read_table(self, origin: Origin, history: "HistoryOpening | None", progress: Progress) -> Show:
        """With `history`, it may turn out to be one."""
        as_points = partial(self._start, tr("Reading the table…"), partial(self._read_table, origin, None))
        try:
            table = origin.read(part(progress, 0, 0.4))
        except InputError as error:
            if show := history and history.recognise(None, as_points, progress):
                return show
            if isinstance(error, Question):
                return partial(self._ask_for_columns, origin, None, None, error)
            raise
        if show := history and history.recognise(table, as_points, progress):
            return show
        if len(table.columns) < 2 and not table.sheets:
            ask = partial(self._ask_for_columns, origin, table, Choice((), 0))
            text = tr("The table has only one column. It needs a feature and a label.")
            return partial(self._state.view.say, Notice(text, tr("Columns…"), ask, warning=True))
        if not (choice := obvious_choice(table)):
            return partial(self._ask_for_columns, origin, table, guess_choice(table, part(progress, 0.4, 1)))
        ask = partial(self._ask_for_columns, origin, table, choice)
        try:
            return partial(self._show_new_points, chosen_from(table, choice, origin, part(progress, 0.4, 1)))
        except Question:
            return ask
        except InputError as error:
            return partial(self._state.view.say, Notice(str(error), tr("Columns…"), ask, warning=True))

    # Back on the GUI thread

    def _show_scene(self, file: SceneFile, saved: SavedScene) -> None:
        self._workspace.open(saved, Work(file.path.name, file))
        remember(file.path)

    def _show_lesson(self, path: Path, lesson: Lesson) -> None:
        self._lessons.start(lesson, file=path)
        remember(path)

    def _show_weights(self, path: Path, model: FittedModel) -> None:
        def show(saved: SavedScene, work: Work, remark: str = "") -> None:
            work.weights_file = path
            self._workspace.open(saved, work)
            text = tr("These are the weights in {name}. Training is paused.", name=path.name)
            self._state.view.say(Notice(f"{text} {remark}".strip()))

        remember(path)
        own, alone = self._state.own_work(), partial(show, on_empty_canvas(model), Work(path.name))
        if not len(own.scene.data):
            alone()
            return
        work = self._workspace.work
        try:
            own = with_columns_of(model, own)
            before, (own, remark) = own.scene.data, _with_percentages_of(model, own)
            saved = on_these_points(model, own)
            source = own.source and own.source.following(before, saved.scene.data)
            show(replace(saved, source=source), work, remark)
        except InputError as error:
            self._state.view.say(Notice(str(error), tr("Show them alone"), alone, warning=True))

    def _ask_for_columns(
        self, origin: Origin, table: Table | None, choice: Choice | None, error: InputError | None = None
    ) -> None:
        from lrgui.ui.files.table_dialog import Proposal, TableDialog

        proposal = Proposal(origin, table, choice)
        TableDialog(self._state, self._workspace.widget, proposal, chosen_from, self._show_new_points, error).open()

    def _show_new_points(self, chosen: Chosen) -> None:
        """A course's convention holds for all its tables, and the next λ will be typed in it."""
        self._show_points(Settings.among({"convention": self._state.own_work().scene.settings.convention}), chosen)

    def _show_points(self, settings: Settings, chosen: Chosen, *remarks: str, start: Model | None = None) -> None:
        origin = chosen.source.origin
        if origin and isinstance(origin.content, Path):
            work = Work(origin.content.name, table=origin.content, label_file=origin.label_file)
            remember(origin.content)
        else:
            work = Work(modified=True)
        tab = self._state.own_work().tab
        self._workspace.open(SavedScene(Scene(chosen.data, settings), start, tab=tab, source=chosen.source), work)
        self.columns.report(chosen, [*remarks, *chosen.points.remarks], Notice("", tr("Columns…"), self.change_columns))


def _with_percentages_of(model: FittedModel, saved: SavedScene) -> tuple[SavedScene, str]:
    """The points with their percentages on the scale that the weights were fitted on, and a remark if it is new."""
    data, as_points = saved.scene.data, model.percent_as_points
    written = [name in saved.source.percentages for name in data.features] if saved.source else []
    if not any(written) or data.percent_as_points == as_points:
        return saved, ""
    x = np.where(written, data.x * 100 if as_points else data.x / 100, data.x)
    scene = replace(saved.scene, data=replace(data, x=x, percent_as_points=as_points))
    remark = tr("As when they were fitted, 12% is read as {value}.", value=12 if as_points else 0.12)
    return replace(saved, scene=scene, view=None), remark


def _files(content: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
