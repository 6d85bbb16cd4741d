"""A plot with a row for each of several names."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from lrgui.drawing.kept_picture import KeptPicture
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import Align
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch

LINE = 21  # pixels, the least that a name needs
NAMES_SHARE = 0.42  # of the width, at most


class RowsPlot(Plot):
    """Row k lies at y = −k. Its name stands in the margin, as what is drawn may fill the whole width."""

    def __init__(self, state: LiveState, name: str, title: str) -> None:
        super().__init__(state, name, title)
        self.names: list[str] = []
        self.rows = range(0)  # in view
        self._margins = KeptPicture(see_through=True)
        self.y_axis.hide()

    def widest(self, texts: Iterable[str], size: int = 14) -> float:
        return max(self.look.measure(text, size).width() for text in texts)

    def line(self, row: int, left: float, right: float) -> QRectF:
        """Room for a text at the height of a row, between two places in pixels."""
        height = self.look.px(LINE)
        return QRectF(left, self.frame.point(0, -row).y() - height / 2, right - left, height)

    def note(self, row: int) -> str:
        """Beside its name."""
        return ""

    def in_margins(self) -> object:
        """Whatever `draw_margins` reads besides the names."""
        return [self.note(at) for at in self.rows]

    def draw_margins(self, painter: QPainter, strip: QRectF) -> None:
        theme, right = self.look.theme, self.frame.box.left() - self.look.px(8)
        for at in self.rows:
            box = self.line(at, strip.left(), right)
            if note := self.note(at):
                box.adjust(0, 0, -self.write(painter, note, box, Align.AlignRight, theme.warning), 0)
            self.write(painter, self.names[at], box, Align.AlignRight, theme.ink)

    def draw_heading(self, painter: QPainter, strip: QRectF) -> None:
        """So many texts take longer than the rest of a frame, and seldom change, so their picture is kept."""
        if self.heading_height:
            super().draw_heading(painter, strip)
        sketch, key = Sketch(painter, self.frame, self.look), (self.rows, self.names, self.in_margins())
        self._margins.draw(sketch, key, lambda on: self.draw_margins(on.painter, strip))
