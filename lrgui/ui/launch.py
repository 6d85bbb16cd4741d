"""Starting the window."""

import gc
import signal
from pathlib import Path
from typing import TYPE_CHECKING

from lrgui.ui.application import application

if TYPE_CHECKING:
    from lrgui.formats.saved_scene import SavedScene
    from lrgui.formats.source import Chosen


def launch(
    file: Path | None, language: str | None, lesson: str | None, read: "tuple[SavedScene, Chosen | None] | None" = None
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
