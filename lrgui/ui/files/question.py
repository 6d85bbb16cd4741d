"""A question about a file, with a button for each answer."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from lrgui.core.messages import tr
from lrgui.drawing.theme import Look
from lrgui.drawing.widgets import button, column, label, row


class QuestionDialog(QDialog):
    def __init__(
        self, parent: QWidget, look: Look, question: str, reason: str, answers: Mapping[str, Callable[[], object]]
    ) -> None:
        super().__init__(parent)
        px = look.px
        self.setObjectName("question")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Open"))
        self.setMinimumWidth(px(440))
        buttons = [button(text, "", self._answered(action), "remedy") for text, action in answers.items()]
        texts = label(question, "strong", wrap=True), label(reason, "muted", wrap=True)
        cancel = row(None, button(tr("Cancel"), "", self.reject))
        self.setLayout(column(*texts, *buttons, cancel, spacing=px(10), margin=px(16)))

    def _answered(self, action: Callable[[], object]) -> Callable[[], None]:
        def answer() -> None:
            self.accept()
            action()

        return answer
