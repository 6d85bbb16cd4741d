"""Reading in a process of its own, for a library that can crash on a damaged file and take the window with it."""

import signal
import time
from collections.abc import Callable
from typing import Any

from lrgui.core.messages import InputError, language, set_language
from lrgui.formats.archive import damaged
from lrgui.formats.tables.table import Progress, Table, report

Reader = Callable[[Progress], Table]

_LONGEST_SILENCE = 120  # seconds; far more than the largest file needs


def read_isolated(read: Reader, progress: Progress | None) -> Table:
    import multiprocessing

    context = multiprocessing.get_context("spawn")  # a fork is not safe beside threads
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs, language()), daemon=True)
    process.start()
    theirs.close()
    try:
        ours.send(read)
        share, heard = 0.0, time.monotonic()
        while time.monotonic() - heard < _LONGEST_SILENCE:
            if ours.poll(0.05):
                match ours.recv():
                    case Table() as table:
                        return table
                    case InputError() as error:
                        raise error
                    case done:
                        share, heard = done, time.monotonic()
            report(progress, share)
    except (EOFError, ConnectionError):
        pass  # it has crashed
    finally:
        process.kill()
        process.join()
        ours.close()
    raise damaged()


def _serve(connection: Any, language_code: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer
    set_language(language_code)
    try:
        connection.send(connection.recv()(connection.send))
    except InputError as error:
        connection.send(error)
