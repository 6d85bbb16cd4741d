"""The window that a script has asked for, in the script's process or, run as a program, in one of its own."""

import gc
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from importlib.machinery import ModuleSpec

from lrgui.app.playback import Playback
from lrgui.app.second_process import serve
from lrgui.core import messages
from lrgui.core.model import FittedModel
from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.training.snapshot import Snapshot
from lrgui.ui.application import application
from lrgui.ui.launch import launch_as_guest

Left = tuple[FittedModel | None, Settings, Dataset | None]  # the points only if they have changed


def visit_here(saved: SavedScene) -> Left:
    """Beside the script's own windows. Ctrl+C closes this one, and then does what it would have done."""
    with _interrupt_deferred() as interrupted, _borrowed_process():
        return _visit(saved, interrupted.is_set)


def _visit_alone(saved: SavedScene, abandoned: Callable[[], bool]) -> Left:
    gc.disable()  # importing makes many objects and no garbage
    application()
    return _visit(saved, abandoned)


def _visit(given: SavedScene, stopped: Callable[[], bool]) -> Left:
    """What is left is the user's own work, even if a lesson was on screen."""
    from lrgui.ui.files.exporting import untested

    language = messages.language()  # English is only Python's default, so the user's own choice goes before it
    try:
        state = launch_as_guest(given, None if language == "en" else language, stopped)
    finally:
        messages.set_language(language)
    own = state.own_work()
    current = state.playback.caught_up and not state.suspended and state.snapshot.scene.data is own.scene.data
    snapshot = state.snapshot if current else _judged(own)
    model = snapshot.report() or (untested(snapshot.model) if snapshot.model and not len(own.scene.data) else None)
    return model, own.scene.settings, None if own.scene.data is given.scene.data else own.scene.data


def _judged(saved: SavedScene) -> Snapshot:
    playback = Playback(Scene(), lambda: None)
    try:
        playback.open(replace(saved, playing=False))
        while not playback.caught_up:
            playback.trainer.catch_up(0.1)
            playback.poll()
        return playback.snapshot
    finally:
        playback.trainer.close()


@contextmanager
def _interrupt_deferred() -> Iterator[threading.Event]:
    """An exception raised inside Qt's loop would not get out of it."""
    interrupted, earlier = threading.Event(), signal.getsignal(signal.SIGINT)
    if not callable(earlier) or threading.current_thread() is not threading.main_thread():
        yield interrupted
        return
    signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, earlier)
    if interrupted.is_set():
        earlier(signal.SIGINT, None)


@contextmanager
def _borrowed_process() -> Iterator[None]:
    """What `application` and the window set for good, but undone afterwards."""
    from pyqtgraph.util.garbage_collector import GarbageCollector
    from PySide6.QtWidgets import QApplication

    from lrgui.ui.language import prepare_qt

    app = QApplication.instance() or QApplication([])
    with ExitStack() as undo:
        if "event" not in vars(app):
            undo.callback(vars(app).pop, "event", None)  # see open_events.py
        undo.callback(gc.enable if gc.isenabled() else gc.disable)
        undo.callback(gc.collect)  # now, or it could be the window's remains that another thread collects
        collector = GarbageCollector(interval=2)
        undo.callback(collector.timer.stop)
        undo.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(0.0005)
        undo.callback(QApplication.setPalette, QApplication.palette())
        undo.callback(QApplication.setFont, QApplication.font())
        undo.callback(messages.set_language, messages.language())
        undo.callback(prepare_qt)  # for English, which takes the translator out of Qt
        undo.callback(messages.set_language, "en")
        # The process that reads a statistics package's file would else begin by running the script again.
        main = sys.modules["__main__"]
        undo.callback(setattr, main, "__spec__", getattr(main, "__spec__", None))
        main.__spec__ = ModuleSpec("__main__", None)
        yield


if __name__ == "__main__":
    _abandoned = threading.Event()
    serve(lambda order, _: _visit_alone(order, _abandoned.is_set), _abandoned.set)
