"""Carrying out an order from the lrgui that started this one."""

from dataclasses import asdict

from lrgui.app.jobs import part
from lrgui.core.messages import InputError, language
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.tables.table import Progress
from lrgui.lessons.handout.budget import INLINE_FRAMES, MOST_FRAMES
from lrgui.lessons.handout.inline import inline_frame, still
from lrgui.lessons.handout.page import page
from lrgui.lessons.handout.process import Handout, Order
from lrgui.ui.application import application


def drawn(order: Order, progress: Progress) -> Handout:
    app = application()
    from lrgui.drawing.theme import THEMES, palette
    from lrgui.ui.handout.filming import film_lesson, film_scene
    from lrgui.ui.handout.studio import Studio
    from lrgui.ui.language import can_draw, no_chinese_face, prepare_qt

    if not can_draw(language()):
        raise InputError(no_chinese_face())
    prepare_qt()
    app.setPalette(palette(theme := THEMES["light"]))
    colours = {name: value for name, value in asdict(theme).items() if str(value).startswith("#")}
    studio, progress = Studio(light=order.inline), part(progress, 0.03, 0.97)
    try:
        if order.lesson:
            return Handout(page(order.title, film_lesson(studio, order.lesson, order.scene, progress), colours))
        frames = INLINE_FRAMES if order.inline else MOST_FRAMES
        run = film_scene(studio, order.scene or SavedScene(), order.reach, frames, progress)
        if order.inline:
            return Handout(inline_frame(run.shown, colours), still(run.shown), studio.state.snapshot.report())
        return Handout(page(order.title, [run], colours))
    finally:
        studio.state.close()
