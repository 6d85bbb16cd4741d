"""Fingers on a screen or a trackpad, as the system reports them."""

from functools import cache

from driver import NONE, spin
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

Phase, NO_KEY = Qt.ScrollPhase, Qt.KeyboardModifier.NoModifier


@cache
def device(kind=QInputDevice.DeviceType.TouchScreen):
    return QTest.createTouchDevice(kind)


def touch(widget, *paths):
    """Each finger goes down at the start of its path, one after the other, and they move and lift together."""
    window = widget.window()
    handle, paths = window.windowHandle(), [[widget.mapTo(window, spot) for spot in path] for path in paths]

    def send(*moves):
        sequence = QTest.touchEvent(handle, device(), False)
        for finger, (kind, spot) in enumerate(moves):
            getattr(sequence, kind)(finger, spot, handle)
        sequence.commit()

    for count, path in enumerate(paths):
        send(*(("move", earlier[0]) for earlier in paths[:count]), ("press", path[0]))
    for spots in list(zip(*paths, strict=True))[1:]:
        send(*(("move", spot) for spot in spots))
    send(*(("release", path[-1]) for path in paths))
    spin()


def scroll(widget, at, *, pixels=(0, 0), turn=(0, 0), phase=Phase.NoScrollPhase, key=NO_KEY, inverted=False):
    at = QPointF(at)
    event = QWheelEvent(at, widget.mapToGlobal(at), QPoint(*pixels), QPoint(*turn), NONE, key, phase, inverted)
    QApplication.sendEvent(widget, event)


def swipe(widget, at, x, y, **how):
    """As macOS sends it: in five parts, and then much further by momentum."""
    scroll(widget, at, phase=Phase.ScrollBegin, **how)
    for phase in [Phase.ScrollUpdate] * 5 + [Phase.ScrollMomentum] * 20:
        scroll(widget, at, pixels=(x // 5, y // 5), turn=(2 * x // 5, 2 * y // 5), phase=phase, **how)
    scroll(widget, at, phase=Phase.ScrollEnd, **how)


def pinch(widget, at, *values):
    kinds, at, pad = Qt.NativeGestureType, QPointF(at), device(QInputDevice.DeviceType.TouchPad)
    zooms = [(kinds.ZoomNativeGesture, value) for value in values]
    for kind, value in [(kinds.BeginNativeGesture, 0), *zooms, (kinds.EndNativeGesture, 0)]:
        event = QNativeGestureEvent(kind, pad, 2, at, at, widget.mapToGlobal(at), value, QPointF())
        QApplication.sendEvent(widget, event)
