"""A handout is drawn by a second lrgui, so it cannot slow the window, take on its theme, or outlast Cancel."""

import io
import json
import os
import pickle
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from lrgui.core.messages import InputError, language, tr
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.source import Source
from lrgui.formats.tables.table import Progress
from lrgui.lessons.lesson import Lesson

SERVE = "--from-lrgui"  # the order comes on stdin, and each line of stdout is one of the answers below
SHARE, PAGE, REFUSAL = "share", "page", "refusal"


@dataclass(frozen=True, eq=False)
class Order:
    title: str
    lesson: Lesson | None  # None is the run of `scene`
    scene: SavedScene | None
    reach: int = 0
    language: str = field(default_factory=language)


class _Packer(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """A scene goes without the table that its points came from."""
        return (type(None), ()) if isinstance(value, Source) else NotImplemented


def fulfilled(order: Order, progress: Progress | None) -> str:
    """`progress` is called ten times a second, and may raise to give up."""
    _Packer(packed := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(order)
    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-P", "-m", "lrgui"]
    command, pipe = [*program, "handout", SERVE], subprocess.PIPE
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log, env=_environment()) as process,
    ):
        assert process.stdin and process.stdout
        try:
            with suppress(OSError), process.stdin:  # if it has died already, its log says why
                process.stdin.write(packed.getbuffer())
            for line in process.stdout:
                answer = json.loads(line) if line.endswith(b"\n") else {}
                if PAGE in answer:
                    return str(answer[PAGE])
                if REFUSAL in answer:
                    raise InputError(answer[REFUSAL])
                if progress and SHARE in answer:
                    progress(answer[SHARE])
        finally:
            process.kill()
        log.seek(0)
        reason = log.read().decode(errors="replace").strip().rpartition("\n")[2] or process.wait()
    raise InputError(tr("The handout could not be drawn ({reason}).", reason=reason))


def _environment() -> dict[str, str]:
    """On Windows, Qt has no fonts off the screen. There is always a desktop there, and nothing is shown on it."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("QT_QPA_PLATFORM", "QT_SCALE"))}
    platform = "windows" if sys.platform == "win32" else "offscreen"
    return kept | {"QT_QPA_PLATFORM": platform, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
