"""The plot beside a derivation, which shows the diagram of the newest line."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Align, Plot
from lrgui.drawing.sketch import Sketch
from lrgui.views.derivations.numbers.live import LiveNumbers, Numbers
from lrgui.views.derivations.numbers.notes import notes
from lrgui.views.derivations.options import DERIVATIONS
from lrgui.views.derivations.pictures.bowl import Bowl, Hill, Valley
from lrgui.views.derivations.pictures.classes import Classes
from lrgui.views.derivations.pictures.curve import Curve
from lrgui.views.derivations.pictures.diagram import Diagram
from lrgui.views.derivations.pictures.graph import Graph
from lrgui.views.derivations.pictures.other_axes import AlongScore, AlongW, StraightLine

TITLE_HEIGHT = 30
DIAGRAMS: dict[str, type[Diagram]] = {
    "curve": Curve,
    "score": AlongScore,
    "along": AlongW,
    "line": StraightLine,
    "graph": Graph,
    "bowl": Bowl,
    "hill": Hill,
    "valley": Valley,
    "classes": Classes,
}


class Picture(Plot):
    heading_height = 76

    def __init__(self, state: LiveState, name: str) -> None:
        self.derivation = derivation = DERIVATIONS[name]
        self.count = len(derivation.lines)
        self.numbers: Numbers | None = None
        self._live = LiveNumbers(state, derivation)
        super().__init__(state, "derivation_picture", tr(derivation.question), y_title="p")
        self._diagrams = {key: kind(self) for key, kind in DIAGRAMS.items()}
        self._diagram = self._diagrams["curve"]

    def reveal(self, count: int) -> None:
        """Light the part for line number `count`."""
        if count != self.count:
            self.count = count
            self.refresh()
            self.viewport().update()

    def refresh(self) -> None:
        name, part = self.derivation.lines[self.count - 1].part.split(".")
        self.numbers, self._diagram = self._live.numbers(), self._diagrams[name]
        self._diagram.part = part
        self.y_axis.stand_for(("",) * (name == "classes"), dates=False)  # there, each height has its own label
        if self.numbers:
            self._diagram.arrange(self.numbers)
            self.caption = " ".join(notes(self.numbers, with_points=name not in ("bowl", "hill", "valley")))
        else:
            self.title = self.caption = ""

    def depends_on(self) -> object:
        return self.numbers or self.state.snapshot, self.count

    def draw(self, sketch: Sketch) -> None:
        if self.numbers:
            self._diagram.draw(self.zoomed(sketch), self.numbers)
        elif notice := self.derivation.obstacle(self.state):
            sketch.message(notice.text)

    def draw_heading(self, painter: QPainter, strip: QRectF) -> None:
        px, theme = self.look.px, self.look.theme
        title = QRectF(strip.left(), strip.top(), strip.width(), px(TITLE_HEIGHT))
        below = strip.adjusted(0, title.height(), 0, -px(4))
        for text, box, sizes, colour in (
            (self.title, title, (20, 11), theme.ink),
            (self.caption, below, (13, 8), theme.muted),
        ):
            flags = Align.AlignLeft | Align.AlignTop | Qt.TextFlag.TextWordWrap
            for size in range(*sizes, -1):
                painter.setFont(self.look.font(size))
                if QFontMetricsF(painter.font()).boundingRect(box, flags, text).height() <= box.height():
                    break
            painter.setPen(QColor(colour))
            painter.drawText(box, flags, text)
