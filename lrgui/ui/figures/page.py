"""What a page shows, without its buttons. A control that holds a value becomes that value."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QProgressBar,
    QScrollArea,
    QWidget,
)

from lrgui.drawing.frame import FAR
from lrgui.drawing.number_table import NumberTable
from lrgui.drawing.plot import Plot
from lrgui.drawing.theme import Look
from lrgui.drawing.widgets import NOT_IN_FIGURES, ButtonRow
from lrgui.ui.figures.keys import line_keys
from lrgui.ui.figures.legend import legend_parts
from lrgui.ui.figures.parts import Part, extent, paint_widget, place_of

GAP = 8  # the most that is left between two rows of parts


def plot_parts(plot: Plot) -> list[Part]:
    """With the names of its own lines right under it, as the same line means something else in the next plot."""
    part = Part(place_of(plot), lambda painter: plot.render(painter, QRectF(), plot.viewport().rect()))
    return [part, *legend_parts(line_keys(plot), [], part.place, plot.look)]


def page_parts(page: QWidget, look: Look) -> list[Part]:
    """From the top down, closing the gaps that buttons leave and making room for what had to scroll."""
    parts: list[Part] = []
    last, titles = None, {plot.title for plot in page.findChildren(Plot) if plot.isVisible()}
    for widgets in _rows(page):
        row = [widget for widget in widgets if _value(widget) not in titles]  # a choice of plot, which has its title
        if found := _row_parts(row, look):
            gap = min(place_of(row[0]).top() - last, look.px(GAP)) if last is not None else 0
            down = extent(parts).bottom() + 1 + max(gap, 0) - extent(found).top()
            parts += [part.moved(0, down) for part in found]
            last = max(place_of(widget).bottom() + 1 for widget in row)
    return parts


def words_on(page: QWidget) -> str:
    labels = [each.text() for each in page.findChildren(QLabel) if each.isVisible()]
    lines = [line for each in page.findChildren(NumberTable) if each.isVisible() for line in each.shown()]
    return " ".join([*labels, *map(" ".join, lines)])


def _rows(page: QWidget) -> Iterator[list[QWidget]]:
    """The widgets that stand side by side. A scrolling list gives all its rows, in its own place."""
    rows: list[list[QWidget]] = []
    bottom = 0
    for widget in sorted(_leaves(page), key=lambda each: place_of(each).top()):
        if not rows or place_of(widget).top() > bottom:
            rows.append([])
            bottom = place_of(widget).bottom()
        rows[-1].append(widget)
        bottom = max(bottom, place_of(widget).bottom())
    for row in rows:
        yield [widget for widget in row if not isinstance(widget, QScrollArea)]
        for widget in row:
            if isinstance(widget, QScrollArea) and (contents := widget.widget()):
                yield from _rows(contents)


def _leaves(widget: QWidget) -> Iterator[QWidget]:
    children = [each for each in widget.children() if isinstance(each, QWidget) and not each.isWindow()]
    whole = Plot, NumberTable, QScrollArea, ButtonRow, QComboBox, QLineEdit
    if isinstance(widget, whole) or not (children or widget.layout()):
        yield widget
        return
    for child in children:
        overlay = child.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)  # such as a lesson's ring
        if child.isVisible() and not (overlay or child.property(NOT_IN_FIGURES) or child.size().isEmpty()):
            yield from _leaves(child)


def _row_parts(row: list[QWidget], look: Look) -> list[Part]:
    """A slider gives its room to the value after it. With no such value, its name goes too."""
    parts = {widget: part for widget in row if not isinstance(widget, Plot) and (part := _part(widget, look))}
    for slider in (widget for widget in row if isinstance(widget, QAbstractSlider)):
        place = place_of(slider)
        beside = [each for each, part in parts.items() if part.place.top() <= place.center().y() <= part.place.bottom()]
        beside.sort(key=lambda each: parts[each].place.left())
        after = [each for each in beside if parts[each].place.left() > place.left()]
        if after and isinstance(value := after[0], QLabel | QLineEdit):
            parts[value] = replace(_text_part(value.text(), place.united(parts[value].place), look), widget=slider)
        elif not after and beside and isinstance(beside[-1], QLabel):
            del parts[beside[-1]]
    plots = {widget: plot_parts(widget) for widget in row if isinstance(widget, Plot)}
    return _pushed_down({widget: [part] for widget, part in parts.items()} | plots)


def _pushed_down(parts: dict[QWidget, list[Part]]) -> list[Part]:
    """A table or a plot may be taller than on the screen, and what stands under it in the same row gives way."""
    placed: list[tuple[QRect, int]] = []  # its place on the screen, and how much lower it now ends
    result = []
    for widget in sorted(parts, key=lambda each: place_of(each).top()):
        place = place_of(widget)
        above = QRect(place.left(), place.top() - FAR, place.width(), FAR)
        down = max([0, *(more for other, more in placed if above.intersects(other) and other.bottom() < place.top())])
        placed.append((place, down + extent(parts[widget]).bottom() - place.bottom()))
        result += [replace(part.moved(0, down), widget=part.widget or widget) for part in parts[widget]]
    return result


def _part(widget: QWidget, look: Look) -> Part | None:
    place = place_of(widget)
    if isinstance(widget, NumberTable):
        height, paint = widget.for_figure()
        return Part(QRect(place.left(), place.top(), place.width(), height), paint) if height else None
    if (text := _value(widget)) is not None:
        return _text_part(text, place, look) if text else None
    if isinstance(widget, QLabel) and not widget.text() and not widget.pixmap():
        return None
    return Part(place, partial(paint_widget, widget))


def _value(widget: QWidget) -> str | None:
    """What a control is set to, which may be nothing. None if it is no control."""
    if isinstance(widget, QLineEdit):
        return widget.text()
    if isinstance(widget, QComboBox):
        return widget.currentText()
    if isinstance(widget, ButtonRow):
        return "".join(each.text().replace("&&", "&") for each in widget.buttons.values() if each.isChecked())
    if isinstance(widget, QCheckBox) and widget.isChecked():
        return f"✓ {widget.text()}"
    return "" if isinstance(widget, QAbstractButton | QAbstractSlider | QProgressBar) else None


def _text_part(text: str, place: QRect, look: Look) -> Part:
    def paint(painter: QPainter) -> None:
        painter.setFont(look.font(14, bold=True))
        painter.setPen(QColor(look.theme.ink))
        box = QRect(QPoint(), place.size())
        shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, shown)

    return Part(place, paint)
