"""Saying why the window could not start, also to someone who started it from an icon."""

import faulthandler
import io
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress

from lrgui.app.failure import has_console, log, log_file, show_without_qt
from lrgui.app.home import home
from lrgui.cli.terminal import say
from lrgui.core.messages import InputError, tr


def start_visibly(start: Callable[[], int]) -> int:
    unread, said = not has_console(), io.StringIO()
    try:
        with ExitStack() as stack:
            if unread:
                stack.enter_context(redirect_stderr(said))
                stack.enter_context(_crashes_logged())
            return start()
    except SystemExit as error:
        if unread and error.code:  # argparse has refused an option
            _show(said.getvalue().rstrip().rpartition("\n")[2])
        raise
    except InputError as error:
        reason = str(error)
        if unread:
            log(reason)
    except Exception as error:
        log(details := "".join(traceback.format_exception(error)))
        say(details.splitlines())
        reason = tr(
            "lrgui could not start. {kind}: {error}. The details are in {log}.",
            kind=type(error).__name__,
            error=str(error)[:300].rstrip("."),
            log=log_file(),
        )
    say(reason.splitlines())
    if unread:
        _show(reason)
    return 1


@contextmanager
def _crashes_logged() -> Iterator[None]:
    """A crash inside a library leaves no time for a message, but for a note of where Python was."""
    path = home() / "crash.log"
    with ExitStack() as stack:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            if not (path.exists() and path.stat().st_size):
                stack.callback(_remove_crash_log)
            faulthandler.enable(stack.enter_context(path.open("a", encoding="utf-8")))
            stack.callback(faulthandler.disable)
        yield


def _remove_crash_log() -> None:
    with suppress(OSError):  # another window may have it open
        (home() / "crash.log").unlink()


def _show(text: str) -> None:
    if (qt := sys.modules.get("PySide6.QtWidgets")) and qt.QApplication.instance():
        box = qt.QMessageBox(qt.QMessageBox.Icon.Critical, "lrgui", text)
        box.setTextFormat(sys.modules["PySide6.QtCore"].Qt.TextFormat.PlainText)
        box.exec()
    else:
        show_without_qt(text)
