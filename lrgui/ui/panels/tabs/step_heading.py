"""What the Step pages share: which step they show, in which coordinates, and the names of its weights."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from lrgui.core.formula import SUPERSCRIPTS, products, symbols
from lrgui.core.messages import tr
from lrgui.core.problem import Problem
from lrgui.training.snapshot import Fit
from lrgui.ui.panels.tabs.live_page import reading
from lrgui.ui.state import AppState
from lrgui.ui.text import GLYPHS
from lrgui.ui.widgets import button, column, describe, label, row

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Names:
    terms: list[str]  # 1, x₁, x₂, x₁², …, or in u when standardised
    weights: list[str]  # b, w₁, w₂, … of one score
    scores: list[str]  # the glyph of each score's class; with one score, nothing

    @classmethod
    def of(cls, problem: Problem) -> "Names":
        basis = problem.coordinates.basis
        variables = symbols("u" if problem.scene.settings.standardize else "x", len(basis.center))
        terms = products(basis, variables, "", SUPERSCRIPTS.__getitem__)
        weights = ["w"] if len(terms) == 1 else [f"w{j + 1}".translate(_LOWERED) for j in range(len(terms))]
        scores = [f"{GLYPHS[k]} " for k in problem.class_ids] if len(problem.class_ids) > 2 else [""]
        return cls(["1", *terms], ["b", *weights], scores)

    @property
    def every_weight(self) -> list[str]:
        """In the order of θ.ravel()."""
        return [score + weight for score in self.scores for weight in self.weights]


def chosen_weight(state: AppState, shape: tuple[int, ...]) -> tuple[int, int]:
    """Its score and its term. `step_weight` is a position in θ.ravel(); at first it is the first feature's."""
    at = state.choices.get("step_weight", 1)
    return divmod(at if isinstance(at, int) and 0 <= at < shape[0] * shape[1] else 1, shape[1])


class WeightChooser(QComboBox):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._listed: list[str] = []
        self.setObjectName("step_weight")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        describe(self, tr("The weight that the picture shows"))
        self.activated.connect(lambda at: state.choose("step_weight", at))

    def show_weight(self, names: Names, score: int, term: int) -> None:
        if names.every_weight != self._listed:
            self._listed = names.every_weight
            self.clear()
            self.addItems(self._listed)
        self.setCurrentIndex(score * len(names.weights) + term)


class StepHeading(QWidget):
    def __init__(self, state: AppState, *controls: QWidget) -> None:
        super().__init__()
        self._state = state
        self._step, self._coordinates = reading(), label(role="muted", wrap=True)
        self._step.setObjectName("step_shown")
        self._toggle = button("", "", lambda: state.configure(standardize=not state.settings.standardize), "remedy")
        describe(self._toggle, tr("Standardise the features"), tr("Off, every number matches a hand calculation."))
        first, second = row(self._step, *controls), row(self._coordinates, self._toggle)
        first.setStretch(0, 1)
        second.setStretch(0, 1)
        self.setLayout(column(first, second, spacing=2))

    def show_fit(self, fit: Fit) -> None:
        if fit.previous:
            self._step.setText(tr("Step {step:,}, just taken", step=fit.step))
        else:
            self._step.setText(tr("Step {step:,}, about to be taken", step=fit.step + 1))
        settings = fit.run.settings
        if not settings.standardize:
            text = tr("Raw coordinates: x and the weights are in the data's own units.")
        elif settings.degree == 1:
            text = tr("Standardised: u = (x − mean)/sd. These weights are for u, not for x.")
        else:
            text = tr("Standardised: u = (x − mean)/sd, and then each power of u again.")
        self._coordinates.setText(text)
        self._toggle.setText(tr("Use raw x") if settings.standardize else tr("Standardise"))
