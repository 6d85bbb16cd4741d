"""The ROC and precision–recall curves: of two classes with the threshold on them, or of each class against the rest."""

import math

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from lrgui.app.numerals import brief
from lrgui.app.text import GLYPHS, as_tooltip
from lrgui.core.arrays import Floats
from lrgui.core.link import logit
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import Align
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.solver.evaluation import Roc
from lrgui.views.decision.numbers.threshold import Decisions

FULL_HEIGHT = 184  # pixels, for the title along y


class CurvePlot(Plot):
    """A subclass says where a cut of the scores lies, and what sums its curve up."""

    short_title: str
    area_name: str

    def __init__(self, state: LiveState, name: str, title: str, x_title: str, y_title: str) -> None:
        super().__init__(state, name, title, x_title, y_title)
        self.decisions: Decisions | None = None
        self._hovered: Floats | None = None
        self.setMinimumHeight(self.look.px(FULL_HEIGHT))
        self.set_margins(left=self.look.px(22), right=8)
        self.set_view((-0.04, 1.06), (-0.05, 1.06))

    def spots(self, roc: Roc, cuts: Floats | float) -> Floats:
        raise NotImplementedError

    def outline(self, roc: Roc) -> Floats:
        return self.spots(roc, roc.cuts)

    def area(self, roc: Roc) -> float:
        raise NotImplementedError

    def draw_chance(self, sketch: Sketch, rocs: list[Roc]) -> None:
        """What scores that know nothing would give."""
        raise NotImplementedError

    def show_decisions(self, decisions: Decisions, hovered: Floats | None = None) -> None:
        self.decisions, self._hovered = decisions, hovered
        rocs = decisions.rocs
        self.caption = f"{self.area_name} = {_digits(self.area(rocs[0]))}" if len(rocs) == 1 else self.area_name

    def depends_on(self) -> object:
        return self.decisions, self._hovered, self.state.settings.threshold

    def draw_heading(self, painter: QPainter, strip: QRectF) -> None:
        """In a narrow plot, the title gives way to the number."""
        theme, width = self.look.theme, self.look.measure(self.title + self.caption, bold=True).width()
        title = self.title if width <= strip.width() else self.short_title
        used = self.write(painter, title, strip, Align.AlignLeft, theme.ink, bold=True)
        self.write(painter, self.caption, strip.adjusted(used + 12, 0, 0, 0), Align.AlignRight, theme.muted)

    def draw(self, sketch: Sketch) -> None:
        if not (decisions := self.decisions):
            return
        sketch = self.zoomed(sketch)
        theme, rocs = sketch.theme, decisions.rocs
        if all(math.isnan(roc.area) for roc in rocs):
            sketch.message(tr("These points are all of one class, so they have no curve."))
            return
        self.draw_chance(sketch, rocs)
        if len(rocs) == 1:
            (x, y), threshold = self.outline(rocs[0]), self.state.settings.threshold
            sketch.area(x, y, faded(theme.accent, 0.12))
            sketch.curve(x, y, theme.accent, 2.2)
            if not np.isnan(now := self.spots(rocs[0], logit(threshold))[:, 0]).any():
                sides = [(1.1, 1.2), (-1.1, 1.2), (1.1, -1.2), (-1.1, -1.2)]
                sketch.dots(now[0], now[1], theme.ink, 13)
                sketch.label(f"τ = {brief(threshold)}", now[0], now[1], theme.ink, sides)
        else:
            self._draw_each_class(sketch, list(zip(decisions.problem.class_ids, rocs, strict=True)))
        if self._hovered is not None and not math.isnan(self._hovered.sum()):
            sketch.highlight(self._hovered[0], self._hovered[1], 17)

    def _draw_each_class(self, sketch: Sketch, classes: list[tuple[int, Roc]]) -> None:
        for k, roc in classes:
            if not math.isnan(roc.area):
                x, y = self.outline(roc)
                sketch.curve(x, y, sketch.theme.classes[k], 2.2)
        across, down = sketch.frame.unit * self.look.scale
        # The key goes above curves that mostly lie low.
        above, lines = np.nanmean([self.area(roc) for _, roc in classes]) < 0.45, min(4, len(classes))
        for at, (k, roc) in enumerate(classes):
            x = sketch.right - ((len(classes) - 1) // 4 - at // 4) * 76 * across
            y = sketch.top + at % 4 * 22 * down if above else sketch.bottom - (lines - 1 - at % 4) * 22 * down
            text = f"{GLYPHS[k]} {_digits(self.area(roc))}"
            sketch.label(text, x, y, sketch.theme.classes[k], [(-1, 1 if above else -1)])

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Dragging along the curve sets the threshold."""
        rocs = self.decisions.rocs if self.decisions else []
        if event.buttons() & Qt.MouseButton.LeftButton and len(rocs) == 1 and not math.isnan(rocs[0].area):
            corners, spot = self.spots(rocs[0], rocs[0].cuts), self.frame.value(event.position())
            self.state.document.configure(threshold=rocs[0].threshold_near(corners, *spot))


class RocPlot(CurvePlot):
    short_title = "ROC"

    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "roc", tr("ROC curve"), tr("false positive rate"), tr("true positive rate"))
        self.area_name = tr("area##under a curve")

    def refresh(self) -> None:
        self.y_title = tr("true positive rate") if self.height() >= self.look.px(FULL_HEIGHT) else tr("recall")

    def spots(self, roc: Roc, cuts: Floats | float) -> Floats:
        return roc.rates(cuts)

    def area(self, roc: Roc) -> float:
        return roc.area

    def draw_chance(self, sketch: Sketch, rocs: list[Roc]) -> None:
        sketch.curve([0, 1], [0, 1], sketch.theme.muted, 1, dashed=True)


class PrecisionPlot(CurvePlot):
    short_title, area_name = "PR", "AP"

    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "precision_recall", tr("Precision–recall"), tr("recall"), tr("precision"))
        tip = tr("AP, the average precision, is the area under these steps. The dashed line is what guessing gives.")
        self.setToolTip(as_tooltip(tip))

    def spots(self, roc: Roc, cuts: Floats | float) -> Floats:
        return roc.recall_and_precision(cuts)

    def outline(self, roc: Roc) -> Floats:
        """Steps, as a precision between two cuts does not lie on the line that joins them."""
        corners = super().outline(roc)
        recall, precision = corners[:, ~np.isnan(corners[1])]
        return np.array([np.r_[0, recall].repeat(2)[1:-1], precision.repeat(2)])

    def area(self, roc: Roc) -> float:
        return roc.average_precision

    def draw_chance(self, sketch: Sketch, rocs: list[Roc]) -> None:
        if len(rocs) == 1:
            sketch.curve([0, 1], [rocs[0].prevalence] * 2, sketch.theme.muted, 1, dashed=True)


def _digits(area: float) -> str:
    return "–" if math.isnan(area) else f"{area:.3f}"
