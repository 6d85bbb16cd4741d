"""One point's probabilities for K classes, in the symmetric form and against a reference class."""

import numpy as np
from PySide6.QtWidgets import QFrame

from lrgui.core.messages import tr
from lrgui.core.teaching.theory import Softmax
from lrgui.ui.panels.tabs.explanation import Picker, chosen_number, numbers_beside, shared
from lrgui.ui.panels.tabs.live_page import why_no_fit
from lrgui.ui.panels.tabs.theory_scores import probed_place
from lrgui.ui.plots.rows import RowsPlot
from lrgui.ui.plots.sketch import Sketch
from lrgui.ui.state import AppState, Notice
from lrgui.ui.text import GLYPHS, class_title, number
from lrgui.ui.typeset import Formula
from lrgui.ui.widgets import Panel, card, column, label, row

BAR = 0.62, 0.82


def needs_scores(state: AppState) -> Notice | None:
    return None if state.model else why_no_fit(state)


class SoftmaxPlot(RowsPlot):
    def __init__(self, state: AppState, name: str, title: str) -> None:
        super().__init__(state, name, title)
        self._bars: list[tuple[int, float]] = []

    def show_form(self, form: Softmax, class_ids: list[int], names: list[str], symbol: str) -> None:
        self._bars = list(zip(class_ids, form.p, strict=True))
        lines = zip(names, form.z, form.powers, form.p, strict=True)
        cells = [[name, number(z), number(power), number(p)] for name, z, power, p in lines]
        self.show_cells([["", symbol, f"exp({symbol})", "P"], *cells])

    def draw(self, sketch: Sketch) -> None:
        self.write_cells(sketch, [(0, 0.23), (0.23, 0.39), (0.39, 0.59), (BAR[1], 1)])
        thickness = min(22, 0.66 * sketch.frame.box.height() / max(len(self.cells), 1) / self.look.scale)
        for line, (class_id, p) in enumerate(self._bars, 1):
            for share, colour in ((1, sketch.theme.window), (p, sketch.theme.classes[class_id])):
                sketch.segments(BAR[0], -line, BAR[0] + share * (BAR[1] - BAR[0]), -line, colour, thickness)


class SoftmaxPage(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._symmetric = SoftmaxPlot(state, "symmetric", tr("Symmetric form"))
        self._relative = SoftmaxPlot(state, "reference", tr("Reference-class form"))
        self._reference = Picker(tr("Reference class"), self._choose_reference)
        self._totals = []
        cards: list[QFrame] = []
        for plot, latex in (
            (self._symmetric, r"P(k)=e^{z_k}\,/\,\Sigma_j e^{z_j}"),
            (self._relative, r"P(k)=e^{z'_k}\,/\,(1+\Sigma_{j\neq r} e^{z'_j})"),
        ):
            formula = Formula(state, latex, 30)
            self._totals.append(numbers_beside(formula))
            line = shared(row(formula, self._totals[-1]), 3, 2)
            line.setContentsMargins(state.look.px(7), 0, state.look.px(7), 0)
            cards.append(card(plot, line))
        text = tr("Point at the canvas. Taking one class's score from all the scores changes no probability.")
        chooser = row(label(tr("Reference class r")), self._reference)
        below = card(chooser, label(text, "muted", wrap=True), margin=state.look.px(9))
        self.setLayout(shared(column(*cards, below, spacing=state.look.px(6)), 1, 1))

    def refresh(self) -> None:
        state, model, ids = self.state, self.state.model, self.state.snapshot.class_ids
        if not model:
            return
        place = probed_place(state)
        place = np.mean(state.view, axis=1)[: len(model.features)] if place is None else place
        chosen = chosen_number(state, "theory_reference")
        usual = len(ids) - 1 if len(ids) > 2 else 0  # of two classes the first, which gives the sigmoid
        reference = next((at for at, class_id in enumerate(ids) if class_id == chosen), usual)
        names = [f"{GLYPHS[k]} {class_title(name)}" for k, name in zip(ids, model.classes, strict=True)]
        symmetric = Softmax.symmetric(model.scores(place[None]))
        relative = symmetric.against(reference)
        self._symmetric.show_form(symmetric, ids, names, "z")
        self._relative.show_form(relative, ids, names, "z′")
        self._symmetric.caption = f"x = ({', '.join(number(value, 2) for value in place)})"
        self._relative.caption = f"z′ = z − z({GLYPHS[ids[reference]]})"
        for target, form in zip(self._totals, (symmetric, relative), strict=True):
            target.setText(tr("divisor {value}", value=number(form.total)))
        self._reference.show_entries(names, reference)

    def _choose_reference(self, at: int) -> None:
        if at < len(ids := self.state.snapshot.class_ids):
            self.state.choose("theory_reference", ids[at])
