"""Where preferences, kept work and the log live."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths


def home() -> Path:
    """LRGUI_HOME, or else the platform's folder for an application's own data."""
    shared = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("LRGUI_HOME") or Path(shared, "lrgui"))


def preferences() -> QSettings:
    return QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)
