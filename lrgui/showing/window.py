"""Where a script's window runs.

A process of its own leaves the script's untouched, and can fail to start without ending it. A script that already runs
lrgui's Qt gets the window among its own, where it can also reach the widgets.
"""

import sys
from dataclasses import replace
from typing import Any

from lrgui.app.second_process import ask
from lrgui.core.messages import phrase
from lrgui.core.model import FittedModel
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene

BINDINGS = ("PySide6", "PyQt6", "PyQt5", "PySide2")
GRACE = 20  # seconds for an interrupted window to keep its unsaved work


def show_window(saved: SavedScene) -> tuple[FittedModel | None, Scene]:
    """The model and the scene as the user left them."""
    cores = {name: core for name in BINDINGS if (core := sys.modules.get(f"{name}.QtCore"))}
    running = [app for core in cores.values() if (app := _application_on_this_thread(core))]
    same_qt = list(cores) == ["PySide6"] and running and running[0].inherits("QApplication")
    if same_qt or getattr(sys, "frozen", False):  # a bundled script has no Python to start
        from lrgui.ui.guest import visit_here

        left = visit_here(saved)
    else:
        left = ask(
            [sys.executable, "-P", "-m", "lrgui.ui.guest"],
            saved,
            lambda _: running[0].processEvents() if running else None,  # or the script's own windows would freeze
            failure=phrase("The window has closed unexpectedly ({reason})."),
            grace=GRACE,
        )
    model, settings, data = left
    return model, replace(saved.scene, settings=settings, data=saved.scene.data if data is None else data)


def _application_on_this_thread(core: Any) -> Any:
    app = core.QCoreApplication.instance()
    return app if app and app.thread() == core.QThread.currentThread() else None
