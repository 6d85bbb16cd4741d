"""Asking for the name of a file."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QGridLayout, QLineEdit, QWidget

from lrgui.core.messages import tr

Chosen = Callable[[Path], object]
Kinds = Mapping[str, str]  # the title of each suffix


def ask_to_open(parent: QWidget, chosen: Chosen) -> None:
    """Every file is listed at first, because a table may have any suffix."""
    dialog = _chooser(parent, tr("Open"), chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    kinds = {
        "*": tr("All files"),
        "*.csv *.tsv *.txt *.tab *.dat *.data *.xlsx *.xls *.ods *.npy": tr("Tables"),
        "*.sav *.zsav *.por *.dta *.sas7bdat *.xpt *.arff": "SPSS, Stata, SAS, Weka",
        "*.lrgui": tr("Scenes"),
        "*.json *.npz *.csv": tr("Weights"),
        "*.toml": tr("Lessons"),
    }
    dialog.setNameFilters([f"{title} ({patterns})" for patterns, title in kinds.items()])
    dialog.open()


def ask_to_save(parent: QWidget, title: str, name: str, kinds: Kinds, chosen: Chosen, footer: QWidget | None) -> None:
    """A name with no suffix gets that of the kind selected."""
    dialog = _chooser(parent, title, chosen, native=footer is None)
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


def same_file(first: Path, second: Path) -> bool:
    """Through links too, and in either case where the disk ignores it."""
    with suppress(OSError):
        return first.samefile(second)
    return False


def _chooser(parent: QWidget, title: str, chosen: Chosen, *, native: bool = True) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog, not native)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # Qt's own Chinese catalogue leaves these two in English.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("File type:"))
    dialog.setViewMode(QFileDialog.ViewMode.List)
    dialog.resize(parent.size() * 0.62)
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    return dialog
