"""The points, their table and the settings, and the edits that Undo takes back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.data.dataset import Dataset
from lrgui.data.edits import Patch
from lrgui.data.holdout import with_settings
from lrgui.data.scene import Scene
from lrgui.formats.source import Source, check_size


@dataclass(frozen=True, eq=False)
class Command:
    redo: Callable[[], None]
    undo: Callable[[], None]


@dataclass(eq=False)
class UndoStack:
    done: list[Command] = field(default_factory=list)
    undone: list[Command] = field(default_factory=list)

    def push(self, command: Command) -> None:
        self.undone = [command]
        self.redo()

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.undone.pop())
            self.done[-1].redo()

    def undo(self) -> None:
        if self.done:
            self.undone.append(self.done.pop())
            self.undone[-1].undo()


class Document:
    def __init__(self, changed: Callable[[Scene, bool], None]) -> None:
        """`changed` gets the scene as it was, and whether its rows now have other numbers."""
        self._changed, self.undo_stack = changed, UndoStack()
        self.load(Scene())

    def load(self, scene: Scene, source: Source | None = None) -> None:
        """Unlike an edit, this tells no one."""
        self.scene, self.source = scene, source
        self.committed = scene.data  # the points without the stroke or drag that is under way
        self.last_patch: Patch | None = None  # so that its points can be drawn before the rest

    def configure(self, **settings: Any) -> None:
        if (changed := with_settings(self.scene, **settings)).settings != self.scene.settings:
            self._change(changed, renumbered=False)

    def patch(self, patch: Patch) -> None:
        self._check(patch)
        inverse = patch.inverse(self.committed)
        self.undo_stack.push(Command(lambda: self._commit_patch(patch), lambda: self._commit_patch(inverse)))

    def draft(self, patch: Patch) -> None:
        """Show `patch` on the committed points while a gesture is still shaping it."""
        self._check(patch)
        self._show(patch.apply(self.committed), patch)

    def draft_points(self, x: Floats, class_id: int) -> Patch:
        """Add these to the stroke that is under way, which spares copying the rest. Gives the whole stroke."""
        shown = self.scene.data
        stroke = Patch.adding(self.committed, np.vstack([shown.x[len(self.committed) :], x]), class_id)
        self._check(stroke)
        self._show(Patch.adding(shown, x, class_id).apply(shown), stroke)
        return stroke

    def replace_data(self, data: Dataset) -> None:
        self.choose_columns(data, self.source and self.source.following(self.committed, data))

    def choose_columns(self, data: Dataset, source: Source | None) -> None:
        before = self.committed, self.source
        self.undo_stack.push(Command(lambda: self._replace(data, source), lambda: self._replace(*before)))

    def rename(self, renamed: Callable[[Dataset], Dataset]) -> None:
        """This is no edit, so it also holds for whatever Undo and Redo bring back."""

        def apply(first: Callable[[], None] = lambda: None) -> None:
            first()
            data = renamed(self.committed)
            if (data.features, data.classes) != (self.committed.features, self.committed.classes):
                self._commit(data)

        for commands in (self.undo_stack.done, self.undo_stack.undone):
            commands[:] = [Command(partial(apply, each.redo), partial(apply, each.undo)) for each in commands]
        apply()

    def _replace(self, data: Dataset, source: Source | None) -> None:
        self.source = source
        self._commit(data)

    def _check(self, patch: Patch) -> None:
        data = self.committed
        patch.check(data)
        check_size(len(data) - len(patch.removed) + len(patch.added), len(data.features))

    def _commit_patch(self, patch: Patch) -> None:
        drafted = self.last_patch is patch and self.scene.data is not self.committed
        self._commit(self.scene.data if drafted else patch.apply(self.committed), patch)

    def _commit(self, data: Dataset, patch: Patch | None = None) -> None:
        self.committed = data
        self._show(data, patch)

    def _show(self, data: Dataset, patch: Patch | None) -> None:
        self.last_patch = patch
        renumbered = not patch or len(patch.added) != len(patch.removed) or len(data) != len(self.scene.data)
        self._change(Scene(data, self.scene.settings), renumbered=renumbered)

    def _change(self, scene: Scene, *, renumbered: bool) -> None:
        before, self.scene = self.scene, scene
        self._changed(before, renumbered)
