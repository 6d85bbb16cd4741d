"""How every picture tells a student's run from the correct one: dashed and pink, with a diamond at the step shown."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from lrgui.core.arrays import Floats
from lrgui.drawing.frame import polygon
from lrgui.drawing.markers import Marker
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import Theme, faded

DIAMOND, PINK = 3, 3  # among the markers' shapes, and the classes' colours
LONGEST = 4_000  # pixels of dashes; more would be slow, and a blot


def your_colour(theme: Theme) -> str:
    return theme.classes[PINK]


def your_line(sketch: Sketch, x: ArrayLike, y: ArrayLike, width: float = 3, *, faint: bool = False) -> None:
    """Its gaps let the correct line show where the two agree."""
    colour, box = your_colour(sketch.theme), sketch.frame.box
    pixels = sketch.frame.pixels(x, y)
    seen = pixels.clip((box.left(), box.top()), (box.right(), box.bottom()))
    if faint or np.abs(np.diff(seen, axis=0)).sum() > sketch.look.px(LONGEST):
        sketch.curve(x, y, faded(colour, 0.45 if faint else 0.8), sketch.hairline)
    elif len(pixels) > 1:
        pen = QPen(QColor(colour), width * sketch.look.scale, c=Qt.PenCapStyle.FlatCap)
        pen.setDashPattern([2.4, 1.6])
        sketch.painter.setPen(pen)
        sketch.painter.drawPolyline(polygon(pixels))


def your_mark(sketch: Sketch, x: float, y: float) -> None:
    """Hollow, so that the correct run's dot shows inside it."""
    diamond = Marker(DIAMOND, 17 * sketch.look.scale, None, your_colour(sketch.theme), 2.4 * sketch.look.scale)
    diamond.paint(sketch.painter, sketch.frame.point(x, y))
    sketch.keep_clear(x, y, 18)


def name_both(sketch: Sketch, names: tuple[str, str], correct: Floats, yours: Floats, colour: str) -> None:
    """Each beside the last of its spots that has room, and on the side away from the other."""
    up = 1 if not len(yours) or yours[-1, 1] <= correct[-1, 1] else -1
    for name, spots, ink, way in ((names[0], correct, colour, -up), (names[1], yours, your_colour(sketch.theme), up)):
        sides = [(x, y * way) for y in (1.2, 0, -1.2, 3.2, -3.2) for x in (1.3, -1.3, 0)]
        some = spots[::-1][np.unique(np.linspace(0, len(spots) - 1, 6 * bool(len(spots))).astype(np.intp))]
        sketch.label_at(name, sketch.frame.points(*some.T), ink, sides, needed=True, bold=True)
