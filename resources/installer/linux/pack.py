"""Linux: an archive that runs where it is unpacked, with a script that adds it to the user's desktop."""

import ctypes.util
import shutil
import subprocess
import sys
import tarfile
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from project import FOLDER, HERE, NOTICES, RUNTIME, SVG, download

# Of the build machine's libraries, those that a desktop may lack. The rest (GTK, X11, fontconfig, the C++ runtime)
# must be the desktop's own, since its drivers, themes and fonts need their own versions.
CARRIED = ["libxcb-*", "libxkbcommon*", "libbz2.*", "libffi.*", "libmpdec.*", "libpython*"]
OFTEN_MISSING = ("xcb-cursor", "xcb-icccm", "xcb-keysyms", "xcb-shape", "xkbcommon-x11")
# Only these carry much debugging data. strip damages some other libraries that were patched for their wheels.
STRIPPED = ("libpython*", "python*/lib-dynload/*", "pyreadstat/*.so", "chardet/*.so", "PIL/_imaging.*.so")
PACKAGES = (
    "binutils fonts-wqy-microhei libegl1 libgl1 libfontconfig1 libdbus-1-3 libglib2.0-0 libxkbcommon-x11-0 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)


def check_tools() -> None:
    """What the build machine lacks would be missing from the bundle without a word."""
    found = {"strip": shutil.which("strip"), "the font WenQuanYi Micro Hei": fonts()}
    found |= {f"lib{name}": ctypes.util.find_library(name) for name in OFTEN_MISSING}
    if missing := [name for name, place in found.items() if not place]:
        sys.exit(f"The build needs {', '.join(missing)}. On Debian or Ubuntu: sudo apt install {PACKAGES}")


def fonts() -> list[tuple[str, str]]:
    """Windows and macOS always have a Chinese face, and Linux may not."""
    return [(str(path), "lrgui_resources/fonts") for path in Path("/usr/share/fonts").rglob("wqy-microhei.ttc")][:1]


def is_needed(name: str, source: str) -> bool:
    if "/" not in name and source.startswith(("/lib", "/usr/lib")) and "-packages/" not in source:
        return any(fnmatch(name, pattern) for pattern in CARRIED)
    return True


def programs() -> list[dict[str, Any]]:
    return [{"name": "lrgui"}]


def finish(licences: Path) -> None:
    runtime = FOLDER / RUNTIME
    shutil.copy(licences, FOLDER / NOTICES)
    for script in ("install.sh", "uninstall.sh"):
        Path(shutil.copy(HERE / "linux" / script, FOLDER)).chmod(0o755)
    for file in (*(HERE / "linux" / name for name in ("common.sh", "lrgui.desktop", "lrgui.xml")), SVG):
        shutil.copy(file, runtime)
    heavy = [path for pattern in STRIPPED for path in runtime.glob(pattern)]
    subprocess.run(["strip", "--strip-unneeded", *heavy], check=True)


def pack() -> list[Path]:
    def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
        return entry

    with tarfile.open(path := download(".tar.gz"), "w:gz", compresslevel=6) as archive:
        archive.add(FOLDER, FOLDER.name, filter=anonymous)
    return [path]
