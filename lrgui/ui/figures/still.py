"""Plots as an image or as a vector PDF, laid out as they are on the screen."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PySide6.QtCore import QBuffer, QEvent, QMarginsF, QPoint, QRect, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from lrgui.core.messages import InputError, tr
from lrgui.drawing.plot import Plot
from lrgui.formats.atomic import atomic_write
from lrgui.formats.gif import Pixels

SHARP_WIDTH = 2400  # pixels, at the least
MARGIN = 6


class Figure:
    def __init__(self, plots: Sequence[Plot]) -> None:
        self._plots = plots
        places = [QRect(plot.mapTo(plot.window(), QPoint()), plot.size()) for plot in plots]
        whole = QRect()
        for place in places:
            whole = whole.united(place)
        whole.adjust(-MARGIN, -MARGIN, MARGIN, MARGIN)
        self._places, self.size = [place.translated(-whole.topLeft()) for place in places], whole.size()

    def image(self, ratio: float | None = None) -> QImage:
        """With `ratio` pixels for each one on the screen; by default, enough for print."""
        ratio = ratio or max(2, math.ceil(SHARP_WIDTH / self.size.width()))
        image = QImage(self.size * ratio, QImage.Format.Format_RGB32)
        image.fill(QColor(self._plots[0].look.theme.card))
        with QPainter(image) as painter:
            painter.scale(ratio, ratio)
            self._paint(painter)
        dots_per_metre = round(96 * ratio / 0.0254)
        image.setDotsPerMeterX(dots_per_metre)
        image.setDotsPerMeterY(dots_per_metre)
        return image

    def save(self, path: Path) -> None:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        if path.suffix.lower() == ".pdf":
            self._write_pdf(buffer)
        elif path.suffix.lower() == ".png":
            self.image().save(buffer, "PNG", 80)  # type: ignore[call-overload]
        else:
            raise InputError(tr("The name of a figure must end in .png or .pdf, and {name} does not.", name=path.name))
        with atomic_write(path) as file:
            file.write(buffer.data().data())

    def _write_pdf(self, buffer: QBuffer) -> None:
        writer, dpi = QPdfWriter(buffer), self._plots[0].logicalDpiX()
        writer.setResolution(dpi)  # at any other, the axes' type would come out in the wrong size
        writer.setCreator("lrgui")
        size = QSizeF(self.size) * 72 / dpi
        writer.setPageSize(QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
        writer.setPageMargins(QMarginsF())
        with QPainter(writer) as painter:
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            painter.fillRect(painter.viewport().adjusted(0, 0, 2, 2), QColor(self._plots[0].look.theme.card))
            self._paint(painter)

    def _paint(self, painter: QPainter) -> None:
        for plot in self._plots:
            QApplication.sendEvent(plot, QEvent(QEvent.Type.Leave))  # the pointer is no part of a figure
        self._plots[0].state.frame.emit()
        for plot, place in zip(self._plots, self._places, strict=True):
            plot.render(painter, QRectF(place), plot.viewport().rect())


def as_pixels(image: QImage) -> Pixels:
    image = image.convertToFormat(QImage.Format.Format_RGB888)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.bytesPerLine())
    return rows[:, : 3 * image.width()].reshape(image.height(), image.width(), 3).copy()
