"""How the model does on rows that training never sees.

Rows that were given for testing are only reported on. With rows drawn at random, sliders show what overfitting is.
"""

import math
from collections.abc import Callable

from lrgui.app.numerals import brief, mean_name
from lrgui.app.status import highest_degree
from lrgui.core.features import MAX_DEGREE
from lrgui.core.messages import tr
from lrgui.core.notation import factors
from lrgui.core.typed_numbers import to_digits
from lrgui.data.labels import listed
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import Sentence, inset, lay_out, reading, stretched
from lrgui.drawing.typeset import Formula
from lrgui.drawing.widgets import ValueLabel, button, card, column, group, label, row, set_role, show_position, slider
from lrgui.training.snapshot import Fit
from lrgui.views.common.live_page import LivePage
from lrgui.views.common.loss_plot import LossPlot
from lrgui.views.common.numbers import hovered_cost
from lrgui.views.decision.accuracy_plot import AccuracyPlot
from lrgui.views.decision.numbers.threshold import TrainingAndTest
from lrgui.views.decision.room import cramped
from lrgui.views.decision.split_menu import USUAL_SHARE, SplitButton

GOAL = r"\min \;\; J + %s\, \Sigma\, w_j^2"
PENALTIES = (0, 1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1)  # for the mean loss


class HoldoutPage(LivePage[TrainingAndTest]):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        px, change = state.look.px, state.document.configure
        self._sliders = {
            "holdout": slider(tr("Held out"), 0, 18, lambda twentieths: change(holdout=twentieths / 20)),
            "degree": slider(tr("Polynomial degree"), 1, MAX_DEGREE, lambda degree: change(degree=degree)),
            "l2": slider(tr("L2 penalty λ"), 0, len(PENALTIES) - 1, lambda at: change(l2=self._penalties()[at])),
        }
        self._values = {name: ValueLabel(px(56)) for name in self._sliders}
        titles, rows = [label(each.accessibleName()) for each in self._sliders.values()], []
        widest = round(max(state.look.measure(title.text()).width() for title in titles)) + px(2)
        for title, (name, control) in zip(titles, self._sliders.items(), strict=True):
            control.setObjectName(f"holdout_{name}")
            control.setPageStep(1)
            title.setMinimumWidth(widest)
            rows.append(group(row(title, control, self._values[name]), name=f"{name}_slider"))
        self._tuning = group(inset(state, column(*rows, spacing=px(2))))
        self._begin = button(
            tr("Hold out {share:.0%}", share=USUAL_SHARE),
            tr("Keep some points out of training, to compare models on"),
            lambda: change(holdout=USUAL_SHARE),
            "remedy",
        )
        self._again = button(tr("Draw again"), tr("Hold out other points, with the next seed"), self._next_seed)
        self._sentence = Sentence(name="holdout_verdict")
        self._table = NumberTable(state, "holdout_scores", tr("Training against held-out points"), 3, size=14)
        self._split, self._goal = SplitButton(state), Formula(state, height=32)
        self._result = reading("strong", name="test_result")
        self._losses, self._bars = LossPlot(state, "holdout_loss"), AccuracyPlot(state)
        controls = stretched(row(self._split, self._goal, None, self._begin, self._again), 0, 1)
        words = inset(state, controls, self._result, self._sentence)
        lay_out(self, card(self._losses, self._bars), card(words, self._table, self._tuning))

    def _penalties(self) -> list[float]:
        """Round ones, in the user's convention."""
        scale = 10.0 ** round(math.log10(self.state.settings.book.penalty_scale(self.state.cases)))
        return [to_digits(scale * l2, 1) for l2 in PENALTIES]

    def _next_seed(self) -> None:
        self.state.document.configure(seed=(self.state.settings.seed + 1) % 2**32)

    def work(self, fit: Fit) -> tuple[object, Callable[[], TrainingAndTest]]:
        threshold = self.state.settings.threshold
        return (fit, threshold), lambda: TrainingAndTest.of(fit.problem, fit.state.theta, threshold)

    def present(self, numbers: TrainingAndTest) -> None:
        settings, theme = self.state.settings, self.state.look.theme
        penalties, factor = self._penalties(), factors(settings)[0].halved()
        self._goal.show_latex(GOAL % factor.latex)
        nearest = min(penalties, key=lambda l2: abs(math.log((l2 + 1e-9) / (settings.l2 + 1e-9))))
        for name, position, text in (
            ("holdout", round(20 * settings.holdout), f"{settings.holdout:.0%}"),
            ("degree", settings.degree, str(settings.degree)),
            ("l2", penalties.index(nearest), brief(settings.l2, 3) + " = 1/C" * settings.book.inverse),
        ):
            show_position(self._sliders[name], position)
            self._values[name].setText(text)
        test, given, tabled = numbers.test, self.state.data.has_test_rows, self.state.document.source is not None
        for widget, shown in (
            (self._split, tabled),
            (self._goal, not (tabled or given or settings.l1)),
            (self._begin, not (given or settings.holdout)),
            (self._again, not given and bool(settings.holdout)),
            (self._result, test is not None),
            (self._losses, not given),
            (self._bars, given),
            (self._tuning, not given),
        ):
            widget.setVisible(shown)
        for plot in (self._losses, self._bars):
            plot.setMinimumHeight(self.state.look.px(130 if cramped(self) else 150))
        self._split.refresh()
        self._bars.numbers = numbers
        if test:
            text = tr("{right:,} of {count:,} test cases right ({share:.1%})")
            if not given:
                text = tr("{right:,} of {count:,} held-out cases right ({share:.1%})")
            self._result.setText(text.format(right=test.right, count=test.count, share=test.accuracy))
        set_role(self._sentence, "alert" if numbers.overfits else "muted")
        self._sentence.say(_on_given_rows(numbers) if given else self._on_random_rows(numbers))
        lines = [
            Line(name, [f"{each.count:,}", each.loss, each.accuracy] if each else ["0", "–", "–"], colour=colour)
            for name, each, colour in (
                (tr("training"), numbers.training, theme.accent),
                (tr("test##rows") if given else tr("held out"), test, theme.warning),
            )
        ]
        lines += [] if cramped(self) else [self._hovered_line()]
        headers = [tr("points"), tr("loss {name}", name=mean_name(settings)), tr("accuracy")]
        self._table.show_content(TableContent.of("", headers, lines, 4))

    def _on_random_rows(self, numbers: TrainingAndTest) -> str:
        if not numbers.test and self.state.settings.holdout:
            return tr("There are too few points to hold out this share. Raise it, or add more on the canvas.")
        if not numbers.test:
            return tr("Every point is used for training, so nothing shows how the model does on new ones.")
        if numbers.overfits and self.state.settings.degree > 1:
            return tr("The held-out cases fare much worse, a sign of overfitting. Raise λ or lower the degree.")
        if numbers.overfits:
            return tr("The held-out cases fare much worse, by overfitting or by chance. Raise λ or draw again.")
        if self.state.data.cases is not None:  # a marker holds cases of both kinds, so none is hollow
            return tr("Training never sees the held-out cases, which are drawn one by one from the rows' counts.")
        if self.state.settings.degree >= highest_degree(self.state):
            return tr("Training never sees the hollow points, so they show how the model does on new ones.")
        return tr("Training never sees the hollow points. Raise the degree to see if the two losses part.")

    def _hovered_line(self) -> Line:
        fit, name = self.state.fit, tr("hovered point")
        if fit and (cost := hovered_cost(self.state, fit.problem, fit.run.settings.loss)):
            return Line(name, ["1", cost.value(fit.state.theta), ""])
        return Line(name, ["–", "–", ""], colour=self.state.look.theme.muted)


def _on_given_rows(numbers: TrainingAndTest) -> str:
    if not numbers.test:
        return tr("No test row is of a class that is trained on.")
    text = tr("Always guessing “{name}”, the commonest class in training, gets {count:,} of them right.")
    if numbers.overfits:
        text = tr("Their loss is far above that of training: the model overfits, or these rows differ from the others.")
    return text.format(name=listed([numbers.guess]), count=numbers.guessed)
