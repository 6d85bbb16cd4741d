"""Upright sticks between the points and a curve."""

import numpy as np

from lrgui.core.arrays import Floats, Labels
from lrgui.drawing.sketch import AROUND, Side, Sketch
from lrgui.drawing.theme import faded

FEW = 60  # more sticks than this are thin
BESIDE: tuple[Side, ...] = (
    (-1.1, 0),
    (1.1, 0),
    *AROUND,
    *((1.2 * a, far * b) for far in (2.2, 3.5) for a, b in AROUND),
)


def draw_sticks(sketch: Sketch, x: Floats, start: Floats, end: Floats, class_ids: Labels, opacity: float) -> None:
    """Each in its class's colour."""
    few = len(x) <= FEW
    for class_id in np.unique(class_ids).tolist():
        own, colour = class_ids == class_id, faded(sketch.theme.classes[class_id], opacity * (1 if few else 0.6))
        sketch.segments(x[own], start[own], x[own], end[own], colour, 2.2 if few else sketch.hairline)
    if few:
        sketch.avoid(np.tile(x, 12), np.linspace(start, end, 12).ravel())


def draw_lit_stick(sketch: Sketch, x: float, start: float, end: float, colour: str) -> Floats:
    """Gives the heights at which its label may go, the best first."""
    sketch.segments(x, start, x, end, colour, 4.5)
    sketch.avoid(np.full(20, x), np.linspace(start, end, 20))
    return np.interp([0.5, 0.7, 0.3, 0.9, 0.1], (0, 1), (start, end))
