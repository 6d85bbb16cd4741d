"""The pieces that a figure is put together from."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import QWidget


@dataclass(frozen=True)
class Part:
    place: QRect
    paint: Callable[[QPainter], object]  # from its own top left corner
    widget: QWidget | None = None  # of a page, that it stands for

    def moved(self, across: int, down: int) -> "Part":
        return replace(self, place=self.place.translated(across, down))


def extent(parts: list[Part]) -> QRect:
    whole = QRect()
    for part in parts:
        whole = whole.united(part.place)
    return whole


def place_of(widget: QWidget) -> QRect:
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def paint_widget(widget: QWidget, painter: QPainter) -> None:
    widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)
