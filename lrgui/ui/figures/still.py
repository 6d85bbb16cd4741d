"""Plots and pages with their legend, as an image, a PDF or an SVG."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QBuffer, QEvent, QMarginsF, QRect, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication, QWidget

from lrgui.core.messages import InputError, tr
from lrgui.drawing.plot import Plot
from lrgui.drawing.widgets import Panel
from lrgui.formats.atomic import atomic_write
from lrgui.formats.gif import Pixels
from lrgui.lessons.host import StageHost
from lrgui.ui.figures import PAGE, Names
from lrgui.ui.figures.keys import note_marks, shared_keys
from lrgui.ui.figures.legend import legend_parts, own_legend
from lrgui.ui.figures.page import page_parts, plot_parts, words_on
from lrgui.ui.figures.parts import extent
from lrgui.ui.figures.svg import svg
from lrgui.ui.panels.plot_area import PlotArea
from lrgui.ui.panels.tabs import Tabs

SHARP_WIDTH = 2400  # pixels, at the least
MARGIN = 6


class Figure:
    def __init__(self, plots: Sequence[Plot], page: Panel | None = None) -> None:
        """The plots, and beside them all that `page` shows."""
        state = (page or plots[0]).state
        on_page = [plot for plot in page.findChildren(Plot) if plot.isVisible()] if page else []
        for plot in (*plots, *on_page):
            QApplication.sendEvent(plot, QEvent(QEvent.Type.Leave))  # the pointer is no part of a figure
        state.view.hovered = None
        state.frame.emit()
        self._look, px = state.look, state.look.px
        note_marks(every := [*plots, *on_page])
        parts = [part for plot in plots for part in plot_parts(plot)]
        beside = page_parts(page, self._look) if page else []
        if parts:
            across, down = extent(parts).right() + px(16) - extent(beside).left(), extent(parts).top()
            beside = [part.moved(across, down) for part in beside]
        above = extent(parts or beside)
        keys = shared_keys(state, every, words_on(page) if page else "")
        parts += beside + legend_parts(keys, [] if page else own_legend(plots), above, self._look)
        whole = extent(parts).adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN)
        self._parts, self.size = [part.moved(-whole.left(), -whole.top()) for part in parts], whole.size()

    @classmethod
    def of(cls, area: PlotArea, names: Names) -> "Figure | None":
        """None if what is named is not on the screen."""
        plots = [plot for plot in area.plots() if names is None or plot.objectName() in names]
        page = _shown_page(area) if names is None or PAGE in names else None
        plots = [plot for plot in plots if not (page and page.isAncestorOf(plot)) and plot.isEnabled()]
        return cls(plots, page) if plots or page else None

    def place_of(self, widget: QWidget) -> QRect:
        """Where a widget of the page has come to stand. Empty if the figure leaves it out."""
        return extent([part for part in self._parts if part.widget and widget.isAncestorOf(part.widget)])

    def image(self, ratio: float | None = None) -> QImage:
        """With `ratio` pixels for each one on the screen; by default, enough for print."""
        ratio = ratio or max(2, math.ceil(SHARP_WIDTH / self.size.width()))
        image = QImage(self.size * ratio, QImage.Format.Format_RGB32)
        image.fill(QColor(self._look.theme.card))
        with QPainter(image) as painter:
            painter.scale(ratio, ratio)
            self._paint(painter)
        dots_per_metre = round(96 * ratio / 0.0254)
        image.setDotsPerMeterX(dots_per_metre)
        image.setDotsPerMeterY(dots_per_metre)
        return image

    def save(self, path: Path) -> None:
        self.writer(path)()

    def writer(self, path: Path) -> Callable[[], None]:
        """It is drawn now. Compressing and writing are left to the result, which any thread may call."""
        if (suffix := path.suffix.lower()) == ".png":
            return partial(_write_png, self.image(), path)
        if suffix == ".pdf":
            return partial(_write, self._pdf(), path)
        if suffix == ".svg":
            return partial(_write, svg(self._parts, self.size, self._look.theme.card), path)
        text = tr("The name of a figure must end in .png, .pdf or .svg, and {name} does not.", name=path.name)
        raise InputError(text)

    def _pdf(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer, dpi = QPdfWriter(buffer), QApplication.primaryScreen().logicalDotsPerInchX()
        writer.setResolution(round(dpi))  # at any other, the axes' type would come out in the wrong size
        writer.setCreator("lrgui")
        size = QSizeF(self.size) * 72 / dpi
        writer.setPageSize(QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
        writer.setPageMargins(QMarginsF())
        with QPainter(writer) as painter:
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            painter.fillRect(painter.viewport().adjusted(0, 0, 2, 2), QColor(self._look.theme.card))
            self._paint(painter)
        return bytes(buffer.data().data())

    def _paint(self, painter: QPainter) -> None:
        for part in self._parts:
            painter.save()
            painter.translate(part.place.topLeft())
            part.paint(painter)
            painter.restore()


def _write_png(image: QImage, path: Path) -> None:
    buffer = QBuffer()
    image.save(buffer, "PNG", 80)  # type: ignore[call-overload]
    _write(bytes(buffer.data().data()), path)


def _write(content: bytes, path: Path) -> None:
    with atomic_write(path) as file:
        file.write(content)


def _shown_page(area: PlotArea) -> Panel | None:
    """A lesson's stage, or else that of the open tab, unless a plot fills the window."""
    if (host := area.window().findChild(StageHost)) and host.stage:
        return host.stage
    tabs = area.findChild(Tabs)
    return tabs.currentWidget().findChild(Panel) if tabs and not area.enlarged else None


def as_pixels(image: QImage) -> Pixels:
    image = image.convertToFormat(QImage.Format.Format_RGB888)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.bytesPerLine())
    return rows[:, : 3 * image.width()].reshape(image.height(), image.width(), 3).copy()
