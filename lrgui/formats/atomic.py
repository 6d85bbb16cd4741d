"""Writing a file so that it is either whole or untouched."""

import errno
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from lrgui.core.messages import InputError, phrase, tr

DRAFT = ".lrgui-{}.tmp"
STREAM_FOLDERS = {Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd")}
ABANDONED_AFTER = 3600  # seconds without a write
WAITS_FOR_A_LOCK = (0.02, 0.1, 0.3) if os.name == "nt" else ()  # a virus scanner holds a new file for a moment

REASONS = {
    errno.ENOSPC: phrase("the disk is full"),
    errno.EROFS: phrase("the disk is read-only"),
    errno.EACCES: phrase("the file or its folder is protected, or in use by another program"),
    errno.ENOENT: phrase("there is no such file or folder"),
    errno.EISDIR: phrase("it is a folder"),
}


def reason_for(error: OSError) -> str:
    code = error.errno
    if code == errno.EACCES and error.filename and os.path.isdir(error.filename):  # noqa: PTH112
        code = errno.EISDIR  # Windows refuses to open a folder as it would a protected file
    return tr(REASONS[code]) if code in REASONS else error.strerror or str(error)


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only once everything is on the disk."""
    try:
        mode = _writable_mode(path)
        if mode is None or (stat.S_ISREG(mode) and path.parent not in STREAM_FOLDERS):
            with _draft_of(Path(os.path.realpath(path)), mode) as file:  # a link keeps pointing at the file
                yield file
        else:  # a device, a pipe or the file behind /dev/stdout is not ours to replace
            with path.open("ab") as file:
                yield file
    except OSError as error:
        raise InputError(tr("Could not write {path}: {reason}.", path=path, reason=reason_for(error))) from error


def _writable_mode(path: Path) -> int | None:
    """None for a new file. Renaming would succeed even over a read-only file, so that is checked here."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(mode):
        raise OSError(errno.EISDIR, "")
    if stat.S_ISBLK(mode) or not mode & 0o222 or not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "")
    return mode


@contextmanager
def _draft_of(target: Path, mode: int | None) -> Iterator[BinaryIO]:
    _remove_abandoned_drafts(target.parent)
    draft = target.with_name(DRAFT.format(os.urandom(6).hex()))
    try:
        with draft.open("xb") as file:
            if mode is not None:
                with suppress(OSError):  # a memory stick may have no permissions to set
                    draft.chmod(stat.S_IMODE(mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    for wait in WAITS_FOR_A_LOCK:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(wait)
    draft.replace(target)


def _remove_abandoned_drafts(folder: Path) -> None:
    """A killed process leaves its draft behind. A recent one may still be another window's."""
    for draft in folder.glob(DRAFT.format("[0-9a-f]" * 12)):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > ABANDONED_AFTER:
                draft.unlink()
