"""Linux: an archive that runs where it is unpacked, with a script that adds it to the user's desktop."""

import shutil
import subprocess
import sys
import tarfile
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from project import FOLDER, HERE, NOTICES, RUNTIME, SVG, download

# Of the build machine's libraries, those that a desktop may lack. The rest (GTK, X11, fontconfig, the C++ runtime) must be
# the desktop's own, since its drivers, themes and fonts need their own versions.
CARRIED = ["libxcb-*", "libxkbcommon*", "libzstd.*", "libbz2.*", "liblzma.*", "libffi.*", "libmpdec.*", "libpython*"]


def check_tools() -> None:
    if not shutil.which("strip"):
        sys.exit("strip is missing. Install the package binutils.")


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
    for file in (HERE / "linux" / "lrgui.desktop", HERE / "linux" / "lrgui.xml", SVG):
        shutil.copy(file, runtime)
    # Only these carry debugging data. strip can damage a library that was patched for its wheel.
    heavy = [path for name in ("libpython*", "python*/lib-dynload/*", "pyreadstat/*.so") for path in runtime.glob(name)]
    subprocess.run(["strip", "--strip-unneeded", *heavy], check=True)


def pack() -> list[Path]:
    def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        return entry.replace(uid=0, gid=0, uname="", gname="")

    with tarfile.open(path := download(".tar.gz"), "w:gz", compresslevel=6) as archive:
        archive.add(FOLDER, FOLDER.name, filter=anonymous)
    return [path]
