"""Time lrgui beside its peers, and print the tables of docs/performance.md."""

import os
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

# section: whether it runs in the window
SECTIONS = {
    "headline": True,
    "frames": True,
    "surfaces": True,
    "jobs": True,
    "lessons": True,
    "fit": False,
    "reading": False,
    "predicting": False,
    "penalty": False,
    "checking": False,
}

parser = ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)} and soak; by default all but soak")
parser.add_argument("--orange", metavar="PYTHON", default="", help="the interpreter of an environment with Orange")
options = parser.parse_args()
if unknown := set(options.sections) - {*SECTIONS, "soak"}:
    parser.error(f"there is no section named {unknown.pop()}")

# Each section has a process of its own, so that none warms up another.
for name in options.sections or SECTIONS:
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"LRGUI_HOME": home, "ORANGE_PYTHON": options.orange}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # start from byte code, as after a pip install
        if SECTIONS.get(name, True):
            environment.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the `lrgui` command does
        command = [sys.executable, "-m", f"benchmarks.{name}"]
        if subprocess.run(command, cwd=Path(__file__).parent.parent, env=environment).returncode:
            sys.exit(f"The section {name} failed.")
