"""The folder of unsaved lessons. A window holds the lock of the draft that it is writing, so no two share one."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from lrgui.core.messages import InputError
from lrgui.core.validation import Keys, Words, get, listing
from lrgui.formats.archive import reading
from lrgui.formats.atomic import atomic_write
from lrgui.formats.document import from_json, whole
from lrgui.lessons.course import MAX_BYTES
from lrgui.lessons.reader import MAX_STEPS
from lrgui.ui.authoring.draft import Draft
from lrgui.ui.files.work import SceneFile


def note_of(draft: Draft) -> Keys | None:
    """What there is to keep."""
    file = {"file": str(draft.file.path), "stamp": draft.file.stamp} if draft.file else {}
    return {"lesson": draft.keys, "position": draft.position, **file} if draft.unsaved else None


class KeptDrafts:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock: QLockFile | None = None

    def put(self, key: str, note: Keys | None) -> None:
        path = self._folder / f"{key}.json"
        if note is None:
            with suppress(OSError):
                path.unlink()
            return
        self._make_folder()
        with atomic_write(path) as file:
            file.write(json.dumps(note, ensure_ascii=False).encode(errors="replace"))

    def claim(self, key: str) -> bool:
        """In place of the one before. False if another window has it."""
        self._make_folder()
        lock = self._lock_of(key)
        if self._lock and self._lock.fileName() == lock.fileName():
            return True
        if not lock.tryLock(0):
            return lock.error() != QLockFile.LockError.LockFailedError
        self.release()
        self._lock = lock
        return True

    def release(self) -> None:
        if self._lock:
            self._lock.unlock()
        self._lock = None

    def available(self) -> Iterator[Draft]:
        """Those that no window has, the newest first."""
        times = {}
        for path in self._folder.glob("*.json"):
            with suppress(OSError):  # another window has just removed it
                times[path] = path.stat().st_mtime
        for path in sorted(times, key=times.__getitem__, reverse=True):
            lock = self._lock_of(path.stem)
            if lock.tryLock(0) or lock.error() != QLockFile.LockError.LockFailedError:
                lock.unlock()
                with suppress(InputError):
                    yield _read(path)

    def _make_folder(self) -> None:
        with suppress(OSError):  # writing into it will say why
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)

    def _lock_of(self, key: str) -> QLockFile:
        lock = QLockFile(str(self._folder / f"{key}.lock"))
        lock.setStaleLockTime(1)  # leaves it to the system's own lock: a process number may have been used again
        return lock


def _read(path: Path) -> Draft:
    with reading(path, 2 * MAX_BYTES) as content:
        note = from_json(content)
    keys = get(note, "lesson", dict)
    keys |= {"points": get(keys, "points", dict), "step": get(keys, "step", listing(dict, 1, MAX_STEPS))}
    file = SceneFile(Path(get(note, "file", Words)), get(note, "stamp", Words, "")) if "file" in note else None
    draft = Draft(keys, file, get(note, "position", whole, 0))
    draft.key, draft.stored = path.stem, None
    return draft
