"""The marks that set a band, another model and the case apart from the model on screen."""

from collections.abc import Iterable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from lrgui.core.arrays import Floats
from lrgui.drawing.images import rgb
from lrgui.drawing.markers import Marker
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import Theme
from lrgui.views.canvas.numbers.traces import Curve
from lrgui.views.canvas.overlay import level_colour

DIAMOND = 3  # among the markers' shapes


def colour_of(theme: Theme, curve: Curve | None) -> str:
    if curve and curve.class_id is not None:
        return theme.classes[curve.class_id]
    return level_colour(theme, (curve and curve.level) or 0)


def wash(theme: Theme) -> QColor:
    """For a band over the shading, with which the accent alone would make mud."""
    red, green, blue = (0.3 * rgb(theme.accent) + 0.7 * rgb(theme.card)).astype(int).tolist()
    return QColor(red, green, blue, 165)


def fill(sketch: Sketch, outlines: Iterable[Floats], colour: QColor) -> None:
    """What is inside an odd number of them."""
    path = QPainterPath()
    for outline in outlines:
        path.addPolygon(_polygon(sketch, outline))
        path.closeSubpath()
    sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # much quicker, and lines hide the edges
    sketch.painter.fillPath(path, colour)
    sketch.painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def dotted(sketch: Sketch, line: Floats, colour: str, width: float = 3.5) -> None:
    pen = QPen(QColor(colour), width * sketch.look.scale, c=Qt.PenCapStyle.RoundCap)
    pen.setDashPattern([0.01, 2])
    sketch.painter.setPen(pen)
    sketch.painter.drawPolyline(_polygon(sketch, line))


def diamond(sketch: Sketch, spot: QPointF, colour: str, size: float = 19) -> None:
    scale = sketch.look.scale
    Marker(DIAMOND, size * scale, colour, sketch.theme.card, 2 * scale).paint(sketch.painter, spot)


def _polygon(sketch: Sketch, line: Floats) -> QPolygonF:
    polygon: QPolygonF = pg.functions.arrayToQPolygonF(*np.transpose(sketch.frame.pixels(*line.T)))
    return polygon
