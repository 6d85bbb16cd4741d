"""The View menu's questions on how sure the model is, under a button beside the canvas."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from lrgui.app.state import AppState
from lrgui.views.canvas.how_sure import questions


def pop_up_questions(state: AppState, anchor: QWidget) -> None:
    menu = QMenu(anchor.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for question in questions(state):
        action = menu.addAction(f"{question.title}\t{question.key}", question.run)
        action.setCheckable(question.checked is not None)
        action.setChecked(bool(question.checked and question.checked()))
    menu.popup(anchor.mapToGlobal(anchor.rect().bottomLeft()))
