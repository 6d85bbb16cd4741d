"""Saving a lesson or the run as a handout."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from lrgui.app.view import Notice
from lrgui.core.messages import tr
from lrgui.formats.atomic import atomic_write
from lrgui.formats.tables.table import Progress
from lrgui.lessons.handout import check_name, lesson_html, scene_html
from lrgui.lessons.player import LessonPlayer
from lrgui.lessons.wording import lesson_title
from lrgui.ui.files.exporting import has_a_run
from lrgui.ui.files.progress import run_with_progress
from lrgui.ui.files.workspace import Workspace


def of_the_lesson(workspace: Workspace, player: LessonPlayer) -> None:
    if not ((lesson := player.lesson) and (step := player.step)):
        return
    title, own = lesson_title(player.name, lesson.title), None
    if player.on_own_points:
        lesson, own = replace(lesson, steps=(step,)), workspace.state.saved()
    name = player.name or (player.file.stem.replace(".", "_") if player.file else "lesson")
    _ask(workspace, name, partial(lesson_html, lesson, title, own=own))


def of_the_run(workspace: Workspace, player: LessonPlayer) -> None:
    """From the weights that the timeline starts with."""
    state = workspace.state
    if not (has_a_run(state) and (fit := state.fit)):
        return
    start = replace(state.saved(), model=fit.problem.model(fit.trace.thetas[0]), step=0)
    name = Path(workspace.work.title).stem
    title = str(player.lesson.title) if player.lesson and player.setup else name or tr("Logistic regression")
    reach = fit.last_step - int(fit.trace.steps[0])
    _ask(workspace, "run", partial(scene_html, start, title, reach=reach))


def _ask(workspace: Workspace, name: str, make: Callable[[Progress], str]) -> None:
    def start(path: Path) -> None:
        def write(progress: Progress) -> None:
            html = make(progress)
            with atomic_write(path) as file:
                file.write(html.encode())
                progress(1)  # the last moment for Cancel

        def done(_: None) -> None:
            workspace.state.view.say(Notice(tr("Saved {name}.", name=path.name)))

        check_name(path)
        run_with_progress(workspace.state, workspace.widget, tr("Drawing {name}", name=path.name), write, done)

    workspace.ask_to_save(tr("Save a handout"), name, {".html": tr("Web page")}, start)
