"""The canvas under the mouse."""

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip

from lrgui.app.ranges import zoomed
from lrgui.core.link import decide
from lrgui.core.model import Model
from lrgui.drawing.field import at_levels, is_straight
from lrgui.drawing.frame import Frame
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.navigation import Navigation
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.widgets import reported
from lrgui.views.canvas.equation import EQUATION_HEIGHT
from lrgui.views.canvas.gestures import BRUSHES, Erase, Gesture, MoveBoundary, MoveCase, MovePoint, Pan, Spray
from lrgui.views.canvas.heading import HeadedPicture
from lrgui.views.canvas.model_layer import bounded_model
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.canvas.overlay import Arrow
from lrgui.views.common.layers import drawn

Button = Qt.MouseButton
Cursor = Qt.CursorShape

GRIP = 8  # pixels within which a point or the boundary can be picked up
FINGER_GRIP = 16


class Canvas(HeadedPicture):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._gesture: Gesture | None = None
        self._pulled: tuple[Arrow, Model, Frame] | None = None
        self._spraying = QTimer(self, interval=30)  # also while the hand is still
        self._spraying.timeout.connect(self._continue_gesture)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        Navigation(self, self._zoom, self._pan)

    def draw(self, sketch: Sketch) -> None:
        super().draw(sketch)
        if self.pointer is not None and (radius := BRUSHES.get(self.state.view.tool)):
            x, y = sketch.frame.value(self.pointer)
            sketch.rings(x, y, sketch.theme.muted, 2 * radius, 1)

    def _arrow_of(self, model: Model) -> Arrow | None:
        """It follows the hand, and stays where the hand left it until the weights or the view change."""
        if self._pulled:
            arrow, pulled, frame = self._pulled
            same = model.weights.shape == pulled.weights.shape and np.allclose(model.weights, pulled.weights)
            if frame == self.frame and (same or not self.state.playback.caught_up) and is_straight(model):
                return arrow
            self._pulled = None
        return super()._arrow_of(model)

    def press(self, position: QPointF, button: Button) -> None:
        if self._gesture or not self.frame.box.contains(position):
            return
        self._catch_up()
        self.pointer, self._gesture = position, self._gesture_at(position, button)
        self.state.view.selected = None
        self.projector.frozen = isinstance(self._gesture, Erase)
        if isinstance(self._gesture, Spray) and isinstance(self.projection, Slice):
            self._spraying.start()
        self._continue_gesture()

    def point_at(self, position: QPointF) -> None:
        if not self._gesture and self.projector.outdated:
            self.refresh()
        self.pointer = position if self._gesture or self.frame.box.contains(position) else None
        if self._gesture:
            if not self._spraying.isActive():
                self._continue_gesture()
            return
        hovered = None if self.pointer is None else self.row_near(position, self._grip)
        movable = False
        if isinstance(cut := self.projection, Slice):
            if self.pointer is not None:
                self.state.view.probe = cut.features_at(self.frame.value(position), self.state.model)
            movable = isinstance(self._gesture_at(position, Button.LeftButton), MovePoint | MoveBoundary | MoveCase)
        if (shape := Cursor.OpenHandCursor if movable else Cursor.CrossCursor) != self.viewport().cursor().shape():
            self.viewport().setCursor(shape)
        self.state.view.hovered = hovered

    def release(self) -> None:
        gesture, self._gesture = self._gesture, None
        self._spraying.stop()
        self.projector.frozen = False
        if gesture:
            self.state.redraw()
            with reported(self.state):
                gesture.release()

    def _zoom(self, factor: float, about: QPointF) -> None:
        if not self._gesture:
            self._catch_up()
            place = self.frame.value(about)[: self.projector.axes.free]
            self.state.view.ranges = zoomed(self.state.view.ranges, factor, place)

    def _pan(self, by: QPointF) -> None:
        if not self._gesture:
            self._catch_up()
            centre = self.frame.box.center()
            Pan(self.state, self.frame, self.projection, centre, 0).drag(centre + by)

    @property
    def _grip(self) -> int:
        return FINGER_GRIP if self.state.view.touch else GRIP

    def _catch_up(self) -> None:
        """The view may have changed since the last frame, and pixels would then be read in the wrong units."""
        if not self.state.drawn:
            self.refresh()

    def _continue_gesture(self) -> None:
        if self._gesture and self.pointer is not None:
            with reported(self.state):
                self._gesture.move(self.pointer)
            if isinstance(self._gesture, MoveBoundary) and self._gesture.dragging:
                pulled = self._gesture.pulled
                self._pulled = (*pulled, self._gesture.frame) if pulled else None
            self.state.redraw()

    def _gesture_at(self, position: QPointF, button: Button) -> Gesture:
        state, model = self.state, self.state.model
        where = state, self.frame, self.projection, position
        class_id = state.other_class if button == Button.RightButton else state.view.active_class
        if button == Button.MiddleButton:
            return Pan(*where, class_id)
        if state.view.tool in BRUSHES:
            return (Spray if state.view.tool == "spray" else Erase)(*where, class_id)
        if button == Button.LeftButton:
            if self.case.is_at(position, self.frame, self.look.px(1.5 * self._grip)):
                return MoveCase(*where, class_id)
            if (row := self.row_near(position, self._grip)) is not None:
                return MovePoint(*where, row)
            if model and self.arrow and QLineF(position, self.arrow.tip).length() <= self.look.px(GRIP + self._grip):
                return MoveBoundary(*where, model, self.arrow)
            if model and self._on_boundary(position):
                return MoveBoundary(*where, model, None)
        return Gesture(*where, class_id)

    def _on_boundary(self, position: QPointF) -> bool:
        """Whether the predicted class changes within reach of `position`."""
        if "boundary" not in drawn(self.state.view) or not (model := bounded_model(self.state, self.projection)):
            return False
        compass = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)]) * self.look.px(self._grip) * self.frame.unit
        around = at_levels(model.basis, self.frame.value(position) + compass)
        return bool(np.ptp(decide(model.scores(around), model.threshold)))

    @guarded
    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            wanted = self.state.data.planar and event.pos().y() < self.look.px(EQUATION_HEIGHT)
            QToolTip.showText(event.globalPos(), self.equation.tooltip(self.state) if wanted else "", self)
            return True
        return bool(super().viewportEvent(event))

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.press(event.position(), event.button())

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.point_at(event.position())

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.release()

    @guarded
    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.release()  # a popover or a dialog that opens in mid-gesture takes the button's release with it

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        super().leaveEvent(event)
