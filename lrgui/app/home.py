"""Where preferences, kept work and the log live. It is found without Qt, which may be what has failed."""

import os
import sys
from pathlib import Path


def home() -> Path:
    """LRGUI_HOME, or else the platform's folder for an application's own data."""
    return Path(os.environ.get("LRGUI_HOME") or _data_folder() / "lrgui")


def _data_folder() -> Path:
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support"
    given = Path(os.environ.get("XDG_DATA_HOME", ""))
    return given if given.is_absolute() else Path.home() / ".local" / "share"
