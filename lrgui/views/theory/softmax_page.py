"""One place's probabilities for K classes, in the symmetric form and against a reference class."""

import numpy as np

from lrgui.app.text import GLYPHS, number
from lrgui.core.arrays import Floats
from lrgui.core.formula import display_name
from lrgui.core.link import per_class, probabilities, softmax
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import FormulaRow, Sentence, inset, lay_out
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.drawing.widgets import Panel, card, label, row
from lrgui.views.common.details import Notes
from lrgui.views.common.numbers import point_number
from lrgui.views.common.options import DETAILS
from lrgui.views.common.pickers import Picker, class_names
from lrgui.views.theory.numbers.functions import exponential
from lrgui.views.theory.options import REFERENCE, chosen_reference, probed_place

FORMULAS = {
    "symmetric": r"p_k=e^{z_k}\,/\,\Sigma_j e^{z_j}",
    "reference": r"p_k=e^{z'_k}\,/\,(1+\Sigma_{j\neq r}\, e^{z'_j})",
}


def _place(state: LiveState, model: Model) -> Floats:
    """Until the pointer has been on the canvas: its middle, or a table's first row."""
    if (place := probed_place(state)) is not None:
        return place
    if state.data.planar:
        return np.array([sum(ends) / 2 for ends in state.view.ranges[: len(model.features)]])
    return state.data.x[0] if len(state.data) else np.array(model.basis.center)


class SoftmaxPlot(Plot):
    """Each class's probability along a level line across the canvas, through the probe."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "softmax", tr("Probabilities"))

    def refresh(self) -> None:
        if (model := self.state.model) and self.state.data.planar:
            self.caption = f"x = ({', '.join(number(value, 2) for value in _place(self.state, model))})"
            self.x_title = display_name(model.features[0])
            self.set_view(self.state.view.ranges[0], (-0.15, 1.15))

    def draw(self, sketch: Sketch) -> None:
        state, theme = self.state, sketch.theme
        if not (model := state.model) or not state.data.planar:
            return
        place, ids, across = _place(state, model), state.snapshot.class_ids, sketch.across(90)
        line = np.tile(place, (len(across) + 1, 1))  # the probe itself comes last
        line[:-1, 0] = across
        p = probabilities(model.scores(line))
        sketch.upright(place[0], theme.accent)
        for class_id, heights in zip(ids, p, strict=True):
            sketch.curve(across, heights[:-1], theme.classes[class_id])
        sketch.points(place[0], p[:, -1], np.array(ids, np.uint8))
        for class_id, share in zip(ids, p[:, -1], strict=True):
            sides = [(1.3, -1), (-1.3, -1), (1.3, 1), (-1.3, 1)]
            sketch.label(f"{GLYPHS[class_id]} {share:.3f}", place[0], share, theme.classes[class_id], sides)
        if state.view.hovered is not None and (own := state.data.y[state.view.hovered]) in ids:
            sketch.highlight(place[0], p[ids.index(own), -1], 23)


class SoftmaxBars(Plot):
    """For data that has no level line: each class's probability at the probe."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "softmax_bars", tr("Probabilities"))
        self._p, self._ids = np.empty(0), np.empty(0, np.uint8)
        self.x_axis.hide()
        self.set_margins(bottom=4)

    def show_probabilities(self, p: Floats) -> None:
        state = self.state
        self._p, self._ids = p, np.array(state.snapshot.class_ids, np.uint8)
        row = 0 if probed_place(state) is None and len(state.data) else state.view.hovered
        self.caption = tr("at the pointer") if row is None else tr("row {number}", number=point_number(state.data, row))
        self.set_view((-0.6, len(p) - 0.4), (-0.12, 1.4))

    def draw(self, sketch: Sketch) -> None:
        theme, hovered = sketch.theme, self.state.view.hovered
        sketch.level(0, theme.muted, dashed=False)
        for x, (class_id, p) in enumerate(zip(self._ids, self._p, strict=True)):
            sketch.segments(x, 0, x, p, faded(theme.classes[class_id], 0.5), 26)
            sketch.label(f"{p:.3f}", x, p, theme.classes[class_id], [(0, -1.8), (0, 1.8)])
            if hovered is not None and self.state.data.y[hovered] == class_id:
                sketch.highlight(x, p, 23)
        sketch.points(np.arange(len(self._p)), self._p, self._ids)


class SoftmaxPage(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        titles = {"symmetric": tr("Symmetric form"), "reference": tr("Reference-class form")}
        self._formulas = [FormulaRow(state, FORMULAS[name], 26, 64) for name in titles]
        self._tables = [NumberTable(state, name, title, most_lines=4, size=14) for name, title in titles.items()]
        self._reference = Picker(tr("Reference class"), self._choose_reference)
        self._reference.setObjectName("softmax_reference")
        chooser = row(label(tr("Reference class r")), self._reference)
        upper, lower = (inset(state, formula) for formula in self._formulas)
        self._curves, self._bars, self._sentence = SoftmaxPlot(state), SoftmaxBars(state), Sentence()
        for plot in (self._curves, self._bars):
            plot.setMinimumHeight(state.look.px(120))
        picture, tables = card(self._curves, self._bars), (upper, self._tables[0], lower, self._tables[1])
        lay_out(self, picture, Notes(state, self._sentence, *tables, inset(state, chooser), None, displaces=picture))

    def refresh(self) -> None:
        state, model, ids = self.state, self.state.model, self.state.snapshot.class_ids
        if not model:
            return
        reference = ids.index(chosen_reference(state))
        names, colours = class_names(state), state.look.theme.classes
        z = per_class(model.scores(_place(state, model)[None]))[:, 0]
        self._curves.setVisible(state.data.planar)
        self._bars.setVisible(not state.data.planar)
        self._bars.show_probabilities(p := softmax(z))
        if state.view[DETAILS]:
            self._sentence.say(tr("Subtracting one number from every score changes no p. Here the z add up to 0."))
        else:
            self._sentence.say(tr("Point at the canvas. Softmax turns the scores into shares that add up to 1."))
        forms = (z - z.mean(), tr("Class"), "z"), (z - z[reference], f"z′ = z − z({GLYPHS[ids[reference]]})", "z′")
        for (scores, corner, letter), formula, table in zip(forms, self._formulas, self._tables, strict=True):
            powers = exponential(scores)
            lines = [Line(names[k], [scores[j], powers[j], p[j]], colour=colours[k]) for j, k in enumerate(ids)]
            table.show_content(TableContent.of(corner, [letter, f"exp({letter})", "p"], lines, 3))
            formula.numbers.setText(tr("divisor {value}", value=number(sum(powers.tolist()))))  # it may overflow
        self._reference.show_entries([names[k] for k in ids], reference)

    def _choose_reference(self, at: int) -> None:
        if at < len(ids := self.state.snapshot.class_ids):
            self.state.view.choose(REFERENCE, ids[at])
