"""The folder of kept work: for each piece a scene, a note about it, and its table, which is written only once.

A window writes only names that begin with its own, and holds a lock of that name while it lives. To continue earlier
work it writes a copy and then removes the old one, so no two windows ever write to one file.
"""

import glob
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QLockFile

from lrgui.core.messages import InputError, tr
from lrgui.core.validation import Keys, Words, get
from lrgui.formats.archive import MEGABYTE, reading
from lrgui.formats.atomic import atomic_write, reason_for
from lrgui.formats.document import from_json, whole
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import SUFFIX, TABLE_SUFFIX, table_beside, write_scene, write_table_alone
from lrgui.formats.source import Source
from lrgui.formats.tables.table import Table
from lrgui.ui.files.work import INPUTS, SceneFile, Work

SCRAP_POINTS = 2  # a stray click or two
MOST_SCRAPS = 10
LARGE = MEGABYTE  # about 60,000 points; deleting a smaller piece would free next to nothing
MOST_BYTES = 300 * MEGABYTE  # of the large pieces together, though the newest stays whatever its size


@dataclass(frozen=True)
class RecoveryFile:
    path: Path
    work: Work
    points: int
    on_screen: bool  # the last thing that its window showed
    time: float
    size: int


class RecoveryFolder:
    def __init__(self, folder: Path) -> None:
        self._folder, self._owner = folder, os.urandom(6).hex()
        self._lock = self._lock_of(self._owner)
        self._taken_over: set[str] = set()
        self._table_ids = WeakKeyDictionary[Table, str]()

    def put(self, work: Work, saved: SavedScene, *, on_screen: bool) -> list[RecoveryFile]:
        """Gives the large pieces that had to make room for it."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            message = tr("Could not write {path}: {reason}.", path=self._folder, reason=reason_for(error))
            raise InputError(message) from error
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        path = self._path(work)
        new = not path.exists()
        _note(path, work, len(saved.scene.data), on_screen)  # first, so that edits are never noted as unmodified
        table_id = self._put_table(saved.source, path) if saved.source else None
        write_scene(saved, path, table_id)
        _unlink(each for each in _tables(path) if not table_id or each != table_beside(path, table_id))
        self._take_over(work)
        return self._prune() if new else []

    def remove(self, work: Work) -> None:
        _remove(self._path(work))
        self._take_over(work)

    def skip_at_launch(self, kept: RecoveryFile) -> None:
        """It stays under File > Recent, but no launch shows it."""
        with suppress(InputError):
            _note(kept.path, kept.work, kept.points, on_screen=False)

    def skip_own_at_launch(self) -> None:
        for path in self._folder.glob(f"{self._owner}-*{SUFFIX}"):
            with suppress(OSError):
                self.skip_at_launch(_describe(path))

    def available(self) -> list[RecoveryFile]:
        """All but what is on screen in some window, the newest first."""
        found = []
        for path in self._folder.glob(f"*-*{SUFFIX}"):
            with suppress(OSError):  # another window has just removed it
                found.append(_describe(path))
        free = [kept for kept in found if not (kept.on_screen and self._is_running(kept.path.name.split("-")[0]))]
        return sorted(free, key=lambda kept: kept.time, reverse=True)

    def close(self) -> None:
        self._lock.unlock()

    def _put_table(self, source: Source, path: Path) -> str:
        """Another table gets another name, so that a kill never leaves a scene beside one that is not its own."""
        table_id = self._table_ids.setdefault(source.table, os.urandom(6).hex())
        if not table_beside(path, table_id).exists():
            write_table_alone(source, table_beside(path, table_id))
        return table_id

    def _take_over(self, work: Work) -> None:
        """Only once: the window that made the old copy may be open still, and write it again after an Undo."""
        if work.key not in self._taken_over:
            self._taken_over.add(work.key)
            _remove(work.taken_from)

    def _path(self, work: Work) -> Path:
        return self._folder / f"{self._owner}-{work.key}{SUFFIX}"

    def _lock_of(self, owner: str) -> QLockFile:
        lock = QLockFile(str(self._folder / f"{owner}.lock"))
        lock.setStaleLockTime(1)  # leaves it to the system's own lock: a process number may have been used again
        return lock

    def _is_running(self, owner: str) -> bool:
        if owner == self._owner:
            return True
        lock = self._lock_of(owner)
        locked_out = not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError
        lock.unlock()
        return locked_out

    def _prune(self) -> list[RecoveryFile]:
        """Scraps give way only to scraps, and large pieces to large ones. All between stay."""
        everything = self.available()
        unchanged = [kept for kept in everything if not kept.work.modified]
        scraps = [kept for kept in everything if kept.work.modified and 0 < kept.points <= SCRAP_POINTS]  # 0: unknown
        large = [kept for kept in everything if kept.work.modified and kept.size > LARGE]
        totals = accumulate(kept.size for kept in large)
        too_much = [
            kept for kept, total in zip(large, totals, strict=True) if total > MOST_BYTES and kept is not large[0]
        ]
        for kept in (*unchanged, *scraps[MOST_SCRAPS:], *too_much):
            _remove(kept.path)
        for path in [*self._folder.glob("*.lock"), *self._folder.glob("*-*.json")]:  # what a kill left half made
            if not path.with_suffix(SUFFIX).exists() and not self._is_running(path.stem.split("-")[0]):
                _remove(path)
        return too_much


def _note(path: Path, work: Work, points: int, on_screen: bool) -> None:
    note = {"title": work.title, "modified": work.modified, "points": points, "on_screen": on_screen}
    if work.file:
        note |= {"file": str(work.file.path), "stamp": work.file.stamp}
    note |= {name: str(each) for name, each in work.inputs.items()}
    with atomic_write(path.with_suffix(".json")) as file:
        file.write(json.dumps(note, ensure_ascii=False).encode(errors="replace"))  # a file name may not be Unicode


def _describe(path: Path) -> RecoveryFile:
    time, size = path.stat().st_mtime, sum(each.stat().st_size for each in (path, *_tables(path)))
    try:
        with reading(path.with_suffix(".json"), MEGABYTE) as content:
            return _kept(path, from_json(content), time, size)
    except InputError:  # the points matter more than their note
        return _kept(path, {}, time, size)


def _kept(path: Path, note: Keys, time: float, size: int) -> RecoveryFile:
    file = SceneFile(Path(get(note, "file", Words)), get(note, "stamp", Words, "")) if "file" in note else None
    inputs: dict[str, Any] = {name: Path(get(note, name, Words)) for name in INPUTS if name in note}
    work = Work(get(note, "title", Words, ""), file, get(note, "modified", bool, True), taken_from=path, **inputs)
    return RecoveryFile(path, work, get(note, "points", whole, 0), get(note, "on_screen", bool, True), time, size)


def _remove(path: Path | None) -> None:
    if path:
        _unlink([path, *_tables(path), path.with_suffix(".json")])


def _tables(path: Path) -> list[Path]:
    return list(path.parent.glob(f"{glob.escape(path.stem)}.*{TABLE_SUFFIX}"))


def _unlink(paths: Iterable[Path]) -> None:
    for each in paths:
        with suppress(OSError):
            each.unlink()
