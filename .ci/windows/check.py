"""Installs, uses, updates and uninstalls what is in dist/. It changes the user's registry, so .ci/wine runs it."""

import os
import shutil
import subprocess
import sys
import time
import winreg
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ENTRY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\lrgui"
OPENING = r"Software\Classes\lrgui.scene\shell\open\command"
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs", "lrgui.lnk")


def built(ending):
    (path,) = (ROOT / "dist").glob(f"lrgui-*-windows-*{ending}")
    return path


def registered(key, name=""):
    with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
        return winreg.QueryValueEx(opened, name)[0]
    return None


def set_path(value):
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        winreg.SetValueEx(key, "Path", 0, winreg.REG_EXPAND_SZ, value or "")
        if value is None:
            winreg.DeleteValue(key, "Path")


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def install(folder):
    return subprocess.run(f'"{built("-setup.exe")}" /S /D={folder}').returncode  # NSIS takes no quotes there


def uninstall(folder):
    """It hands the work to a copy of itself, and ends at once."""
    subprocess.run(registered(ENTRY, "QuietUninstallString"), check=True, cwd=folder)
    give_up = time.monotonic() + 300
    while registered(ENTRY, "DisplayName"):
        assert time.monotonic() < give_up
        time.sleep(0.2)


def use(program):
    subprocess.run([sys.executable, ROOT / "resources" / "installer" / "smoke.py", program], check=True)


@pytest.fixture
def folder(tmp_path):
    path = registered("Environment", "Path")
    yield tmp_path / "我的 程序"
    set_path(path)
    shutil.rmtree(tmp_path)


def test_the_installer_from_start_to_end(folder):
    set_path(earlier := r"%USERPROFILE%\工具;C:\other;")
    assert install(folder) == 0
    window, runtime, own = folder / "lrgui-window.exe", folder / "lrgui-runtime", files_in(folder)
    assert registered(r"Software\Classes\.lrgui") == "lrgui.scene" and registered(OPENING) == f'"{window}" "%1"'
    assert SHORTCUT.exists()
    use(folder / "lrgui.exe")

    work = {"第 1 课.lrgui", "notes/a.csv", "lrgui-runtime/kept.lrgui", "lrgui-runtime/PySide6/astray.lrgui"}
    for name in work:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("work")
    (runtime / "old.dll").touch()  # as if an earlier version had brought it
    listed = (runtime / "files.txt").read_bytes()
    (runtime / "files.txt").write_bytes("lrgui-runtime\\old.dll\n".encode("utf-16-le") + listed)

    with subprocess.Popen([folder / "lrgui.exe", "fit", "-"], creationflags=0x4) as running:  # CREATE_SUSPENDED
        try:
            assert install(folder) != 0 and (runtime / "old.dll").exists()
        finally:
            running.kill()
    assert install(folder) == 0
    assert files_in(folder) == own | work
    assert registered("Environment", "Path") == f"{earlier};{folder}"

    uninstall(folder)
    assert files_in(folder) == work and all((folder / name).read_text() == "work" for name in work)
    assert registered("Environment", "Path") == earlier
    assert not (SHORTCUT.exists() or registered(r"Software\Classes\.lrgui") or registered(OPENING))


@pytest.mark.parametrize("path", [None, "C:\\other;" * 1000], ids=["no PATH", "a PATH too long for NSIS"])
def test_nothing_is_left_behind_or_taken_away(folder, path):
    set_path(path)
    assert install(folder) == 0
    assert registered("Environment", "Path") == (path or str(folder))
    uninstall(folder)
    assert registered("Environment", "Path") == path and not files_in(folder)


def test_the_portable_zip(folder):
    with zipfile.ZipFile(built("-portable.zip")) as archive:
        archive.extractall(folder)
    names = {Path(name).name.lower() for name in files_in(folder)}
    assert not names & {"icuuc.dll", "bcryptprimitives.dll", "mscms.dll", "ucrtbase.dll"}  # they are Windows's
    use(folder / "lrgui" / "lrgui.exe")
