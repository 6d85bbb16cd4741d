"""A long job on a thread of its own, with a progress bar and Cancel."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar

from lrgui.core.messages import InputError, tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.widgets import button, column, describe, label, reported, row

if TYPE_CHECKING:
    from lrgui.ui.window import Window

T = TypeVar("T")
Progress = Callable[[float], None]

PATIENCE_MS = 400  # a job that is over by then shows no dialog
NOTCHES = 1000


class Cancelled(Exception):
    pass


def part(progress: Progress, start: float, end: float) -> Progress:
    """For one stage of a job, which reports from 0 to 1 itself."""
    return lambda share: progress(start + share * (end - start))


class Task(QObject):
    """Runs `work(progress)`, which must not touch Qt's widgets; `progress(share)` raises once it is cancelled.

    Then, on the GUI thread, `done` gets the result, or `failed` gets the InputError, which is otherwise a notice.
    After Cancel, or once the window has closed, neither is called.
    """

    def __init__(
        self,
        window: "Window",
        text: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[InputError], object] | None = None,
    ) -> None:
        super().__init__(window)
        self._window, self._text, self._done, self._failed = window, text, done, failed
        self._job = _Job(work)
        self._dialog: _ProgressDialog | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._show_progress)
        self._timer.start(PATIENCE_MS)
        window.installEventFilter(self)
        window.state.workers.start(self._job.wait, self._finish)

    def cancel(self) -> None:
        """Harmless once the job is over."""
        self._job.cancel()

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:
            self.cancel()
            self._timer.stop()
            if self._dialog:
                self._dialog.hide()
        return False

    def _show_progress(self) -> None:
        if not self._dialog:
            self._dialog = _ProgressDialog(self._window, self._text)
            self._dialog.rejected.connect(self.cancel)
            self._dialog.show()
            self._timer.setInterval(50)
        self._dialog.bar.setMaximum(NOTCHES if self._job.share else 0)  # 0 shows only that something goes on
        self._dialog.bar.setValue(round(self._job.share * NOTCHES))

    def _finish(self, _: object) -> None:
        self._timer.stop()
        self.deleteLater()
        if self._dialog:
            self._dialog.accept()
            self._dialog.deleteLater()
        outcome, self._job.outcome = self._job.outcome, Future()  # whoever holds on to the task holds no result
        if self._job.cancelled:
            return
        with reported(self._window.state):
            if self._failed and isinstance(error := outcome.exception(), InputError):
                self._failed(error)
            else:
                self._done(outcome.result())


class _Job:
    """A daemon thread, so that a library call which cannot be interrupted holds up neither Cancel nor quitting."""

    def __init__(self, work: Callable[[Progress], object]) -> None:
        self.share, self.cancelled = 0.0, False
        self.outcome: Future[Any] = Future()
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(work, self.outcome), name="task", daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self.cancelled = True
        self._over.set()

    def wait(self) -> None:
        self._over.wait()
        self._thread.join(0.2)

    def _run(self, work: Callable[[Progress], object], outcome: Future[Any]) -> None:
        try:
            outcome.set_result(work(self._report))
        except BaseException as error:
            outcome.set_exception(error)
        self._over.set()

    def _report(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share


class _ProgressDialog(QDialog):
    """Unlike QProgressDialog, it shows plain text and never runs the event loop from inside `setValue`."""

    def __init__(self, window: "Window", text: str) -> None:
        super().__init__(QApplication.activeModalWidget() or window)
        px = window.state.look.px
        if self.parent() is window:  # not modal, or the window could not be closed
            self.addAction(window.commands["quit"])
        else:
            self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setObjectName("progress")
        self.setWindowTitle(tr("Please wait"))
        self.bar = QProgressBar(textVisible=False)
        self.bar.setMinimumWidth(px(360))
        describe(self.bar, text)
        cancel = button(tr("Cancel"), tr("Stop, and change nothing"), self.reject)
        self.setLayout(column(label(text, wrap=True), self.bar, row(None, cancel), spacing=px(12), margin=px(16)))
