"""What the pictures of all derivations share: the points, the followed one, and a part that is lit."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from lrgui.app.ranges import Range, steady_range
from lrgui.core.arrays import Floats
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Align, Plot
from lrgui.drawing.sketch import AROUND, Side, Sketch
from lrgui.views.derivations.derivation import Derivation
from lrgui.views.derivations.numbers.live import Follower, Numbers
from lrgui.views.derivations.numbers.notes import notes

BESIDE: tuple[Side, ...] = ((-1.1, 0), (1.1, 0), *AROUND)
TITLE_HEIGHT = 30


class Picture(Plot):
    """A subclass sets its axes in `arrange`, paints in `paint`, and has a method `light_PART` for each of its parts."""

    heading_height = 68

    def __init__(self, state: LiveState, derivation: Derivation) -> None:
        self.derivation, self.count = derivation, len(derivation.lines)
        self.numbers: Numbers | None = None
        self._follower = Follower(state, derivation)
        self._ranges: dict[object, Range] = {}
        self._labels: list[tuple[str, ArrayLike, ArrayLike, str, Sequence[Side]]] = []
        super().__init__(state, "derivation_picture", tr(derivation.question), y_title="p")

    def arrange(self, n: Numbers) -> None:
        raise NotImplementedError

    def paint(self, sketch: Sketch, n: Numbers) -> None:
        """What every line has behind it."""
        raise NotImplementedError

    def paint_over(self, sketch: Sketch, n: Numbers) -> None:
        """What lies on top of the part that is lit."""

    @property
    def part(self) -> str:
        """Before the first line, the picture is ready for it."""
        return self.derivation.lines[max(self.count, 1) - 1].part

    def reveal(self, count: int) -> None:
        self.count = min(max(count, 0), len(self.derivation.lines))
        self.refresh()
        self.viewport().update()

    def refresh(self) -> None:
        self.numbers = self._follower.numbers()
        self.caption = "  ".join(notes(self.numbers)) if self.numbers else ""
        if self.numbers:
            self.arrange(self.numbers)
        else:
            self.title = ""

    def depends_on(self) -> object:
        return self.numbers or self.state.snapshot, self.count

    def draw(self, sketch: Sketch) -> None:
        if not (n := self.numbers):
            notice = self.derivation.obstacle(self.state)
            sketch.message(notice.text if notice else "")
            return
        zoom = min(max(min(self.width(), self.height()) / self.look.px(400), 1), 1.6)  # it has half a screen to fill
        sketch = Sketch(sketch.painter, sketch.frame, replace(self.look, scale=round(self.look.scale * zoom, 1)))
        self._labels = []
        self.paint(sketch, n)
        if self.count:
            getattr(self, f"light_{self.part}")(sketch, n)
        self.paint_over(sketch, n)
        for text, x, y, colour, sides in sorted(self._labels, key=lambda label: label[3] != sketch.theme.accent):
            lit = colour == sketch.theme.accent
            sketch.label_at(n.say(text), sketch.frame.points(x, y), colour, sides, needed=lit, bold=lit)

    def draw_heading(self, painter: QPainter, strip: QRectF) -> None:
        px, theme = self.look.px, self.look.theme
        title = QRectF(strip.left(), strip.top(), strip.width(), px(TITLE_HEIGHT))
        below = strip.adjusted(0, title.height(), 0, px(4))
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

    def steady(self, name: object, values: ArrayLike, margin: float = 0.08) -> Range:
        """A range round these values that holds still while it can."""
        finite = np.asarray(values, float)[np.isfinite(values)].clip(-1e100, 1e100)
        self._ranges[name] = steady_range(self._ranges.get(name), finite.min(), finite.max(), margin)
        return self._ranges[name]

    def label(self, text: str, x: ArrayLike, y: ArrayLike, colour: str = "", sides: Sequence[Side] = AROUND) -> None:
        """At the first of these places that has room. Labels are written last, so as to keep clear of all else."""
        self._labels.append((text, x, y, colour or self.look.theme.accent, sides))

    def curve(
        self, sketch: Sketch, x: Floats, y: Floats, colour: str, width: float = 2.5, *, dashed: bool = False
    ) -> None:
        """One that labels keep off."""
        sketch.curve(x, y, colour, width, dashed=dashed)
        along = np.linspace(0, len(x) - 1, 160)
        sketch.avoid(np.interp(along, np.arange(len(x)), x), np.interp(along, np.arange(len(x)), y))

    def stick(self, sketch: Sketch, text: str, x: float, low: float, high: float, colour: str = "") -> None:
        sketch.segments(x, low, x, high, colour or sketch.theme.accent, 4.5)
        sketch.avoid(np.full(20, x), np.linspace(low, high, 20))
        self.label(text, x, low + (high - low) * np.array([0.5, 0.7, 0.3, 0.9, 0.1]), colour, BESIDE)

    def spot(self, sketch: Sketch, text: str, x: float, y: float, colour: str = "") -> None:
        sketch.dots(x, y, colour or sketch.theme.accent, 11)
        sketch.keep_clear(x, y, 7)
        if text:
            self.label(text, x, y, colour, [*AROUND, *((1.3 * a, 2 * b) for a, b in AROUND), (0, -2), (0, 2)])

    def tangent(self, sketch: Sketch, text: str, x: float, y: float, slope: float) -> None:
        across, down = sketch.frame.unit
        reach = 0.28 * sketch.frame.box.width() / np.hypot(1 / across, slope / down) * np.array([-1, 1])
        self.curve(sketch, x + reach, y + slope * reach, sketch.theme.accent, 3.5)
        self.spot(sketch, "", x, y)
        places = reach[1] * np.array([0, 0.5, -0.5, 1, -1])
        self.label(text, x + places, y + slope * places, sides=[(1.1 * a, 1.4 * b) for a, b in AROUND])

    def points(self, sketch: Sketch, n: Numbers, x: Floats, y: ArrayLike, followed: tuple[float, float]) -> None:
        """Those that are drawn, and a ring round the followed one, which need not be among them."""
        sample, size = n.sample, 13 if len(x) <= 60 else 9
        counts = None if sample.counts is None else sample.counts[n.drawn]
        if n.row not in sample.rows:
            sketch.points(*followed, np.array([n.class_id], np.uint8), size)
        stacks = sketch.points(x, y, sample.class_ids[n.drawn], size, counts)
        self.offer_stacks(sample.rows[n.drawn], stacks, size)
        sketch.highlight(*followed, size + 12)
        sketch.keep_clear(*followed, size + 12)
