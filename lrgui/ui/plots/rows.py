"""A picture that is a small table: one row for each thing, with a bar or a track among its numbers."""

from PySide6.QtCore import QRectF

from lrgui.ui.plots.plot import Align, Plot
from lrgui.ui.plots.sketch import Sketch
from lrgui.ui.state import AppState


class RowsPlot(Plot):
    """x runs from 0 to 1. Row 0, the column titles, is at y = 0, and row n at y = −n."""

    def __init__(self, state: AppState, name: str, title: str) -> None:
        super().__init__(state, name, title)
        for side in ("left", "bottom"):
            self.plotItem.hideAxis(side)
        px = self.look.px
        self.plotItem.layout.setContentsMargins(px(7), px(self.heading_height - 4), px(7), 0)
        self.cells: list[list[str]] = []

    def show_cells(self, cells: list[list[str]]) -> None:
        self.cells = cells
        self.setAccessibleDescription("\n".join(", ".join(line) for line in cells))
        self.set_view((0, 1), (0.5 - len(cells), 0.5))

    def write_cells(self, sketch: Sketch, columns: list[tuple[float, float]]) -> None:
        """`columns` are their left and right edges. The first holds names, and the others numbers."""
        for line, texts in enumerate(self.cells):
            for at, (text, (left, right)) in enumerate(zip(texts, columns, strict=True)):
                box = QRectF(sketch.frame.point(left, 0.5 - line), sketch.frame.point(right, -0.5 - line))
                align = Align.AlignRight if at else Align.AlignLeft
                self.write(sketch.painter, text, box, align, sketch.theme.ink if line else sketch.theme.muted)
