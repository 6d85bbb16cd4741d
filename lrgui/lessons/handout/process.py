"""A handout is drawn by a second lrgui, so it cannot slow the window, take on its theme, or outlast Cancel."""

import os
import sys
from dataclasses import dataclass

from lrgui.app.second_process import ask
from lrgui.core.messages import phrase
from lrgui.core.model import FittedModel
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.tables.table import Progress
from lrgui.lessons.lesson import Lesson

SERVE = "--from-lrgui"


@dataclass(frozen=True, eq=False)
class Request:
    title: str
    lesson: Lesson | None  # None is the run of `scene`
    scene: SavedScene | None
    reach: int = 0
    inline: bool = False  # the run alone, to stand inside another page


@dataclass(frozen=True, eq=False)
class Handout:
    html: str
    # Only if it is inline:
    png: bytes = b""  # the last frame, for where a page cannot be shown
    model: FittedModel | None = None  # of the last frame


def ask_for(request: Request, progress: Progress | None) -> Handout:
    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-P", "-m", "lrgui"]
    failure = phrase("The handout could not be drawn ({reason}).")
    handout: Handout = ask([*program, "handout", SERVE], request, progress, failure=failure, environment=_environment())
    return handout


def _environment() -> dict[str, str]:
    """On Windows, Qt has no fonts off the screen. There is always a desktop there, and nothing is shown on it."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("QT_QPA_PLATFORM", "QT_SCALE"))}
    return kept | {"QT_QPA_PLATFORM": "windows" if sys.platform == "win32" else "offscreen"}
