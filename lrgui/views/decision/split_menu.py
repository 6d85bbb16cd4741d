"""The button that says which rows are tested on, and chooses others."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton

from lrgui.app.columns import ColumnChange
from lrgui.app.jobs import Job
from lrgui.app.text import as_menu_text
from lrgui.core.messages import InputError, tr
from lrgui.data.labels import listed
from lrgui.drawing.file_dialog import ask_to_open
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import describe
from lrgui.formats.source import Source
from lrgui.formats.tables.gaps import column_levels
from lrgui.formats.tables.points import split_rule

USUAL_SHARE = 0.3
MOST_VALUES = 60  # of a column, to choose from


class SplitButton(QPushButton):
    def __init__(self, state: LiveState) -> None:
        super().__init__()
        self._state, self._change, self._listing = state, ColumnChange(state), Job()
        self.setObjectName("test_rows")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self, tr("Test rows"), tr("Which rows to test on, and never train on"))
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._list_ways)
        self.setMenu(self._menu)

    def refresh(self) -> None:
        source, share = self._state.document.source, self._state.settings.holdout
        if source and self._state.data.has_test_rows:
            test = source.table.test
            rows = test.file.name if test and test.file else split_rule(source.table, source.choice)
        else:
            rows = tr("at random") if share else tr("none##test rows")
        self.setText(as_menu_text(tr("Test rows: {rows}", rows=listed([rows]))) + " ▾")

    def _list_ways(self) -> None:
        self._menu.clear()
        for old in self._menu.findChildren(QMenu):
            old.deleteLater()
        if not (source := self._state.document.source):
            return
        given, share = self._state.data.has_test_rows, self._state.settings.holdout
        _offer(self._menu, tr("None##test rows"), not given and not share, partial(self._at_random, 0.0))
        _offer(self._menu, tr("At random"), not given and bool(share), partial(self._at_random, share or USUAL_SHARE))
        columns = self._menu.addMenu(tr("By a column's value"))
        columns.aboutToShow.connect(partial(self._list_columns, columns, source))
        from_file = partial(ask_to_open, self.window(), self._change.test_on_file)
        _offer(self._menu, tr("From a second file…"), given and source.table.test is not None, from_file)

    def _list_columns(self, menu: QMenu, source: Source) -> None:
        taken = {source.choice.label, *source.choice.counting}
        for place, column in enumerate(source.table.columns) if menu.isEmpty() else ():
            measured = column.kind == "number" and not (column.categorical or column.whole)
            if place not in taken and column.kind not in ("index", "empty") and not measured:
                values = menu.addMenu(as_menu_text(listed([column.name])))
                values.aboutToShow.connect(partial(self._find_values, values, source, place))
        if menu.isEmpty():
            menu.addAction(tr("No other column has values that repeat")).setEnabled(False)

    def _find_values(self, menu: QMenu, source: Source, place: int) -> None:
        menu.clear()
        menu.addAction(tr("Reading the table…")).setEnabled(False)
        self._listing.stop()
        find = partial(column_levels, source.table, place, source.choice.notation)
        self._listing = self._state.jobs.start_long(find, partial(self._list_values, menu, source, place))
        menu.destroyed.connect(self._listing.stop)

    def _list_values(self, menu: QMenu, source: Source, place: int, outcome: Future[tuple[str, ...]]) -> None:
        values = () if isinstance(outcome.exception(), InputError) else outcome.result()
        menu.clear()
        if not 1 < len(values) <= MOST_VALUES:
            text = tr("Every row has the same value") if len(values) == 1 else tr("Too many different values")
            menu.addAction(text).setEnabled(False)
            return
        for value in values:
            chosen = source.choice.test_rows == (place, value)
            _offer(menu, listed([value]), chosen, partial(self._change.test_on_rows, (place, value)))

    def _at_random(self, share: float) -> None:
        self._state.document.configure(holdout=share)
        if self._state.data.test is not None:
            self._change.test_on_rows(None)


def _offer(menu: QMenu, text: str, checked: bool, chosen: Callable[[], object]) -> None:
    action = menu.addAction(as_menu_text(text))
    action.setCheckable(True)
    action.setChecked(checked)
    action.triggered.connect(lambda: chosen())
