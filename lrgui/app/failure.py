"""Recording an unexpected error, and telling of one that leaves no window to show it in."""

import os
import stat
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from lrgui.app.home import home

LONGEST_LOG = 1_000_000  # bytes


def log_file() -> Path:
    return home() / "errors.log"


def log(details: str) -> None:
    with suppress(OSError):  # a full disk must not hide the message
        (path := log_file()).parent.mkdir(parents=True, exist_ok=True)
        mode = "w" if path.exists() and path.stat().st_size > LONGEST_LOG else "a"
        with path.open(mode, encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{details}\n")


def has_console() -> bool:
    """Whether anyone reads standard error. From an icon it is absent, the null device, or the session's own log."""
    if (stream := sys.__stderr__) is None:
        return False
    try:
        status = os.fstat(stream.fileno())
    except (OSError, ValueError):
        return False
    with suppress(OSError):
        if os.path.samestat(status, (Path.home() / ".xsession-errors").stat()):
            return False
    return stream.isatty() or stat.S_ISFIFO(status.st_mode) or stat.S_ISREG(status.st_mode)


def show_without_qt(text: str) -> None:
    """In the system's own message box."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, "lrgui", 0x10010)  # MB_ICONERROR | MB_SETFOREGROUND
        return
    import shutil
    import subprocess

    environment = dict(os.environ)
    if getattr(sys, "frozen", False):  # or kdialog would load the bundle's Qt
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    alert = 'on run texts\ndisplay alert "lrgui" message (item 1 of texts) as critical\nend run'
    for command in (
        ["osascript", "-e", alert, "--", text],
        ["zenity", "--error", "--no-markup", "--title=lrgui", f"--text={text}"],
        ["kdialog", "--title", "lrgui", "--error", text],
        ["xmessage", "-center", f"lrgui: {text}"],
    ):
        if shutil.which(command[0]):
            with suppress(OSError, ValueError):
                subprocess.run(command, env=environment, check=False)
                return
