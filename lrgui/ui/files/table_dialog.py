"""Choosing how to read a table: its sheet or encoding, and the role of each column."""

import codecs
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from lrgui.app.jobs import Job, part
from lrgui.core.messages import InputError, tr
from lrgui.drawing.file_dialog import ask_to_open
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import button, column, describe, label, row
from lrgui.formats.source import Chosen, Origin
from lrgui.formats.tables.choice import Choice, column_named, guess_choice, header_question
from lrgui.formats.tables.counts import counts_question
from lrgui.formats.tables.questions import Question, UnclearEncoding
from lrgui.formats.tables.second_file import with_test_file_of
from lrgui.formats.tables.table import Progress, Table
from lrgui.formats.tables.text import ENCODINGS, with_script
from lrgui.ui.files.progress import run_with_progress
from lrgui.ui.files.table_chooser import ColumnChooser, combo_box, fill
from lrgui.ui.keyboard import tab_in_reading_order

T = TypeVar("T")


@dataclass(frozen=True)
class Proposal:
    """A table and where the dialog starts with it. There is none while its encoding is unknown."""

    origin: Origin | None  # None once the table has been saved with a scene
    table: Table | None = None
    choice: Choice | None = None


Read = Callable[[Table, Choice, Origin | None, Progress], Chosen]


def propose(
    origin: Origin,
    progress: Progress,
    sheet: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    before: Proposal | None = None,
) -> Proposal:
    """`before` is the same table as it was read earlier, whose test rows are kept."""
    table = origin.read(part(progress, 0, 0.4), sheet, encoding, header)
    choice = guess_choice(table, part(progress, 0.4, 0.8))
    if before and before.table and before.choice:
        table = with_test_file_of(before.table, table, part(progress, 0.8, 1))
        if rule := before.choice.test_rows:
            place = column_named(table, before.table.columns[rule[0]].name)
            if place is not None and place != choice.label:
                choice = replace(choice.with_features(set(choice.features) - {place}), test_rows=(place, rule[1]))
    return Proposal(origin, table, choice)


class TableDialog(QDialog):
    """It tries each choice as it is made, and stays open, saying why, until one gives points."""

    def __init__(
        self,
        state: LiveState,
        parent: QWidget,
        proposal: Proposal,
        read: Read,
        chosen: Callable[[Chosen], object],
        error: InputError | None = None,
    ) -> None:
        """`read` runs on another thread."""
        super().__init__(parent)
        self._state, self._proposal, self._read, self._chosen = state, proposal, read, chosen
        self._first, self._job, self._trial = proposal, Job(), Job()
        self._chooser: ColumnChooser | None = None
        self.setObjectName("table_dialog")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        content = proposal.origin and proposal.origin.content
        name = content.name if isinstance(content, Path) else tr("the pasted table")
        self.setWindowTitle(tr("Columns of {name}", name=name) if content else tr("Columns"))
        self._build()
        self.finished.connect(self._stop)
        self.destroyed.connect(lambda: self._stop())  # a menu that was open may have made one more choice
        self._show_table(proposal)
        if error and not proposal.table:
            self._show_error(error)
        rows, px = len(proposal.table.columns) if proposal.table else 0, state.look.px
        self.resize(min(px(860), parent.width() - 40), min(px(310 + 28 * min(max(rows, 3), 13)), parent.height() - 40))

    def _build(self) -> None:
        px = self._state.look.px
        self._sheet = combo_box("sheet", tr("Sheet"), self._read_again)
        self._encoding = combo_box("encoding", tr("Encoding"), partial(self._read_again, answered=True))
        self._encoding.setSizeAdjustPolicy(self._encoding.SizeAdjustPolicy.AdjustToContents)
        self._encoding.setPlaceholderText(tr("Not chosen"))
        self._titles = {box: label(box.accessibleName()) for box in (self._sheet, self._encoding)}
        self._header = QCheckBox(tr("The first row names the columns"))
        self._header.setObjectName("header")
        describe(self._header, self._header.text())
        self._header.clicked.connect(lambda checked: self._read_again(header=checked))
        tip = tr("Add a file with one label for each row")
        self._label_file = button(tr("Labels from another file…"), tip, lambda: ask_to_open(self, self._join))
        self._problem = label(role="alert", wrap=True)  # while there is no table
        self._open = button(tr("Open"), tr("Open these columns and train"), self._read_points, "primary")
        cancel = button(tr("Cancel"), tr("Change nothing"), self.reject)
        self._open.setDefault(True)
        boxes = (each for box, title in self._titles.items() for each in (title, box))
        self._middle, self._messages = column(), column(self._problem)
        bottom = row(self._messages, cancel, self._open)
        top = row(*boxes, self._header, None, self._label_file, spacing=px(8))
        self.setLayout(layout := column(top, self._middle, bottom, margin=px(14), spacing=px(10)))
        layout.setStretch(1, 1)
        bottom.setStretch(0, 1)

    @guarded
    def focusNextPrevChild(self, forward: bool) -> bool:
        tab_in_reading_order(self, forward=forward)
        return True

    def _stop(self) -> None:
        self._job.stop()
        self._trial.stop()

    def _show_reading(self) -> None:
        origin, table = self._proposal.origin, self._proposal.table
        encoding = codecs.lookup(table.encoding).name if table and table.encoding else None
        encodings = dict.fromkeys([*ENCODINGS, encoding] if encoding else ENCODINGS)
        fill(self._encoding, [(name, with_script(name.upper())) for name in encodings], encoding)
        fill(self._sheet, [(name, name) for name in table.sheets] if table else [], table and table.sheet)
        for box, needed in (
            (self._encoding, encoding not in (None, "ascii") or not table),
            (self._sheet, self._sheet.count() > 1),
        ):
            box.setVisible(bool(origin and needed))
            self._titles[box].setVisible(bool(origin and needed))
        self._header.setChecked(bool(table and table.has_header))
        self._header.setVisible(bool(origin and table and not table.declared))
        self._label_file.setVisible(bool(origin and table))

    def _show_table(self, proposal: Proposal) -> None:
        self._trial.stop()
        self._proposal = proposal
        self._show_reading()
        for old in (self._chooser, self._chooser.message) if self._chooser else ():
            old.hide()
            old.setParent(None)
            old.deleteLater()
        self._chooser = None
        self._problem.setVisible(not proposal.table)
        self._open.setEnabled(bool(proposal.table))
        if proposal.table and proposal.choice:
            self._chooser = ColumnChooser(self._state, proposal.table, proposal.choice, self._try)
            self._middle.addWidget(self._chooser)
            self._messages.addWidget(self._chooser.message)
            if not self.isVisible():
                self._chooser.list.setFocus()
            self._try()

    def _read_again(self, header: bool | None = None, origin: Origin | None = None, *, answered: bool = False) -> None:
        """A guessed encoding stays a guess until it is `answered` in its own box."""

        def failed(error: InputError) -> None:
            if isinstance(error, UnclearEncoding) and not origin:  # it stays chosen, or the keys could not get past it
                self._show_table(Proposal(self._proposal.origin))
                self._encoding.setCurrentIndex(self._encoding.findData(encoding))
            self._show_error(error)

        guessed = self._proposal.table and self._proposal.table.encoding_in_doubt and not answered
        sheet, encoding = self._sheet.currentData(), None if guessed else self._encoding.currentData()
        self._show_reading()  # should it fail or be cancelled, the controls still describe the table that is shown
        if wanted := origin or self._proposal.origin:
            read = partial(propose, wanted, sheet=sheet, encoding=encoding, header=header, before=self._first)
            self._start(read, self._show_table, failed)

    def _join(self, label_file: Path) -> None:
        if origin := self._proposal.origin:
            self._read_again(self._header.isChecked(), replace(origin, label_file=label_file))

    def _reader(self, chooser: ColumnChooser) -> Callable[[Progress], Chosen]:
        return partial(self._read, chooser.table, chooser.choice, self._proposal.origin)

    def _try(self) -> None:
        self._trial.stop()
        if self._chooser:
            self._trial = self._state.jobs.start_long(self._reader(self._chooser), partial(self._tried, self._chooser))

    def _tried(self, chooser: ColumnChooser, outcome: Future[Chosen]) -> None:
        table, choice = chooser.table, chooser.choice
        header = None if self._header.isHidden() else header_question(table)
        counts = None if choice.counting else counts_question(table, choice.label)
        try:
            chooser.show_points(outcome.result().data)
        except InputError as error:
            chooser.show_error(error)
            if isinstance(error, Question):
                counts = header = None
            if isinstance(error, UnclearEncoding):  # so that the one guessed can be chosen too
                self._encoding.setCurrentIndex(-1)
        if header and table.has_header:
            chooser.say(tr("{problem} If it holds data, untick “{box}”.", problem=header, box=self._header.text()))
        elif header:
            chooser.say(tr("{problem} If it holds names, tick “{box}”.", problem=header, box=self._header.text()))
        elif counts:
            chooser.say(tr("{problem} If so, give a column the role Counts, Trials or Failures.", problem=counts))
        self._open.setText(tr("Open anyway") if counts else tr("Open"))

    def _show_error(self, error: InputError) -> None:
        if self._chooser:
            self._chooser.show_error(error)
        else:
            self._problem.setText(str(error))

    def _read_points(self) -> None:
        def finish(chosen: Chosen) -> None:
            self.accept()
            self._chosen(chosen)

        if self._chooser:
            self._chooser.read_codes()  # a click on Open leaves the focus in the field
            self._start(self._reader(self._chooser), finish, self._show_error)

    def _start(
        self, read: Callable[[Progress], T], done: Callable[[T], object], failed: Callable[[InputError], object]
    ) -> None:
        self._stop()
        self._job = run_with_progress(self._state, self, tr("Reading the table…"), read, done, failed)
