"""Zooming and panning a plot with a wheel, a trackpad or fingers on the screen."""

import sys
from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, Qt
from PySide6.QtGui import QEventPoint, QInputDevice, QMouseEvent, QNativeGestureEvent, QTouchEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from lrgui.app.keys import on_a_mac
from lrgui.drawing.guard import guarded
from lrgui.drawing.plot import Plot

Button, Device, Phase, Type = Qt.MouseButton, QInputDevice.DeviceType, Qt.ScrollPhase, QEvent.Type

ZOOM = 0.9985  # for each unit of a wheel's turn, of which a notch has 120
PIXELS = 0.5  # likewise
SWIPE_GAP = 0.3  # seconds between events that end a swipe
TAP_SLACK = 14  # pixels; more than that of a click, so that a finger's drag can never end as one


def is_from_a_trackpad(event: QWheelEvent) -> bool:
    """Pixels alone do not tell: macOS and X11 give them for a mouse's wheel too."""
    has_pixels = not event.pixelDelta().isNull()
    return event.phase() != Phase.NoScrollPhase or (has_pixels and event.deviceType() == Device.TouchPad)


def travel(event: QWheelEvent) -> QPointF:
    """In pixels."""
    return QPointF(event.angleDelta()) * PIXELS if event.pixelDelta().isNull() else QPointF(event.pixelDelta())


class Navigation(QObject):
    """`zoom` gets the factor for the ranges and the pixel that stays put. `pan` gets how far the picture moves.

    One finger on the screen reaches the plot as the left button.
    """

    def __init__(self, plot: Plot, zoom: Callable[[float, QPointF], object], pan: Callable[[QPointF], object]) -> None:
        super().__init__(plot)
        self._viewport: QWidget = plot.viewport()
        self._slack, self._zoom, self._pan = plot.look.px(TAP_SLACK), zoom, pan
        self._swiping_until = 0.0
        self._touched = False  # ever
        self._start: QPointF | None = None  # of one finger, until another joins it
        self._dragged_to: QPointF | None = None
        self._fingers: dict[int, QPointF] = {}
        # A Mac has no touch screen, and would report every finger on its trackpad.
        self._viewport.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents, not on_a_mac())
        self._viewport.installEventFilter(self)

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):  # Windows sends every touch again, as the mouse
            return self._touched and event.deviceType() == Device.TouchScreen
        if isinstance(event, QWheelEvent):
            self._scroll(event)
        elif isinstance(event, QNativeGestureEvent):
            self._gesture(event)
        elif isinstance(event, QTouchEvent) and event.deviceType() == Device.TouchScreen:
            self._touch(event)
        else:
            return False
        event.accept()
        return True

    def _scroll(self, event: QWheelEvent) -> None:
        if event.phase() == Phase.ScrollMomentum:  # the picture stops with the fingers
            return
        turn = event.angleDelta()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:  # which is also how Windows sends a pinch
            self._zoom(ZOOM ** (turn.y() or event.pixelDelta().y() / PIXELS), event.position())
        elif self._is_a_swipe(event) or abs(turn.x()) > abs(turn.y()):
            if not (by := travel(event)).isNull():
                self._pan(by)
        else:
            self._zoom(ZOOM ** turn.y(), event.position())

    def _is_a_swipe(self, event: QWheelEvent) -> bool:
        """Windows passes a trackpad off as a wheel. But even a fine wheel turns by whole parts of a notch."""
        if sys.platform == "win32" and not is_from_a_trackpad(event):
            uneven = any(turn % 15 and turn % 20 for turn in (event.angleDelta().x(), event.angleDelta().y()))
            if uneven or monotonic() < self._swiping_until:
                self._swiping_until = monotonic() + SWIPE_GAP
                return True
        return is_from_a_trackpad(event)

    def _gesture(self, event: QNativeGestureEvent) -> None:
        if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self._zoom(1 / max(1 + event.value(), 0.1), event.position())
        elif event.gestureType() == Qt.NativeGestureType.PanNativeGesture:
            self._pan(event.delta())

    def _touch(self, event: QTouchEvent) -> None:
        self._touched = True
        points = [] if event.type() == Type.TouchCancel else event.points()
        down = {each.id(): each.position() for each in points if each.state() != QEventPoint.State.Released}
        if event.type() == Type.TouchBegin:
            self._end_drag()
            self._start, self._fingers = points[0].position(), {}
        if len(points) != 1:
            self._end_drag()
        elif self._start is not None:
            self._follow_finger(self._start, points[0].position(), lifted=not down)
        if len(both := [finger for finger in down if finger in self._fingers][:2]) == 2:
            self._pinch(QLineF(*(self._fingers[each] for each in both)), QLineF(*(down[each] for each in both)))
        self._fingers = down

    def _follow_finger(self, start: QPointF, now: QPointF, *, lifted: bool) -> None:
        """The button goes down only once it is clear that this is no pinch."""
        far = QLineF(start, now).length() >= self._slack
        if self._dragged_to is None and (far or lifted):
            self._send(Type.MouseMove, start, Button.NoButton, Button.NoButton)
            self._send(Type.MouseButtonPress, start, Button.LeftButton, Button.LeftButton)
            self._dragged_to = start
        if self._dragged_to is not None and (far or self._dragged_to != start):
            self._send(Type.MouseMove, now, Button.NoButton, Button.LeftButton)
            self._dragged_to = now
        if lifted:
            self._end_drag()

    def _end_drag(self) -> None:
        place, self._start, self._dragged_to = self._dragged_to, None, None
        if place is not None:
            self._send(Type.MouseButtonRelease, place, Button.LeftButton, Button.NoButton)

    def _pinch(self, before: QLineF, now: QLineF) -> None:
        if min(before.length(), now.length()) > self._slack:
            self._zoom(before.length() / now.length(), before.center())
        self._pan(now.center() - before.center())

    def _send(self, kind: QEvent.Type, at: QPointF, button: Qt.MouseButton, held: Qt.MouseButton) -> None:
        event = QMouseEvent(kind, at, self._viewport.mapToGlobal(at), button, held, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(self._viewport, event)
