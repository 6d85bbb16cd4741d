"""Windows: a program for the window and one for the terminal, in an installer and in a zip."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

from icons import icon_file
from project import DIST, FOLDER, HERE, NOTICES, RUNTIME, VERSION, download

LIST = "files.txt"  # all that uninstalling or updating may remove


def check_tools() -> None:
    _makensis()


def is_needed(name: str, source: str) -> bool:
    """Windows 10 has the C runtime."""
    return not Path(name).name.lower().startswith(("api-ms-win-", "ucrtbase"))


def programs() -> list[dict[str, Any]]:
    shared = {"icon": str(icon_file(".ico")), "version": _version_resource()}
    return [
        {"name": "lrgui", "console": True, "hide_console": "hide-early", **shared},  # only a console of its own
        {"name": "lrgui-window", "console": False, **shared},
    ]


def finish(licences: Path) -> None:
    shutil.copy(licences, FOLDER / NOTICES)


def pack() -> list[Path]:
    setup, portable = download("-setup.exe"), download("-portable.zip")
    _list_the_files()
    size = sum(path.stat().st_size for path in FOLDER.rglob("*")) // 1024
    values = {"VERSION": VERSION, "FOLDER": FOLDER, "RUNTIME": RUNTIME, "LIST": LIST, "KILOBYTES": size}
    values |= {"ICON": icon_file(".ico"), "OUTPUT": setup}
    defines = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run([_makensis(), "-V2", "-INPUTCHARSET", "UTF8", *defines, HERE / "windows" / "lrgui.nsi"], check=True)
    with zipfile.ZipFile(portable, "w", zipfile.ZIP_DEFLATED, compresslevel=9, strict_timestamps=False) as archive:
        for path in sorted(FOLDER.rglob("*")):
            archive.write(path, path.relative_to(DIST))
    return [setup, portable]


def _list_the_files() -> None:
    names = sorted((path.relative_to(FOLDER) for path in FOLDER.rglob("*")), reverse=True)
    (FOLDER / RUNTIME / LIST).write_text("".join(f"{name}\n" for name in names), "utf-16-le", newline="")


def _makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", "C:/Program Files (x86)"), "NSIS")
    found = shutil.which("makensis") or shutil.which("makensis", path=str(usual))
    return found or sys.exit("NSIS is missing. Install it with: winget install NSIS.NSIS")


def _version_resource() -> object:
    """The name in Task Manager and in “Open with”."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")[:3]), 0)
    texts = {"FileDescription": "lrgui", "ProductName": "lrgui", "FileVersion": VERSION, "ProductVersion": VERSION}
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in texts.items()])
    english = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 1200])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), english])
