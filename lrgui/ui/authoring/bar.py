"""The editor's place in the window: a line that is there only while a step's view is being arranged."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame, QSizePolicy

from lrgui.core.messages import tr
from lrgui.drawing.widgets import button, label, reported, row
from lrgui.ui.authoring.session import Authoring

if TYPE_CHECKING:
    from lrgui.ui.authoring.editor import Editor


class AuthoringBar(QFrame):
    """It also puts the editor up and takes it down, so a new look brings a new editor."""

    def __init__(self, authoring: Authoring) -> None:
        super().__init__()
        self._authoring, state = authoring, authoring.state
        self._editor: Editor | None = None  # not built before it is needed, to keep start-up quick
        self._text = label(role="accent", wrap=True)
        use = button(tr("Use this view"), tr("Keep it, and go back to the editor"), self._use, "primary")
        cancel = button(tr("Cancel"), tr("Go back to the editor"), authoring.show)
        self.setObjectName("arranging")
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        layout = row(self._text, use, cancel, margin=state.look.px(6))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()
        state.frame.connect(self._follow)

    def _use(self) -> None:
        with reported(self._authoring.state):
            self._authoring.use_view()

    def _follow(self) -> None:
        authoring = self._authoring
        if authoring.arranging:
            texts = {
                "view": tr("Arrange the window as step {step} should show it."),
                "outcome": tr("Arrange the window as it should be once step {step} is answered."),
            }
            self._text.setText(texts[authoring.arranging].format(step=authoring.draft.position + 1))
        self.setVisible(bool(authoring.arranging))
        if authoring.editing and not self._editor and self.window() is authoring.window:
            from lrgui.ui.authoring.editor import Editor

            self._editor = Editor(authoring)
            self.destroyed.connect(self._editor.deleteLater)
        if self._editor:
            self._editor.follow()
