"""A lesson or a run as the text of one HTML page. This needs no display, and does not load Qt."""

from pathlib import Path

from lrgui.core.messages import InputError, tr
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.tables.table import Progress
from lrgui.lessons.handout.process import Handout, Request, ask_for
from lrgui.lessons.lesson import Lesson


def lesson_html(lesson: Lesson, title: str, progress: Progress | None = None, own: SavedScene | None = None) -> str:
    """`own` is what a step with no setup shows."""
    return ask_for(Request(title, lesson, own), progress).html


def scene_html(saved: SavedScene, title: str = "", progress: Progress | None = None, *, reach: int = 0) -> str:
    """The run from the scene's weights, or from zero if they have been trained. It goes on at least to step `reach`."""
    return ask_for(Request(title, None, saved, reach), progress).html


def inline_player(saved: SavedScene, progress: Progress | None = None, *, reach: int = 0) -> Handout:
    """The same run, small and with nothing around it, as an iframe for a notebook."""
    return ask_for(Request("", None, saved, reach, inline=True), progress)


def check_name(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(tr("The name of a handout must end in .html, and {name} does not.", name=path.name))
