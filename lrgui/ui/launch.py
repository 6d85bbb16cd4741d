"""Starting the window."""

import gc
import signal
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from lrgui.ui.application import application

if TYPE_CHECKING:
    from lrgui.app.state import AppState
    from lrgui.formats.saved_scene import SavedScene
    from lrgui.formats.source import Chosen


def launch(
    file: Path | None,
    language: str | None,
    lesson: str | None,
    read: "tuple[SavedScene, Chosen | None, Path | None] | None" = None,
) -> int:
    """`read` is what the command line has made of the file, if it had options."""
    gc.disable()  # importing makes many objects and no garbage
    app = application()
    from lrgui.ui.errors import report_errors
    from lrgui.ui.window import Window

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python would not see Ctrl+C while Qt waits for events
    window = Window(language)
    try:
        with report_errors(window.state):
            if file and read:
                window.opener.show_read(file, *read)
            elif file:
                window.opener.open(file)
            else:
                window.workspace.restore_last()
            if lesson:
                window.lessons.start_named(lesson)
            window.show()
            return app.exec()
    finally:
        window.close()


def launch_as_guest(saved: "SavedScene", language: str | None, stopped: Callable[[], bool]) -> "AppState":
    """For a script, in a Qt that is running already. Gives the state once the window is closed, or `stopped()`."""
    from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, Qt, QTimer
    from PySide6.QtWidgets import QStyleFactory

    from lrgui.ui.errors import report_errors
    from lrgui.ui.window import Window

    window, loop, style = Window(language), QEventLoop(), QStyleFactory.create("Fusion")
    state, watch = window.state, QTimer(window, interval=50)  # it also lets Python see a signal
    try:
        window.setStyle(style)  # the application's own is the script's to choose
        window.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        window.workspace.autosave.guest = True
        watch.timeout.connect(lambda: loop.quit() if state.closed or stopped() else None)
        watch.start()
        with report_errors(state):
            state.restore(saved)
            window.show()
            window.raise_()
            window.activateWindow()
            loop.exec()
    finally:
        if not (state.closed or window.close()):  # it would ask a question, and nobody is left to answer
            state.close()
        window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return state
