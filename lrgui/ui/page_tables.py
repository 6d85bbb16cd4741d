"""Finding the tables of the page that is open: its `NumberTable`s, and the race's list of runners."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRegularExpression
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QWidget

from lrgui.app.exact_text import as_cell
from lrgui.core.messages import InputError, tr
from lrgui.drawing.copying import WholeTable, copy_tables, show_copy_menu
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import NumberTable


def copy_shown(state: LiveState, window: QWidget, form: str) -> None:
    """The table under the pointer or with the keyboard, or else all on the page."""
    tables = [each for each in window.findChildren(NumberTable) if _in_view(each) and each.content.headers]
    tables.sort(key=lambda table: table.mapTo(window, QPoint()).y())
    chosen = [each for each in tables if each.underMouse()] or [each for each in tables if each.hasFocus()] or tables
    if chosen:
        copy_tables(state, [table.whole() for table in chosen], form)
    elif entries := runners(window):
        copy_tables(state, [_race_table(entries)], form)
    else:
        raise InputError(tr("This page has no table to copy."))


def _in_view(table: NumberTable) -> bool:
    """Behind a lesson's stage or an enlarged plot, a page is disabled but not hidden."""
    return table.isVisible() and table.isEnabled()


def runners(window: QWidget) -> list[QWidget]:
    """The entries of the race's legend."""
    return [each for each in window.findChildren(QWidget, QRegularExpression(r"^runner_\d+$")) if each.isVisible()]


def _race_table(entries: list[QWidget]) -> WholeTable:
    rows = [[entry.accessibleName(), as_cell(getattr(entry, "value", ""))] for entry in entries]
    return WholeTable(entries[0], tr("Race"), ["", tr("Loss")], len(rows), lambda part: rows[part.start : part.stop])


class RunnersMenu(QObject):
    """A right-click on a runner, which `window` hears of as nothing under it answers."""

    def __init__(self, state: LiveState, window: QWidget, owner: QObject) -> None:
        super().__init__(owner)
        self._state, self._window = state, window
        window.installEventFilter(self)

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QContextMenuEvent):
            return False
        if (clicked := self._window.childAt(event.pos())) and clicked in (entries := runners(self._window)):
            show_copy_menu(self._state, clicked, partial(_race_table, entries), event.globalPos())
            return True
        return False
