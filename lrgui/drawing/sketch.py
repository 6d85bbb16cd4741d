"""Drawing on a plot in the data's coordinates.

A plot draws itself afresh each frame with these few calls. That is shorter and quicker than keeping an item for each
line, and the same calls make the vector figure.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPaintEngine, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from lrgui.core.arrays import Flags, Floats, Ints, Labels
from lrgui.drawing.frame import Frame, polygon
from lrgui.drawing.images import smoothed
from lrgui.drawing.markers import Marker, sprite_row
from lrgui.drawing.marks import Marks, Stroke
from lrgui.drawing.stacks import SIDES, Stacks
from lrgui.drawing.theme import Look, faded
from lrgui.formats.saved_scene import ViewRange

Colour = str | QColor
Side = tuple[float, float]  # where a label stands from its spot: (1, −1) is to the right and above, (0, 0) on it

AROUND: tuple[Side, ...] = ((1, -1), (-1, -1), (1, 1), (-1, 1))
MOST_COUNTS = 48  # more numbers than this would bury the markers
POINT = 20  # to hide a point is as bad as to hide this many places on a curve
COARSE_PIXEL = 3  # pixels
_LINES, _STAMPS = PrimitiveArray(QLineF, 4), PrimitiveArray(QPainter.PixmapFragment, 10)  # to hand arrays to Qt


class Sketch:
    def __init__(self, painter: QPainter, frame: Frame, look: Look, marks: Marks | None = None) -> None:
        """A figure gives it `marks` to fill in."""
        self.painter, self.frame, self.look, self.theme, self.marks = painter, frame, look, look.theme, marks
        (self.left, self.right), (self.bottom, self.top) = frame.view
        self.screen = device if isinstance(device := painter.device(), QWidget) else None
        self._taken: list[QRectF] = []
        self._obstacles: list[tuple[Floats, int]] = []  # pixels that a label should not hide, and how bad that would be
        self._vector = painter.paintEngine().type() != QPaintEngine.Type.Raster

    @property
    def hairline(self) -> float:
        """One pixel at any scale, which Qt draws fastest."""
        return 1 / self.look.scale

    def enlarged(self, zoom: float) -> "Sketch":
        larger = copy(self)
        larger.look = replace(self.look, scale=round(self.look.scale * zoom, 2))
        return larger

    def across(self, count: int = 120) -> Floats:
        """Values of x at which to draw a function."""
        return np.linspace(self.left, self.right, count)

    def curve(self, x: ArrayLike, y: ArrayLike, colour: Colour, width: float = 2, *, dashed: bool = False) -> None:
        points = self.frame.pixels(x, y)
        if len(points) < 2:
            return
        pen = self._pen(colour, width)
        if self.marks:
            self.marks.strokes.add(Stroke(pen.color().name(), pen.color().alphaF(), width, dashed))
        if dashed:
            pen.setDashPattern([5 / width, 4 / width])
        self.painter.setPen(pen)
        if dashed or self._vector or pen.widthF() <= 1:
            self.painter.drawPolyline(polygon(points))
        else:  # Qt strokes separate segments ten times faster than one thick line
            ways = points[1:] - points[:-1]
            ways *= 0.25 / np.maximum(np.hypot(*ways.T), 1e-9)[:, None]  # an overlap closes the seams between them
            self._segments(points[:-1] - ways, points[1:] + ways)

    def segments(
        self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, colour: Colour, width: float
    ) -> None:
        """Many separate straight lines, such as bars."""
        self.segments_at(self.frame.pixels(x0, y0), self.frame.pixels(x1, y1), colour, width)

    def segments_at(self, starts: Floats, ends: Floats, colour: Colour, width: float) -> None:
        """Likewise between positions in pixels."""
        self.painter.setPen(self._pen(colour, width))
        self._segments(starts, ends)

    def level(self, y: float, colour: Colour, width: float = 1, *, dashed: bool = True) -> None:
        self.curve([self.left, self.right], y, colour, width, dashed=dashed)

    def upright(self, x: float, colour: Colour, width: float = 1, *, dashed: bool = True) -> None:
        self.curve(x, [self.bottom, self.top], colour, width, dashed=dashed)

    def area(self, x: Floats, y: Floats, colour: Colour) -> None:
        """Between a curve and y = 0."""
        self.fill(np.concatenate([x[:1], x, x[-1:]]), np.concatenate([[0], y, [0]]), colour)

    def fill(self, x: Floats, y: Floats, colour: Colour) -> None:
        self._fill_with(colour)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # a line hides the edge
        self.painter.drawPolygon(polygon(self.frame.pixels(x, y)))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def image(self, picture: QImage, view: ViewRange, *, faint: bool = False) -> None:
        """Stretch a picture over `view`. On a screen, a `faint` one is smoothed only part way, which is quicker."""
        (left, right), (bottom, top) = view
        place = QRectF(self.frame.point(left, top), self.frame.point(right, bottom))
        if coarse := faint and self.screen is not None:
            picture = smoothed(picture, (place.size() / COARSE_PIXEL).toSize())
        self._fill_with(self.theme.card)  # in a PDF, a picture takes the opacity of the last brush
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not coarse)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.drawImage(place, picture)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def points(
        self,
        x: ArrayLike,
        y: ArrayLike,
        class_ids: Labels,
        size: float = 13,
        counts: Ints | None = None,
        hollow: Flags | None = None,
        *,
        upright: bool = False,
    ) -> Stacks:
        """Each in the shape and colour of its class. Given true `counts`, it writes how many share a marker."""
        pixels, hollow = self.frame.pixels(x, y), np.zeros(len(class_ids), bool) if hollow is None else hollow
        each = np.ones(len(class_ids), np.intp) if counts is None else counts
        stacks = Stacks.of(pixels, class_ids, size * self.look.scale, each, hollow, most_growth=1.5, upright=upright)
        self.markers(stacks, size)
        if counts is not None and not hollow.any():  # two numbers at each place would bury a small plot
            self.counts(stacks, size)
        return stacks

    def markers(self, stacks: Stacks, size: float) -> None:
        """The largest first, so that they cover no others; then row by row, or the last class would hide the rest."""
        self._obstacles.append((stacks.centres, POINT))
        (kinds, which), order = stacks.looks(), np.argsort(-stacks.growth, kind="stable")
        markers = [Marker.of_class(self.look, k, size * growth, hollow=hollow) for growth, hollow, k in kinds]
        self._stamp(stacks.centres[order], *markers, which=which[order])
        if self.marks:
            self.marks.classes.update(k for *_, k in kinds)
            self.marks.hollow |= bool(stacks.hollow.any())

    def marker_rings(self, stacks: Stacks, which: Flags, size: float) -> None:
        """A thin ring round each of these markers."""
        for growth in sorted(set(stacks.growth[which].tolist())):
            diameter, width = size * (0.45 + 1.4 * growth) * self.look.scale, size / 11 * self.look.scale
            ring = Marker(0, diameter, None, self.theme.ink, width)
            self._stamp(centres := stacks.centres[which & (stacks.growth == growth)], ring)
            self._obstacles.append(((centres[:, None] + SIDES * diameter / 2).reshape(-1, 2), 1))
            if self.marks:
                self.marks.ringed = True

    def counts(self, stacks: Stacks, size: float, *, ringed: bool = False, outward: bool = False) -> None:
        """Beside each marker that holds several points, or shares its place, how many it holds.

        A class's numbers end at the first that cannot be read, so none that is left out is larger than one that is not.
        `outward` is for rows of markers with a curve between them.
        """
        wanted = stacks.counts > 1
        if not 0 < np.count_nonzero(wanted) <= MOST_COUNTS:
            return
        if len(wanted) <= MOST_COUNTS:
            wanted |= stacks.offsets.any(axis=1) | (wanted.mean() > 0.9)  # a lone gap would read as a number left out
        self.painter.setFont(self.look.font(13, bold=True))
        metrics, scale, plot = QFontMetricsF(self.painter.font()), self.look.scale, self.frame.box
        wanted &= (np.abs(stacks.centres - plot.center().toTuple()) <= np.divide(plot.size().toTuple(), 2)).all(axis=1)
        chosen, totals = stacks.heaps(np.flatnonzero(wanted), size * scale)
        if not (texts := [f"{total:,}" for total in totals.tolist()]):
            return
        halves = np.array([(metrics.horizontalAdvance(text), metrics.capHeight()) for text in texts]) / 2 + scale
        reach = size * scale * (0.7 * stacks.growth + 0.35 if ringed else 0.55 * stacks.growth + 0.3)
        ground = faded(self.theme.card, 0.7)
        options = stacks.room_beside(
            chosen, halves, reach[chosen], size * scale, plot.center().y() if outward else None
        )
        ended = set()
        for text, class_id, boxes in zip(texts, stacks.class_ids[chosen].tolist(), options, strict=True):
            for box in (QRectF(*each) for each in boxes if class_id not in ended):
                if plot.contains(box) and not any(map(box.intersects, self._taken)):
                    self._write_tight(text, box, self.theme.classes[class_id], ground)
                    self._taken.append(box)
                    break
            else:
                ended.add(class_id)
        for (x, y), side in zip(stacks.centres[chosen].tolist(), size * scale * stacks.growth[chosen], strict=True):
            self._taken.append(QRectF(x - side / 2, y - side / 2, side, side))

    def dots(self, x: ArrayLike, y: ArrayLike, colour: str, size: float = 10) -> None:
        self._stamp(self.frame.pixels(x, y), Marker(0, size * self.look.scale, colour, self.theme.card, 1))

    def discs(self, x: Floats, y: Floats, sizes: Floats, colour: str) -> None:
        """Each of its own size, and seen through, so that none hides another."""
        self.painter.setPen(self._pen(colour, 1.3))
        self.painter.setBrush(faded(colour, 0.3))
        self._obstacles.append((pixels := self.frame.pixels(x, y), POINT))
        for centre, radius in zip(pixels.tolist(), (sizes * self.look.scale / 2).tolist(), strict=True):
            self.painter.drawEllipse(QPointF(*centre), radius, radius)

    def rings(self, x: ArrayLike, y: ArrayLike, colour: str, size: float, width: float = 1.2) -> None:
        if self.marks:
            self.marks.rings.add((colour, width))
        self._stamp(self.frame.pixels(x, y), Marker(0, size * self.look.scale, None, colour, width * self.look.scale))

    def highlight(self, x: ArrayLike, y: ArrayLike, size: float = 20) -> None:
        """How every view marks the hovered point."""
        self.rings(x, y, self.theme.accent, size, 2.5)

    def arrow(self, tail: QPointF, tip: QPointF, colour: Colour, width: float = 2.5) -> None:
        """Between two positions in pixels."""
        line = QLineF(tail, tip)
        if line.length() < 2:
            return
        along = (tip - tail) * (min(self.look.px(13), line.length()) / line.length())
        wing = QPointF(-along.y(), along.x()) * 0.42
        self.painter.setPen(self._pen(colour, width))
        self.painter.drawLine(tail, tip - along * 0.9)
        self._fill_with(colour)
        self.painter.drawPolygon(QPolygonF([tip, tip - along + wing, tip - along - wing]))

    def label(self, text: str, x: float, y: float, colour: str, sides: Sequence[Side] = AROUND) -> None:
        self.label_at(text, [self.frame.point(x, y)], colour, sides)

    def label_at(
        self,
        text: str,
        spots: Iterable[QPointF],
        colour: str,
        sides: Sequence[Side] = AROUND,
        *,
        needed: bool = False,
        bold: bool = False,
    ) -> None:
        """At the first spot and side that is inside the plot, clear of other labels and hides the fewest points.

        Where there is none it is left out, unless the picture would be wrong without it: that is `needed`.
        """
        size, chosen, fewest = self._measured(text, 13 + bold, bold=bold), None, np.inf
        boxes = (self._box_for(size, spot, side, gap=4) for spot in spots for side in sides)
        free = (box for box in boxes if self.frame.box.contains(box) and not any(map(box.intersects, self._taken)))
        while fewest and (some := list(islice(free, 6 if self._obstacles else 1))):
            hidden = self._hidden_by(some)
            if min(hidden) < fewest:
                chosen = some[hidden.index(fewest := min(hidden))]
        if needed and not chosen:
            chosen = self._box_for(size, self.frame.box.topLeft(), (1, 1), gap=0)
            while any(map(chosen.intersects, self._taken)) and chosen.bottom() + 4 < self.frame.box.bottom():
                chosen.translate(0, 4)
        if chosen:
            self._write(text, chosen, colour, faded(self.theme.card, 0.9))
            self._taken.append(chosen)

    def avoid(self, x: Floats, y: Floats) -> None:
        """Labels placed from now on cover these places only if they must, though sooner than a point."""
        self._obstacles.append((self.frame.pixels(x, y), 1))

    def keep_clear(self, x: float, y: float, size: float = 14) -> None:
        """Labels placed from now on avoid this spot."""
        box = QRectF(0, 0, size * self.look.scale, size * self.look.scale)
        box.moveCenter(self.frame.point(x, y))
        self._taken.append(box)

    def reserve(self, boxes: Iterable[QRectF]) -> None:
        """Likewise for these boxes, in pixels."""
        self._taken += boxes

    def readout(self, text: str, spot: QPointF) -> None:
        """A strong label beside the pointer, always shown."""
        size = self._measured(text, 14, bold=True)
        box, plot = self._box_for(size, spot, (1, 1), gap=16), self.frame.box
        if box.bottom() > plot.bottom():
            box = self._box_for(size, spot, (1, -1), gap=16)
        box.moveLeft(max(plot.left(), min(box.left(), plot.right() - box.width())))
        self._write(text, box, self.theme.card, QColor(self.theme.ink))

    def message(self, text: str, size: float = 14) -> None:
        """In the middle of a plot that has nothing to show."""
        self.painter.setFont(self.look.font(size))
        self.painter.setPen(QColor(self.theme.muted))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        self.painter.drawText(self.frame.box.adjusted(12, 0, -12, 0), flags, text)

    def _pen(self, colour: Colour, width: float) -> QPen:
        ink = QColor(colour)
        if self.marks:
            self.marks.colours.add(ink.name())
        return QPen(ink, width * self.look.scale, c=Qt.PenCapStyle.FlatCap)

    def _fill_with(self, colour: Colour) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour))

    def _hidden_by(self, boxes: list[QRectF]) -> list[int]:
        """How bad it would be to put a label in each. They are all of one size."""
        if not self._obstacles:
            return [0] * len(boxes)
        x, y = np.concatenate([pixels.T for pixels, _ in self._obstacles], axis=1)
        weights = np.repeat([weight for _, weight in self._obstacles], [len(pixels) for pixels, _ in self._obstacles])
        centres, reach = np.array([(box.center().x(), box.center().y()) for box in boxes]), self.look.px(6)
        across = np.abs(x - centres[:, :1]) < boxes[0].width() / 2 + reach
        down = np.abs(y - centres[:, 1:]) < boxes[0].height() / 2 + reach
        hidden: list[int] = ((across & down) @ weights).tolist()
        return hidden

    def _measured(self, text: str, size: float, *, bold: bool) -> QSizeF:
        """The room that a label needs. Its font is taken up."""
        self.painter.setFont(self.look.font(size, bold=bold))
        return self.look.measure(text, size, bold=bold) + QSizeF(self.look.px(8), 1)

    def _box_for(self, size: QSizeF, spot: QPointF, side: Side, gap: float) -> QRectF:
        width, height, gap = size.width(), size.height(), gap * self.look.scale
        x, y = spot.x() + side[0] * (width / 2 + gap), spot.y() + side[1] * (height / 2 + gap)
        return QRectF(x - width / 2, y - height / 2, width, height)

    def _write(self, text: str, box: QRectF, colour: str, ground: QColor) -> None:
        self._fill_with(ground)
        self.painter.drawRoundedRect(box, 3, 3)
        self.painter.setPen(QColor(colour))
        self.painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _write_tight(self, text: str, box: QRectF, colour: str, ground: QColor) -> None:
        """Digits in a box of their own height: plainer than `_write`, and several times quicker."""
        self.painter.fillRect(box.toRect(), ground)
        self.painter.setPen(QColor(colour))
        self.painter.drawText(box.bottomLeft() + QPointF(1, -1) * self.look.scale, text)

    def _segments(self, starts: Floats, ends: Floats) -> None:
        if len(starts):
            _LINES.resize(len(starts))
            np.concatenate([starts, ends], axis=1, out=_LINES.ndarray())
            self.painter.drawLines(*_LINES.drawargs())

    def _stamp(self, pixels: Floats, *markers: Marker, which: Ints | int = 0) -> None:
        if self._vector:
            for (x, y), at in zip(pixels, np.broadcast_to(which, len(pixels)), strict=True):
                markers[at].paint(self.painter, QPointF(x, y))
        elif len(pixels):
            ratio = self.painter.deviceTransform().m11()
            picture, parts = sprite_row(markers, ratio)
            _STAMPS.resize(len(pixels))
            stamps = _STAMPS.ndarray()
            stamps[:, :2] = np.rint(pixels * ratio) / ratio
            stamps[:, 2:6] = parts[which]
            stamps[:, 6:] = 1 / ratio, 1 / ratio, 0, 1
            self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            self.painter.drawPixmapFragments(*_STAMPS.drawargs(), picture)  # type: ignore[call-arg]
