"""Taking an order from the lrgui that started this one."""

import json
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from dataclasses import asdict
from typing import NoReturn

from lrgui.app.jobs import part
from lrgui.core.messages import InputError, set_language
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.tables.table import Progress
from lrgui.lessons.handout.page import page
from lrgui.lessons.handout.process import PAGE, REFUSAL, SHARE, Order
from lrgui.ui.application import application


def serve() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the other to answer
    pipe, lock, shares = os.fdopen(os.dup(1), "w"), threading.Lock(), [0.0]
    os.dup2(2, 1)  # whatever a library prints is no answer

    def answer(key: str, value: object) -> None:
        try:
            with lock:
                print(json.dumps({key: value}), file=pipe, flush=True)
        except OSError:  # nobody is waiting any more
            os._exit(1)

    def keep_in_touch() -> None:
        while True:
            answer(SHARE, shares[-1])
            time.sleep(0.1)

    def give_up(_: object, error: BaseException, __: object) -> NoReturn:
        """Also for an error inside a view, which would leave a picture blank."""
        if isinstance(error, InputError):
            answer(REFUSAL, str(error))
        traceback.print_exception(error)
        sys.stderr.flush()
        os._exit(1)

    sys.excepthook = give_up
    threading.Thread(target=keep_in_touch, daemon=True).start()
    order = pickle.load(sys.stdin.buffer)
    set_language(order.language)
    answer(PAGE, drawn(order, shares.append))
    os._exit(0)


def drawn(order: Order, progress: Progress) -> str:
    app = application()
    from lrgui.drawing.theme import THEMES, palette
    from lrgui.ui.handout.filming import film_lesson, film_scene
    from lrgui.ui.handout.studio import Studio
    from lrgui.ui.language import NO_CHINESE_FACE, can_draw, prepare_qt

    if not can_draw(order.language):
        raise InputError(NO_CHINESE_FACE)
    prepare_qt()
    app.setPalette(palette(theme := THEMES["light"]))
    studio, progress = Studio(), part(progress, 0.03, 0.97)
    try:
        if order.lesson:
            sections = film_lesson(studio, order.lesson, order.scene, progress)
        else:
            sections = [film_scene(studio, order.scene or SavedScene(), order.reach, progress)]
    finally:
        studio.state.close()
    colours = {name: value for name, value in asdict(theme).items() if str(value).startswith("#")}
    return page(order.title, sections, colours)
