"""What every picture has: axes, a heading, and a hovered point."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QSizePolicy

from lrgui.app.ranges import Range
from lrgui.app.text import one_line
from lrgui.core.arrays import Floats, Ints
from lrgui.drawing.axis import Axis
from lrgui.drawing.frame import Frame
from lrgui.drawing.guard import guarded
from lrgui.drawing.kept_picture import KeptPicture
from lrgui.drawing.live import LiveState
from lrgui.drawing.marks import Marks
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.stacks import Stacks
from lrgui.formats.saved_scene import ViewRange

Align = Qt.AlignmentFlag
ONE_LINE = Align.AlignVCenter | Qt.TextFlag.TextDontClip


class Plot(pg.GraphicsView):  # type: ignore[misc]
    """A subclass sets its ranges and texts in `refresh`, and paints in `draw`.

    Frames reach widgets in the order that they were made, so a page that feeds a plot must be made first.
    """

    heading_height = 28

    def __init__(self, state: LiveState, name: str, title: str, x_title: str = "", y_title: str = "") -> None:
        look = state.look
        self.x_axis, self.y_axis = Axis("bottom", look), Axis("left", look)
        self.state, self.look = state, look
        self.title, self.caption, self.x_title, self.y_title = title, "", x_title, y_title
        self.marks = Marks()  # of the latest figure
        self._view: ViewRange = ((0, 1), (0, 1))
        self._frame = Frame(QRectF(), self._view)
        self._hoverable: list[tuple[Ints, Floats, Floats | float]] = []  # rows, their pixels, and how far they reach
        self._painted: object = None
        self._named, self._kept_free = title, 0
        self._axes_picture = KeptPicture()
        super().__init__(background=look.theme.card)
        # Of a PlotItem, only the parts that are used: the whole takes four times as long to build.
        self.plotItem, self._view_box = pg.GraphicsLayout(), pg.ViewBox(enableMenu=False)
        self.plotItem.layout.setSpacing(0)
        for item, row, column in ((self.y_axis, 0, 0), (self._view_box, 0, 1), (self.x_axis, 1, 1)):
            self.plotItem.layout.addItem(item, row, column)
        self._view_box.disableAutoRange()
        self.x_axis.linkToView(self._view_box)
        self.y_axis.linkToView(self._view_box)
        self.setCentralItem(self.plotItem)
        self.setObjectName(name)
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().ungrabGesture(Qt.GestureType.PanGesture)  # Qt's own, for scroll bars that a plot does not have
        self.set_margins(left=look.px(22 if y_title else 0))
        state.frame.connect(self._follow)

    def refresh(self) -> None:
        """Bring the ranges, the texts and whatever `draw` needs in line with the state."""

    def draw(self, sketch: Sketch) -> None:
        raise NotImplementedError

    def depends_on(self) -> object:
        """Everything that `draw` reads, arrays too: while it stays equal, the picture is not painted again."""
        return object()

    @property
    def frame(self) -> Frame:
        if (box := self._view_box.geometry()) != self._frame.box or self._view != self._frame.view:
            self._frame = Frame(box, self._view)
        return self._frame

    def set_view(self, x: Range, y: Range) -> None:
        if (x, y) != self._view:
            self._view = x, y
            self._view_box.setRange(xRange=x, yRange=y, padding=0)
            self.y_axis.make_room(*y)
            self.plotItem.layout.activate()  # or `frame` would not know that the axis has widened

    def set_margins(self, left: int = 0, right: int = 16, bottom: int = 19) -> None:
        """`left` is in pixels of the screen, as it may come from measuring text. The others grow with the look."""
        top, right, bottom = map(self.look.px, (self.heading_height, right, bottom))
        self.plotItem.layout.setContentsMargins(left, top, right + self._kept_free, bottom)

    def keep_free(self, width: int) -> None:
        """So many more pixels on the right, for controls that lie on the plot."""
        if more := width - self._kept_free:
            left, top, right, bottom = self.plotItem.layout.getContentsMargins()
            self._kept_free = width
            self.plotItem.layout.setContentsMargins(left, top, right + more, bottom)
            self.plotItem.layout.activate()
            self.state.redraw()

    def make_narrow(self, least_height: int = 140) -> None:
        """For a plot of half the width, which has no title along y."""
        self.y_axis.setWidth(self.look.px(28))
        self.setMinimumHeight(self.look.px(least_height))  # a short window scrolls rather than flattening it
        self.set_margins(right=8)

    def offer_for_hover(self, rows: Ints, x: Floats, y: Floats | float) -> None:
        """Tell where these rows of the scene's data have just been drawn."""
        self._hoverable = [(rows, self.frame.pixels(x, y), 0)]

    def offer_stacks(self, rows: Ints, stacks: Stacks, size: float) -> None:
        """Likewise for markers that may have grown or stepped aside. Each also answers at its true place."""
        centres, offsets = stacks.centres[stacks.of_point], stacks.offsets[stacks.of_point]
        grown = (stacks.growth[stacks.of_point] - 1) * (size * self.look.scale / 2)
        true_places = [(rows, centres - offsets, 0)] if offsets.any() else []
        self._hoverable[:0] = [(rows, centres, grown), *true_places]  # what was drawn earlier loses a tie

    def row_near(self, position: QPointF, reach: float = 10) -> int | None:
        found, least = None, math.inf
        for rows, pixels, grown in self._hoverable:
            distances = np.hypot(pixels[:, 0] - position.x(), pixels[:, 1] - position.y()) - grown
            if len(rows) and distances[nearest := distances.argmin()] < least:
                found, least = int(rows[nearest]), distances[nearest]
        close = found is not None and least <= reach * self.look.scale and found < len(self.state.data)
        return found if close else None

    def zoomed(self, sketch: Sketch) -> Sketch:
        """With markers, lines and labels for the back row, when the plot fills half a screen."""
        return sketch.enlarged(min(max(min(self.width(), self.height()) / self.look.px(400), 1), 1.6))

    def draw_heading(self, painter: QPainter, strip: QRectF) -> None:
        """The title on the left, and as much of the caption as fits on the right."""
        used = self.write(painter, self.title, strip, Align.AlignLeft, self.look.theme.ink, bold=True)
        self.write(painter, self.caption, strip.adjusted(used + 12, 0, 0, 0), Align.AlignRight, self.look.theme.muted)

    def write(
        self, painter: QPainter, text: str, box: QRectF, align: Align, colour: str, *, bold: bool = False
    ) -> float:
        """One line, a little smaller or cut short if it must be. Gives its width."""
        for size in (14, 13, 12):
            if (width := self.look.measure(text, size, bold=bold).width()) <= box.width():
                break
        painter.setFont(font := self.look.font(size, bold=bold))
        if width > box.width():
            text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.setPen(QColor(colour))
        painter.drawText(box, ONE_LINE | align, text)
        return width

    def render(self, painter: QPainter, place: QRectF, part: QRect) -> None:
        """The same picture on an image or a page, at the painter's resolution."""
        self.marks = Marks()
        painter.save()
        painter.translate(place.topLeft())
        painter.setClipRect(part)
        try:
            self._paint_axes(painter)
            self._paint_contents(painter, self.marks)
        finally:
            painter.restore()

    def _follow(self) -> None:
        if not self.isVisible():
            self._painted = None  # it would keep old points alive
        elif not self.state.must_wait(self):
            self.refresh()
            if self.title != self._named and not (self._named and self.state.playback.running):  # it may hold a number
                self._named = self.title
                self.setAccessibleName(self.title)
            sources = given if isinstance(given := self.depends_on(), tuple) else (given,)
            wanted = [each.tobytes() if isinstance(each, np.ndarray) else each for each in sources]
            if (wanted := [*wanted, self._view, self.title, self.caption, self.x_title, self.y_title]) != self._painted:
                self._painted = wanted
                self.viewport().update()

    def _paint_axes(self, painter: QPainter) -> None:
        """With their titles."""
        box, px, muted = self.frame.box, self.look.px, self.look.theme.muted
        for axis in (self.x_axis, self.y_axis):
            axis.draw(painter)
        below = QRectF(px(7), self.height() - px(20), self.width() - px(14), px(19))
        if self.fontMetrics().horizontalAdvance(self.x_title) < box.width():
            below.setLeft(box.left() - px(9))
            below.setRight(min(below.right(), box.right() + px(9)))
        self.write(painter, one_line(self.x_title), below, Align.AlignHCenter, muted)
        if len(self.y_title) == 1:  # on its side, a lone letter is hard to recognise
            self.write(painter, self.y_title, QRectF(px(2), box.top(), px(20), box.height()), Align.AlignHCenter, muted)
        elif self.y_title:
            painter.rotate(-90)
            beside = QRectF(-box.bottom(), px(2), box.height(), px(20))
            self.write(painter, one_line(self.y_title), beside, Align.AlignHCenter, muted)
            painter.rotate(90)

    def _paint_contents(self, painter: QPainter, marks: Marks | None = None) -> None:
        frame, px = self.frame, self.look.px
        self._hoverable = []
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw_heading(painter, QRectF(px(7), 0, self.width() - px(14), px(self.heading_height - 4)))
        if frame.box.width() > 20 and frame.box.height() > 20:
            painter.setClipRect(frame.box.toRect(), Qt.ClipOperation.IntersectClip)
            self.draw(Sketch(painter, frame, self.look, marks))

    # Qt's events. pyqtgraph's own mouse handling is bypassed: it takes a slow click for a drag.

    @guarded
    def paintEvent(self, event: QEvent) -> None:
        """The axes hold still for most frames, so their picture is kept."""
        self.plotItem.layout.activate()
        axes, screen = (self.x_axis, self.y_axis), self.viewport()
        styles = [(axis.isVisible(), axis.powers_of_ten, axis.whole_numbers, axis.levels, axis.dates) for axis in axes]
        key = self.x_title, self.y_title, styles, self.y_axis.probability
        with QPainter(screen) as painter:
            sketch = Sketch(painter, self.frame, self.look)
            picture = self._axes_picture.picture(sketch, screen, key, lambda on: self._paint_axes(on.painter))
            painter.fillRect(whole := self.rect(), QColor(self.look.theme.card))  # quicker than copying what is empty
            box = self.frame.box.toRect().adjusted(4, 4, -4, -4)
            for strip in (QRect(0, 0, box.left(), whole.height()), whole.adjusted(0, box.bottom(), 0, 0)):
                painter.setClipRect(strip)
                painter.drawPixmap(0, 0, picture)
            painter.setClipping(False)
            self._paint_contents(painter)

    @guarded
    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        self.refresh()

    @guarded
    def resizeEvent(self, event: QEvent | None) -> None:
        super().resizeEvent(event)
        self.state.redraw()

    @guarded
    def minimumSizeHint(self) -> QSize:
        """With less, it would be all axes and heading."""
        return QSize(self.look.px(70), self.look.px(110))

    @guarded
    def sizeHint(self) -> QSize:
        return QSize(self.look.px(300), self.look.px(160))

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (row := self.row_near(event.position())) != self.state.view.hovered:
            self.state.view.hovered = row

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        self.state.view.hovered = None

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    @guarded
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    @guarded
    def keyPressEvent(self, event: QEvent) -> None:
        event.ignore()
