"""An unexpected error is logged and shown, and the window carries on."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import TracebackType

from lrgui.app.failure import log, log_file
from lrgui.app.view import Notice
from lrgui.core.messages import InputError, tr
from lrgui.drawing.live import LiveState


@contextmanager
def report_errors(state: LiveState) -> Iterator[None]:
    logged: set[str] = set()

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        text = str(error)
        if not isinstance(error, InputError):
            text = tr(
                "Something went wrong, but your points are safe. {kind}: {error}. The details are in {log}.",
                kind=kind.__name__,
                error=text[:120].rstrip("."),
                log=log_file(),
            )
            if (place := "".join(traceback.format_tb(trace))) not in logged:
                logged.add(place)
                details = "".join(traceback.format_exception(error))
                print(details, file=sys.stderr)
                log(details)
        if not state.view.notice or state.view.notice.text != text:  # an error in painting would else repaint for ever
            state.view.say(Notice(text, warning=True))

    earlier, sys.excepthook = sys.excepthook, report
    try:
        yield
    finally:
        sys.excepthook = earlier
