"""Writing a file so that it is either whole or untouched."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from lrgui.core.messages import InputError, tr


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only once everything is on the disk."""
    target = path.resolve()  # a link keeps pointing at the file
    draft = target.with_name(f".lrgui-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(tr("Could not write {path}: {reason}.", path=path, reason=error.strerror or error)) from error
    finally:
        with suppress(OSError):
            draft.unlink()
