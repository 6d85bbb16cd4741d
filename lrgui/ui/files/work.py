"""Which piece of work is on screen, and the file that belongs to it."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from lrgui.core.messages import tr
from lrgui.data.scene import Scene, same_data

INPUTS = ("table", "label_file", "test_file", "weights_file")  # the fields of a Work that no export may overwrite


@dataclass(frozen=True)
class SceneFile:
    path: Path
    stamp: str  # of the file as it was read or written

    @classmethod
    def at(cls, path: Path) -> "SceneFile":
        try:
            status = path.stat()
        except OSError:
            return cls(path, "")
        return cls(path, f"{status.st_mtime_ns} {status.st_size}")

    @property
    def overwritten(self) -> bool:
        """Something else has been saved there since."""
        return SceneFile.at(self.path).stamp not in (self.stamp, "")


@dataclass(eq=False)
class Work:
    """All that is known of a scene besides its contents. It goes and comes back with the scene on Undo."""

    title: str = ""
    file: SceneFile | None = None
    modified: bool = False  # it holds something that no file does
    table: Path | None = None  # the file that the points came from
    label_file: Path | None = None
    test_file: Path | None = None
    weights_file: Path | None = None  # that was loaded last
    taken_from: Path | None = None  # the kept copy that it continues
    edits: int = 0
    stored: Scene | None = None  # as it was opened or saved, unless the weights have been changed since
    key: str = field(default_factory=lambda: os.urandom(4).hex())

    def edit(self, before: Scene, after: Scene) -> None:
        """An edit that leaves the scene alone is one of the weights, which no other edit takes back."""
        if not self.modified:
            self.stored = before
        if after.data is before.data and after.settings is before.settings:
            self.stored = None
        self.edits, self.modified = self.edits + 1, not (self.stored and _alike(self.stored, after))

    @property
    def inputs(self) -> dict[str, Path]:
        return {name: path for name in INPUTS if (path := getattr(self, name))}

    @property
    def name(self) -> str:
        return self.title or tr("Untitled")

    @property
    def stem(self) -> str:
        """For a save dialog to suggest. It has no dot, so that the dialog adds the suffix."""
        stem = self.name.rsplit(".", 1)[0]
        return "".join(letter if letter.isalnum() or letter in " -" else "_" for letter in stem)


def _alike(first: Scene, second: Scene) -> bool:
    return first.settings == second.settings and same_data(first.data, second.data)
