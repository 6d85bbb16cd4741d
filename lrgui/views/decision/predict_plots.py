"""The pictures of one case: how its score adds up, and the probability of each of several classes."""

from collections.abc import Callable
from itertools import accumulate, pairwise

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from lrgui.app.ranges import Range, steady_range
from lrgui.app.text import GLYPHS, class_title, number
from lrgui.core.formula import is_scaled
from lrgui.core.link import logit
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import Align, joined
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.views.common.chances import probability_text
from lrgui.views.common.wording import short, what_u_is
from lrgui.views.decision.numbers.prediction import Intervals, Part, Prediction
from lrgui.views.decision.rows_plot import LINE, NAMES_SHARE, RowsPlot

THICKEST = 30  # of a bar
MOST_PARTS = 14
WITH_AXIS = 140  # pixels: a lower waterfall does without its axis, as each bar has its number


class NamedBars(RowsPlot):
    def __init__(self, state: LiveState, name: str, title: str) -> None:
        super().__init__(state, name, title)
        self.prediction: Prediction | None = None
        self.class_ids: list[int] = []  # of the model's classes in the scene
        self._margin: tuple[object, float] = None, 0

    def name_bars(self, model: Model, names: list[str], across: Range, **margins: int) -> None:
        """The margin only widens while the columns stay, so that the bars hold still as the case changes."""
        columns = model.features, model.classes, model.basis.degree
        needed = max(self.widest(names) + self.look.px(18), self._margin[1] if columns == self._margin[0] else 0)
        self.names, self.rows, self._margin = names, range(len(names)), (columns, needed)
        self.set_margins(left=round(min(needed, NAMES_SHARE * self.width())), **margins)
        self.set_view(across, (0.5 - len(names), 0.5))


class Waterfall(NamedBars):
    """Each bar starts where the one above ends, in the colour of the class that it favours. The last is their sum."""

    def __init__(self, state: LiveState, picked: Callable[[int], object]) -> None:
        """A click on a bar gives `picked` its feature."""
        super().__init__(state, "waterfall", tr("How the score adds up"))
        self._picked = picked
        self.parts: list[Part] = []
        self._moved: int | None = None  # the feature that was changed last, which keeps its bar
        self._x = np.empty(0)
        self._across: Range | None = None
        self._cut = 0.0  # the score at which the prediction changes

    def depends_on(self) -> object:
        return self.parts, self.class_ids, self._cut

    def refresh(self) -> None:
        if not (prediction := self.prediction):
            return
        lines = int((self.height() - self.look.px(72)) / self.look.px(LINE))
        changed = np.flatnonzero(prediction.x != self._x).tolist() if len(prediction.x) == len(self._x) else None
        if changed != []:
            self._x, self._moved = prediction.x, changed[0] if changed and len(changed) == 1 else None
        self.parts = prediction.parts(min(max(lines - 1, 3), MOST_PARTS), self._moved)
        ends = [0.0, *accumulate(part.value for part in self.parts)]
        z = number(ends[-1], 2)
        if len(prediction.p) == 2:
            self._cut = logit(self.state.settings.threshold)
            self.x_title, self.caption = tr("z, the log-odds"), f"σ({z}) = {probability_text(prediction.p[1])}"
        else:
            first, second = (GLYPHS[self.class_ids[k]] for k in prediction.contest)
            self._cut, self.x_title = 0.0, f"z = ln[P({second})/P({first})]"
            self.caption = tr("{second} against {first}", first=first, second=second)
        if self._cut:
            self.x_title = joined(self.x_title, tr("threshold at {z}", z=number(self._cut, 2)))
        if is_scaled(prediction.model.basis):
            self.x_title = joined(self.x_title, what_u_is(self.state.fit))
        self._across = steady_range(self._across, min(*ends, self._cut, -0.5), max(*ends, self._cut, 0.5), 0.08)
        if (tall := self.height() >= self.look.px(WITH_AXIS)) != self.x_axis.isVisible():
            self.x_axis.setVisible(tall)
            self.x_axis.setHeight(self.look.px(25))  # pyqtgraph makes that 0 while it is hidden
        self.x_title *= tall
        names = [*(part.name for part in self.parts), tr("score z")]
        self.name_bars(prediction.model, names, self._across, bottom=19 if tall else 0)
        sums = (f"{part.name}: {_signed(part.value)}" for part in self.parts)
        self.setAccessibleDescription("; ".join([*sums, f"z = {z}"]))

    def draw(self, sketch: Sketch) -> None:
        if not (self.prediction and self.parts):
            return
        theme, count = sketch.theme, len(self.parts)
        against, towards = (theme.classes[self.class_ids[k]] for k in self.prediction.contest)
        ends = np.cumsum([0.0, *(part.value for part in self.parts)])
        line = sketch.frame.box.height() / (count + 1) / self.look.scale
        thickness = min(max(0.66 * line, min(17, 0.85 * line)), THICKEST)
        y, half = -np.arange(count), thickness / line / 2
        sketch.upright(0, theme.muted)
        if self._cut:
            sketch.upright(self._cut, theme.accent, 1.5)
        sketch.segments(ends[1:], y + half, ends[1:], y - 1 - half, theme.muted, 1)
        for some, colour in ((np.diff(ends) > 0, towards), (np.diff(ends) <= 0, against)):
            sketch.segments(ends[:-1][some], y[some], ends[1:][some], y[some], colour, thickness)
        sketch.segments(0, -count, ends[-1], -count, theme.accent, thickness)
        for at, (part, span) in enumerate(zip(self.parts, pairwise(ends.tolist()), strict=True)):
            self._number(sketch, at, span, _signed(part.value))
        self._number(sketch, count, (0, ends[-1]), number(ends[-1], 2))

    def _number(self, sketch: Sketch, at: int, ends: Range, text: str) -> None:
        """On its bar or, if that is too short, on the side that has more room."""
        left, right = sorted(sketch.frame.point(end, 0).x() for end in ends)
        box, gap = sketch.frame.box, self.look.px(5)
        width = self.look.measure(text, bold=True).width() + 1
        if width + gap < right - left:
            place, ink = self.line(at, left, right), sketch.theme.card
        else:
            start = right + gap if box.right() - right > left - box.left() else left - gap - width
            place, ink = self.line(at, start, start + width), sketch.theme.ink
            sketch.painter.fillRect(place.adjusted(0, gap / 2, 0, -gap / 2), faded(sketch.theme.card, 0.9))
        self.write(sketch.painter, text, place, Align.AlignHCenter, ink, bold=True)

    def _feature_at(self, event: QMouseEvent) -> int | None:
        at = round(-self.frame.value(event.position())[1])
        return self.parts[at].feature if 0 <= at < len(self.parts) else None

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        plain = self._feature_at(event) is None
        self.viewport().setCursor(Qt.CursorShape.ArrowCursor if plain else Qt.CursorShape.PointingHandCursor)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (j := self._feature_at(event)) is not None:
            self._picked(j)


class ClassBars(NamedBars):
    """Each class's probability at this step, with the interval that it has at the optimum."""

    heading_height = 0

    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "class_probabilities", tr("The probability of each class"))
        self.intervals: Intervals | None = None
        self._texts: list[str] = []
        self.x_axis.hide()

    @staticmethod
    def height_for(classes: int) -> int:
        """Many stand closer together. Two need no bars."""
        return 0 if classes == 2 else classes * (LINE if classes < 6 else 17) + 2

    def depends_on(self) -> object:
        return self._texts, self.names, self.intervals and np.array(self.intervals).tolist()

    def refresh(self) -> None:
        if not (prediction := self.prediction):
            return
        classes = zip(self.class_ids, prediction.model.classes, strict=True)
        names = [short(f"{GLYPHS[k]} {class_title(name)}") for k, name in classes]
        self._texts = list(map(probability_text, prediction.p))
        self.setFixedHeight(self.look.px(self.height_for(len(names))))
        self.name_bars(prediction.model, names, (-0.01, 1.01), right=88, bottom=0)
        self.setAccessibleDescription("; ".join(map(": ".join, zip(names, self._texts, strict=True))))

    def in_margins(self) -> object:
        return self._texts

    def draw_margins(self, painter: QPainter, strip: QRectF) -> None:
        super().draw_margins(painter, strip)
        for at, text in enumerate(self._texts):
            box = self.line(at, self.frame.box.right() + self.look.px(8), self.width())
            self.write(painter, text, box, Align.AlignLeft, self.look.theme.ink)

    def draw(self, sketch: Sketch) -> None:
        if not self.prediction:
            return
        theme, y = sketch.theme, -np.arange(len(self.class_ids))
        sketch.segments(0, y, 1, y, faded(theme.muted, 0.12), 14)
        for at, (k, p) in enumerate(zip(self.class_ids, self.prediction.p, strict=True)):
            sketch.segments(0, -at, p, -at, theme.classes[k], 14)
        if self.intervals:
            _, low, high = self.intervals
            sketch.segments(low, y, high, y, theme.ink, 1.5)
            for end in (low, high):
                sketch.segments(end, y - 0.2, end, y + 0.2, theme.ink, 1.5)


def _signed(value: float) -> str:
    return "0" if abs(value) < 1e-12 else "+" * (value > 0) + number(value, 2)
