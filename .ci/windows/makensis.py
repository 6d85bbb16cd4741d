"""Under Wine, stands in for NSIS's compiler by handing the work to Linux's. See .ci/wine."""

import ctypes
import re
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def on_linux(path: str | Path) -> str:
    convert = ctypes.windll.kernel32.wine_get_unix_file_name
    convert.restype = ctypes.c_char_p
    return convert(str(path)).decode()


arguments = [re.sub(r"\b[A-Za-z]:\\.*", lambda path: on_linux(path[0]), each) for each in sys.argv[1:]]
command = shlex.join(["makensis", "-XTarget amd64-unicode", *arguments])  # this Wine runs no 32-bit programs
with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    script = f"cd {shlex.quote(on_linux(folder))} && {command} >log 2>&1; echo $? >ended; mv ended status"
    subprocess.run(["start.exe", "/unix", "/bin/sh", "-c", script], check=True)  # Wine cannot wait for Linux
    give_up = time.monotonic() + 1800
    while not (folder / "status").exists() and time.monotonic() < give_up:
        time.sleep(0.2)
    sys.stdout.buffer.write((folder / "log").read_bytes())
    sys.exit(int((folder / "status").read_text()))
