import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from lrgui.core.messages import InputError
from lrgui.formats.atomic import atomic_write

posix = pytest.mark.skipif(os.name != "posix", reason="needs devices, links and permissions")


def test_a_failed_write_leaves_the_old_file_and_no_drafts(tmp_path):
    target, abandoned = tmp_path / "a", tmp_path / ".lrgui-0123456789ab.tmp"
    target.write_bytes(b"old")
    abandoned.touch()
    os.utime(abandoned, (1e9, 1e9))
    with pytest.raises(InputError, match="disk is full"), atomic_write(target) as file:
        file.write(b"new")
        raise OSError(errno.ENOSPC, "")
    assert target.read_bytes() == b"old" and list(tmp_path.iterdir()) == [target]


def test_a_folder_or_a_read_only_file_is_refused(tmp_path):
    (tmp_path / "a").touch(0o444)
    for target, reason in ((tmp_path, "is a folder"), (tmp_path / "a", "protected")):
        with pytest.raises(InputError, match=reason), atomic_write(target):
            pass


def write_in_a_process(path, before="pass", **options):
    script = f"""
import os, pathlib
from lrgui.formats.atomic import atomic_write
{before}
with atomic_write(pathlib.Path({path!r})) as file:
    file.write(b"new")
"""
    return subprocess.run([sys.executable, "-c", script], stderr=subprocess.PIPE, **options)


@posix
def test_a_read_only_folder_keeps_its_file(tmp_path):
    (tmp_path / "a").write_bytes(b"old")
    (tmp_path / "a").chmod(0o666)
    tmp_path.chmod(0o555)
    done = write_in_a_process("a", "os.getuid() or os.setuid(65534)", cwd=tmp_path)  # nothing stops root
    tmp_path.chmod(0o700)
    assert b"Could not write a: the file or its folder is protected" in done.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@posix
def test_standard_output_is_added_to_and_never_replaced(tmp_path):
    assert write_in_a_process("/dev/stdout", stdout=subprocess.PIPE).stdout == b"new"
    (tmp_path / "log").write_bytes(b"old ")
    with (tmp_path / "log").open("ab") as log:
        write_in_a_process("/dev/stdout", stdout=log)
    assert (tmp_path / "log").read_bytes() == b"old new"


@posix
def test_a_link_and_its_files_permissions_survive(tmp_path):
    (tmp_path / "a").touch(0o600)
    (tmp_path / "link").symlink_to("a")
    with atomic_write(tmp_path / "link") as file:
        file.write(b"new")
    assert (tmp_path / "link").readlink() == Path("a") and (tmp_path / "a").read_bytes() == b"new"
    assert (tmp_path / "a").stat().st_mode & 0o777 == 0o600
