"""A progress bar and Cancel for a long job."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar, QWidget

from lrgui.app.jobs import Job
from lrgui.core.messages import InputError, tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.theme import Look
from lrgui.drawing.widgets import button, column, describe, label, row
from lrgui.formats.tables.table import Progress

T = TypeVar("T")
Show = Callable[[], object]  # what a reader leaves for the GUI thread to do

DELAY_MS = 400  # a job that is over by then shows no dialog
NOTCHES = 1000


def run_with_progress(
    state: LiveState,
    parent: QWidget,
    text: str,
    work: Callable[[Progress], T],
    done: Callable[[T], object],
    failed: Callable[[InputError], object] | None = None,
) -> Job:
    """`done` gets the result, or `failed` the InputError, which is otherwise a notice. After Cancel, neither does."""

    def finish(outcome: Future[T]) -> None:
        if failed and isinstance(error := outcome.exception(), InputError):
            failed(error)
        else:
            done(outcome.result())

    def show_dialog() -> None:
        if not job.over:
            ProgressDialog(parent, state.look, text, job).show()

    job = state.jobs.start_long(work, finish)
    QTimer.singleShot(DELAY_MS, parent, show_dialog)
    return job


class ProgressDialog(QDialog):
    """Unlike QProgressDialog, it shows plain text and never runs the event loop from inside `setValue`."""

    def __init__(self, parent: QWidget, look: Look, text: str, job: Job) -> None:
        super().__init__(QApplication.activeModalWidget() or parent)
        self._job, px = job, look.px
        if QApplication.activeModalWidget():
            self.setWindowModality(Qt.WindowModality.WindowModal)
        else:  # not modal, or the window could not be closed
            self.addActions([action for action in parent.actions() if action.objectName() == "quit"])
        self.setObjectName("progress")
        self.setWindowTitle(tr("Please wait"))
        self.bar = QProgressBar(textVisible=False)
        self.bar.setMinimumWidth(px(360))
        describe(self.bar, text)
        cancel = button(tr("Cancel"), tr("Stop, and change nothing"), self.reject)
        self.setLayout(column(label(text, wrap=True), self.bar, row(None, cancel), spacing=px(12), margin=px(16)))
        self.rejected.connect(job.stop)
        job.on_over += [self.deleteLater, self.accept]
        timer = QTimer(self)
        timer.timeout.connect(self._refresh)
        timer.start(50)
        self._refresh()

    def _refresh(self) -> None:
        self.bar.setMaximum(NOTCHES if self._job.share else 0)  # 0 shows only that something goes on
        self.bar.setValue(round(self._job.share * NOTCHES))
