"""The installed program in a real window, under Xvfb, driven by xdotool."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm

PROGRAM = Path(sys.executable).with_name("lrgui")
CLICKS = {
    1: [(200, 500), (250, 420), (300, 560), (380, 480), (180, 350), (470, 330), (420, 600), (330, 380)],
    3: [(500, 250), (560, 330), (450, 200), (620, 280), (350, 450), (400, 280), (600, 450), (520, 400)],
}

pytestmark = pytest.mark.skipif(
    not os.environ.get("CI") and not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


def environment(**changes):
    left_out = ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE")
    return {name: value for name, value in os.environ.items() if name not in left_out} | changes


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x800x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield environment(DISPLAY=f":{server.stdout.readline().strip()}")
        server.terminate()


def test_sixteen_clicks_and_ctrl_e_give_the_optimum_and_quitting_exits_cleanly(display, tmp_path):
    def xdotool(*words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=display, check=True, capture_output=True, text=True, timeout=60).stdout

    def focus(title, tries=4):
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[-1]
        except subprocess.CalledProcessError:  # as it does if any window closes while it searches
            if not tries:
                raise
            return focus(title, tries - 1)
        xdotool("windowfocus", "--sync", window, "sleep", 0.2)
        return window

    def exported(path):
        focus("lrgui$")
        xdotool("key", "ctrl+e")
        focus("^Export")
        xdotool("type", "--delay", 2, path)
        xdotool("key", "Return")
        deadline = time.monotonic() + 30
        while not path.exists():
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return json.loads(path.read_text("utf-8"))

    with subprocess.Popen([PROGRAM], env=display, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as program:
        try:
            window = focus("lrgui$")
            xdotool("key", "--delay", 60, "alt+t", *["Down"] * 4, "Right", "Up", "Return")  # Train ▸ Pace ▸ Flat out
            focus("lrgui$")
            for button, spots in CLICKS.items():
                for x, y in spots:
                    xdotool("mousemove", "--window", window, x, y, "click", button)
            attempts = (exported(tmp_path / f"weights{attempt}.json") for attempt in range(30))
            weights = next(each for each in attempts if each["status"] == "converged")
            focus("lrgui$")
            xdotool("key", "r", "sleep", 0.3, "key", "ctrl+q")
            assert program.wait(30) == 0
            assert "Traceback" not in program.stderr.read()
        finally:
            program.kill()

    # The best loss is the same in any units, so the pixels will do as features.
    oracle = sm.Logit(np.repeat([0, 1], 8), sm.add_constant(np.array(CLICKS[1] + CLICKS[3], float))).fit(disp=0)
    assert weights["samples"] == 16
    assert weights["loss"] == pytest.approx(-oracle.llf / 16, rel=1e-3)


@pytest.mark.parametrize("changes", [{}, {"DISPLAY": "no such display"}])
def test_without_a_display_the_remedy_is_named(changes):
    result = subprocess.run([PROGRAM], env=environment(**changes), capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert "no display" in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize("library", ["libxcb-cursor.so.0", "libEGL.so.1"])
def test_a_missing_system_library_is_named_with_the_remedy(display, tmp_path, library):
    (tmp_path / library).touch()  # found before the real one, and unusable
    broken = display | {"LD_LIBRARY_PATH": str(tmp_path)}
    result = subprocess.run([PROGRAM], env=broken, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert library in result.stderr and "apt install" in result.stderr and "Traceback" not in result.stderr
