"""What the Step pages share: which step they show, in which coordinates, and which weight."""

from functools import partial

from PySide6.QtWidgets import QWidget

from lrgui.core.messages import tr
from lrgui.training.snapshot import Fit
from lrgui.ui.numerals import Names
from lrgui.ui.panels.tabs.parts import (
    reading,
    shared,
    standardise_switch,
)
from lrgui.ui.panels.tabs.pickers import Picker
from lrgui.ui.state import AppState
from lrgui.ui.widgets import column, row


def chosen_weight(state: AppState, shape: tuple[int, ...]) -> tuple[int, int]:
    """Its score and its term. `step_weight` is a position in θ.ravel(); at first it is the first feature's."""
    at = state.choices.get("step_weight", 1)
    return divmod(at if isinstance(at, int) and 0 <= at < shape[0] * shape[1] else 1, shape[1])


class WeightChooser(Picker):
    def __init__(self, state: AppState) -> None:
        super().__init__(tr("The weight that the picture shows"), partial(state.choose, "step_weight"))
        self.setObjectName("step_weight")
        self.setFixedWidth(state.look.px(84))

    def show_weight(self, names: Names, score: int, term: int) -> None:
        self.show_entries(names.every_weight, score * len(names.weights) + term)


class StepHeading(QWidget):
    def __init__(self, state: AppState, *controls: QWidget) -> None:
        super().__init__()
        self._state = state
        self._step, self._coordinates = reading("strong", name="step_shown"), reading("muted")
        self._standardise = standardise_switch(state)
        first, second = row(self._step, *controls), row(self._coordinates, self._standardise)
        first.addStrut(state.look.px(30))  # as high with a list as without, so that the three pages line up
        self.setLayout(column(shared(first, 1), shared(second, 1), spacing=state.look.px(4)))

    def show_fit(self, fit: Fit) -> None:
        if fit.previous:
            self._step.setText(tr("Step {step:,}, just taken", step=fit.step))
        else:
            self._step.setText(tr("Step {step:,}, up next", step=fit.step + 1))
        settings = fit.run.settings
        if not settings.standardize:
            text = tr("Weights for x, in its own units")
        elif settings.degree == 1:
            text = tr("Weights for u = (x − mean)/sd")
        else:
            text = tr("Scaled powers of u = (x − mean)/sd")
        self._coordinates.setText(text)
        self._standardise.setChecked(self._state.settings.standardize)
