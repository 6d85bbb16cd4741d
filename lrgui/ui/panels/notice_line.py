"""The line under the canvas: a message with its remedy, or the selected point."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QSizePolicy

from lrgui.app.status import explanation, preparing
from lrgui.app.text import GLYPHS, as_menu_text, one_line
from lrgui.app.view import Notice
from lrgui.core.formula import display_name
from lrgui.core.limits import MAX_CLASSES
from lrgui.core.messages import tr
from lrgui.data.edits import Patch
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import ButtonRow, NumberField, Panel, button, label, row, set_role


def delete_point(state: LiveState) -> None:
    """The selected point, or else the one under the pointer."""
    row = state.view.hovered if state.view.selected is None else state.view.selected
    if row is not None and row < len(state.document.committed):
        state.document.patch(Patch(removed=np.array([row])))


class PointEditor(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        glyphs = dict(zip(range(MAX_CLASSES), GLYPHS, strict=True))
        self._class = ButtonRow(tr("Class of the point"), glyphs, self._relabel)
        self._names = [label(), label()]
        self._fields = [NumberField(state, tr("Coordinate"), partial(self._move, axis), 84) for axis in range(2)]
        for axis, field in enumerate(self._fields):
            field.setObjectName(f"point_x{axis + 1}")
        delete = button(tr("Delete"), tr("Delete point"), lambda: delete_point(state))
        self.setLayout(row(self._class, None, self._names[0], self._fields[0], self._names[1], self._fields[1], delete))

    def refresh(self) -> None:
        data = self.state.data
        if (selected := self.state.view.selected) is None:
            return
        self._class.show_value(int(data.y[selected]))
        for class_id, choice in self._class.buttons.items():
            choice.setVisible(class_id < len(data.classes))
        for axis, (name, field) in enumerate(zip(self._names, self._fields, strict=True)):
            name.setVisible(axis < len(data.features))
            field.setVisible(axis < len(data.features))
            if axis < len(data.features):
                title = one_line(display_name(data.features[axis]))
                name.setText(title if len(title) <= 3 else ("x₁", "x₂")[axis])
                field.setAccessibleName(title)
                field.show_value(float(data.x[selected, axis]), 7)

    def _relabel(self, class_id: int) -> None:
        if (at := self.state.view.selected) is not None and class_id < len(self.state.data.classes):
            self.state.document.patch(Patch.changing(at, self.state.document.committed.x[at], class_id))

    def _move(self, axis: int, value: float | None) -> None:
        data = self.state.document.committed
        if (at := self.state.view.selected) is not None and value is not None:
            point = data.x[at].copy()
            point[axis] = value
            self.state.document.patch(Patch.changing(at, point, int(data.y[at])))


class NoticeLine(Panel):
    """Two lines high whatever it says, so that the canvas holds still; only a long error makes it grow."""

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
        self._editor = PointEditor(state)
        layout = row(self._text, self._editor, self._remedy, self._dismiss)
        layout.setStretch(0, 1)
        layout.setContentsMargins(px(8), 0, px(6), px(2))
        self.setLayout(layout)
        self.setFixedHeight(px(44))

    def refresh(self) -> None:
        state = self.state
        editing = state.view.selected is not None and state.view.notice is None
        if state.view.notice or state.playback.caught_up:
            self._notice = state.view.notice or explanation(state)
        notice = self._notice = state.view.notice or preparing(state) or self._notice
        self._editor.setVisible(editing)
        self._text.setVisible(not editing)
        self._remedy.setVisible(notice.action is not None and not editing)
        self._dismiss.setVisible(state.view.notice is not None)
        self._remedy.setText(as_menu_text(notice.remedy))
        self._remedy.setAccessibleName(notice.remedy)
        self._text.setText(notice.text)
        set_role(self._text, "alert" if notice.warning else "" if notice.action or state.view.notice else "muted")
        room = self.width() - state.look.px(64) - (self._remedy.sizeHint().width() if notice.action else 0)
        needed = self._text.heightForWidth(room) + 2 if state.view.notice else 0
        self.setFixedHeight(min(max(state.look.px(44), needed), state.look.px(160)))

    def _apply_remedy(self) -> None:
        action = self._notice.action
        self.state.view.say(None)
        if action:
            action()
