"""The controls that make a Choice of columns. The dialog and the popover both show them."""

import re
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QListWidget, QListWidgetItem, QMenu, QWidget

from lrgui.app.jobs import Job
from lrgui.app.text import as_menu_text, one_line
from lrgui.core.label_types import label_key
from lrgui.core.limits import MAX_CLASSES
from lrgui.core.messages import InputError, tr
from lrgui.data.dataset import Dataset
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import button, column, describe, label, row, set_role
from lrgui.formats.tables.choice import Choice
from lrgui.formats.tables.gaps import Gaps, find_gaps
from lrgui.formats.tables.points import read_classes
from lrgui.formats.tables.questions import AmbiguousDates, AmbiguousNumbers, UnclearClasses
from lrgui.formats.tables.table import Progress, Table
from lrgui.ui.files.table_columns import LONGEST_TEXT, ColumnList, checked_action
from lrgui.ui.files.table_roles import with_all, with_interaction_toggled
from lrgui.views.common.wording import short

Check = Qt.CheckState
FEW_COLUMNS = 12  # that need no search


class ColumnChooser(QWidget):
    """It calls `changed` whenever the user has changed `choice`, and is then told what became of it."""

    def __init__(self, state: LiveState, table: Table, choice: Choice, changed: Callable[[], object]) -> None:
        super().__init__()
        self._state, self._changed, self._survey = state, changed, Job()
        self._class_names: tuple[str, ...] = ()
        self._classes_asked = choice.classes is not None  # then even all of them is an answer
        self._data: Dataset | None = None  # that the choice gives, unless there is something else to say
        self.table, self._choice = table, choice
        self.list = ColumnList(state.look, table, choice, self._choose)
        self.message = label(wrap=True)
        self.message.setObjectName("message")
        self.message.setMinimumHeight(state.look.px(40))
        self.setLayout(layout := column(self._tools(), self.list, self._form()))
        layout.setStretch(1, 1)
        self.show_choice(choice)
        self.destroyed.connect(lambda: self._survey.stop())

    @property
    def choice(self) -> Choice:
        answer = self._classes_asked and self._choice.classes is None and not self._choice.counts_successes
        return replace(self._choice, classes=self._class_names or None) if answer else self._choice

    def _tools(self) -> QWidget:
        search = QLineEdit(placeholderText=tr("Find a column"), clearButtonEnabled=True)
        search.setObjectName("search")
        describe(search, tr("Find a column"))
        search.textChanged.connect(self.list.show_only)
        tick_all = button(tr("Tick all"), tr("Use every column that is listed and can be a feature"), self._tick_all)
        tick_none = button(tr("Tick none"), tr("Use none of the listed columns as a feature"), self._tick_none)
        for each in (tick_all, tick_none):
            each.setAutoDefault(False)
        tools = QWidget()
        tools.setLayout(row(tick_all, tick_none, None, search))
        search.setVisible(len(self.table.columns) > FEW_COLUMNS)
        if len(self.table.columns) <= 4:
            tools.hide()
        return tools

    def _form(self) -> QFormLayout:
        px = self._state.look.px
        form = self._rows = QFormLayout(verticalSpacing=px(6), horizontalSpacing=px(12))
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._classes = QListWidget()
        self._classes.setObjectName("classes")
        self._classes.setFlow(QListWidget.Flow.LeftToRight)
        self._classes.setResizeMode(QListWidget.ResizeMode.Adjust)
        self._classes.setWrapping(True)
        self._classes.setStyleSheet("QListWidget { background: transparent; border: none; }")
        self._classes.setSpacing(px(4))
        self._classes.setFixedHeight(px(32))
        self._classes.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        describe(self._classes, tr("Classes"), tr("The classes to keep. Rows of the others are left out."))
        self._classes.itemChanged.connect(self._tick_classes)
        self._interactions = button("", tr("Let the effect of one feature depend on another"))
        self._interactions.setObjectName("interactions")
        self._interactions.setAccessibleName(tr("Interactions"))
        self._interactions.setAutoDefault(False)
        self._interactions.setMenu(menu := QMenu(self._interactions))
        menu.aboutToShow.connect(partial(self._list_interactions, menu))
        self._missing = QLineEdit(placeholderText=tr("such as -999, 9999"))
        self._missing.setObjectName("missing")
        describe(
            self._missing, tr("Missing codes"), tr("Values that stand for a missing one, beside empty cells and NA")
        )
        self._missing.editingFinished.connect(self.read_codes)
        self._decimal = self._notation_box(
            "decimal", tr("Decimal mark"), {".": tr("Point: 1.5"), ",": tr("Comma: 1,5")}
        )
        self._dates = self._notation_box(
            "dates", tr("Dates"), {"dmy": tr("Day first: 31/12/2024"), "mdy": tr("Month first: 12/31/2024")}
        )
        form.addRow(tr("Classes"), self._classes)
        self._interactions_row = row(self._interactions, None)
        form.addRow(tr("Interactions"), self._interactions_row)
        form.addRow(tr("Missing codes"), self._missing)
        for box in (self._decimal, self._dates):
            form.addRow(box.accessibleName(), box)
            form.setRowVisible(box, False)
        return form

    def _notation_box(self, name: str, title: str, options: dict[str, str]) -> QComboBox:
        box = combo_box(name, title, lambda: self._write_notation(**{name: box.currentData()}))
        fill(box, [(None, tr("Not chosen")), *options.items()], None)
        return box

    def show_choice(self, choice: Choice) -> None:
        if (choice.label, choice.counts_successes) != (self._choice.label, self._choice.counts_successes):
            self._classes_asked = False
            self._list_classes(())
        self._choice = self.list.columns.choice = choice
        self.list.columns.refresh()
        self._mark_classes()
        self._rows.setRowVisible(self._classes, not choice.counts_successes)
        self._rows.setRowVisible(self._interactions_row, len(self.table.columns) > 2)
        self._interactions.setEnabled(len(choice.features) > 1)
        pairs = ", ".join(map(self._pair_name, choice.interactions)) or tr("None##interactions")
        self._interactions.setText(as_menu_text(short(pairs, 56)) + " ▾")
        if not self._missing.isModified():
            self._missing.setText(", ".join(choice.notation.missing))
        for box, value in ((self._decimal, choice.notation.decimal), (self._dates, choice.notation.dates)):
            box.setCurrentIndex(max(0, box.findData(value)))
            if value:
                self._rows.setRowVisible(box, True)
        self._survey.stop()
        self._survey = self._state.jobs.start_long(partial(_survey, self.table, choice), self._show_survey)

    def show_points(self, data: Dataset) -> None:
        self.list.show_levels(data)
        self._data = data
        self._sum_up()

    def show_error(self, error: InputError) -> None:
        text = str(error)
        if isinstance(error, AmbiguousNumbers | AmbiguousDates):
            self._rows.setRowVisible(self._dates if isinstance(error, AmbiguousDates) else self._decimal, True)
        if isinstance(error, UnclearClasses):
            self._classes_asked, text = True, tr("{problem} Tick the classes to keep.", problem=error)
        self.say(text)

    def say(self, text: str, role: str = "alert") -> None:
        self._data = None
        self.message.setText(text)
        set_role(self.message, role)

    def _choose(self, choice: Choice) -> None:
        if choice != self._choice:
            self.show_choice(choice)
            self._changed()

    def _show_survey(self, outcome: Future[tuple[Gaps, tuple[str, ...]]]) -> None:
        self.list.columns.gaps, names = outcome.result()
        self.list.columns.refresh()
        self._list_classes(names)
        self._sum_up()

    def _sum_up(self) -> None:
        if (data := self._data) is None:
            return
        parts, gaps = [], self.list.columns.gaps
        if gaps and gaps.left_out:
            message = tr("{used:,} of {rows:,} rows remain; the other {left_out:,} lack a value.")
            parts.append(message.format(used=gaps.rows - gaps.left_out, rows=gaps.rows, left_out=gaps.left_out))
        elif gaps:
            parts.append(tr("Rows: {count:,}.", count=gaps.rows))
        if data.cases is not None:
            parts.append(tr("Cases: {count:,}.", count=data.total))
        if data.test is not None:
            parts.append(tr("Test cases: {count:,}.", count=data.rows(np.flatnonzero(data.test)).total))
        name = self._name(self._choice.label)  # it may have scrolled out of sight
        if self._choice.counts_successes:
            meaning = tr("“{label}” counts the successes.", label=name)
        elif len(data.classes) == 2:
            meaning = tr("y = 1 where “{label}” is “{name}”.", label=name, name=short(data.classes[1], LONGEST_TEXT))
        else:
            meaning = tr("The label is “{label}”.", label=name)
        self.message.setText(f"{' '.join(parts)}\n{meaning}".strip())
        set_role(self.message, "")

    def _tick_all(self) -> None:
        unusable = {*gaps.problems, *gaps.free_text} if (gaps := self.list.columns.gaps) else set()
        self._choose(with_all(self.table, self._choice, (k for k in self.list.shown_places() if k not in unusable)))

    def _tick_none(self) -> None:
        self._choose(self._choice.with_features(set(self._choice.features) - set(self.list.shown_places())))

    def _list_classes(self, names: tuple[str, ...]) -> None:
        if names != self._class_names:
            self._class_names, px = names, self._state.look.px
            width = QFontMetrics(self._state.look.font()).horizontalAdvance
            self._classes.clear()
            for name in names:
                item = QListWidgetItem(short(name, LONGEST_TEXT))
                item.setSizeHint(QSize(width(item.text()) + px(40), px(24)))  # the style's own leaves out the tick
                self._classes.addItem(item)
            many = sum(width(short(name, LONGEST_TEXT)) + px(48) for name in names) > self._classes.width()
            self._classes.setFixedHeight(px(62 if many else 32))
            self._mark_classes()

    def _mark_classes(self) -> None:
        names, chosen = self._class_names, self._choice.classes
        kept = set(map(label_key, chosen if chosen is not None else names if len(names) <= MAX_CLASSES else ()))
        with QSignalBlocker(self._classes):
            for k, name in enumerate(names):
                self._classes.item(k).setCheckState(Check.Checked if label_key(name) in kept else Check.Unchecked)

    def _tick_classes(self) -> None:
        names = self._class_names
        ticked = tuple(name for k, name in enumerate(names) if self._classes.item(k).checkState() == Check.Checked)
        self._choose(replace(self._choice, classes=None if ticked == names[:MAX_CLASSES] == names else ticked))

    def _name(self, place: int) -> str:
        return short(self.table.columns[place].name, LONGEST_TEXT)

    def _pair_name(self, pair: tuple[int, int]) -> str:
        return " × ".join(self._name(k) for k in pair)

    def _list_interactions(self, menu: QMenu) -> None:
        """Each feature has a submenu, which is filled only when it opens: 500 features have 124,750 pairs."""
        menu.clear()
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        features = self._choice.features
        for pair in combinations(features, 2) if len(features) <= 5 else self._choice.interactions:
            self._offer_pair(menu, self._pair_name(pair), *pair)
        menu.addSeparator()
        for place in features if len(features) > 5 else ():
            partners = menu.addMenu(as_menu_text(self._name(place)) + " ×")
            partners.aboutToShow.connect(partial(self._list_partners, partners, place))

    def _list_partners(self, menu: QMenu, first: int) -> None:
        menu.clear()
        for second in self._choice.features:
            if second != first:
                self._offer_pair(menu, self._name(second), first, second)

    def _offer_pair(self, menu: QMenu, text: str, first: int, second: int) -> None:
        chosen = {first, second} in map(set, self._choice.interactions)
        checked_action(menu, text, chosen, lambda: self._choose(with_interaction_toggled(self._choice, first, second)))

    def read_codes(self) -> None:
        if self._missing.isModified():
            self._missing.setModified(False)
            codes = (code.strip().replace("−", "-") for code in re.split("[,;，；、]", self._missing.text()))
            self._write_notation(missing=tuple(filter(None, codes)))

    def _write_notation(self, **changes: Any) -> None:
        self._choose(replace(self._choice, notation=replace(self._choice.notation, **changes)))


def _survey(table: Table, choice: Choice, progress: Progress) -> tuple[Gaps, tuple[str, ...]]:
    gaps = find_gaps(table, choice, progress)
    with suppress(InputError):  # reading the points names the cause
        return gaps, () if choice.counts_successes else read_classes(table, choice.label, choice.notation, progress)
    return gaps, ()


def combo_box(name: str, title: str, changed: Callable[[], object]) -> QComboBox:
    box = QComboBox(minimumContentsLength=10)
    box.setObjectName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    describe(box, title)
    box.activated.connect(lambda: changed())
    return box


def fill(box: QComboBox, options: Iterable[tuple[object, str]], selected: object) -> None:
    box.clear()
    values = []
    for value, text in options:
        box.addItem(one_line(text), value)
        values.append(value)
    box.setCurrentIndex(values.index(selected) if selected in values else -1)
