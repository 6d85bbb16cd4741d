"""Log loss beside squared loss."""

import numpy as np

from lrgui.app.background_value import ThrottledValue
from lrgui.app.numerals import objective_text
from lrgui.app.ranges import Range, steady_range
from lrgui.core.losses import LOSSES
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import FormulaRow, Sentence, inset, lay_out
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.drawing.widgets import Panel, card, row
from lrgui.views.landscape.contours_page import PlaneChooser, sample_note
from lrgui.views.landscape.map_plot import LandscapePlot
from lrgui.views.landscape.numbers.slices import Slice

FORMULAS = {"log": r"J=-\tfrac1m\,\Sigma\,\ln P(y_i\mid x_i)", "squared": r"J=\tfrac1m\,\Sigma\,(p_i-y_i)^2"}
SQUARED_FOR_K = r"J=\tfrac1{2m}\,\Sigma\,\Vert p_i-y_i\Vert^2"


class SlicePlot(Plot):
    def __init__(self, state: LiveState, loss: str) -> None:
        super().__init__(state, f"{loss}_slice", tr("Convex") if LOSSES[loss].convex else tr("Not convex"))
        self.make_narrow()
        self._loss = loss
        self._cut: Slice | None = None
        self._heights: Range | None = None
        self._under: tuple[int, int] | None = None  # the ends of a chord that passes under the curve

    def show_slice(self, cut: Slice | None, names: list[str]) -> None:
        self._cut = cut
        if cut:
            values = cut.values[self._loss]
            self._heights = steady_range(self._heights, values.min(), max(values.max(), values.min() * 1.001 + 1e-9))
            convex = LOSSES[self._loss].convex
            self._under = None if convex else cut.chord
            self.title = tr("Not convex") if self._under else tr("Convex") if convex else tr("Convex here")
            self.caption = tr("chord below") if self._under else tr("chord above")
            self.setAccessibleName(self.title)
            self.x_title = names[cut.loss_map.plane.axes[cut.axis]]
            self.set_view(cut.loss_map.view[cut.axis], self._heights)

    def draw(self, sketch: Sketch) -> None:
        if not (cut := self._cut):
            return
        theme, x, y = sketch.theme, cut.spots[:, cut.axis], cut.values[self._loss]
        ends = list(self._under or (6, len(x) - 7))
        colour, span = theme.warning if self._under else theme.good, slice(ends[0], ends[1] + 1)
        chord, stripe = np.interp(x[span], x[ends], y[ends]), sketch.frame.box.width() / len(x) / self.look.scale
        sketch.segments(x[span], chord, x[span], y[span], faded(colour, 0.3 if self._under else 0.15), stripe)
        sketch.curve(x, y, theme.ink)
        sketch.curve(x[ends], y[ends], colour, 2)
        sketch.dots(x[ends], y[ends], colour, 8)
        sketch.dots(cut.here, cut.now[self._loss], theme.accent, 12)


class LossesPage(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._chooser = PlaneChooser(state, margin=3.5)  # far enough out to see the plateaus
        self._slice: ThrottledValue[Slice] = ThrottledValue(state)
        self._maps = {loss: LandscapePlot(state, f"{loss}_map", tr(LOSSES[loss].title)) for loss in FORMULAS}
        self._slices = {loss: SlicePlot(state, loss) for loss in FORMULAS}
        self._formulas = {loss: FormulaRow(state, latex, 28) for loss, latex in FORMULAS.items()}
        text = tr(
            "Each slice follows the dashes. No chord passes below a convex curve. Click a map to train with its loss."
        )
        rows = row(*self._maps.values(), spacing=0), row(*self._slices.values(), spacing=0)
        lay_out(self, card(*rows), card(inset(state, *self._formulas.values(), Sentence(text))), self._chooser)

    def refresh(self) -> None:
        if not (fit := self.state.fit):
            return
        plane, loss_map = self._chooser.map_for(fit, list(FORMULAS), self._maps["log"].shape)
        theta, cut = fit.state.theta, None
        if loss_map:
            quick = fit.run.objective.targets.size <= 200 and theta.size <= 250
            cut = self._slice.get((loss_map, theta.tobytes()), lambda: Slice.of(loss_map, theta), quick=quick)
            cut = cut if cut and cut.loss_map.matches(fit.run, plane.axes) else None
        for loss, plot in self._maps.items():
            plot.show_map(loss_map, loss)
            plot.line = cut.spots if cut else None
            plot.caption = tr("in use") if loss == fit.run.settings.loss else sample_note(loss_map)
            self._slices[loss].show_slice(cut, self._chooser.names)
            self._formulas[loss].numbers.setText(objective_text(cut.now[loss], fit.run.settings.penalty) if cut else "")
        self._formulas["squared"].formula.show_latex(FORMULAS["squared"] if len(theta) == 1 else SQUARED_FOR_K)
