"""The field for a typed answer."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.widgets import NumberField
from lrgui.lessons.player import LessonPlayer


class AnswerField(NumberField):
    """It takes the keyboard unasked, so it leaves the lecturer's keys alone."""

    def __init__(self, state: LiveState, player: LessonPlayer) -> None:
        super().__init__(state, tr("Your answer"), player.enter)
        self.setObjectName("stage_number")
        self._asked: object = None

    def wait_for(self, question: object) -> None:
        """For every frame; None when no answer is due. A control that the user has gone to keeps the keyboard."""
        window, new, self._asked = self.window(), question is not self._asked, question
        focused = window.focusWidget()
        if question and (focused in (None, window) or (new and isinstance(focused, Plot))):
            self.setFocus()
            self.selectAll()
        elif not question and new and focused is self:
            window.setFocus()

    @guarded
    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            arrow = event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right)
            if event.key() == Qt.Key.Key_Space or (arrow and not self.text()):
                event.ignore()
                return True
        return super().event(event)

    def hand_back_the_keys(self) -> None:
        """Enter keeps them, for another try."""
        self._read()
        self.selectAll()

    @guarded
    def focusOutEvent(self, event: QFocusEvent) -> None:
        """If PageDown entered a right answer on its way, it would skip the reply."""
        if event.reason() == Qt.FocusReason.OtherFocusReason:
            self.setModified(False)
            self._asked = None  # the user did not leave it, so it asks again
            self._state.redraw()
        super().focusOutEvent(event)
