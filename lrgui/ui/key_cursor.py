"""A pointer on the canvas that the keyboard moves. It works the canvas through the same calls as the mouse."""

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import label
from lrgui.ui.keyboard import ARROWS
from lrgui.views.canvas.canvas import Canvas
from lrgui.views.canvas.options import chosen_axes

Key, Modifier, Button = Qt.Key, Qt.KeyboardModifier, Qt.MouseButton

STRIDE = 12.5  # pixels: just over the slack of a click, so that one stride is a drag
KEYS = (*ARROWS, Key.Key_Return, Key.Key_Enter, Key.Key_N)
TABBING = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


def pan(state: LiveState, right: float, up: float) -> None:
    """By these shares of the view. An axis of probability stays."""
    (left, far), (bottom, top) = state.view.ranges
    across, upward = right * (far - left), up * (top - bottom) * (chosen_axes(state).free - 1)
    state.view.ranges = ((left + across, far + across), (bottom + upward, top + upward))


class KeyCursor(QWidget):
    """It lies over the canvas, and is visible while it has the arrow keys."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas, self._state = canvas, canvas.state
        self._share = QPointF(0.5, 0.5)  # of the plot's width and height, so that it stays put on a resize
        self._dragging = False
        self._visited = -1
        self._hint = label(tr("Arrows move · Enter clicks · Shift+arrows drag · N next point · Esc leaves"), "hint")
        self._hint.setParent(self)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        canvas.installEventFilter(self)

    @property
    def spot(self) -> QPointF:
        box = self._canvas.frame.box
        return box.topLeft() + QPointF(self._share.x() * box.width(), self._share.y() * box.height())

    def switch(self, on: bool) -> None:
        self._drop()
        self.setVisible(on)
        if on:
            self._canvas.setFocus()
            self._cover_canvas()
        self._canvas.point_at(self.spot if on else QPointF(-1, -1))

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QFocusEvent):
            if kind == QEvent.Type.FocusIn and event.reason() in TABBING:
                self.switch(True)  # which also shows where the focus has gone
            elif kind == QEvent.Type.FocusOut and self.isVisible():
                self._drop()
                if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.MenuBarFocusReason):
                    self.switch(False)
        elif isinstance(event, QKeyEvent) and self.isVisible():
            if event.key() not in ARROWS:
                self._drop()
            if event.key() in KEYS and not event.modifiers() & (Modifier.ControlModifier | Modifier.AltModifier):
                event.accept()
                if kind == QEvent.Type.KeyPress:
                    self._press(event)
                return True
        elif kind == QEvent.Type.Resize and self.isVisible():
            self._cover_canvas()
        return False

    @guarded
    def _press(self, event: QKeyEvent) -> None:
        canvas, shift = self._canvas, bool(event.modifiers() & Modifier.ShiftModifier)
        if way := ARROWS.get(Key(event.key())):
            if not shift:
                self._drop()
            elif not self._dragging:
                canvas.press(self.spot, Button.LeftButton)
                self._dragging = True
            target = self.spot + QPointF(*way) * STRIDE * self._state.look.scale
            if canvas.frame.box.contains(target):
                self._go_to(target)
            elif not shift:
                pan(self._state, way[0] * 0.05, -way[1] * 0.05)
        elif event.key() == Key.Key_N:
            self._visit(-1 if shift else 1)
        elif not event.isAutoRepeat():
            canvas.press(self.spot, Button.RightButton if shift else Button.LeftButton)
            canvas.release()

    def _visit(self, steps: int) -> None:
        """The next point, brought into view if it is outside."""
        state, data = self._state, self._state.data
        if not len(data):
            return
        self._visited = row = (self._visited + steps if self._visited >= 0 else min(steps, 0)) % len(data)
        x, y = (each[0] for each in self._canvas.places(np.array([row])))
        if not self._canvas.frame.box.contains(self._canvas.frame.point(x, y)):
            view = np.array(state.view.ranges)
            pan(state, *(((x, y) - view.mean(axis=1)) / np.ptp(view, axis=1)).tolist())
            self._canvas.refresh()
        self._go_to(self._canvas.frame.point(x, y))
        state.view.hovered = state.view.selected = row

    def _go_to(self, spot: QPointF) -> None:
        box = self._canvas.frame.box
        self._share = QPointF((spot.x() - box.left()) / box.width(), (spot.y() - box.top()) / box.height())
        self._canvas.point_at(spot)
        self.update()

    def _drop(self) -> None:
        if self._dragging:
            self._dragging = False
            self._canvas.release()

    def _cover_canvas(self) -> None:
        self.resize(self._canvas.size())
        px, hint = self._state.look.px, self._hint
        hint.setWordWrap(False)
        width = min(hint.sizeHint().width(), self.width() - px(90))
        hint.setWordWrap(True)
        hint.setGeometry(self.width() - width - px(20), round(self._canvas.frame.box.top()) + px(4), width, 0)
        hint.resize(width, hint.heightForWidth(width))

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        look, spot = self._state.look, self.spot
        ways = [QPointF(*way) * look.scale for way in ARROWS.values()]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for colour, width in ((look.theme.card, 5), (look.theme.ink, 2)):
                painter.setPen(QPen(QColor(colour), width * look.scale))
                painter.drawLines([QLineF(spot + way * 8, spot + way * 20) for way in ways])
            painter.drawRect(self._canvas.frame.box)
