"""What can be checked of the bundles without building one; resources/installer/smoke.py checks a built one."""

import ast
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
INSTALLER = ROOT / "resources" / "installer"
on_linux = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("sh"), reason="these are the Linux bundle's scripts"
)


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_module_that_lrgui_imports_is_left_out(monkeypatch):
    monkeypatch.syspath_prepend(INSTALLER)
    from contents import UNUSED_MODULES

    left_out = tuple(f"{name}." for name in UNUSED_MODULES)
    imports = {name for path in (ROOT / "lrgui").rglob("*.py") for name in imported_by(path)}
    assert "onnx" in imports
    assert {name for name in imports if f"{name}.".startswith(left_out)} == set()


@pytest.fixture
def home(tmp_path):
    """With a download whose program writes its arguments to ~/opened."""
    home = tmp_path / '学生 "Li" $x'
    runtime = shutil.copytree(INSTALLER / "linux", home / "下载 1" / "lrgui-runtime")
    for script in ("install.sh", "uninstall.sh"):
        shutil.move(runtime / script, runtime.parent)
    (runtime / "lrgui.svg").touch()
    (runtime.parent / "THIRD-PARTY-LICENCES.txt").touch()
    (program := runtime.parent / "lrgui").write_text(
        '#!/bin/sh\necho "$@" >"$HOME/new"; mv "$HOME/new" "$HOME/opened"\n'
    )
    program.chmod(0o755)
    return home


def run(home, *command):
    environment = {"HOME": str(home), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


def install(home):
    assert (done := run(home, "sh", home / "下载 1" / "install.sh")).returncode == 0, done.stderr
    return home / ".local" / "lib" / "lrgui"


@on_linux
@pytest.mark.skipif(
    not all(map(shutil.which, ["gio", "update-mime-database", "update-desktop-database"])), reason="no desktop"
)
def test_a_double_click_on_a_scene_starts_the_installed_program(home):
    install(home)
    shutil.rmtree(home / "下载 1")
    scene = shutil.copy(ROOT / "tests" / "formats" / "samples" / "version2.lrgui", home / "第一 课.lrgui")
    assert run(home, "gio", "open", scene).returncode == 0
    deadline = time.monotonic() + 30
    while not (home / "opened").exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    assert (home / "opened").read_text("utf-8") == f"{scene}\n"


@on_linux
def test_updating_and_uninstalling_leave_only_the_users_work(home):
    folder = install(home)
    work = [folder / "mine.lrgui", home / ".local" / "share" / "lrgui" / "kept" / "unsaved.lrgui"]
    for path in [*work, stale := folder / "lrgui-runtime" / "old.so"]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    install(home)
    assert not stale.exists()
    assert (home / ".local" / "bin" / "lrgui").resolve() == folder / "lrgui"
    assert run(home, "sh", folder / "uninstall.sh").returncode == 0
    assert [path for path in (home / ".local").rglob("*lrgui*") if not path.is_dir() and path not in work] == []
    assert list(folder.iterdir()) == work[:1] and work[1].exists()


@on_linux
def test_a_command_that_pip_installed_stays(home):
    (command := home / ".local" / "bin" / "lrgui").parent.mkdir(parents=True)
    command.write_text("pip's")
    assert run(home, "sh", install(home) / "uninstall.sh").returncode == 0
    assert command.read_text() == "pip's"


@on_linux
def test_an_incomplete_download_leaves_the_installed_version_whole(home):
    before = sorted((folder := install(home)).rglob("*"))
    (home / "下载 1" / "THIRD-PARTY-LICENCES.txt").unlink()
    assert run(home, "sh", home / "下载 1" / "install.sh").returncode != 0
    assert sorted(folder.rglob("*")) == before
