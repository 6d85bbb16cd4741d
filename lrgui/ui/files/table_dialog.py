"""Choosing how to read a table: its sheet or encoding, the features, the label and the classes to keep."""

import codecs
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QListWidget, QListWidgetItem, QWidget

from lrgui.app.jobs import Job
from lrgui.app.text import one_line
from lrgui.core.limits import MAX_CLASSES
from lrgui.core.messages import InputError, tr
from lrgui.data.labels import listed
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import button, column, describe, label, row, set_role
from lrgui.formats.tables.choice import Choice, guess_choice, header_question
from lrgui.formats.tables.counts import counts_question
from lrgui.formats.tables.numbers import Notation
from lrgui.formats.tables.points import Points, read_classes, read_points
from lrgui.formats.tables.questions import AmbiguousNumbers, UnclearClasses, UnclearEncoding
from lrgui.formats.tables.table import Progress
from lrgui.formats.tables.text import ENCODINGS
from lrgui.ui.files.progress import run_with_progress
from lrgui.ui.files.table_preview import TablePreview
from lrgui.ui.files.table_source import TableSource

T = TypeVar("T")
Check = Qt.CheckState


class TableDialog(QDialog):
    """It stays open, and says why, until the choices give points."""

    def __init__(
        self,
        state: LiveState,
        parent: QWidget,
        source: TableSource,
        chosen: Callable[[TableSource, Points], object],
        error: InputError | None = None,
    ) -> None:
        super().__init__(parent)
        self._state, self._source, self._chosen = state, source, chosen
        self._job = Job()
        self._codes = source.choice.notation.missing if source.choice else ()
        self._classes_asked = bool(source.choice and source.choice.classes)  # then even all of them is an answer
        self._shows_error = False
        self.setObjectName("table_dialog")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        name = source.origin.name if isinstance(source.origin, Path) else tr("the pasted table")
        self.setWindowTitle(tr("Columns of {name}", name=name))
        self._build()
        self.resize(min(state.look.px(980), parent.width() - 40), min(state.look.px(480), parent.height() - 40))
        self.finished.connect(lambda: self._job.stop())
        self._show_table(source)
        if error:
            self._show_error(error)

    def _build(self) -> None:
        look = self._state.look
        self._form = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._sheet = self._box("sheet", tr("Sheet"), lambda: self._read_again(header=None))
        self._encoding = self._box("encoding", tr("Encoding"), lambda: self._read_again(header=None))
        self._decimal = self._box("decimal", tr("Decimal mark"), self._check)
        self._first = self._box("first_feature", tr("Feature x₁"), self._check)
        self._second = self._box("second_feature", tr("Feature x₂"), self._check)
        self._label = self._box("label", tr("Label y"), lambda: self._list_classes(None))
        self._classes = QListWidget()
        self._classes.setObjectName("classes")
        describe(self._classes, tr("Classes"), tr("The classes to keep. Rows of the others are left out."))
        self._classes.itemChanged.connect(self._check)
        self._form.addRow(tr("Classes"), self._classes)
        self._header = QCheckBox(tr("The first row names the columns"))
        self._header.setObjectName("header")
        describe(self._header, self._header.text())
        self._header.clicked.connect(lambda checked: self._read_again(header=checked))
        self._form.addRow(self._header)
        self._missing = QCheckBox(tr("Leave out {codes}", codes=listed(self._codes).replace("-", "−")))
        self._missing.setObjectName("missing")
        describe(self._missing, self._missing.text())
        self._missing.setChecked(True)
        self._missing.clicked.connect(lambda: self._list_classes(None))
        self._form.addRow(self._missing)
        self._form.setRowVisible(self._missing, bool(self._codes))
        choices = QWidget()
        choices.setLayout(column(self._form))
        self._preview = TablePreview(look)
        self._message = label(wrap=True)
        self._message.setObjectName("message")
        self._message.setMinimumHeight(look.px(40))
        self._open = button(tr("Open"), tr("Open these columns and train"), self._read_points, "primary")
        self._open.setDefault(True)
        top = row(self._preview, choices, spacing=look.px(14))
        bottom = row(self._message, button(tr("Cancel"), tr("Change nothing"), self.reject), self._open)
        layout = column(top, bottom, margin=look.px(14))
        for each in (top, bottom, layout):
            each.setStretch(0, 1)
        self.setLayout(layout)
        self._first.setFocus()

    def _box(self, name: str, title: str, changed: Callable[[], object]) -> QComboBox:
        box = QComboBox(minimumContentsLength=16)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setObjectName(name)
        describe(box, title)
        box.activated.connect(lambda: changed())
        self._form.addRow(title, box)
        return box

    def _show_reading(self) -> None:
        table = self._source.table
        encoding = codecs.lookup(table.encoding).name if table and table.encoding else None
        encodings = dict.fromkeys([*ENCODINGS, encoding] if encoding else ENCODINGS)
        _fill(self._encoding, [(name, name.upper()) for name in encodings], encoding)
        _fill(self._sheet, [(name, name) for name in table.sheets] if table else [], table and table.sheet)
        self._form.setRowVisible(self._encoding, bool(encoding or not table))
        self._form.setRowVisible(self._sheet, self._sheet.count() > 1)
        self._header.setChecked(bool(table and table.has_header))

    def _show_table(self, source: TableSource) -> None:
        self._source, table = source, source.table
        self._preview.show_table(table)
        self._show_reading()
        decimal = source.choice and source.choice.notation.decimal
        _fill(self._decimal, [(None, tr("Not chosen")), (".", tr("Point: 1.5")), (",", tr("Comma: 1,5"))], decimal)
        self._form.setRowVisible(self._decimal, bool(decimal))
        self._open.setEnabled(bool(table))
        self._header.setEnabled(bool(table))
        if not table:
            self._classes.clear()
            return
        choice = source.choice or guess_choice(table)
        columns = [(place, each.name) for place, each in enumerate(table.columns)]
        first, second, *_ = *choice.features, None, None
        _fill(self._first, columns, first)
        _fill(self._second, [(None, tr("None (one feature)")), *columns], second)
        _fill(self._label, columns, choice.label)
        self._list_classes(choice.classes)

    def _read_again(self, header: bool | None) -> None:
        def failed(error: InputError) -> None:
            if isinstance(error, UnclearEncoding):  # it stays chosen, or the arrow keys could never get past it
                self._show_table(replace(self._source, table=None, choice=None))
                self._encoding.setCurrentIndex(self._encoding.findData(encoding))
            self._show_error(error)

        sheet, encoding = self._sheet.currentData(), self._encoding.currentData()
        read = partial(self._source.read, sheet=sheet, encoding=encoding, header=header)
        self._show_reading()  # should it fail or be cancelled, the controls still describe the preview
        self._start(read, self._show_table, failed)

    def _list_classes(self, ticked: tuple[str, ...] | None) -> None:
        def show(names: tuple[str, ...]) -> None:
            self._classes.blockSignals(True)
            for name in names:
                item = QListWidgetItem(one_line(name))
                item.setData(Qt.ItemDataRole.UserRole, name)
                keep = name in ticked if ticked else len(names) <= MAX_CLASSES
                item.setCheckState(Check.Checked if keep else Check.Unchecked)
                self._classes.addItem(item)
            self._classes.blockSignals(False)
            if not self._shows_error:
                self._check()

        self._classes.clear()
        self._check()
        if table := self._source.table:
            self._start(
                partial(read_classes, table, self._label.currentData(), self._notation()), show, self._show_error
            )

    def _ticked(self) -> tuple[str, ...]:
        items = map(self._classes.item, range(self._classes.count()))
        return tuple(item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Check.Checked)

    def _choice(self) -> Choice:
        features = tuple(place for box in (self._first, self._second) if (place := box.currentData()) is not None)
        ticked = self._ticked()
        classes = None if len(ticked) == self._classes.count() and not (self._classes_asked and ticked) else ticked
        return Choice(features, self._label.currentData(), classes, self._notation())

    def _notation(self) -> Notation:
        return Notation(self._decimal.currentData(), self._codes if self._missing.isChecked() else ())

    def _check(self) -> None:
        if not (table := self._source.table):
            return
        choice, ticked = self._choice(), self._ticked()
        self._preview.mark(choice)
        header, counts = header_question(table), counts_question(table, choice.label)
        if len({*choice.features, choice.label}) <= len(choice.features):
            text = tr("The features and the label must be different columns.")
        elif header:
            text = tr("{problem} If it holds names, tick “{box}”.", problem=header, box=self._header.text())
        elif counts:
            text = tr("{problem} lrgui cannot fit counts yet: it would read each row as one case.", problem=counts)
        elif self._classes.count() > 1 and not 2 <= len(ticked) <= MAX_CLASSES:
            text = tr("Tick from 2 to {limit} classes, or choose another label.", limit=MAX_CLASSES)
        elif len(ticked) == 2:
            text = tr("Rows: {count:,}. The class “{name}” is y = 1.", count=len(table), name=one_line(ticked[1]))
        else:
            text = tr("Rows: {count:,}.", count=len(table))
        self._message.setText(text)
        set_role(self._message, "alert" if header or counts else "muted")
        self._open.setText(tr("Open anyway") if counts else tr("Open"))
        self._shows_error = False

    def _show_error(self, error: InputError) -> None:
        self._shows_error = True
        self._message.setText(str(error))
        set_role(self._message, "alert")
        if isinstance(error, AmbiguousNumbers):
            self._form.setRowVisible(self._decimal, True)
        if isinstance(error, UnclearClasses):
            self._classes_asked = True
            self._message.setText(tr("{problem} Tick the classes to keep.", problem=error))

    def _read_points(self) -> None:
        def finish(points: Points) -> None:
            self.accept()
            self._chosen(replace(self._source, choice=choice), points)

        if table := self._source.table:
            choice = self._choice()
            self._start(partial(read_points, table, choice), finish, self._show_error)

    def _start(
        self, read: Callable[[Progress], T], done: Callable[[T], object], failed: Callable[[InputError], object]
    ) -> None:
        self._job.stop()
        self._job = run_with_progress(self._state, self, tr("Reading the table…"), read, done, failed)


def _fill(box: QComboBox, options: Iterable[tuple[object, str]], selected: object) -> None:
    box.clear()
    values = []
    for value, text in options:
        box.addItem(one_line(text), value)
        values.append(value)
    box.setCurrentIndex(values.index(selected) if selected in values else -1)
