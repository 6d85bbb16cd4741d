"""The Edit menu."""

from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from lrgui.app.text import GLYPHS
from lrgui.core.limits import MAX_CLASSES
from lrgui.core.messages import tr
from lrgui.drawing.copying import FORMS
from lrgui.drawing.live import LiveState
from lrgui.ui.actions import Menu
from lrgui.ui.page_tables import RunnersMenu, copy_shown
from lrgui.ui.panels.class_chips import add_class, remove_class, rename_class, swap_classes
from lrgui.ui.panels.point_editor import delete_point
from lrgui.ui.panels.top_bar import TOOLS

Key = QKeySequence.StandardKey


def fill(menu: Menu, parent: QWidget) -> None:
    state = menu.state
    menu.add("undo", tr("Undo"), lambda: state.document.undo_stack.undo(), Key.Undo)
    menu.add("redo", tr("Redo"), lambda: state.document.undo_stack.redo(), Key.Redo, "Ctrl+Y")
    menu.separate()
    for form, (title, _) in FORMS.items():
        keys = [Key.Copy] * (form == "cells")
        menu.add(f"copy_table_{form}", tr(title), partial(copy_shown, state, parent, form), *keys)
    RunnersMenu(state, parent, menu.widget)
    menu.separate()
    menu.add("delete_point", tr("Delete point"), lambda: delete_point(state), "Del", "Backspace")
    menu.add("clear", tr("Clear all points"), lambda: _clear(state), "Ctrl+Shift+Del")
    menu.separate()
    for name, (title, tip, key) in TOOLS.items():
        action = menu.add_choice(f"tool_{name}", tr(title), name, lambda: state.view.tool, state.view.use_tool, key)
        action.setToolTip(tr(tip))
    menu.separate()
    classes = menu.submenu(tr("Class to add"))
    for k in range(MAX_CLASSES):
        use, exists = partial(state.view.use_class, k), partial(_has_classes, state, k + 1, MAX_CLASSES)
        classes.add(f"class_{k}", GLYPHS[k], use, str(k), checked=partial(_is_active, state, k), enabled=exists)
    room, many, two = (partial(_has_classes, state, *ends) for ends in ((2, MAX_CLASSES - 1), (3, MAX_CLASSES), (2, 2)))
    menu.add("add_class", tr("Add class"), lambda: add_class(state), enabled=room)
    menu.add("rename_class", tr("Rename class…"), lambda: rename_class(state, state.view.active_class, parent), "F2")
    menu.add("remove_class", tr("Remove class"), lambda: remove_class(state, state.view.active_class), enabled=many)
    menu.add("swap_classes", tr("Swap classes"), lambda: swap_classes(state), enabled=two)


def _is_active(state: LiveState, class_id: int) -> bool:
    return state.view.active_class == class_id


def _has_classes(state: LiveState, fewest: int, most: int) -> bool:
    return fewest <= len(state.data.classes) <= most


def _clear(state: LiveState) -> None:
    if len(state.document.committed):
        state.document.replace_data(state.document.committed.rows(slice(0)))
