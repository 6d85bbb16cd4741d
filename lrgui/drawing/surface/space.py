"""Drawing on and around a surface in the data's coordinates. What the surface covers shows faintly through it."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import Qt

from lrgui.app.ranges import Range
from lrgui.core.arrays import Flags, Floats, Ints
from lrgui.drawing.sketch import Side, Sketch
from lrgui.drawing.surface.relief import Relief, densified
from lrgui.drawing.theme import faded

Ranges = tuple[Range, Range, Range]

MESH = tuple(np.linspace(-1, 1, 13)[1:-1])  # where its lines cross each axis
BEHIND = 0.3  # the opacity of what is covered


class Space:
    """A place is x, y and height in the box. A spot is x and y in the data's units."""

    def __init__(self, sketch: Sketch, relief: Relief, ranges: Ranges) -> None:
        self.sketch, self._relief = sketch, relief
        self._points = min(relief.samples // 3, 49)  # along a line: fewer in a draft
        self._lows, self._spans = np.array(ranges)[:, 0], np.ptp(ranges, axis=1)

    def at(self, spots: Floats, heights: ArrayLike) -> Floats:
        """[places, 3]"""
        floor = self._on_the_floor(spots)
        return np.column_stack(
            [floor, np.broadcast_to((np.asarray(heights) - self._lows[2]) / self._spans[2], len(floor))]
        )

    def on_surface(self, spots: Floats) -> Floats:
        return self._lifted(self._on_the_floor(spots))

    def draped(self, line: Floats) -> Floats:
        """A line through these spots, laid on the surface."""
        return self._lifted(densified(self._on_the_floor(line).clip(-1e6, 1e6)))

    def flat(self, places: Floats) -> tuple[Floats, Floats]:
        """In the sketch's coordinates."""
        return self._relief.camera.project(*places.T)

    def label(self, text: str, place: Floats, colour: str, sides: Sequence[Side]) -> None:
        for x, y in zip(*self.flat(place[self.inside(place)]), strict=True):
            self.sketch.label(text, x, y, colour, sides)

    def keep_clear(self, place: Floats, size: float) -> None:
        for x, y in zip(*self.flat(place), strict=True):
            self.sketch.keep_clear(x, y, size)

    def inside(self, places: Floats) -> Flags:
        return np.asarray(np.maximum(np.abs(places[:, 0]), np.abs(places[:, 1])) <= 1 + 1e-6)

    def in_sight(self, places: Floats, size: float = 0) -> Flags:
        """Things of `size` pixels are, as long as they stick out of the surface."""
        margin = 0.002 + size / 2 * self.sketch.look.scale * self.sketch.frame.unit[0]
        return self._relief.sees(places[:, 0], places[:, 1], places[:, 2], margin)

    def layers(self, places: Floats, size: float, behind: float) -> Iterator[Flags]:
        """Those that are covered, while the painter is set to draw faintly; and then those in sight."""
        seen, inside = self.in_sight(places, size), self.inside(places)
        for which, opacity in ((~seen & inside, behind), (seen & inside, 1)):
            if which.any():
                self.sketch.painter.setOpacity(opacity)
                self.sketch.painter.setBrush(Qt.BrushStyle.NoBrush)  # a PDF heeds the opacity only for a new brush
                yield which
        self.sketch.painter.setOpacity(1)

    def dots(self, places: Floats, colour: str, size: float) -> None:
        for which in self.layers(places, size, 0.5):
            self.sketch.dots(*self.flat(places[which]), colour, size)

    def lines(
        self, lines: Sequence[Floats] | Floats, colour: str, width: float, opacity: float = 1, behind: float = BEHIND
    ) -> None:
        """Each goes through places that are close together."""
        for x, y, which, strength in self._pieces(lines, opacity, behind):
            if width == self.sketch.hairline:
                at = np.flatnonzero(which)
                self.sketch.segments(x[at], y[at], x[at + 1], y[at + 1], faded(colour, strength), width)
            else:
                for start, end in _runs(which).T.tolist():
                    self.sketch.curve(x[start : end + 1], y[start : end + 1], faded(colour, strength), width)

    def sticks(self, starts: Floats, ends: Floats, colour: str, width: float, behind: float = BEHIND) -> None:
        """Straight lines between places."""
        lines = starts[:, None] + (ends - starts)[:, None] * np.linspace(0, 1, self._points)[:, None]
        for x, y, which, strength in self._pieces(lines, 1, behind):
            start, end = _runs(which)
            self.sketch.segments(x[start], y[start], x[end], y[end], faded(colour, strength), width)

    def mesh(self, opacity: float) -> None:
        """Lines along both axes, which show the shape; and the surface's edge."""
        ink, hairline, points = self.sketch.theme.ink, self.sketch.hairline, self._points
        self.lines(self._lifted(_lines_at(MESH, points)), ink, hairline, opacity, 0)
        self.lines(self._lifted(_lines_at((-1, 1), 3 * points)), ink, hairline, 0.6, behind=0.25)

    def _pieces(
        self, lines: Sequence[Floats] | Floats, opacity: float, behind: float
    ) -> Iterator[tuple[Floats, Floats, Flags, float]]:
        """For what is covered, and then for the rest: all the points, which of them begin a piece, and its opacity."""
        if not len(lines):
            return
        places = np.concatenate(lines)
        (x, y), seen, inside = self.flat(places), self.in_sight(places), self.inside(places)
        joined = inside[:-1] & inside[1:]
        joined[np.cumsum([len(line) for line in lines[:-1]], dtype=np.intp) - 1] = False
        shown = seen[:-1] & seen[1:]
        for which, strength in ((joined & ~shown, opacity * behind), (joined & shown, opacity)):
            if strength and which.any():
                yield x, y, which, strength

    def _on_the_floor(self, spots: Floats) -> Floats:
        return np.asarray(2 * (spots.reshape(-1, 2) - self._lows[:2]) / self._spans[:2] - 1)

    def _lifted(self, floor: Floats) -> Floats:
        x, y = floor[..., 0].clip(-1, 1), floor[..., 1].clip(-1, 1)
        return np.concatenate([floor, self._relief.terrain.heights(x, y)[..., None]], axis=-1)


def _runs(flags: Flags) -> Ints:
    """[2, runs]: where each run of true flags begins, and where it is over."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2).T


@cache
def _lines_at(steps: tuple[float, ...], points: int) -> Floats:
    """[lines, points, 2]: across the floor, both ways."""
    along = np.linspace(-1, 1, points)
    return np.array([np.column_stack([along, np.full_like(along, at)][::way]) for at in steps for way in (1, -1)])
