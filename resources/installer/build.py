"""Builds dist/lrgui/ for this platform, and the files to hand out. See docs/installing.md."""

import sys
from argparse import ArgumentParser
from importlib import import_module
from importlib.util import find_spec

from project import DIST, HERE, SYSTEM, WORK


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--no-pack", action="store_true", help="stop at dist/lrgui/")
    parser.add_argument("--pack-only", action="store_true", help="pack the dist/lrgui/ that is there")
    options = parser.parse_args()
    if not (HERE / SYSTEM).is_dir():
        sys.exit(f"There is no bundle for {sys.platform}.")
    if not find_spec("PyInstaller"):
        sys.exit('PyInstaller is missing. Install it with: pip install ".[bundle]"')
    packer = import_module(f"{SYSTEM}.pack")
    if not options.no_pack:
        packer.check_tools()  # before the slow part
    WORK.mkdir(parents=True, exist_ok=True)
    if not options.pack_only:
        from PyInstaller.__main__ import run

        run([str(HERE / "lrgui.spec"), "-y", f"--distpath={DIST}", f"--workpath={WORK}", "--log-level=WARN"])
    if not options.no_pack:
        for file in packer.pack():
            print(f"dist/{file.name}  {file.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
