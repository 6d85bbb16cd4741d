"""Points that training does not see, and the two settings that decide how well the model does on them."""

import math
from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout

from lrgui.app.numerals import brief
from lrgui.app.status import highest_degree
from lrgui.core.features import MAX_DEGREE
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import Sentence, inset, lay_out
from lrgui.drawing.typeset import Formula
from lrgui.drawing.widgets import ValueLabel, button, card, label, row, set_role, show_position, slider
from lrgui.solver.evaluation import Performance
from lrgui.training.snapshot import Fit
from lrgui.views.common.live_page import LivePage
from lrgui.views.common.loss_plot import LossPlot
from lrgui.views.common.numbers import hovered_cost
from lrgui.views.decision.numbers.threshold import overfits

USUAL_SHARE = 0.3
GOAL = r"\min \;\; J + (\lambda / 2)\, \Sigma\, w_j^2"
PENALTIES = (0, 1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1)

Numbers = tuple[Performance, Performance | None]


class HoldoutPage(LivePage[Numbers]):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        px, change = state.look.px, state.document.configure
        self._sliders = {
            "holdout": slider(tr("Held out"), 0, 18, lambda twentieths: change(holdout=twentieths / 20)),
            "degree": slider(tr("Polynomial degree"), 1, MAX_DEGREE, lambda degree: change(degree=degree)),
            "l2": slider(tr("L2 penalty λ"), 0, len(PENALTIES) - 1, lambda at: change(l2=PENALTIES[at])),
        }
        self._values = {name: ValueLabel(px(56)) for name in self._sliders}
        grid = QGridLayout()
        grid.setVerticalSpacing(px(2))
        for line, (name, control) in enumerate(self._sliders.items()):
            control.setObjectName(f"holdout_{name}")
            control.setPageStep(1)
            for place, widget in enumerate((label(control.accessibleName()), control, self._values[name])):
                grid.addWidget(widget, line, place)
        self._begin = button(
            tr("Hold out {share:.0%}", share=USUAL_SHARE),
            tr("Keep some points out of training, to compare models on"),
            lambda: change(holdout=USUAL_SHARE),
            "remedy",
        )
        self._again = button(tr("Draw again"), tr("Hold out other points, with the next seed"), self._next_seed)
        self._sentence = Sentence(name="holdout_verdict")
        self._table = NumberTable(state, "holdout_scores", tr("Training against held-out points"), 3, size=14)
        words = inset(state, row(Formula(state, GOAL, 32), self._begin, self._again), self._sentence)
        lay_out(self, card(LossPlot(state, "holdout_loss")), card(words, self._table, inset(state, grid)))

    def _next_seed(self) -> None:
        self.state.document.configure(seed=(self.state.settings.seed + 1) % 2**32)

    def work(self, fit: Fit) -> tuple[object, Callable[[], Numbers]]:
        given = fit.problem, fit.state.theta, self.state.settings.threshold
        return fit, lambda: (
            Performance.of(*given, held_out=False),
            Performance.of(*given, held_out=True) if fit.problem.held_out_objective else None,
        )

    def present(self, numbers: Numbers) -> None:
        settings, theme = self.state.settings, self.state.look.theme
        nearest = min(PENALTIES, key=lambda l2: abs(math.log((l2 + 1e-9) / (settings.l2 + 1e-9))))
        for name, position, text in (
            ("holdout", round(20 * settings.holdout), f"{settings.holdout:.0%}"),
            ("degree", settings.degree, str(settings.degree)),
            ("l2", PENALTIES.index(nearest), brief(settings.l2, 3)),
        ):
            show_position(self._sliders[name], position)
            self._values[name].setText(text)
        training, unseen = numbers
        too_close = unseen is not None and overfits(training, unseen)
        self._begin.setVisible(not settings.holdout)
        self._again.setVisible(bool(settings.holdout))
        set_role(self._sentence, "alert" if too_close else "muted")
        if unseen and self.state.data.cases is not None:  # a marker holds cases of both kinds, so none is hollow
            text = (
                tr("The held-out cases fare much worse, a sign of overfitting. Raise λ or lower the degree.")
                if too_close
                else tr("Training never sees the held-out cases, which are drawn one by one from the rows' counts.")
            )
        elif too_close:
            text = tr("The hollow points fare much worse, a sign of overfitting. Raise λ or lower the degree.")
        elif unseen and highest_degree(self.state) == 1:
            text = tr("Training never sees the hollow points, so they show how the model does on new ones.")
        elif unseen:
            text = tr("Training never sees the hollow points. Raise the degree and watch the two losses part.")
        elif settings.holdout:
            text = tr("There are too few points to hold out this share. Raise it, or add more on the canvas.")
        else:
            text = tr("Every point is used for training, so nothing shows how the model does on new ones.")
        self._sentence.say(text)
        lines = [
            Line(name, [f"{each.count:,}", each.loss, each.accuracy] if each else ["0", "–", "–"], colour=colour)
            for name, each, colour in zip(
                (tr("training"), tr("held out")), numbers, (theme.accent, theme.warning), strict=True
            )
        ]
        lines.append(self._hovered_line())
        self._table.show_content(TableContent.of("", [tr("points"), tr("loss J"), tr("accuracy")], lines, 4))

    def _hovered_line(self) -> Line:
        fit, name = self.state.fit, tr("hovered point")
        if fit and (cost := hovered_cost(self.state, fit.problem, fit.run.settings.loss)):
            return Line(name, ["1", cost.value(fit.state.theta), ""])
        return Line(name, ["–", "–", ""], colour=self.state.look.theme.muted)
