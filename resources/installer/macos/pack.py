"""macOS: an app in a disk image. Its one program is both the window and the command."""

import re
import shutil
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from icons import icon_file
from project import DIST, FOLDER, NOTICES, VERSION, WORK, download

APP = DIST / "lrgui.app"
IDENTIFIER = "local.lrgui"
SCENE = f"{IDENTIFIER}.scene"
TABLES = ["csv", "tsv", "xlsx", "xls", "ods", "sav", "dta", "sas7bdat", "arff"]


def check_tools() -> None:
    if not shutil.which("codesign"):
        sys.exit("codesign is missing. Install it with: xcode-select --install")


def is_needed(name: str, source: str) -> bool:
    return True


def programs() -> list[dict[str, Any]]:
    return [{"name": "lrgui", "console": False}]


def app() -> dict[str, Any]:
    scenes = {"CFBundleTypeName": "lrgui scene", "CFBundleTypeRole": "Editor", "LSHandlerRank": "Owner"}
    tables = {"CFBundleTypeName": "Table", "CFBundleTypeRole": "Viewer", "LSHandlerRank": "Alternate"}
    scene_type = {
        "UTTypeIdentifier": SCENE,
        "UTTypeDescription": "lrgui scene",
        "UTTypeConformsTo": ["public.data", "public.content"],
        "UTTypeTagSpecification": {"public.filename-extension": ["lrgui"]},
    }
    about = {
        "CFBundleVersion": VERSION,
        "CFBundleLocalizations": ["en", "zh-Hans"],  # or macOS tells the app that its user speaks English
        "CFBundleDocumentTypes": [
            scenes | {"LSItemContentTypes": [SCENE], "CFBundleTypeIconFile": "lrgui.icns"},
            tables | {"CFBundleTypeExtensions": TABLES},
        ],
        "UTExportedTypeDeclarations": [scene_type],
        "LSApplicationCategoryType": "public.app-category.education",
        "LSMinimumSystemVersion": _oldest_system(),
        "NSPrincipalClass": "NSApplication",
    }
    names = {"name": APP.name, "bundle_identifier": IDENTIFIER, "version": VERSION}
    return names | {"icon": str(icon_file(".icns")), "info_plist": about}


def finish(licences: Path) -> None:
    shutil.copy(licences, FOLDER / NOTICES)  # the app got its copy before it was signed


def pack() -> list[Path]:
    shutil.rmtree(volume := WORK / "volume", ignore_errors=True)
    subprocess.run(["ditto", APP, volume / APP.name], check=True)
    (volume / "Applications").symlink_to("/Applications")
    shutil.copy(FOLDER / NOTICES, volume)
    options = ["-volname", "lrgui", "-srcfolder", volume, "-fs", "HFS+", "-format", "ULMO", "-ov"]
    subprocess.run(["hdiutil", "create", *options, image := download(".dmg")], check=True)
    return [image]


def _oldest_system() -> str:
    """The one that every wheel allows, so that an older Mac says so rather than crashing."""
    tags = (re.findall(r"macosx_(\d+)_(\d+)", wheel.read_text("WHEEL") or "") for wheel in distributions())
    floors = [min((int(major), int(minor)) for major, minor in found) for found in tags if found]
    return "{}.{}".format(*max(floors, default=(13, 0)))
