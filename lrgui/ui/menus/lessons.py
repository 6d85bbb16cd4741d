"""The Lessons menu."""

from functools import partial

from PySide6.QtWidgets import QApplication

from lrgui.app.text import as_menu_text
from lrgui.core.messages import tr
from lrgui.lessons.course import course, summary
from lrgui.lessons.player import LessonPlayer
from lrgui.lessons.reader import MAX_ANSWERS
from lrgui.lessons.wording import lesson_title
from lrgui.ui.actions import Menu
from lrgui.ui.authoring import menu as authoring_menu
from lrgui.ui.authoring.session import Authoring
from lrgui.ui.panels.plot_area import PlotArea
from lrgui.views.derivations.options import DERIVATIONS


def fill(menu: Menu, player: LessonPlayer, plot_area: PlotArea, authoring: Authoring) -> None:
    further = None
    for name in course():
        about = summary(name)
        further = further or (menu.submenu(tr("Going further")) if about.further else None)
        title = as_menu_text(lesson_title(name, about.title))
        title = tr("{title} ({minutes} min)", title=title, minutes=about.minutes) if about.minutes else title
        (further or menu).add_choice(f"lesson_{name}", title, name, lambda: player.name, player.start_named)
    derivations = menu.submenu(tr("Derive on my own points"))
    for name, derivation in DERIVATIONS.items():
        derivations.add(f"derive_{name}", as_menu_text(tr(derivation.question)), partial(player.derive, name))
    menu.separate()
    for name, title, way, key in (
        ("lesson_next", tr("Next step of the lesson"), 1, "PgDown"),
        ("lesson_back", tr("Previous step of the lesson"), -1, "PgUp"),
    ):
        menu.add(
            name, title, partial(_turn, player, plot_area, way), key, tip=title, enabled=partial(player.can_turn, way)
        )
    answers = menu.submenu(tr("Answer"))
    for at in range(MAX_ANSWERS):
        title, choose = tr("Answer {number}", number=at + 1), partial(player.choose, at)
        answers.add(f"lesson_answer_{at + 1}", title, choose, f"Alt+{at + 1}", enabled=partial(_offers, player, at))

    def in_a_lesson() -> bool:
        return player.lesson is not None

    menu.add(
        "lesson_everything",
        tr("Show everything"),
        lambda: player.show_everything(not player.everything),
        "Ctrl+Shift+L",
        tip=tr("Go between the lesson's stage and the full window, on the same state"),
        checked=lambda: player.everything,
        enabled=lambda: bool(player.shown) or player.everything,
    )
    menu.add("lesson_again", tr("Set this step up again"), lambda: player.go_to(player.position), enabled=in_a_lesson)
    tip = tr("Leave the lesson and go back to your own work")
    menu.add("lesson_leave", tr("Leave the lesson"), player.leave, "Ctrl+L", tip=tip, enabled=in_a_lesson)
    menu.separate()
    authoring_menu.fill(menu, authoring)


def _turn(player: LessonPlayer, plot_area: PlotArea, way: int) -> None:
    """A half-typed number belongs to the step that is ending, and the next may ask for Space or the arrows."""
    if popup := QApplication.activePopupWidget():
        popup.close()
    plot_area.take_focus()
    player.turn(way)


def _offers(player: LessonPlayer, answer: int) -> bool:
    return player.step is not None and answer < len(player.step.answers)
