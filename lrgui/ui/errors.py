"""An unexpected error is logged and shown, and the window carries on."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from types import TracebackType

from lrgui.app.view import Notice
from lrgui.core.messages import InputError, tr
from lrgui.drawing.live import LiveState
from lrgui.ui.home import home

LONGEST_LOG = 1_000_000  # bytes


@contextmanager
def report_errors(state: LiveState) -> Iterator[None]:
    logged: set[str] = set()

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        text = str(error)
        if not isinstance(error, InputError):
            log = home() / "errors.log"
            text = tr(
                "Something went wrong, but your points are safe. {kind}: {error}. The details are in {log}.",
                kind=kind.__name__,
                error=text[:120].rstrip("."),
                log=log,
            )
            if (place := "".join(traceback.format_tb(trace))) not in logged:
                logged.add(place)
                details = "".join(traceback.format_exception(error))
                print(details, file=sys.stderr)
                with suppress(OSError):  # a full disk must not hide the message
                    log.parent.mkdir(parents=True, exist_ok=True)
                    mode = "w" if log.exists() and log.stat().st_size > LONGEST_LOG else "a"
                    with log.open(mode, encoding="utf-8", errors="backslashreplace") as file:
                        file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{details}\n")
        if not state.view.notice or state.view.notice.text != text:  # an error in painting would else repaint for ever
            state.view.say(Notice(text, warning=True))

    earlier, sys.excepthook = sys.excepthook, report
    try:
        yield
    finally:
        sys.excepthook = earlier
