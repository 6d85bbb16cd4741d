"""The first rows of a table, with the chosen columns marked."""

from PySide6.QtGui import QBrush, QColor
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from lrgui.app.text import one_line
from lrgui.core.messages import tr
from lrgui.drawing.theme import Look
from lrgui.drawing.widgets import describe
from lrgui.formats.tables.choice import Choice
from lrgui.formats.tables.table import Table

MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 50, 100, 40


class TablePreview(QTableWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._names: list[str] = []
        self.setObjectName("preview")
        describe(self, tr("The first rows of the table"))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().setDefaultSectionSize(look.px(26))

    def show_table(self, table: Table | None) -> None:
        rows = table.preview(MOST_ROWS) if table else []
        self._names = [_short(column.name) for column in table.columns[:MOST_COLUMNS]] if table else []
        self.setRowCount(len(rows))
        self.setColumnCount(len(self._names))
        self.setVerticalHeaderLabels([str(row.number) for row in rows])
        for k, row in enumerate(rows):
            for place, cell in enumerate(row.cells[:MOST_COLUMNS]):
                self.setItem(k, place, QTableWidgetItem(_short(cell)))

    def mark(self, choice: Choice) -> None:
        roles = dict(zip(choice.features, ("x₁", "x₂"), strict=False)) | {choice.label: "y"}
        theme = self._look.theme
        self.setHorizontalHeaderLabels([f"{roles.get(place, '')}\n{name}" for place, name in enumerate(self._names)])
        for place in range(self.columnCount()):
            for k in range(self.rowCount()):
                if item := self.item(k, place):
                    item.setBackground(QBrush(QColor(theme.accent_soft if place in roles else theme.card)))
            self.resizeColumnToContents(place)
            self.setColumnWidth(place, self.columnWidth(place) + self._look.px(12))


def _short(text: str) -> str:
    return one_line(text if len(text) <= LONGEST_CELL else text[:LONGEST_CELL] + "…")
