"""The part of the Lessons menu that makes lessons."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QFileDialog, QMenu

from lrgui.app.text import as_menu_text
from lrgui.core.messages import tr
from lrgui.drawing.file_dialog import file_dialog
from lrgui.lessons.course import SUFFIX, course, summary
from lrgui.lessons.wording import lesson_title
from lrgui.ui.actions import Menu
from lrgui.ui.authoring.draft import Draft, blank
from lrgui.ui.authoring.session import Authoring

Entries = Iterator[tuple[str, Callable[[], None]]]


def fill(menu: Menu, authoring: Authoring) -> None:
    player = authoring.player
    tip = tr("Make a lesson of your own from what is on the screen")
    menu.add("author_add", tr("Add this view as a step"), authoring.add_view, "Ctrl+Shift+A", tip=tip)
    menu.add("author_show", tr("Edit my lesson…"), authoring.show, "Ctrl+Shift+M")
    another = menu.submenu(tr("Edit another lesson"))
    another.add("author_new", tr("A new lesson"), lambda: authoring.start(Draft(blank())))
    another.add(
        "author_this",
        tr("The lesson that is playing"),
        authoring.edit_the_one_playing,
        enabled=lambda: bool(player.name or player.file or authoring.trying),
    )
    another.add("author_file", tr("A lesson in a file…"), partial(_ask, authoring))
    _list(another.submenu(tr("A copy of a built-in lesson")).widget, partial(_built_in, authoring))
    _list(another.submenu(tr("An unsaved lesson")).widget, partial(_unsaved, authoring))


def _built_in(authoring: Authoring) -> Entries:
    for name in course():
        yield lesson_title(name, summary(name).title), partial(authoring.edit_built_in, name)


def _unsaved(authoring: Authoring) -> Entries:
    for draft in authoring.kept.available():
        title = tr("{title}, steps: {count}", title=draft.said(draft.keys.get("title")), count=len(draft.steps))
        yield title, partial(authoring.start, draft)


def _list(widget: QMenu, entries: Callable[[], Entries]) -> None:
    def refill() -> None:
        widget.clear()
        for title, start in entries():
            widget.addAction(as_menu_text(title), start)
        if widget.isEmpty():
            widget.addAction(tr("Nothing yet")).setEnabled(False)

    widget.aboutToShow.connect(refill)


def _ask(authoring: Authoring) -> None:
    dialog = file_dialog(authoring.window, tr("Edit a lesson"), authoring.edit_file)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilter(f"{tr('Lessons')} (*{SUFFIX})")
    dialog.open()
