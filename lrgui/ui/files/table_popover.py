"""The columns within reach while training goes on."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QWidget

from lrgui.app.columns import ColumnChange
from lrgui.core.messages import InputError, tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import Popover, button, column, label, row
from lrgui.formats.source import Source, shown_choice
from lrgui.ui.files.progress import DELAY_MS
from lrgui.ui.files.table_chooser import ColumnChooser
from lrgui.ui.files.table_columns import HEADING_HEIGHT, ROW_HEIGHT

MOST_ROWS = 12


class ColumnsPopover(Popover):
    """A choice that cannot be fitted stays in the controls, with the reason; the scene keeps the last that could."""

    def __init__(self, state: LiveState, anchor: QWidget, source: Source, change: ColumnChange) -> None:
        super().__init__(state, anchor)
        self.setObjectName("columns_popover")
        self.addActions([each for each in anchor.window().actions() if each.objectName() in ("undo", "redo")])
        self._source, self._change = source, change
        px, window = state.look.px, anchor.window()
        self._chooser = ColumnChooser(state, source.table, shown_choice(source, state.data), self._apply)
        self._chooser.show_points(state.data)
        self._chooser.list.hide_values()
        rows = min(len(source.table.columns), MOST_ROWS, max(3, (window.height() - px(390)) // px(ROW_HEIGHT)))
        self._chooser.list.setFixedHeight(rows * px(ROW_HEIGHT) + px(HEADING_HEIGHT) + 2)
        width = min(px(490), window.width() - px(48))
        self._chooser.setFixedWidth(width)
        self._chooser.message.setFixedWidth(width)
        note = label(tr("A saved scene has the unused columns too, for anyone to read."), "muted", wrap=True)
        forget = button(tr("Forget the unused columns"), tr("Take them out of the scene"), self._forget)
        self._privacy = QWidget()
        self._privacy.setLayout(layout := row(note, forget))
        self._privacy.setFixedWidth(width)
        layout.setStretch(0, 1)
        self.setLayout(column(self._chooser, self._chooser.message, self._privacy, margin=px(14), spacing=px(4)))

    def pop_up(self) -> None:
        super().pop_up()
        self._chooser.list.setFocus()

    def _place(self) -> None:
        """As far right as its button allows, to leave the canvas in sight."""
        super()._place()
        end = self.anchor.mapToGlobal(self.anchor.rect().topRight()).x() - self.state.look.px(24)
        self.move(max(self.x(), min(end, self.anchor.window().geometry().right() - self.width() - 8)), self.y())

    def refresh(self) -> None:
        source = self.state.document.source
        if not source or source.table is not self._source.table:
            self.close()
            return
        if source is not self._source and not self._change.under_way:  # it has taken effect, or has been undone
            self._source = source
            self._chooser.show_choice(shown_choice(source, self.state.data))
            self._chooser.show_points(self.state.data)
        self._privacy.setVisible(bool(source.unused))

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        self._chooser.read_codes()
        self._change.on_error = None
        super().closeEvent(event)

    def _apply(self) -> None:
        self._change.on_error = self._show_error if self.isVisible() else None  # a menu may outlast it
        self._change.start(self._chooser.choice)
        QTimer.singleShot(DELAY_MS, self, self._ask_for_patience)

    def _ask_for_patience(self) -> None:
        if self._change.under_way:
            self._chooser.say(tr("Reading the table…"), "muted")

    def _show_error(self, error: InputError) -> None:
        self._chooser.show_error(error)
        self._chooser.say(tr("{problem} Meanwhile, the model stays as it is.", problem=self._chooser.message.text()))

    def _forget(self) -> None:
        self.close()
        self._change.forget_unused()
