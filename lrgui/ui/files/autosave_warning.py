"""Telling the user of work that autosave could not keep."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QSizePolicy, QWidget

from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.theme import Look
from lrgui.drawing.widgets import Panel, button, column, label, row
from lrgui.ui.files.autosave import Autosave, FailedAutosave


def _warning(piece: FailedAutosave) -> str:
    return tr("Unsaved work cannot be kept for the next launch, so save it. {reason}", reason=piece.reason)


class AutosaveWarning(Panel):
    """Unlike a notice, it stays through every edit: while work is at risk, or until a deletion is dismissed."""

    def __init__(self, state: LiveState, autosave: Autosave, save: Callable[[], object]) -> None:
        super().__init__(state)
        self._autosave, px = autosave, state.look.px
        self._text = label(role="alert", wrap=True)
        self._text.setObjectName("autosave_warning")
        self._save = button(tr("Save as…"), tr("Save the scene"), save, "remedy")
        self._dismiss = button("×", tr("Dismiss"), self._forget_deletions)
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        layout = row(self._text, self._save, self._dismiss, margin=px(6))
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        pieces, deleted = self._autosave.at_risk, self._autosave.deleted
        if pieces or deleted:
            text = tr("To make room, the oldest large piece of unsaved work has been deleted: {name}.")
            self._text.setText(_warning(pieces[0]) if pieces else text.format(name=", ".join(deleted)))
            self._save.setVisible(bool(pieces))
            self._dismiss.setVisible(not pieces)
        self.setVisible(bool(pieces or deleted))

    def _forget_deletions(self) -> None:
        self._autosave.deleted.clear()
        self.refresh()


class QuitQuestion(QDialog):
    def __init__(
        self,
        parent: QWidget,
        look: Look,
        pieces: list[FailedAutosave],
        save: Callable[[], object],
        discard: Callable[[], object],
    ) -> None:
        super().__init__(parent)
        px = look.px
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Quit"))
        self.setMinimumWidth(px(480))
        names = [tr("{name}, points: {count:,}", name=piece.work.name, count=piece.points) for piece in pieces]
        saving = button(tr("Save as…"), tr("Save the scene"), self.accept, "primary")
        saving.setDefault(True)
        self.accepted.connect(save)
        discarding = button(tr("Quit without saving"), "", self.reject)
        discarding.clicked.connect(lambda: discard())
        buttons = row(discarding, None, button(tr("Cancel"), "", self.reject), saving)
        heading = label(tr("This work will be lost if you quit now:"), "strong")
        listed = label("\n".join(names[:8] + ["…"] * (len(names) > 8)), wrap=True)
        reason = label(_warning(pieces[0]), "muted", wrap=True)
        self.setLayout(column(heading, listed, reason, buttons, spacing=px(12), margin=px(16)))
        saving.setFocus()
