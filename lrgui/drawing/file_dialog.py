"""The dialog that asks for a file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from lrgui.core.messages import tr
from lrgui.drawing.preferences_file import remember_folder, usual_folder

Chosen = Callable[[Path], object]


def ask_to_open(parent: QWidget, chosen: Chosen) -> None:
    """Every file is listed at first, because a table may have any suffix."""
    dialog = file_dialog(parent, tr("Open"), chosen)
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


def file_dialog(parent: QWidget, title: str, chosen: Chosen, *, native: bool = True) -> QFileDialog:
    dialog = QFileDialog(parent, title, usual_folder())
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog, not native)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # Qt's own Chinese catalogue leaves these two in English.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("File type:"))
    dialog.setViewMode(QFileDialog.ViewMode.List)
    dialog.resize(parent.size() * 0.62)
    dialog.fileSelected.connect(lambda name: remember_folder(Path(name)))
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    return dialog
