"""A plot of a surface, which the mouse and the arrow keys turn."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from lrgui.app.view import Option
from lrgui.core.arrays import Floats
from lrgui.core.messages import tr
from lrgui.drawing.axis import Axis
from lrgui.drawing.frame import Frame
from lrgui.drawing.guard import guarded
from lrgui.drawing.kept_picture import KeptPicture
from lrgui.drawing.live import LiveState
from lrgui.drawing.navigation import Navigation
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.surface.box import Box, Scale, room_beside
from lrgui.drawing.surface.camera import HIGHEST_TILT, LOWEST_TILT, OBLIQUE, Camera, wrapped
from lrgui.drawing.surface.relief import Terrain
from lrgui.drawing.surface.shading import Ramp, Shading
from lrgui.drawing.surface.space import Ranges, Space
from lrgui.drawing.surface.zoom import Zoom

Key = Qt.Key

KEYS = {Key.Key_Left: (15, 0), Key.Key_Right: (-15, 0), Key.Key_Up: (0, -10), Key.Key_Down: (0, 10)}  # as a drag does
DEGREES = 0.4  # for each pixel dragged
GLIDE = 0.25  # of the way to a new angle, in each frame
DIAGONAL = 2 * math.sqrt(2)  # of the floor


class SurfacePlot(Plot):
    """A subclass sets `terrain` and calls `set_axes` in `follow`, and adds its own marks in `draw_on`."""

    tallest = 2.0  # the box, against sides of 2

    def __init__(
        self, state: LiveState, name: str, title: str, turn: Option[float | None], tilt: Option[float]
    ) -> None:
        self.terrain: Terrain | None = None
        self.ramp: Ramp = ()
        self.ranges: Ranges = ((0, 1), (0, 1), (0, 1))
        self._turn, self._tilt = turn, tilt
        self._scales = [Scale("", (), ())] * 3
        self._box: tuple[object, Box] | None = None  # what it was made for
        self._scaled_for: object = None
        self._own_turn = -1, OBLIQUE[0]  # after how many restorations it was taken, and the turn
        self._angle: tuple[float, float] | None = None  # as shown, which may be on its way to the one chosen
        self._pressed: tuple[QPointF, float, float] | None = None  # where, and at which turn and tilt
        self._zoomed = -1, Zoom()  # after how many restorations, and to what
        self._behind_surface, self._behind_marks = KeptPicture(), KeptPicture()
        super().__init__(state, name, title)
        self.height_axis = Axis("left", self.look)
        self.floor_axes = Axis("bottom", self.look), Axis("bottom", self.look)
        self._shading = Shading(self)
        self.x_axis.hide()
        self.y_axis.hide()
        self.setMinimumHeight(self.look.px(200))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleDescription(tr("Drag it, or press the arrow keys, to turn it."))
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        Navigation(self, self._zoom_by, self._pan)

    def follow(self) -> None:
        """Bring the terrain, the axes and the texts in line with the state."""

    def draw_lines(self, space: Space) -> None:
        """Those that change only with the terrain."""
        space.mesh(0.16)

    def draw_on(self, space: Space) -> None:
        raise NotImplementedError

    def pick(self, spot: Floats) -> None:
        """The surface was clicked here."""

    def set_axes(self, ranges: Ranges, titles: tuple[str, str, str]) -> None:
        side = min(self.width(), self.height()) * 0.62
        if (wanted := (ranges, titles, side, [axis.dates for axis in self.floor_axes])) == self._scaled_for:
            return
        self.ranges, self._scaled_for, self._scales = ranges, wanted, []
        for axis, (low, high), title in zip((*self.floor_axes, self.height_axis), ranges, titles, strict=True):
            step, values = axis.tickValues(low, high, self.look.px(100) if axis is self.height_axis else side)[0]
            places = tuple((value - low) / (high - low) for value in values)
            self._scales.append(Scale(title, places, tuple(axis.tickStrings(values, 1, step))))

    def choose_turn(self, cost: Callable[[float], float], tolerance: float, turns: Sequence[float] = OBLIQUE) -> None:
        """Until it is turned, the plot takes the turn with the least `cost`, or keeps one nearly as good."""
        opened, turn = self._own_turn
        own = cost(turn) if opened == self.state.restorations else math.inf
        if own > tolerance and own > cost(best := min(turns, key=cost)) + tolerance:
            self._own_turn = self.state.restorations, best

    def turn_back(self) -> None:
        self._set_zoom(Zoom())
        self.state.view.choose(self._turn, None)
        self.state.view.choose(self._tilt, self._tilt.default)

    @property
    def turned(self) -> bool:
        view = self.state.view
        return view[self._turn] is not None or view[self._tilt] != self._tilt.default or self._zoom != Zoom()

    @property
    def camera(self) -> Camera:
        return self.box.camera

    @property
    def frame(self) -> Frame:
        return self.box.frame

    @property
    def box(self) -> Box:
        angle = self._angle or self._chosen_angle
        situation = angle, self.size(), self._scales, self._zoom
        if not self._box or self._box[0] != situation:
            self._box = situation, self._new_box(*angle)
        return self._box[1]

    def refresh(self) -> None:
        self.follow()
        (turn, tilt), shown = self._chosen_angle, self._angle
        ahead = (wrapped(turn - shown[0]), tilt - shown[1]) if shown and not self._pressed else (0, 0)
        if max(map(abs, ahead)) > 0.3:
            turn, tilt = turn - (1 - GLIDE) * ahead[0], tilt - (1 - GLIDE) * ahead[1]
            self.state.redraw()
        self._angle = (turn, tilt) if self.terrain else None

    def depends_on(self) -> object:
        return self.terrain, self._angle, self._scaled_for, self.ramp, self._zoom, self._shading.latest_fine

    def draw(self, sketch: Sketch) -> None:
        if self.terrain and self._scaled_for:
            box, moving = self.box, self._dragged or self._angle != self._chosen_angle
            relief = self._shading.update(sketch, self.terrain, box.camera, self.ramp, moving=moving)

            def draw_surface(under: Sketch) -> None:
                self._behind_surface.draw(under, box, box.draw)
                self._shading.draw(under)
                self.draw_lines(Space(under, relief, self.ranges))

            self._behind_marks.draw(sketch, (relief, box), draw_surface)
            sketch.reserve(text.box for text in box.ticks)
            self.draw_on(Space(sketch, relief, self.ranges))
        if sketch.screen and self.hasFocus():
            sketch.painter.setPen(QPen(QColor(sketch.theme.ink), 2))
            sketch.painter.setBrush(Qt.BrushStyle.NoBrush)
            sketch.painter.drawRoundedRect(sketch.frame.box.adjusted(1, 1, -1, -1), 6, 6)

    def render(self, painter: QPainter, place: QRectF, part: QRect) -> None:
        self._angle = self._chosen_angle
        super().render(painter, place, part)

    @property
    def _chosen_angle(self) -> tuple[float, float]:
        turn = self.state.view[self._turn]
        return self._own_turn[1] if turn is None else turn, self.state.view[self._tilt]

    @property
    def _whole(self) -> QRectF:
        return QRectF(self.rect()).adjusted(0, self.look.px(self.heading_height), 0, 0)

    def _new_box(self, turn: float, tilt: float) -> Box:
        """It is as tall as there is room for at the usual tilt, and its scale is the same at every turn."""
        whole, px, usual = self._whole, self.look.px, math.radians(self._tilt.default)
        left, right = room_beside(self._scales, self.look), room_beside(self._scales[:2], self.look)
        room = whole.adjusted(left + 2, px(10), -right - 2, -px(46))  # what the texts of the axes leave
        room.setSize(room.size().expandedTo(QSizeF(20, 20)))
        height = (room.height() / room.width() - math.sin(usual)) * DIAGONAL / math.cos(usual)
        camera = Camera(turn, tilt, min(max(height, 1), self.tallest))
        bottom, top = camera.up(-DIAGONAL / 2, 0), camera.up(DIAGONAL / 2, 1)
        unit = max(DIAGONAL / room.width(), (top - bottom) / room.height())
        left = (whole.left() - room.center().x()) * unit
        top = (bottom + top) / 2 + (room.center().y() - whole.top()) * unit
        frame = Frame(whole, ((left, left + whole.width() * unit), (top - whole.height() * unit, top)))
        return Box(camera, self._zoom.on(frame), self._scales, self.look)

    @property
    def _zoom(self) -> Zoom:
        return self._zoomed[1] if self._zoomed[0] == self.state.restorations else Zoom()

    def _set_zoom(self, zoom: Zoom) -> None:
        self._zoomed = self.state.restorations, zoom
        self.state.redraw()

    def _zoom_by(self, factor: float, about: QPointF) -> None:
        self._set_zoom(self._zoom.zoomed(factor, about, self._whole))

    def _pan(self, by: QPointF) -> None:
        """While all of it is in view there is nowhere to pan to, so it turns."""
        if self._zoom == Zoom():
            (turn, tilt), by = self._chosen_angle, by * DEGREES / self.look.scale
            self._choose_angle(turn - by.x(), tilt + by.y())
        else:
            self._set_zoom(self._zoom.panned(by, self._whole))

    @property
    def _dragged(self) -> bool:
        return self.state.in_hand is self

    def _end_drag(self) -> None:
        self._pressed = None
        if self._dragged:
            self.state.in_hand = None

    def _choose_angle(self, turn: float, tilt: float) -> None:
        self.state.view.choose(self._turn, round(wrapped(turn), 1))
        self.state.view.choose(self._tilt, round(float(min(max(tilt, LOWEST_TILT), HIGHEST_TILT)), 1))

    @guarded
    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and event.key() in (*KEYS, Key.Key_Home):
            event.accept()  # or the arrows would step the training
            return True
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.viewport().update()
        elif event.type() == QEvent.Type.Hide:
            self._angle = None
            self._end_drag()
        return bool(super().event(event))

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:  # type: ignore[override]
        if event.key() == Key.Key_Home:
            self.turn_back()
        elif change := KEYS.get(event.key()):  # type: ignore[call-overload]
            self._choose_angle(*np.add(self._chosen_angle, change).tolist())
        else:
            event.ignore()

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = event.position(), self.camera.turn, self.camera.tilt

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._pressed:
            super().mouseMoveEvent(event)
            return
        start, turn, tilt = self._pressed
        travel = (event.position() - start) / self.look.scale
        if self._dragged or travel.manhattanLength() > 4:
            self.state.in_hand = self
            self._choose_angle(turn - DEGREES * travel.x(), tilt + DEGREES * travel.y())

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        shown = self._shading.shown if self._pressed and self.terrain and not self._dragged else None
        self._end_drag()
        self.viewport().update()
        if shown and (place := shown.relief.place_at(*self.frame.value(event.position()).tolist())) is not None:
            floor = np.array(self.ranges[:2])
            self.pick(floor[:, 0] + (place + 1) / 2 * np.ptp(floor, axis=1))
