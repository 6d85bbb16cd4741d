"""The list of a table's columns, each with its tick, its role, its first values and what it costs in rows."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView

from lrgui.app.text import as_menu_text, as_tooltip, one_line
from lrgui.core.encoding import Category
from lrgui.core.messages import phrase, tr
from lrgui.data.dataset import Dataset
from lrgui.drawing.guard import guarded
from lrgui.drawing.theme import Look
from lrgui.drawing.widgets import describe
from lrgui.formats.tables.choice import Choice
from lrgui.formats.tables.gaps import Gaps
from lrgui.formats.tables.table import Table
from lrgui.ui.files.table_roles import ROLES, feature_role, role_of, roles_for, with_reference_level, with_role
from lrgui.views.common.wording import short

Index = QModelIndex | QPersistentModelIndex
Data = Qt.ItemDataRole
NAME, ROLE, REFERENCE, VALUES, LEFT_OUT = range(5)
HEADINGS = (
    (phrase("Column"), phrase("Tick a column to make it a feature")),
    (phrase("Role"), phrase("What the column is used as")),
    (phrase("Reference"), phrase("The level that a category's others are compared with")),
    (phrase("First values"), phrase("The column's first rows")),
    (phrase("Rows left out"), phrase("The rows that only this column's missing values cost, or would cost (+)")),
)
ROW_HEIGHT, HEADING_HEIGHT = 28, 30
VALUES_SHOWN, LONGEST_TEXT, LONGEST_LEVEL = 20, 40, 16


class ColumnModel(QAbstractTableModel):
    def __init__(self, look: Look, table: Table, choice: Choice, choose: Callable[[Choice], object]) -> None:
        super().__init__()
        self._look, self._choose = look, choose
        self.table, self.choice = table, choice
        self.gaps: Gaps | None = None
        self.categories: dict[str, Category] = {}  # by name, as they were read last
        self._first_rows = table.preview(VALUES_SHOWN)

    def refresh(self) -> None:
        self.dataChanged.emit(self.index(0, NAME), self.index(self.rowCount() - 1, LEFT_OUT))

    def role(self, place: int) -> str:
        return role_of(self.table, self.choice, place)

    def category(self, place: int) -> Category | None:
        return self.categories.get(self.table.columns[place].name) if self.role(place) == "category" else None

    def toggle(self, place: int) -> None:
        role = feature_role(self.table, self.choice, place) if self.role(place) == "unused" else "unused"
        self._choose(with_role(self.table, self.choice, place, role))

    @guarded
    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.table.columns)

    @guarded
    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(HEADINGS)

    @guarded
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Data.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        title, tip = map(tr, HEADINGS[section])
        answers: dict[int, object] = {Data.DisplayRole: title, Data.ToolTipRole: as_tooltip(tip)}
        return _alignment(section) if role == Data.TextAlignmentRole else answers.get(role)

    @guarded
    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        place, part = index.row(), index.column()
        if role == Data.DisplayRole:
            return self._text(place, part)
        if role == Data.ToolTipRole:
            if part == LEFT_OUT and self.gaps and place in self.gaps.free_text:
                return as_tooltip(tr("Its values are not numbers, and repeat too seldom to be a category."))
            if part == LEFT_OUT and self.gaps and place in self.gaps.problems:
                return as_tooltip(str(self.gaps.problems[place]))
            return as_tooltip(f"{self._text(place, NAME)}: {short(self._text(place, VALUES), 120)}")
        if role == Data.CheckStateRole and part == NAME:
            return Qt.CheckState.Unchecked if self.role(place) == "unused" else Qt.CheckState.Checked
        if role == Data.ForegroundRole:
            return QColor(self._colour(place, part))
        if role == Data.FontRole and place == self.choice.label and part <= ROLE:
            return self._look.font(bold=True)
        return _alignment(part) if role == Data.TextAlignmentRole else None

    def _text(self, place: int, part: int) -> str:
        if part == NAME:
            return one_line(self.table.columns[place].name)
        if part == ROLE and place in self.choice.splitting and self.role(place) == "unused":
            return tr("Test rows") + " ▾"
        if part == ROLE:
            successes = place == self.choice.label and self.choice.counts_successes
            return (tr("Successes y") if successes else tr(ROLES[self.role(place)][0])) + " ▾"
        if part == REFERENCE:
            category = self.category(place)
            return short(category.levels[category.reference], LONGEST_LEVEL) + " ▾" if category else ""
        if part == VALUES:
            return "  ·  ".join(_value(row.cells[place]) for row in self._first_rows)
        if not self.gaps:
            return ""
        change = self.gaps.change[place]
        if place in self.gaps.free_text and not change:
            return tr("free text")
        if place in self.gaps.problems:
            return tr("unreadable")
        return f"{change:+,}".removeprefix("-") if change else ""

    def _colour(self, place: int, part: int) -> str:
        theme, role = self._look.theme, self.role(place)
        if role == "unused" or part == VALUES:
            return theme.muted
        return theme.warning if part == LEFT_OUT else theme.ink if place in self.choice.features else theme.accent


class ColumnList(QTableView):
    """A click or Space ticks a column, or opens the menu of its role or its reference."""

    def __init__(self, look: Look, table: Table, choice: Choice, choose: Callable[[Choice], object]) -> None:
        super().__init__(wordWrap=False, showGrid=False)
        self.setTabKeyNavigation(False)
        self._look, self._choose, px, theme = look, choose, look.px, look.theme
        self.columns = ColumnModel(look, table, choice, choose)
        self.columns.setParent(self)
        self.setModel(self.columns)
        self.setObjectName("column_list")
        describe(self, tr("The columns of the table"))
        self.setToolTip("")
        self.setAccessibleDescription(tr("Space ticks a column, or opens the menu of its role or its reference."))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet(
            f"QTableView {{ border: 1px solid {theme.border}; outline: none; }}"
            f"QTableView::item {{ border: none; padding: 0 {px(3)}px; }}"
            f"QTableView::item:focus, QTableView::item:hover {{ background: {theme.accent_soft}; }}"
        )
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(px(ROW_HEIGHT))
        header, width = self.horizontalHeader(), QFontMetrics(look.font(bold=True)).horizontalAdvance
        header.setFixedHeight(px(HEADING_HEIGHT))
        header.setSectionsClickable(False)
        header.setSectionResizeMode(VALUES, QHeaderView.ResizeMode.Stretch)
        names = sorted((column.name for column in table.columns), key=len)[-8:]
        self.setColumnWidth(NAME, min(px(220), max(map(width, [*names, "x" * 6])) + px(44)))
        self.setColumnWidth(ROLE, width(tr("Successes y") + " ▾") + px(24))
        self.setColumnWidth(LEFT_OUT, width(tr("Rows left out")) + px(16))
        self.setMinimumHeight(min(len(table.columns), 5) * px(ROW_HEIGHT) + px(HEADING_HEIGHT) + 2)
        self.hideColumn(REFERENCE)
        self.setCurrentIndex(self.columns.index(0, NAME))
        self.clicked.connect(self._operate)

    def show_levels(self, data: Dataset) -> None:
        self.columns.categories = {data.features[each.feature]: each for each in data.encoding.categories}
        self.setColumnHidden(REFERENCE, not data.encoding.categories)
        texts = [short(levels[at], LONGEST_LEVEL) + " ▾" for _, levels, at in data.encoding.categories]
        widest = max(map(QFontMetrics(self._look.font()).horizontalAdvance, [tr("Reference"), *texts]))
        self.setColumnWidth(REFERENCE, widest + self._look.px(24))
        self.columns.refresh()

    def hide_values(self) -> None:
        """To be narrow. A name's tip still has them."""
        self.hideColumn(VALUES)
        self.horizontalHeader().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)

    def show_only(self, text: str) -> None:
        for place, column in enumerate(self.columns.table.columns):
            self.setRowHidden(place, text.strip().casefold() not in column.name.casefold())

    def shown_places(self) -> list[int]:
        return [place for place in range(self.columns.rowCount()) if not self.isRowHidden(place)]

    @guarded
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # a quick second click counts too

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self._operate(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _operate(self, index: QModelIndex) -> None:
        model, place = self.columns, index.row()
        if index.column() == NAME and place != model.choice.label:
            model.toggle(place)
        elif index.column() <= ROLE:  # the label cannot be unticked, and its menu says why
            menu = self._menu()
            for role in ["label"] if place == model.choice.label else roles_for(model.table, place):
                pick = partial(self._change, partial(with_role, model.table), place, role)
                checked_action(menu, tr(ROLES[role][0]), role == model.role(place), pick, tr(ROLES[role][1]))
            if place == model.choice.label:
                menu.addAction(tr("To change it, make another column the label")).setEnabled(False)
            self._pop_up(menu, index)
        elif index.column() == REFERENCE and (category := model.category(place)):
            menu = self._menu()
            for k, level in enumerate(category.levels):
                pick = partial(self._change, with_reference_level, place, level)
                checked_action(menu, short(level, LONGEST_TEXT), k == category.reference, pick)
            self._pop_up(menu, index)

    def _change(self, change: Callable[[Choice, int, str], Choice], place: int, value: str) -> None:
        self._choose(change(self.columns.choice, place, value))

    def _menu(self) -> QMenu:
        menu = QMenu(self, toolTipsVisible=True)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def _pop_up(self, menu: QMenu, index: QModelIndex) -> None:
        menu.popup(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))
        menu.setActiveAction(next((each for each in menu.actions() if each.isChecked()), menu.actions()[0]))


def checked_action(menu: QMenu, text: str, checked: bool, chosen: Callable[[], object], tip: str = "") -> None:
    action = menu.addAction(as_menu_text(text))
    action.setCheckable(True)
    action.setChecked(checked)
    action.setToolTip(as_tooltip(tip or text))
    action.triggered.connect(lambda: chosen())


def _value(cell: str) -> str:
    """A program may have written 17.3 as 17.300000 or 17.299999999999997."""
    if "." in cell and (len(cell) > 15 or (cell.endswith("000") and len(cell.rpartition(".")[2]) > 3)):
        with suppress(ValueError):
            cell = f"{float(cell):.{7 if abs(float(cell)) < 1e6 else 15}g}"
    return short(cell, LONGEST_TEXT) or "–"


def _alignment(part: int) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if part == LEFT_OUT else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter
