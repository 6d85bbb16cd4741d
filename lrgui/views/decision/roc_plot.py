"""The ROC curve: of two classes with the threshold on it, or of each class against the rest."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from lrgui.app.numerals import brief
from lrgui.app.text import GLYPHS
from lrgui.core.arrays import Floats
from lrgui.core.link import logit
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.views.decision.numbers.threshold import Decisions


class RocPlot(Plot):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "roc", tr("ROC curve"), tr("false positive rate"), tr("true positive rate"))
        self.decisions: Decisions | None = None
        self._hovered: Floats | None = None
        self.setMinimumHeight(self.look.px(184))  # for the title along y
        self.set_view((-0.04, 1.03), (-0.05, 1.06))

    def show_decisions(self, decisions: Decisions, hovered: Floats | None) -> None:
        self.decisions, self._hovered = decisions, hovered
        if len(decisions.rocs) > 1:
            self.caption = tr("each class against the rest")
        else:
            self.caption = tr("area = {value}", value=_area_text(decisions.rocs[0].area))

    def draw(self, sketch: Sketch) -> None:
        if not (decisions := self.decisions):
            return
        theme, rocs = sketch.theme, decisions.rocs
        if all(math.isnan(roc.area) for roc in rocs):
            sketch.message(tr("These points are all of one class, so they have no ROC curve."))
            return
        sketch.curve([0, 1], [0, 1], theme.muted, 1, dashed=True)
        if len(rocs) == 1:
            (x, y), threshold = rocs[0].curve, self.state.settings.threshold
            sketch.area(x, y, faded(theme.accent, 0.12))
            sketch.curve(x, y, theme.accent, 2.2)
            now = rocs[0].rates(logit(threshold))[:, 0]
            sketch.dots(now[0], now[1], theme.ink, 13)
            sketch.label(f"t = {brief(threshold)}", now[0], now[1], theme.ink, [(1.1, 1.2), (-1.1, 1.2), (1.1, -1.2)])
        else:
            classes = list(zip(decisions.problem.class_ids, rocs, strict=True))
            for k, roc in classes:
                if not math.isnan(roc.area):
                    sketch.curve(roc.curve[0], roc.curve[1], theme.classes[k], 2.2)
            across, down = sketch.frame.unit * self.look.scale
            for at, (k, roc) in enumerate(reversed(classes)):
                text = tr("{glyph} area {value}", glyph=GLYPHS[k], value=_area_text(roc.area))
                spot = sketch.right - at // 4 * 124 * across, sketch.bottom - at % 4 * 22 * down
                sketch.label(text, *spot, theme.classes[k], [(-1, -1)])
        if self._hovered is not None and not math.isnan(self._hovered.sum()):
            sketch.highlight(self._hovered[0], self._hovered[1], 17)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Dragging along the curve sets the threshold."""
        rocs = self.decisions.rocs if self.decisions else []
        if event.buttons() & Qt.MouseButton.LeftButton and len(rocs) == 1 and not math.isnan(rocs[0].area):
            self.state.document.configure(threshold=rocs[0].threshold_near(*self.frame.value(event.position())))


def _area_text(area: float) -> str:
    return "–" if math.isnan(area) else f"{area:.4f}"
