"""lrgui.show from real scripts, which have no `if __name__` guard, and from IPython, under Xvfb."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pandas as pd
import pyreadstat
import pytest
from test_real_window import display, environment, pytestmark  # noqa: F401 (a fixture, and the mark that skips)

FOUR = "[1, 2, 3, 4], ['no', 'yes', 'no', 'yes']"
TWICE = f"""
import sys, lrgui
for start in (2, 3):
    model = lrgui.show({FOUR}, start=[-5, start], steps=0)
    print("left", model.coef.round(6), model.predict([9]), round(model.summary()["auc"], 2), flush=True)
print("Qt", "PySide6" in sys.modules)
"""


@contextmanager
def running(code, env, folder, *program):
    (script := folder / "script.py").write_text(code)
    command, pipe = [sys.executable, *program, script], subprocess.PIPE
    with subprocess.Popen(command, env=env, stdout=pipe, stderr=pipe, text=True, start_new_session=True) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def xdotool(env, *words):
    return subprocess.run(["xdotool", *map(str, words)], env=env, capture_output=True, text=True, timeout=60).stdout


def window(env):
    return xdotool(env, "search", "--onlyvisible", "--name", "lrgui$").strip()


def wait(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


def close_every_window(process, env):
    def close():
        if found := window(env):
            xdotool(env, "windowfocus", found, "key", "ctrl+q")
        return process.poll() is not None

    wait(close)
    return process.communicate()


@pytest.mark.parametrize(
    ("program", "loads_qt"), [((), False), (("-m", "IPython", "--gui=qt", "--HistoryManager.enabled=False"), True)]
)
def test_a_script_opens_the_window_twice(display, tmp_path, program, loads_qt):  # noqa: F811
    env = display | {"IPYTHONDIR": str(tmp_path)}
    with running(
        TWICE.replace("sys, lrgui", "sys, lrgui" + ", PySide6.QtWidgets" * loads_qt), env, tmp_path, *program
    ) as process:
        out, err = close_every_window(process, env)
    assert "left [[2.]] ['yes'] 0.75\nleft [[3.]] ['yes'] 0.75\n" + f"Qt {loads_qt}\n" in out
    assert process.returncode == 0 and "Traceback" not in err


@pytest.mark.parametrize("killed", [False, True], ids=["Ctrl+C", "killed"])
def test_the_window_goes_with_its_script_and_keeps_its_edits(display, tmp_path, killed):  # noqa: F811
    code = f"import lrgui\ntry:\n    lrgui.show({FOUR})\nexcept KeyboardInterrupt:\n    print('interrupted')"
    with running(code, display, tmp_path) as process:
        found = wait(lambda: window(display))
        xdotool(display, "mousemove", "--window", found, 300, 400, "click", 1)
        wait(lambda: "*" in xdotool(display, "getwindowname", found))
        process.kill() if killed else os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=60) == ("interrupted\n" * (not killed), "")
        wait(lambda: not window(display))
    [note] = Path(display["LRGUI_HOME"], "kept").glob("*.json")
    assert '"points": 5' in note.read_text()


def refusal(env, folder):
    code = f"import lrgui\ntry:\n    lrgui.show({FOUR})\nexcept lrgui.InputError as error:\n    print(error)"
    with running(code, env, folder) as process:
        out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (0, "")
    return out


def test_without_a_display_the_script_goes_on(tmp_path):
    assert refusal(environment(), tmp_path).startswith("There is no display")


@pytest.mark.parametrize("library", ["libxcb-cursor.so.0", pytest.param("libEGL.so.1", marks=pytest.mark.thorough)])
def test_without_a_library_the_script_goes_on(display, tmp_path, library):  # noqa: F811
    (tmp_path / library).touch()  # found before the real one, and unusable
    said = refusal(display | {"LD_LIBRARY_PATH": str(tmp_path)}, tmp_path)
    assert library in said and "apt install" in said


def test_reading_a_file_in_a_further_process_does_not_run_the_script_again(tmp_path):
    pyreadstat.write_sav(pd.DataFrame({"x": [1, 2, 3, 4], "y": [0, 1, 0, 1]}), str(tmp_path / "four.sav"))
    code = """
import pathlib, lrgui
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

print("started", flush=True)
app = QApplication([])
window = lambda: next(each for each in app.topLevelWidgets() if isinstance(each, QMainWindow))
QTimer.singleShot(0, lambda: window().opener.open(pathlib.Path(__file__).with_name("four.sav")))
watch = QTimer(interval=50, timeout=lambda: window().close() if window().state.fit else None)
watch.start()
print(lrgui.show().samples)
"""
    with running(code, environment(QT_QPA_PLATFORM="offscreen"), tmp_path) as process:
        assert process.communicate(timeout=60)[0] == "started\n4\n"
