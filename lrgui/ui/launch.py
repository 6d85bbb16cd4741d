"""Starting the window."""

import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication


def application() -> QApplication:
    """Qt, set up to share the interpreter with a busy trainer."""
    from pyqtgraph.util.garbage_collector import GarbageCollector

    app = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(app, QApplication)
    if not hasattr(app, "collector"):
        app.setApplicationName("lrgui")
        app.setStyle("Fusion")
        sys.setswitchinterval(0.0005)
        # Left to itself, the collector could run on the trainer's thread and destroy Qt objects there.
        app.collector = GarbageCollector(interval=2)  # type: ignore[attr-defined]
    return app


def launch(file: Path | None, language: str | None, lesson: str | None) -> int:
    app = application()
    from lrgui.ui.window import Window

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window()
    window.document.start(file)
    if lesson:
        window.lessons.start_named(lesson)
    window.show()
    return app.exec()
