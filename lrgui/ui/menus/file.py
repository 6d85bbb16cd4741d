"""The File menu."""

from functools import partial

from PySide6.QtCore import QDateTime
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from lrgui.app.text import as_menu_text, as_tooltip
from lrgui.core.messages import tr
from lrgui.formats.weights import TEXT_FORMATS
from lrgui.ui.actions import Menu
from lrgui.ui.files.exporting import copy_model, export_history, export_points, export_weights
from lrgui.ui.files.recent import recent_files
from lrgui.ui.menus import figures

Key = QKeySequence.StandardKey
PIECES_IN_A_MENU = 15


def fill(menu: Menu) -> None:
    window, workspace, opener = menu.window, menu.window.workspace, menu.window.workspace.opener
    menu.add("new", tr("New"), workspace.new, Key.New)
    menu.add("open", tr("Open…"), opener.ask, Key.Open)
    recent = menu.submenu(tr("Recent"))
    recent.widget.setObjectName("recent")
    recent.widget.setToolTipsVisible(True)
    recent.widget.aboutToShow.connect(partial(_list_recent, recent))
    menu.add("paste", tr("Paste a table"), opener.paste, Key.Paste)
    menu.add("columns", tr("Columns…"), opener.change_columns, enabled=lambda: workspace.work.source is not None)
    menu.separate()
    menu.add("save", tr("Save"), workspace.save, Key.Save)
    menu.add("save_as", tr("Save as…"), workspace.save_as, Key.SaveAs, "Ctrl+Shift+S")
    menu.separate()
    tip = tr("Write the weights of the step shown to a file")
    menu.add("export_weights", tr("Export weights…"), partial(export_weights, window), "Ctrl+E", tip=tip)
    copies = menu.submenu(tr("Copy the model as"))
    for name, kind in TEXT_FORMATS.items():
        copies.add(f"copy_{name}", tr(kind.title), partial(copy_model, window, name))
    menu.add("export_points", tr("Export points…"), partial(export_points, window))
    menu.add("export_history", tr("Export the loss history…"), partial(export_history, window))
    figures.fill(menu)
    menu.separate()
    menu.add("quit", tr("Quit"), window.close, Key.Quit, "Ctrl+Q")


def _list_recent(menu: Menu) -> None:
    """Each time that it opens, as other windows add to it too."""
    widget, workspace = menu.widget, menu.window.workspace
    widget.clear()
    for older in widget.findChildren(QMenu):
        older.deleteLater()
    for path in recent_files():
        action = widget.addAction(as_menu_text(path.name), partial(workspace.opener.open, path))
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
