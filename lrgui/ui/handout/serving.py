"""Carrying out a request from the lrgui that started this one."""

from dataclasses import asdict

from lrgui.app.jobs import part
from lrgui.core.messages import InputError, language
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.tables.table import Progress
from lrgui.lessons.handout.budget import INLINE_FRAMES, MOST_FRAMES
from lrgui.lessons.handout.inline import inline_frame, still
from lrgui.lessons.handout.page import page
from lrgui.lessons.handout.process import Handout, Request
from lrgui.ui.application import application


def drawn(request: Request, progress: Progress) -> Handout:
    app = application()
    from lrgui.drawing import live
    from lrgui.drawing.theme import THEMES, palette
    from lrgui.ui.handout.filming import film_lesson, film_scene
    from lrgui.ui.handout.studio import Studio
    from lrgui.ui.language import can_draw, no_chinese_face, prepare_qt

    if not can_draw(language()):
        raise InputError(no_chinese_face())
    prepare_qt()
    live.FRAME_MS = 2  # this process has no screen to keep time with
    app.setPalette(palette(theme := THEMES["light"]))
    colours = {name: value for name, value in asdict(theme).items() if str(value).startswith("#")}
    studio, progress = Studio(small=request.inline), part(progress, 0.03, 0.97)
    try:
        if request.lesson:
            return Handout(page(request.title, film_lesson(studio, request.lesson, request.scene, progress), colours))
        frames = INLINE_FRAMES if request.inline else MOST_FRAMES
        run = film_scene(studio, request.scene or SavedScene(), request.reach, frames, progress)
        if request.inline:
            return Handout(inline_frame(run.shown, colours), still(run.shown), studio.state.snapshot.report())
        return Handout(page(request.title, [run], colours))
    finally:
        studio.state.close()
