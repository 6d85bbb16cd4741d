"""The buttons that the stage and the strip both have."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton

from lrgui.app.keys import key_name
from lrgui.app.text import as_menu_text
from lrgui.core.messages import tr
from lrgui.drawing.widgets import action_button, describe
from lrgui.lessons.lesson import Answer
from lrgui.lessons.player import LessonPlayer
from lrgui.lessons.reader import MAX_ANSWERS


class NextButton(QPushButton):
    def __init__(self, player: LessonPlayer, commands: Mapping[str, QAction], name: str) -> None:
        super().__init__()
        self._player, self._commands = player, commands
        self.setObjectName(name)
        self.setProperty("role", "primary")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self, tr("Next"), tr("The next line, answer or step (PageDown)"))
        self.clicked.connect(self._go_on)

    def refresh(self) -> None:
        player = self._player
        more = player.has_more or player.has_step(1)
        self.setText(tr("Next") if more else tr("Next lesson") if player.can_turn(1) else tr("Finish"))
        self.setAccessibleName(self.text())

    def _go_on(self) -> None:
        """Only the button ends a lesson: a presenter's one click too many should not put private work on show."""
        self._commands["lesson_next" if self._player.can_turn(1) else "lesson_leave"].trigger()


class AnswerButtons(list[QPushButton]):
    def __init__(self, commands: Mapping[str, QAction]) -> None:
        super().__init__(action_button(commands[f"lesson_answer_{at + 1}"], "", "remedy") for at in range(MAX_ANSWERS))
        for each in self:
            each.setCheckable(True)

    def offer(self, answers: tuple[Answer, ...], chosen: int | None) -> None:
        for at, each in enumerate(self):
            each.setVisible(at < len(answers))
            each.setChecked(at == chosen)
            if at < len(answers) and (text := str(answers[at].text)) != each.accessibleName():
                each.setText(as_menu_text(text))
                describe(each, text, tr("Choose this answer ({key})", key=key_name(f"Alt+{at + 1}")))
