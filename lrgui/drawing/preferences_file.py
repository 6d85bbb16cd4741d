"""What is remembered from one launch to the next."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

from lrgui.app.home import home


def preferences() -> QSettings:
    return QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)


def recent_files() -> list[Path]:
    names = preferences().value("recent_files", [], list)
    return [Path(name) for name in names if isinstance(name, str) and name] if isinstance(names, list) else []


def remember_folder(file: Path) -> None:
    preferences().setValue("folder", str(file.absolute().parent))


def documents() -> str:
    return QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)


def usual_folder() -> str:
    """That of the file last opened, saved or exported. If it has gone, that of an earlier file, or Documents."""
    folders = [str(preferences().value("folder", "")), *(str(path.parent) for path in recent_files()), documents()]
    return next(filter(os.path.isdir, folders), str(Path.home()))
