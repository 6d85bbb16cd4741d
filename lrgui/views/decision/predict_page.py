"""Asking the model about one case."""

from lrgui.app.text import GLYPHS, number
from lrgui.core.link import probabilities
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import inset, reading
from lrgui.drawing.widgets import Panel, card, column
from lrgui.views.common.case import the_case


class PredictPage(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._answer = reading("strong", name="prediction")
        self.setLayout(column(card(inset(state, self._answer)), None))

    def refresh(self) -> None:
        if model := self.state.model:
            p = probabilities(model.scores(the_case(self.state)[None]))[:, 0]
            each = zip(self.state.snapshot.class_ids, p.tolist(), strict=True)
            self._answer.setText("   ".join(f"{GLYPHS[k]} {number(value)}" for k, value in each))
