"""Copying tables whole, for a spreadsheet or a document."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from PySide6.QtCore import QObject, QPoint, QStringListModel, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from lrgui.app.exact_text import as_cell
from lrgui.app.view import Notice
from lrgui.core.messages import phrase, tr
from lrgui.drawing.live import LiveState
from lrgui.formats.tabular import Cell, Rounded, Tabular

FORMS: dict[str, tuple[str, Callable[[Tabular], str]]] = {
    "cells": (phrase("Copy table"), Tabular.tsv),
    "csv": (phrase("Copy table as CSV"), Tabular.csv),
    "markdown": (phrase("Copy table as Markdown"), Tabular.markdown),
    "latex": (phrase("Copy table as LaTeX"), Tabular.latex),
}
CELLS_AT_ONCE = 3_000  # about a frame's work
MOST_FOR_A_DOCUMENT = 50_000  # cells; more are only for a spreadsheet, which reads the plain text faster


@dataclass(frozen=True, eq=False)
class WholeTable:
    """Its rows are asked for a few at a time, as there may be a million."""

    widget: QWidget  # that shows it; once that is gone, `rows` cannot be asked
    title: str
    headers: Sequence[str]
    count: int
    rows: Callable[[range], Sequence[Sequence[Cell]]]


def show_copy_menu(state: LiveState, widget: QWidget, table: Callable[[], WholeTable], position: QPoint) -> None:
    def copy(form: str, *, rounded: bool) -> None:
        copy_tables(state, [table()], form, rounded=rounded)

    menu = QMenu(widget)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    as_shown = QMenu(tr("With the digits shown"), menu)
    for form, (title, _) in FORMS.items():
        menu.addAction(tr(title), partial(copy, form, rounded=False))
        as_shown.addAction(tr(title), partial(copy, form, rounded=True))
    menu.actions()[0].setShortcut(QKeySequence.StandardKey.Copy)
    menu.addSeparator()
    menu.addMenu(as_shown)
    menu.popup(position)


def copy_tables(state: LiveState, tables: Sequence[WholeTable], form: str, *, rounded: bool = False) -> None:
    """A small one is on the clipboard at once. A long one is gathered between frames, and can be cancelled."""
    if _LongCopy.latest:
        _LongCopy.latest.cancel()
    gathered: list[Tabular] = []
    gathering = _gather(tables, gathered, rounded=rounded)
    if sum(table.count * len(table.headers) for table in tables) > CELLS_AT_ONCE:
        copying = _LongCopy(state, gathering, partial(_written, gathered, form))
        tables[0].widget.destroyed.connect(copying.cancel)
    else:
        list(gathering)
        _put(state, *_written(gathered, form))


class _LongCopy(QObject):
    latest: ClassVar["_LongCopy | None"] = None  # there is one clipboard

    def __init__(
        self, state: LiveState, gathering: Generator[float, None, None], write: Callable[[], tuple[str, str]]
    ) -> None:
        super().__init__()
        _LongCopy.latest = self
        self._state, self._gathering, self._write = state, gathering, write
        self._notice: Notice | None = None
        self._timer = QTimer(self, interval=1)
        self._timer.timeout.connect(self._advance)
        self._timer.start()

    def cancel(self) -> None:
        if _LongCopy.latest is not self:
            return
        _LongCopy.latest = None
        self._timer.stop()
        self._gathering.close()
        if self._state.view.notice is self._notice and not self._state.closed:
            self._state.view.say(None)

    def _advance(self) -> None:
        if self._state.closed:
            self.cancel()
        elif (share := next(self._gathering, None)) is None:
            self._timer.stop()
            write = self._write
            self._state.jobs.start_long(lambda _: write(), self._finish)
        elif (notice := self._progress(share)) != self._notice:
            self._notice = notice
            self._state.view.say(notice)

    def _progress(self, share: float) -> Notice:
        return Notice(tr("Copying the table: {share:.0%}", share=0.7 * share), tr("Cancel"), self.cancel)

    def _finish(self, outcome: Future[tuple[str, str]]) -> None:
        if _LongCopy.latest is self:
            _LongCopy.latest = None
            _put(self._state, *outcome.result())


def _gather(tables: Sequence[WholeTable], into: list[Tabular], *, rounded: bool) -> Generator[float, None, None]:
    """It yields how far it has got with each table."""
    for table in tables:
        rows: list[Sequence[Cell]] = []
        step = max(1, CELLS_AT_ONCE // len(table.headers))
        for start in range(0, table.count, step):
            part = table.rows(range(start, min(start + step, table.count)))
            rows += (tuple(map(_as_shown if rounded else _in_full, row)) for row in part)
            yield len(rows) / table.count
        into.append(Tabular(table.title, table.headers, rows))


def _in_full(cell: Cell) -> Cell:
    return cell.value if isinstance(cell, Rounded) else cell


def _as_shown(cell: Cell) -> Cell:
    """A spreadsheet gets the rounded number too, so a `Numeral` must forget its own."""
    return as_cell(str(cell.text)) if isinstance(cell, Rounded) else cell


def _written(tables: list[Tabular], form: str) -> tuple[str, str]:
    """As plain text, and as HTML where a word processor may want it."""
    small = sum(len(table.rows) * len(table.headers) for table in tables) <= MOST_FOR_A_DOCUMENT
    rich = "<br>".join(table.html(titled=False) for table in tables) if form == "cells" and small else ""
    return "\n".join(map(FORMS[form][1], tables)), rich


def _put(state: LiveState, text: str, rich: str) -> None:
    model = QStringListModel([""])
    data = model.mimeData([model.index(0)])  # one made in Python would crash at exit, as the clipboard outlives Python
    data.clear()
    data.setText(text)
    if rich:
        data.setHtml(f'<html><head><meta charset="utf-8"></head><body>{rich}</body></html>')
    QApplication.clipboard().setMimeData(data)
    state.view.say(Notice(tr("The whole table is on the clipboard.")))
