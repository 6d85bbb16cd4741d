"""What every part of the build needs to know."""

import platform
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
WORK = ROOT / "build" / SYSTEM
DIST = ROOT / "dist"
FOLDER = DIST / "lrgui"
RUNTIME = "lrgui-runtime"  # the folder beside the program; a name of its own, since uninstalling deletes it whole
NOTICES = "THIRD-PARTY-LICENCES.txt"
SVG = ROOT / "resources" / "lrgui_resources" / "icons" / "lrgui.svg"
VERSION: str = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]


def download(ending: str) -> Path:
    """A file to hand out."""
    return DIST / f"lrgui-{VERSION}-{SYSTEM}-{platform.machine().lower()}{ending}"
