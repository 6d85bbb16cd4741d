"""Points that training does not see, and the two settings that decide how well the model does on them."""

import math
from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout

from lrgui.core.features import MAX_DEGREE
from lrgui.core.messages import tr
from lrgui.core.teaching.decision import Performance, overfits
from lrgui.training.snapshot import Fit
from lrgui.ui.panels.tabs.live_page import LivePage, sentence, why_no_fit
from lrgui.ui.panels.tabs.number_table import Line, NumberTable, Sheet
from lrgui.ui.plots.loss import LossPlot
from lrgui.ui.state import AppState, Notice
from lrgui.ui.typeset import Formula
from lrgui.ui.widgets import button, card, column, label, row, set_role, show_position, slider

USUAL_SHARE = 0.3
GOAL = r"\min \;\; J + (\lambda / 2)\, \Sigma\, w_j^2"
PENALTIES = (0, 1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1)

Numbers = tuple[Performance, Performance]


def nothing_held_out(state: AppState) -> Notice | None:
    if not (fit := state.snapshot.fit):
        return why_no_fit(state)
    if fit.problem.held_out_objective:
        return None
    if fit.run.settings.holdout >= USUAL_SHARE:
        return Notice(tr("There are too few points to hold any out. Add more on the canvas."))
    return Notice(
        tr("Every point is used for training, so nothing shows how the model does on new ones. Hold some out to see."),
        tr("Hold out {share:.0%}", share=USUAL_SHARE),
        lambda: state.configure(holdout=USUAL_SHARE),
    )


class HoldoutPage(LivePage[Numbers]):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        px, change = state.look.px, state.configure
        self._sliders = {
            "holdout": slider(tr("Held out"), 1, 18, lambda twentieths: change(holdout=twentieths / 20)),
            "degree": slider(tr("Polynomial degree"), 1, MAX_DEGREE, lambda degree: change(degree=degree)),
            "l2": slider(tr("L2 penalty λ"), 0, len(PENALTIES) - 1, lambda at: change(l2=PENALTIES[at])),
        }
        self._values = {name: label() for name in self._sliders}
        grid = QGridLayout()
        grid.setVerticalSpacing(px(2))
        for line, (name, control) in enumerate(self._sliders.items()):
            control.setObjectName(f"holdout_{name}")
            control.setPageStep(1)
            self._values[name].setFixedWidth(px(56))
            for place, widget in enumerate((label(control.accessibleName()), control, self._values[name])):
                grid.addWidget(widget, line, place)
        again = button(tr("Draw again"), tr("Hold out other points, with the next seed"), self._next_seed)
        stop = button(tr("Use all points"), tr("Hold nothing out"), lambda: change(holdout=0))
        self._sentence = sentence(state)
        self._sentence.setObjectName("holdout_verdict")
        self._table = NumberTable(state, "holdout_scores", tr("Training against held-out points"), 2, size=14)
        words = column(Formula(state, GOAL, 28), self._sentence, spacing=2, margin=px(4))
        plot = card(LossPlot(state, "holdout_loss"))
        layout = column(plot, card(words, self._table), grid, row(None, again, stop), spacing=px(8))
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def _next_seed(self) -> None:
        self.state.configure(seed=(self.state.settings.seed + 1) % 2**32)

    def work(self, fit: Fit) -> tuple[object, Callable[[], Numbers]]:
        given = fit.problem, fit.state.theta, self.state.settings.threshold
        return fit, lambda: (Performance.of(*given, held_out=False), Performance.of(*given, held_out=True))

    def present(self, numbers: Numbers) -> None:
        settings, theme = self.state.settings, self.state.look.theme
        nearest = min(PENALTIES, key=lambda l2: abs(math.log((l2 + 1e-9) / (settings.l2 + 1e-9))))
        for name, position, text in (
            ("holdout", round(20 * settings.holdout), f"{settings.holdout:.0%}"),
            ("degree", settings.degree, str(settings.degree)),
            ("l2", PENALTIES.index(nearest), f"{settings.l2:.3g}"),
        ):
            show_position(self._sliders[name], position)
            self._values[name].setText(text)
        too_close = overfits(*numbers)
        set_role(self._sentence, "alert" if too_close else "muted")
        self._sentence.setText(
            tr("The model does much worse on the hollow points: it may be overfitting. Raise λ or lower the degree.")
            if too_close
            else tr("Training never sees the hollow points. Raise the degree and watch the two losses part.")
        )
        lines = [
            Line(name, [f"{each.count:,}", each.loss, each.accuracy], colour=colour)
            for name, each, colour in zip(
                (tr("training"), tr("held out")), numbers, (theme.accent, theme.warning), strict=True
            )
        ]
        self._table.show_sheet(Sheet.of("", [tr("points"), tr("loss J"), tr("accuracy")], lines, 4))
