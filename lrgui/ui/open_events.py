"""Files that macOS asks for. Finder and the Dock send an event to the application, where others pass an argument."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from lrgui.drawing.guard import guarded


def pass_on_open_events(app: QApplication) -> None:
    """An event filter would do it too, but on the application it is called for every event of every object."""
    usual = app.event

    @guarded
    def event(event: QEvent) -> bool:
        if event.type() == QEvent.Type.FileOpen:
            windows = [each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow)]
            if windows:
                return QApplication.sendEvent(max(windows, key=lambda w: (w.isActiveWindow(), w.isVisible())), event)
        return usual(event)

    app.event = event  # type: ignore[method-assign]
