"""A figure's legend, laid out under it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QWidget

from lrgui.drawing.frame import Frame
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import Look
from lrgui.ui.figures.keys import Key
from lrgui.ui.figures.parts import Part, paint_widget
from lrgui.ui.page_tables import runners

SWATCH, LINE_HEIGHT, BETWEEN = 22, 22, 14
WIDGET_WIDTH = 250


def legend_parts(keys: Sequence[Key], widgets: Sequence[QWidget], above: QRect, look: Look) -> list[Part]:
    """In rows under `above`, and no wider. `widgets` are entries of a page's own legend."""
    px, metrics, room = look.px, QFontMetrics(look.font(14)), above.width() - look.px(14)
    entries = []
    for key in keys:
        text = metrics.elidedText(key.text, Qt.TextElideMode.ElideMiddle, room - px(SWATCH + 4))
        entries.append((px(SWATCH + 4) + metrics.horizontalAdvance(text), partial(_paint_key, text, key.draw, look)))
    width = min(px(WIDGET_WIDTH), room)
    entries = [(width, partial(_paint_entry, widget, width)) for widget in widgets] + entries
    parts, left, top = [], 0, above.bottom() + 1 + px(4)
    for width, paint in entries:
        if left and left + width > room:
            left, top = 0, top + px(LINE_HEIGHT)
        parts.append(Part(QRect(above.left() + px(7) + left, top, width, px(LINE_HEIGHT)), paint))
        left += width + px(BETWEEN)
    return parts


def own_legend(plots: Sequence[Plot]) -> list[QWidget]:
    """A race names its runners under its plots, so each of them needs those names."""
    return runners(plots[0].window()) if any(plot.objectName().startswith("race_") for plot in plots) else []


def _paint_entry(widget: QWidget, width: int, painter: QPainter) -> None:
    """While a plot fills the window, its page has no width."""
    size = widget.size()
    widget.resize(width, size.height())
    paint_widget(widget, painter)
    widget.resize(size)


def _paint_key(text: str, draw: Callable[[Sketch], object], look: Look, painter: QPainter) -> None:
    box = QRectF(0, 0, look.px(SWATCH), look.px(LINE_HEIGHT))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw(Sketch(painter, Frame(box, ((-1, 1), (-1, 1))), look))
    painter.setFont(look.font(14))
    painter.setPen(QColor(look.theme.ink))
    painter.drawText(QPointF(look.px(SWATCH + 4), box.center().y() + painter.fontMetrics().capHeight() / 2), text)
