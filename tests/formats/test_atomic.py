import errno
import os

import pytest

from lrgui.core.messages import InputError
from lrgui.formats.atomic import atomic_write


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
