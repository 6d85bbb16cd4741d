"""What the Step pages share: which step they show, in which coordinates, and which weight."""

from functools import partial

from PySide6.QtWidgets import QWidget

from lrgui.app.numerals import Names
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import reading, standardise_switch, stretched
from lrgui.drawing.widgets import column, group, row
from lrgui.training.snapshot import Fit
from lrgui.views.common.options import DETAILS
from lrgui.views.common.pickers import Picker
from lrgui.views.common.wording import what_u_is
from lrgui.views.step.options import WEIGHT, chosen_weight


class WeightChooser(Picker):
    def __init__(self, state: LiveState) -> None:
        super().__init__(tr("The weight that the picture shows"), partial(state.view.choose, WEIGHT))
        self.setObjectName("step_weight")
        self._state = state

    def show_weight(self, fit: Fit) -> None:
        names, (score, term) = Names.of(fit.problem), chosen_weight(self._state, fit.state.theta.shape)
        for_names = 124 if self._state.view[DETAILS] else 164  # the details put a switch beside it
        self.setFixedWidth(self._state.look.px(84 if names.symbolic else for_names))
        self.show_entries(names.every_weight, score * len(names.weights) + term)


class StepHeading(QWidget):
    def __init__(self, state: LiveState, *controls: QWidget) -> None:
        """The details are in the optimiser's coordinates, so with them comes a line that says which those are."""
        super().__init__()
        self._state = state
        self._step, self._coordinates = reading("strong", name="step_shown"), reading("muted")
        self.weight, self._standardise = WeightChooser(state), standardise_switch(state)
        first = row(self._step, *controls, self.weight)
        self._second = group(stretched(row(self._coordinates, self._standardise), 1))
        first.addStrut(state.look.px(30))  # as high with a list as without, so that the three pages line up
        self.setLayout(column(stretched(first, 1), self._second, spacing=state.look.px(4)))

    def show_fit(self, fit: Fit) -> None:
        self.weight.show_weight(fit)
        if fit.previous:
            self._step.setText(tr("Step {step:,}, just taken", step=fit.step))
        else:
            self._step.setText(tr("Step {step:,}, up next", step=fit.step + 1))
        settings = fit.run.settings
        if not settings.standardize:
            text = tr("Weights for x, in its own units")
        elif settings.degree == 1:
            text = tr("Weights for {u}", u=what_u_is(fit))
        else:
            text = tr("Weights for u: each term, standardised")
        self._coordinates.setText(text)
        self._second.setVisible(self._state.view[DETAILS])
        self._standardise.setChecked(self._state.settings.standardize)
