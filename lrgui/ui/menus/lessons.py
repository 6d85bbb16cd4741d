"""The Lessons menu."""

from functools import partial

from PySide6.QtWidgets import QApplication

from lrgui.app.text import as_menu_text
from lrgui.core.messages import tr
from lrgui.lessons.course import built_in_title, course
from lrgui.lessons.player import LessonPlayer
from lrgui.lessons.reader import MAX_ANSWERS
from lrgui.lessons.wording import lesson_title
from lrgui.ui.actions import Menu


def fill(menu: Menu) -> None:
    player = menu.window.lessons
    for name in course():
        title = as_menu_text(lesson_title(name, built_in_title(name)))
        menu.add(f"lesson_{name}", title, partial(player.start_named, name), checked=partial(_is_playing, player, name))
    menu.separate()
    for name, title, way, key in (
        ("lesson_next", tr("Next step of the lesson"), 1, "PgDown"),
        ("lesson_back", tr("Previous step of the lesson"), -1, "PgUp"),
    ):
        menu.add(name, title, partial(_turn, menu, way), key, tip=title, enabled=partial(player.can_turn, way))
    answers = menu.submenu(tr("Answer"))
    for at in range(MAX_ANSWERS):
        title, choose = tr("Answer {number}", number=at + 1), partial(player.choose, at)
        answers.add(f"lesson_answer_{at + 1}", title, choose, f"Alt+{at + 1}", enabled=partial(_offers, player, at))

    def in_a_lesson() -> bool:
        return player.lesson is not None

    menu.add("lesson_again", tr("Set this step up again"), lambda: player.go_to(player.position), enabled=in_a_lesson)
    tip = tr("Leave the lesson and go back to your own work")
    menu.add("lesson_leave", tr("Leave the lesson"), player.leave, "Ctrl+L", tip=tip, enabled=in_a_lesson)


def _turn(menu: Menu, way: int) -> None:
    """A half-typed number belongs to the step that is ending, and the next may ask for Space or the arrows."""
    if popup := QApplication.activePopupWidget():
        popup.close()
    menu.window.stage.take_focus()
    menu.window.lessons.turn(way)


def _is_playing(player: LessonPlayer, name: str) -> bool:
    return player.name == name


def _offers(player: LessonPlayer, answer: int) -> bool:
    return player.step is not None and answer < len(player.step.answers)
