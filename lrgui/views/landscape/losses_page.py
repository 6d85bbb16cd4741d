"""Log loss beside squared loss."""

import numpy as np
from PySide6.QtWidgets import QBoxLayout

from lrgui.app.background_value import ThrottledValue
from lrgui.app.numerals import mean_name, objective_text
from lrgui.app.ranges import Range, steady_range
from lrgui.core.losses import LOSSES
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import FormulaRow, Sentence, inset, joined, lay_out
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.drawing.widgets import Panel, card, group, row
from lrgui.views.common.details import Notes
from lrgui.views.common.options import DETAILS
from lrgui.views.landscape.contours_page import PlaneChooser, sample_note
from lrgui.views.landscape.map_plot import LandscapePlot, axis_titles
from lrgui.views.landscape.numbers.slices import Chord, Slice

FAINT_GAP = 0.04  # of a slice's height: a chord that is nearer to the curve seems to lie on it
FORMULAS = {"log": r"J=-\tfrac1m\,\Sigma\,\ln P(y_i\mid x_i)", "squared": r"J=\tfrac1m\,\Sigma\,(p_i-y_i)^2"}
SQUARED_FOR_K = r"J=\tfrac1{2m}\,\Sigma\,\Vert p_i-y_i\Vert^2"


def _verdict(chord: Chord | None) -> tuple[str, str]:
    """On the squared loss, as far as the picture bears it out: a caption and a sentence."""
    if not chord:
        text = tr("Log loss never rises above a chord: it is convex. Along this line, nor does squared loss.")
        return tr("convex here"), text
    if chord.gap < FAINT_GAP:
        text = tr("Log loss never rises above a chord: it is convex. Along this line, squared loss barely does.")
        return tr("nearly convex"), text
    text = tr("Log loss never rises above a chord: it is convex. Squared loss does, so descent can stall.")
    return tr("not convex"), text


class SlicePlot(Plot):
    def __init__(self, state: LiveState, loss: str) -> None:
        super().__init__(state, f"{loss}_slice", tr(LOSSES[loss].title))
        self.make_narrow(110)
        self._loss = loss
        self._cut: Slice | None = None
        self._along = np.empty(0)  # the place of each spot, and then of the weights shown
        self._heights: Range | None = None
        self._under: Chord | None = None  # one that passes under the curve

    def show_slice(self, cut: Slice | None) -> None:
        self._cut = cut
        if cut:
            values = cut.values[self._loss]
            self._heights = steady_range(self._heights, values.min(), max(values.max(), values.min() * 1.001 + 1e-9))
            convex = LOSSES[self._loss].convex
            self._under = None if convex else cut.chord
            self.caption, self.title = tr("convex") if convex else _verdict(cut.chord)[0], tr(LOSSES[self._loss].title)
            if cut.loss_map.run.penalty and not self.state.view[DETAILS]:  # the details have it beside the formulas
                self.title = tr("{loss} + penalty", loss=self.title)
            name = axis_titles(cut.loss_map, with_terms=False)[cut.axis]
            if self.state.view[DETAILS] or np.ptp(cut.shown) <= 1e-9 * np.abs(cut.shown).max():
                self._along, self.x_title = cut.weights, name  # as on the maps
            else:
                along = tr("{weight}, along one line through the weights", weight=name)
                note = sample_note(cut.loss_map)
                self._along, self.x_title = cut.shown, joined(name, note) if note else along
            self.set_view((float(self._along[:-1].min()), float(self._along[:-1].max())), self._heights)

    def depends_on(self) -> object:
        return self._cut, self._along

    def draw(self, sketch: Sketch) -> None:
        if not (cut := self._cut):
            return
        theme, x, y = sketch.theme, self._along[:-1], cut.values[self._loss]
        ends = [self._under.first, self._under.last] if self._under else [6, len(x) - 7]
        colour, span = theme.warning if self._under else theme.good, slice(ends[0], ends[1] + 1)
        sketch.fill(x[span], y[span], faded(colour, 0.3 if self._under else 0.15))
        sketch.curve(x, y, theme.ink)
        sketch.curve(x[ends], y[ends], colour, 2)
        sketch.dots(x[ends], y[ends], colour, 8)
        sketch.dots(self._along[-1], cut.now[self._loss], theme.accent, 12)
        sketch.label(tr("now"), self._along[-1], cut.now[self._loss], theme.accent, [(0, -1.3), (0, 1.3)])


class LossesPage(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._chooser = PlaneChooser(state, margin=3.5)  # far enough out to see the plateaus
        self._slice: ThrottledValue[Slice] = ThrottledValue(state)
        self._maps = {loss: LandscapePlot(state, f"{loss}_map", tr(LOSSES[loss].title)) for loss in FORMULAS}
        self._slices = {loss: SlicePlot(state, loss) for loss in FORMULAS}
        self._formulas = {loss: FormulaRow(state, latex, 28) for loss, latex in FORMULAS.items()}
        self._sentence, self._side_by_side = Sentence(), row(*self._slices.values(), spacing=0)
        maps, slices = group(row(*self._maps.values(), spacing=0)), group(self._side_by_side)
        chooser, formulas = card(inset(state, self._chooser)), inset(state, *self._formulas.values())
        notes = Notes(state, self._sentence, formulas, also=[chooser, maps], displaces=slices)
        lay_out(self, card(maps, slices), notes).insertWidget(0, chooser)

    def refresh(self) -> None:
        if not (fit := self.state.fit):
            return
        details, direction = self.state.view[DETAILS], QBoxLayout.Direction
        shape = self._maps["log"].shape if details else 1  # a hidden map has none to go by
        plane, loss_map = self._chooser.map_for(fit, list(FORMULAS), shape)
        theta, cut = fit.state.theta, None
        if loss_map:
            quick = fit.run.objective.targets.size <= 60 and theta.size <= 250
            cut = self._slice.get((loss_map, theta.tobytes()), lambda: Slice.of(loss_map, theta), quick=quick)
            cut = cut if cut and cut.loss_map.matches(fit.run, plane.axes) else None
        self._side_by_side.setDirection(direction.LeftToRight if details else direction.TopToBottom)
        if details:
            self._sentence.say(tr("The slices follow the dashes. Click a map to train with its loss."))
        elif cut:
            self._sentence.say(_verdict(cut.chord)[1])
        for loss, plot in self._maps.items():
            plot.show_map(loss_map, loss)
            plot.line = cut.spots if cut else None
            plot.caption = tr("in use") if loss == fit.run.settings.loss else sample_note(loss_map)
            self._slices[loss].show_slice(cut)
            self._formulas[loss].numbers.setText(objective_text(cut.now[loss], fit.run, mean=True) if cut else "")
            latex = SQUARED_FOR_K if loss == "squared" and len(theta) > 1 else FORMULAS[loss]
            self._formulas[loss].formula.show_latex(latex.replace("J", mean_name(fit.run.settings)))
