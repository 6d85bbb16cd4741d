"""Having a second lrgui do something: the order goes to its stdin, and the answers come from its stdout."""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import IO, Any, NoReturn

from lrgui.core.messages import InputError, language, set_language, tr
from lrgui.formats.source import Source
from lrgui.formats.tables.table import Progress

GREETING = b"lrgui answers\n"  # what comes before it was printed by Python's start-up files
SHARE, RESULT, REFUSAL = "share", "result", "refusal"
BEAT = 0.04  # seconds between two reports of progress


class _Packer(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """A scene goes without the table that its points came from."""
        return (type(None), ()) if isinstance(value, Source) else NotImplemented


def ask(
    command: Sequence[str],
    order: object,
    progress: Progress | None,
    *,
    failure: str,
    environment: Mapping[str, str] = os.environ,
    grace: float = 0,
) -> Any:
    """`command` must call `serve`. `progress` is called many times a second, and may raise to give up.

    The process then has `grace` seconds to end by itself. If it dies, the error is `failure` with its {reason}.
    """
    pipe = subprocess.PIPE
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log, env=_for_lrgui(environment)) as process,
    ):
        assert process.stdin and process.stdout
        try:
            with suppress(OSError), process.stdin:  # if it has died already, its log says why
                _Packer(process.stdin, pickle.HIGHEST_PROTOCOL).dump((language(), order))
            kind, value = _last_answer(process.stdout, progress)
        finally:
            try:
                process.stdout.close()  # which is how it learns that nobody is waiting
                with suppress(subprocess.TimeoutExpired):
                    process.wait(grace)
            finally:
                process.kill()
                process.wait()
        if kind == RESULT:
            return value
        log.seek(0)
        said = "\n" + log.read().decode(errors="replace").replace("\r\n", "\n").strip()
    if kind == REFUSAL:
        raise InputError(value)
    if "\nlrgui: " in said:  # its last words, where Qt could not start
        raise InputError(said.rpartition("\nlrgui: ")[2])
    raise InputError(tr(failure, reason=said.rpartition("\n")[2] or process.returncode))


def _last_answer(answers: IO[bytes], progress: Progress | None) -> tuple[str | None, Any]:
    if any(line.endswith(GREETING) for line in answers):
        while True:
            try:
                kind, value = pickle.load(answers)
            except (EOFError, pickle.UnpicklingError):
                break
            if kind != SHARE:
                return kind, value
            if progress:
                progress(value)
    return None, None


def _for_lrgui(environment: Mapping[str, str]) -> dict[str, str]:
    """Importing OpenCV points Qt at the plugins and fonts of another Qt, which then cannot start."""
    kept = {name: value for name, value in environment.items() if not (name.startswith("QT_") and "cv2" in value)}
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    own = {"PYTHONPATH": path, "PYTHONIOENCODING": "utf-8", "PYQTGRAPH_QT_LIB": "PySide6"}
    return {"OPENBLAS_NUM_THREADS": "1"} | kept | own


def serve(work: Callable[[Any, Progress], object], abandoned: Callable[[], object] = lambda: os._exit(1)) -> NoReturn:
    """`work` gets the order. `abandoned` is called on another thread, once nobody is waiting for its result."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the other to answer
    pipe, lock, shares = os.fdopen(os.dup(1), "wb"), threading.Lock(), [0.0]
    os.dup2(2, 1)  # whatever a library prints is no answer
    pipe.write(GREETING)

    def answer(kind: str, value: object) -> bool:
        with lock, suppress(OSError):
            pickle.dump((kind, value), pipe, pickle.HIGHEST_PROTOCOL)
            pipe.flush()
            return True
        return False

    def keep_in_touch() -> None:
        while answer(SHARE, shares[-1]):
            time.sleep(BEAT)
        abandoned()

    def give_up(_: object, error: BaseException, __: object) -> NoReturn:
        """Also for an error inside a view, which would leave a picture blank."""
        if isinstance(error, InputError):
            answer(REFUSAL, str(error))
        traceback.print_exception(error)
        sys.stderr.flush()
        os._exit(1)

    sys.excepthook = give_up
    threading.Thread(target=keep_in_touch, daemon=True).start()
    code, order = pickle.load(sys.stdin.buffer)
    set_language(code)
    answer(RESULT, work(order, shares.append))
    os._exit(0)
