"""A table of live numbers. It asks only for the lines in view and paints them itself, so its length costs nothing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QSizePolicy

from lrgui.app.exact_text import as_cell
from lrgui.app.numerals import figure
from lrgui.app.text import GLYPHS, class_title
from lrgui.core.arrays import Floats
from lrgui.core.messages import tr
from lrgui.drawing.copying import WholeTable, show_copy_menu
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import describe
from lrgui.formats.tabular import Cell, Rounded

WIDEST_HEADER = 190  # pixels
MOST_IN_A_FIGURE = 24  # lines; of a longer table, a figure has those in view


@dataclass(frozen=True, eq=False)
class Line:
    name: str
    cells: Sequence[str | float] | Floats
    strong: bool = False
    colour: str | None = None  # of the name
    row: int | None = None  # of the scene's data, if the line is a point
    tints: Mapping[int, QColor] = field(default_factory=dict)  # by cell
    ringed: int | None = None  # the cell that holds the hovered point


@dataclass(frozen=True, eq=False)
class TableContent:
    corner: str = ""
    headers: Sequence[str] = ()
    count: int = 0
    lines: Callable[[range], Sequence[Line]] = lambda _: ()
    footer: Sequence[Line] = ()  # always in view
    decimals: int = 3

    @classmethod
    def of(
        cls, corner: str, headers: Sequence[str], lines: Sequence[Line], decimals: int, footer: Sequence[Line] = ()
    ) -> "TableContent":
        return cls(corner, headers, len(lines), lambda part: lines[part.start : part.stop], footer, decimals)

    def text(self, line: Line, column: int) -> str:
        cell = line.cells[column]
        return cell if isinstance(cell, str) else figure(cell, self.decimals)


class NumberTable(QAbstractScrollArea):
    """The names and the headers stay put. It asks for the height of `most_lines`, or with none takes what there is."""

    least_lines = 3

    def __init__(self, state: LiveState, name: str, title: str, most_lines: int | None = None, size: int = 13) -> None:
        super().__init__()
        self.state, self.look, self.content = state, state.look, TableContent()
        self.line_height, self._most_lines = self.look.px(size + 9), most_lines
        self.centred = False  # else each text ends at the right of its cell
        self._size = size
        self._widths: list[float] = []  # of the names, then of each column; they only grow, so that it holds still
        self._lines: list[Line] = []  # in view, from the headers to the footer
        self._columns: list[tuple[int, float, float, list[str]]] = []  # in view: which, left, right, texts
        self._name_width, self._in_view, self._followed = 0.0, 0, 0
        self.setObjectName(name)
        describe(self, title)
        self.setToolTip("")  # it would cover the numbers
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Ignored, policy.Maximum if most_lines else policy.Expanding)
        self.setViewportMargins(self.look.px(3), 0, self.look.px(3), 0)
        self.viewport().setMouseTracking(True)
        thin, theme = self.look.px(8), self.look.theme
        self.setStyleSheet(f"""
            QAbstractScrollArea, QAbstractScrollArea::corner, QScrollBar {{ background: {theme.card}; border: none; }}
            QScrollBar:vertical {{ width: {thin}px; }} QScrollBar:horizontal {{ height: {thin}px; }}
            QScrollBar::handle {{ background: {theme.muted}; border-radius: {thin // 2 - 1}px; margin: 1px; }}
            QScrollBar::handle:vertical {{ min-height: {3 * thin}px; }}
            QScrollBar::handle:horizontal {{ min-width: {3 * thin}px; }}""")

    def show_content(self, content: TableContent) -> None:
        old, self.content = self.content, content
        if (old.headers, old.decimals, old.count) != (content.headers, content.decimals, content.count):
            self._widths = [self._advance(content.corner, True), *[0.0] * len(content.headers)]
        if (old.count, len(old.footer)) != (content.count, len(content.footer)):
            self.updateGeometry()
        if self.isVisible():  # most are among the details
            self._arrange()

    def ask_for(self, most_lines: int) -> None:
        self._most_lines = most_lines
        self.updateGeometry()

    def reveal(self, line: int) -> None:
        self._arrange()
        bar = self.verticalScrollBar()
        if not bar.value() <= line < bar.value() + self._in_view:
            bar.setValue(line - self._in_view // 2)

    def follow(self, line: int) -> None:
        """Reveal it when it is first asked for, and then leave the scrolling to the user."""
        if line != self._followed:
            self._followed = line
            self.reveal(line)

    def shown(self) -> list[list[str]]:
        """The texts in view, line by line."""
        self._arrange()
        return [[line.name, *(texts[at] for *_, texts in self._columns)] for at, line in enumerate(self._lines)]

    def whole(self) -> WholeTable:
        """Every line and column as they are now. A class's glyph gets its name, as there is no canvas beside a copy."""
        content, classes = self.content, dict(zip(GLYPHS, self.state.snapshot.scene.data.classes, strict=False))

        def named(text: str) -> str:
            return f"{text} {class_title(classes[text[-1]])}" if text[-1:] in classes else text

        def cell(value: str | float) -> Cell:
            return as_cell(value) if isinstance(value, str) else Rounded(value, figure(value, content.decimals))

        def rows(part: range) -> list[list[Cell]]:
            body = range(part.start, min(part.stop, content.count))
            footer = content.footer[max(part.start - content.count, 0) : max(part.stop - content.count, 0)]
            lines = [*(content.lines(body) if body else ()), *footer]
            return [[named(line.name), *map(cell, line.cells)] for line in lines]

        headers = [named(text) for text in (content.corner, *content.headers)]
        return WholeTable(self, self.accessibleName(), headers, content.count + len(content.footer), rows)

    def for_figure(self) -> tuple[int, Callable[[QPainter], None]]:
        """Its height in a figure, and what paints it. More columns go on below, and a note says what has no room."""
        content, first = self.content, self.verticalScrollBar().value()
        if not content.headers:
            return 0, lambda _: None
        in_view = range(first, min(first + self._in_view, content.count))
        part = range(content.count) if content.count <= MOST_IN_A_FIGURE else in_view
        each, starts = 1 + len(part) + len(content.footer), [0]
        while starts[-1] < len(content.headers) and (len(starts) == 1 or len(starts) * each <= MOST_IN_A_FIGURE):
            self._arrange_lines(part, starts[-1])
            starts.append(self._columns[-1][0] + 1)
        self._arrange()
        lines = tr("lines {first:,} to {last:,} of {count:,}", first=first + 1, last=part.stop, count=content.count)
        columns = tr("the first {shown:,} of {count:,} columns", shown=starts[-1], count=len(content.headers))
        notes = [lines] * (len(part) < content.count) + [columns] * (starts[-1] < len(content.headers))

        def paint(painter: QPainter) -> None:
            painter.translate(self.viewport().pos())
            for start in starts[:-1]:
                self._arrange_lines(part, start)
                for at, line in enumerate(self._lines):
                    self._paint_line(painter, at, line)
                painter.translate(0, each * self.line_height)
            self._arrange()
            painter.setFont(self.look.font(12))
            painter.setPen(QColor(self.look.theme.muted))
            below = QRectF(0, 0, self.viewport().width() - self.look.px(4), self.line_height)
            painter.drawText(below, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, " · ".join(notes))

        return ((len(starts) - 1) * each + bool(notes)) * self.line_height, paint

    def _arrange(self) -> None:
        content, down, across = self.content, self.verticalScrollBar(), self.horizontalScrollBar()
        self.viewport().update()
        if not content.headers:
            self._lines = []
            return
        self._in_view = max(1, self.viewport().height() // self.line_height - 1 - len(content.footer))
        down.setRange(0, max(0, content.count - self._in_view))
        down.setPageStep(self._in_view)
        self._arrange_lines(range(down.value(), min(down.value() + self._in_view, content.count)), across.value())
        gap = self.look.px(7)
        room, hidden = self.viewport().width() - self._name_width - gap / 2, len(content.headers)
        while hidden and (room := room - self._width(hidden - 1) - gap) >= 0:  # when scrolled to the end
            hidden -= 1
        across.setRange(0, max(min(hidden, len(content.headers) - 1), 0))
        across.setPageStep(len(self._columns))

    def _arrange_lines(self, part: range, first_column: int) -> None:
        content = self.content
        lines = self._lines = [Line(content.corner, content.headers), *content.lines(part), *content.footer]
        widths, gap = self._widths, self.look.px(7)
        for line in lines:  # a name may run on over empty cells
            if isinstance(line.cells[0], float) or line.cells[0]:
                widths[0] = max(widths[0], self._advance(line.name, line.strong))
        self._name_width = min(widths[0] + gap, 0.45 * self.viewport().width())
        spare = self.viewport().width() - self._name_width - gap / 2
        texts: dict[int, list[str]] = {}
        for column in range(min(first_column, len(content.headers) - 1), len(content.headers)):
            cells = [self._header(column), *(content.text(line, column) for line in lines[1:])]
            needed = max(self._advance(text, line.strong) for text, line in zip(cells, lines, strict=True))
            widths[column + 1] = max(self._width(column), needed)
            if texts and spare < widths[column + 1] + gap:  # half a number would mislead
                break
            texts[column], spare = cells, spare - widths[column + 1] - gap
        self._columns, left = [], self._name_width
        for column, cells in texts.items():
            right = left + widths[column + 1] + gap + spare / len(texts)
            self._columns.append((column, left, right, cells))
            left = right

    def _header(self, column: int) -> str:
        text, most = self.content.headers[column], self.look.px(WIDEST_HEADER)
        if self._advance(text, False) <= most:
            return text
        return QFontMetricsF(self.look.font(self._size)).elidedText(text, Qt.TextElideMode.ElideMiddle, most)

    def _width(self, column: int) -> float:
        """A header is measured only when it is needed, as there may be thousands."""
        return self._widths[column + 1] or self._advance(self._header(column), True)

    def _advance(self, text: str, bold: bool) -> float:
        return self.look.measure(text, self._size, bold=bold).width()

    def _paint_line(self, painter: QPainter, at: int, line: Line) -> None:
        theme, pad, height = self.look.theme, self.look.px(4), self.line_height
        strip = QRectF(0, at * height, self.viewport().width(), height)
        if line.row is not None and line.row == self.state.view.hovered:
            painter.fillRect(strip, QColor(theme.accent_soft))
        if at in (1, len(self._lines) - len(self.content.footer)):
            painter.fillRect(QRectF(0, strip.top(), strip.width(), 1), QColor(theme.border))
        painter.setFont(self.look.font(self._size, bold=line.strong))
        metrics, ink = painter.fontMetrics(), QColor(theme.ink if at else theme.muted)
        baseline = strip.center().y() + metrics.capHeight() / 2
        room = next((left for _, left, _, texts in self._columns if texts[at]), strip.width())
        painter.setPen(QColor(line.colour) if line.colour else ink)
        name = metrics.elidedText(line.name, Qt.TextElideMode.ElideMiddle, int(room - pad))
        painter.drawText(QPointF(pad, baseline), name)
        painter.setPen(ink)
        for column, left, right, texts in self._columns:
            if column in line.tints:
                painter.fillRect(QRectF(left + 2, strip.top() + 2, right - left - 1, height - 3), line.tints[column])
            if column == line.ringed:
                painter.setPen(QPen(QColor(theme.accent), 2))
                painter.drawRect(QRectF(left + 2, strip.top() + 2, right - left - 2, height - 4))
                painter.setPen(ink)
            width = self._advance(texts[at], line.strong)
            start = (left + right - width) / 2 if self.centred else right - pad / 2 - width
            painter.drawText(QPointF(start, baseline), texts[at])

    @guarded
    def sizeHint(self) -> QSize:
        lines = 1 + min(self.content.count, self._most_lines or 6) + len(self.content.footer)
        return QSize(self.look.px(300), lines * self.line_height + self.look.px(8))

    @guarded
    def minimumSizeHint(self) -> QSize:
        lines = 1 + min(self.content.count, self.least_lines) + len(self.content.footer)
        return QSize(self.look.px(100), lines * self.line_height + self.look.px(8))

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            for at, line in enumerate(self._lines):
                self._paint_line(painter, at, line)
            if self.hasFocus():
                painter.setPen(QColor(self.look.theme.ink))
                painter.drawRect(self.viewport().rect().adjusted(0, 0, -1, -1))

    @guarded
    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    @guarded
    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._arrange()

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = int(event.position().y() // self.line_height)
        row = self._lines[at].row if 0 <= at < len(self._lines) else None
        row = row if row is not None and row < len(self.state.data) else None
        if row != self.state.view.hovered:
            self.state.view.hovered = row

    @guarded
    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        show_copy_menu(self.state, self, self.whole, event.globalPos())

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        self.state.view.hovered = None
