"""The File menu."""

from functools import partial

from PySide6.QtCore import QDateTime
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from lrgui.app.text import as_menu_text, as_tooltip
from lrgui.core.messages import tr
from lrgui.drawing.preferences_file import recent_files
from lrgui.formats.weights import TEXT_FORMATS
from lrgui.lessons.player import LessonPlayer
from lrgui.ui.actions import Menu
from lrgui.ui.files.exporting import copy_model, export_history, export_points, export_weights
from lrgui.ui.files.opening import Opener
from lrgui.ui.files.reporting import fill_report_menu
from lrgui.ui.files.workspace import Workspace
from lrgui.ui.menus.figures import Figures

Key = QKeySequence.StandardKey
PIECES_IN_A_MENU = 15


def fill(menu: Menu, workspace: Workspace, opener: Opener, figures: Figures, player: LessonPlayer) -> None:
    menu.add("new", tr("New"), workspace.new, Key.New)
    menu.add("open", tr("Open…"), opener.ask, Key.Open)
    recent = menu.submenu(tr("Recent"))
    recent.widget.setObjectName("recent")
    recent.widget.setToolTipsVisible(True)
    recent.widget.aboutToShow.connect(partial(_list_recent, recent, workspace, opener))
    menu.add("paste", tr("Paste a table"), opener.paste, Key.Paste)
    menu.add("columns", tr("Columns…"), opener.change_columns, enabled=lambda: menu.state.document.source is not None)
    tip = tr("Compare the weights that your own code produced with the correct ones")
    menu.add("open_history", tr("Check a history of weights…"), opener.ask_for_a_history, tip=tip)
    close = menu.add("close_history", tr("Close the history"), menu.state.homework.close)
    menu.followers.append(lambda: close.setVisible(menu.state.homework.history is not None))
    menu.separate()
    menu.add("save", tr("Save"), workspace.save, Key.Save)
    menu.add("save_as", tr("Save as…"), workspace.save_as, Key.SaveAs, "Ctrl+Shift+S")
    menu.separate()
    tip = tr("Write the weights of the step shown to a file")
    menu.add("export_weights", tr("Export weights…"), partial(export_weights, workspace), "Ctrl+E", tip=tip)
    copies = menu.submenu(tr("Copy the model as"))
    for name, kind in TEXT_FORMATS.items():
        copies.add(f"copy_{name}", tr(kind.title), partial(copy_model, workspace, name))
    fill_report_menu(menu.submenu(tr("Report")), workspace)
    menu.add("export_points", tr("Export points…"), partial(export_points, workspace))
    menu.add("export_history", tr("Export the loss history…"), partial(export_history, workspace))
    figures.fill(menu)
    _fill_handouts(menu.submenu(tr("Save a handout")), workspace, player)
    menu.separate()
    menu.add("quit", tr("Quit"), workspace.widget.close, Key.Quit, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)


def _fill_handouts(menu: Menu, workspace: Workspace, player: LessonPlayer) -> None:
    def save(*, lesson: bool) -> None:
        from lrgui.ui.files.handouts import of_the_lesson, of_the_run

        (of_the_lesson if lesson else of_the_run)(workspace, player)

    tip, of_lesson = tr("One web page, for a course page, a phone or paper"), partial(save, lesson=True)
    menu.add("handout_lesson", tr("This lesson…"), of_lesson, tip=tip, enabled=lambda: player.lesson is not None)
    menu.add("handout_run", tr("The run…"), partial(save, lesson=False), tip=tip)


def _list_recent(menu: Menu, workspace: Workspace, opener: Opener) -> None:
    """Each time that it opens, as other windows add to it too."""
    widget = menu.widget
    widget.clear()
    for older in widget.findChildren(QMenu):
        older.deleteLater()
    for path in recent_files():
        action = widget.addAction(as_menu_text(path.name), partial(opener.open, path))
        action.setToolTip(as_tooltip(str(path)))
    widget.addSeparator()
    for position, kept in enumerate(workspace.earlier_work()):
        if position and not position % PIECES_IN_A_MENU:
            menu = menu.submenu(tr("Older"))
            menu.widget.setToolTipsVisible(True)
        time = QDateTime.fromSecsSinceEpoch(int(kept.time)).toString("yyyy-MM-dd HH:mm")
        text = tr("Unsaved: {name}, {time}, points: {count:,}", name=kept.work.name, time=time, count=kept.points)
        menu.widget.addAction(as_menu_text(text), partial(workspace.reopen, kept)).setToolTip(as_tooltip(text))
    if all(action.isSeparator() for action in widget.actions()):
        widget.addAction(tr("Nothing yet")).setEnabled(False)
