"""Standard output and error, which may be a terminal, a file, a pipe or absent."""

import errno
import io
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import BinaryIO


def prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # a windowed script on Windows has neither
            stream = open(os.devnull, "w")  # noqa: SIM115, PTH123
            setattr(sys, name, stream)
        if isinstance(stream, io.TextIOWrapper):  # a terminal keeps its own encoding; a file or a pipe gets UTF-8
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


class OutputClosed(Exception):
    """Standard output takes no more: its reader has gone, or its disk is full."""

    @property
    def reader_gone(self) -> bool:
        """Windows calls writing to a closed pipe an invalid argument."""
        code = getattr(self.__cause__, "errno", None)
        return code == errno.EPIPE or (os.name == "nt" and code == errno.EINVAL)


@contextmanager
def standard_output() -> Iterator[BinaryIO]:
    try:
        yield sys.stdout.buffer
        sys.stdout.flush()
    except OSError as error:
        raise OutputClosed(error.strerror) from error


def say(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)


def printable(line: str) -> str:
    """A file's control characters must not reach the terminal."""
    return "".join(c if c.isprintable() else " " for c in line)


@contextmanager
def counter(text: Callable[[float], str]) -> Iterator[Callable[[float], None] | None]:
    """On a terminal, show how far work that takes more than a moment has got, and wipe that afterwards."""
    due, shown = time.monotonic() + 0.5, ""

    def show(done: float) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            due, shown = time.monotonic() + 0.1, text(done)
            print("\r" + shown, end="", file=sys.stderr, flush=True)

    try:
        yield show if sys.stderr.isatty() else None
    finally:
        if shown:
            print("\r" + " " * len(shown.encode()) + "  \r", end="", file=sys.stderr, flush=True)
