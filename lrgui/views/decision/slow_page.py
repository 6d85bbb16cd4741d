"""A live page whose numbers may take long enough to wait for."""

from time import perf_counter
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent

from lrgui.app.jobs import Job
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.thin_bar import ThinBar
from lrgui.formats.tables.table import Progress
from lrgui.views.common.live_page import LivePage

T = TypeVar("T")

PATIENCE = 0.4  # seconds: quicker work shows no bar
POLL_MS = 100


class SlowPage(LivePage[T]):
    """Put `bar` in the layout."""

    def __init__(self, state: LiveState, name: str) -> None:
        super().__init__(state)
        self._job = Job()
        self._subject: object = None
        self.bar = ThinBar(state, name, tr("Working out the numbers…"))
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._show_progress)

    def progress_on(self, subject: object) -> Progress:
        """Work on an earlier subject is given up. The step is no part of it, or nothing would end during training."""
        if subject != self._subject or self._job.over:
            self._job.stop()
            self._subject, self._job = subject, Job()
        return self._job.report

    def refresh(self) -> None:
        super().refresh()
        if not self._latest.running:
            self._timer.stop()
            self.bar.hide()
        elif not self._timer.isActive():
            self._timer.start()

    def _show_progress(self) -> None:
        self.bar.setValue(round(100 * self._job.share))
        self.bar.setVisible(self._latest.running and perf_counter() > self._latest.started + PATIENCE)

    @guarded
    def hideEvent(self, event: QHideEvent) -> None:
        self._job.stop()
        self._timer.stop()
        self._subject = None
        super().hideEvent(event)
