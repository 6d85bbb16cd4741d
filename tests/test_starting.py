"""A start that fails says why, with or without a console, in the system's language."""

import ctypes
import os
import plistlib
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from lrgui.app.home import home
from lrgui.cli import language as terminal_language
from lrgui.core.messages import language
from lrgui.ui import application

# As under pythonw. Each message box is written to standard output, in place of waiting for a click.
NO_CONSOLE = """
import os, sys
sys.stderr = sys.__stderr__ = None
from lrgui.app import failure
failure.show_without_qt = lambda text: print("system box:", text, flush=True)
"""
BROKEN_WINDOW = """
from PySide6.QtWidgets import QMessageBox
QMessageBox.exec = lambda box: print("Qt box:", box.text())
import lrgui.ui.window
lrgui.ui.window.Window = lambda *given: {fault}
"""


def start(script, *arguments, **variables):
    command = [sys.executable, "-c", f"{script}\nfrom lrgui.cli import main\nraise SystemExit(main())", *arguments]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)} | variables
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=120)


def test_an_error_at_start_is_shown_and_logged():
    result = start(NO_CONSOLE + BROKEN_WINDOW.format(fault="1 / 0"))
    assert result.returncode == 1
    assert "Qt box: lrgui could not start. ZeroDivisionError" in result.stdout
    assert str(home() / "errors.log") in result.stdout
    assert "Traceback" in (home() / "errors.log").read_text("utf-8")
    assert not (home() / "crash.log").exists()


def test_with_a_console_there_is_no_box():
    result = start(BROKEN_WINDOW.format(fault="1 / 0"))
    assert (result.returncode, result.stdout) == (1, "")
    assert "Traceback" in result.stderr and "could not start" in result.stderr


@pytest.mark.parametrize(
    ("script", "arguments", "variables", "said"),
    [
        ("sys.modules['PySide6'] = None", [], {}, "Install lrgui again"),
        ("sys.modules['pyqtgraph'] = None", [], {}, "pyqtgraph"),
        ("", [], {"QT_QPA_PLATFORM": "none"}, "platform plugin"),
        ("", ["gone.csv", "--label", "y"], {}, "gone.csv"),
    ],
    ids=["no Qt", "no other library", "Qt aborts", "no file"],
)
def test_before_qt_is_up_the_system_shows_it(script, arguments, variables, said):
    result = start(NO_CONSOLE + script, *arguments, **variables)
    assert result.returncode == 1
    assert result.stdout.startswith("system box:") and said in result.stdout
    assert said in (home() / "errors.log").read_text("utf-8")


def test_a_wrong_option_is_shown():
    result = start(NO_CONSOLE, "--colour")
    assert result.returncode == 2 and "unrecognized arguments: --colour" in result.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, an abort brings up the system's crash report")
def test_a_crash_in_a_library_leaves_a_log():
    no_dump = "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0))"
    assert start(NO_CONSOLE + no_dump + BROKEN_WINDOW.format(fault="os.abort()")).returncode
    assert "launch.py" in (home() / "crash.log").read_text("utf-8")


@pytest.mark.parametrize(("platform", "advice"), [("win32", "Visual C++"), ("darwin", "macOS 13"), ("linux", "apt")])
def test_the_advice_on_a_library_suits_the_platform(monkeypatch, platform, advice):
    monkeypatch.setattr(application, "sys", SimpleNamespace(platform=platform))
    text = application._missing_library(ImportError("Qt6Gui"))
    assert "Qt6Gui" in text and advice in text and ("sudo" in text) == (platform == "linux")


def spoken_on(platform, monkeypatch, **variables):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr(terminal_language, "sys", SimpleNamespace(platform=platform))
    terminal_language.follow_terminal()
    return language()


@pytest.mark.parametrize(("number", "code"), [(0x0804, "zh"), (0x0404, "zh"), (0x0409, "en"), (0x0407, "en")])
def test_the_language_of_windows(monkeypatch, number, code):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: number)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert spoken_on("win32", monkeypatch) == code
    assert spoken_on("win32", monkeypatch, LANG="en_GB.UTF-8") == "en"


def test_the_language_of_macos(monkeypatch, tmp_path):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert spoken_on("darwin", monkeypatch) == "en"
    (folder := tmp_path / "Library" / "Preferences").mkdir(parents=True)
    stored = plistlib.dumps({"AppleLanguages": ["ja-JP", "zh-Hans-CN", "en-CN"]}, fmt=plistlib.FMT_BINARY)
    (folder / ".GlobalPreferences.plist").write_bytes(stored)
    assert spoken_on("darwin", monkeypatch) == "zh"
