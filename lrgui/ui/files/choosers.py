"""Asking for a name to save under."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QGridLayout, QLineEdit, QWidget

from lrgui.drawing.file_dialog import Chosen, file_dialog

Kinds = Mapping[str, str]  # the title of each suffix


def ask_to_save(parent: QWidget, title: str, name: str, kinds: Kinds, chosen: Chosen, footer: QWidget | None) -> None:
    """A name with no suffix gets that of the kind selected."""
    dialog = file_dialog(parent, title, lambda path: chosen(as_typed(path, kinds)), native=footer is None)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    suffixes = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
    dialog.setNameFilters(list(suffixes))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda selected: dialog.setDefaultSuffix(suffixes[selected]))
    dialog.selectFile(name)
    if footer and isinstance(grid := dialog.layout(), QGridLayout):
        grid.addWidget(footer, grid.rowCount(), 0, 1, grid.columnCount())
    dialog.open()
    if field := dialog.findChild(QLineEdit, "fileNameEdit"):
        field.selectAll()  # so that typing replaces the suggestion


def as_typed(path: Path, kinds: Kinds) -> Path:
    """Windows adds the selected kind's suffix to one that it does not know, and then has not asked about replacing."""
    typed = path.with_suffix("")
    return typed if sys.platform == "win32" and typed.suffix.lower() in kinds and not typed.exists() else path


def same_file(first: Path, second: Path) -> bool:
    """Through links too, and in either case where the disk ignores it."""
    with suppress(OSError):
        return first.samefile(second)
    return False
