"""The line under the canvas: a message with its remedy, or the selected point."""

from PySide6.QtWidgets import QSizePolicy

from lrgui.app.status import explanation, preparing
from lrgui.app.text import as_menu_text
from lrgui.app.view import Notice
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import Panel, button, label, row, set_role
from lrgui.ui.panels.history_notice import history_notice
from lrgui.ui.panels.point_editor import PointEditor


class NoticeLine(Panel):
    """Two lines high whatever it says, so that the canvas holds still; it grows only rather than clip."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        px = state.look.px
        self._notice = Notice("")
        self._text = label(wrap=True)
        self._text.setObjectName("notice")
        self._text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._remedy = button("", "", self._apply_remedy, "remedy")
        self._remedy.setObjectName("remedy")
        self._dismiss = button("×", tr("Dismiss"), lambda: state.view.say(None))
        self._close = button("×", tr("Close the history"), state.homework.close)
        self._close.setObjectName("close_history_button")
        self._editor: PointEditor | None = None  # until a point is selected
        layout = self._row = row(self._text, self._remedy, self._dismiss, self._close)
        layout.setStretch(0, 1)
        layout.setContentsMargins(px(8), 0, px(6), px(2))
        self.setLayout(layout)
        self.setFixedHeight(px(44))

    def refresh(self) -> None:
        state = self.state
        editing = state.view.selected is not None and state.view.notice is None
        if state.view.notice or state.playback.caught_up or self._notice.of_history:
            self._notice = state.view.notice or explanation(state)
        notice = self._notice = state.view.notice or history_notice(state) or preparing(state) or self._notice
        if editing and not self._editor:
            self._editor = PointEditor(state)
            self._row.insertWidget(1, self._editor, 1)
        if self._editor:
            self._editor.setVisible(editing)
        self._text.setVisible(not editing)
        self._remedy.setVisible(notice.action is not None and not editing)
        self._dismiss.setVisible(state.view.notice is not None)
        self._close.setVisible(notice.of_history and not editing)
        self._remedy.setText(as_menu_text(notice.remedy))
        self._remedy.setAccessibleName(notice.remedy)
        self._text.setText(notice.text)
        set_role(self._text, "alert" if notice.warning else "" if notice.action or state.view.notice else "muted")
        beside = state.look.px(64 if state.view.notice or notice.of_history else 22)
        room = self.width() - beside - (self._remedy.sizeHint().width() if notice.action else 0)
        needed = 0 if editing else self._text.heightForWidth(room) + 2
        self.setFixedHeight(min(max(state.look.px(44), needed), state.look.px(160)))

    def _apply_remedy(self) -> None:
        action = self._notice.action
        self.state.view.say(None)
        if action:
            action()
