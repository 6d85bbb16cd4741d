"""The model's line at earlier steps."""

from lrgui.app.background_value import BackgroundValue
from lrgui.app.state import AppState
from lrgui.drawing.field import is_straight
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.training.snapshot import Fit
from lrgui.views.canvas.model_layer import with_regions
from lrgui.views.canvas.numbers.projection import Projection
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.canvas.numbers.traces import Trace, traces_of

LENGTH = 5
CURVED_LENGTH = 2  # more curved boundaries would be a tangle
MOST_WEIGHTS = 250  # more are slow to convert


def earlier_steps(fit: Fit) -> list[int]:
    """The newest first: the last few of steps 1, 3, 9, 27, … since the run began."""
    age = fit.state.age
    ages = range(age) if age < 9 else [3**power for power in range(20) if 3**power < age]
    return [fit.step - age + each for each in reversed(ages)]


class TrailLayer:
    def __init__(self, state: AppState) -> None:
        self._state = state
        self._lines: BackgroundValue[list[list[Trace]]] = BackgroundValue(state)

    def draw(self, sketch: Sketch, projection: Projection, *, wanted: bool) -> None:
        lines = self._find(sketch, projection) if wanted and isinstance(projection, Slice) else None
        if not lines:
            self._lines.forget()
        for age, traces in enumerate(lines or []):
            for _, line in traces:
                sketch.curve(line[:, 0], line[:, 1], faded(sketch.theme.ink, 0.26 - 0.04 * age), sketch.hairline)

    def _find(self, sketch: Sketch, cut: Slice) -> list[list[Trace]] | None:
        fit, shown, plane = self._state.fit, with_regions(self._state, cut), len(cut.axes) == 2
        if not (fit and shown) or fit.state.theta.size > MOST_WEIGHTS or shown.basis.encoding.categories:
            return None
        if not plane and len(shown.classes) > 2:
            return None
        steps = earlier_steps(fit)[: CURVED_LENGTH if plane and not is_straight(shown) else LENGTH]
        problem, thetas = fit.problem, fit.trace.thetas[[fit.trace.count_up_to(step) - 1 for step in steps]]
        where = cut, sketch.frame.view, shown.threshold

        def work() -> list[list[Trace]]:
            return [traces_of(problem.model(theta), problem.class_ids, *where) for theta in thetas]

        return self._lines.get((problem, thetas.tobytes(), where), work, quick=True)
