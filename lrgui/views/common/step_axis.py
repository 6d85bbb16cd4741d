"""The loss plot's axis of steps, which turns logarithmic where an even one would press the curve into an L."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lrgui.app.ranges import Range, round_up
from lrgui.app.state import AppState
from lrgui.core.messages import tr
from lrgui.training.snapshot import Fit
from lrgui.views.common.options import LOG_STEPS

SHORT = 100  # steps that an even axis always has room for
MOST_OF_THE_FALL, SLIVER = 0.8, 0.05  # an L has this share of its fall within this share of the axis
ZERO, EARLIEST = np.log10(0.5), -0.9  # the places of step 0, and of the first of the steps before it


class StepAxis(NamedTuple):
    first: int
    last: int
    logarithmic: bool
    origin: int = 0  # what the logarithm counts from; earlier steps share a strip on the left

    @classmethod
    def of(cls, state: AppState) -> "StepAxis":
        fit, chosen = state.fit, state.view[LOG_STEPS]
        axis = cls(int(fit.trace.steps[0]) if fit else 0, fit.last_step if fit else 0, bool(chosen))
        if chosen is not None or not fit or axis.length <= SHORT:
            return axis
        origin = min(max(axis.first, *fit.trace.marks, 0), axis.last)
        pressed = _steps_to_fall(fit, origin) < SLIVER * axis.length
        return axis._replace(logarithmic=True, origin=origin) if pressed else axis

    @property
    def length(self) -> float:
        return round_up(max(self.last - self.first, 20))

    @property
    def title(self) -> str:
        if self.origin:
            return tr("steps since the last change, logarithmic")
        return tr("step, logarithmic") if self.logarithmic else tr("step")

    @property
    def ends(self) -> Range:
        if not self.logarithmic:
            return self.first - 0.02 * self.length, self.first + 1.02 * self.length
        left = EARLIEST if self.origin > self.first else np.floor(np.log10(max(self.first - self.origin, 1))) + ZERO
        return left - 0.05, np.ceil(np.log10(max(self.last - self.origin, SHORT))) + 0.05

    def places(self, steps: ArrayLike) -> Any:
        if not self.logarithmic:
            return steps
        since = np.subtract(steps, self.origin)
        earlier = ZERO + (ZERO - EARLIEST) * since / max(self.origin - self.first, 1)
        return np.where(since > 0, np.log10(np.maximum(since, 1)), earlier)[()]


def _steps_to_fall(fit: Fit, origin: int) -> int:
    start = max(fit.trace.count_up_to(origin) - 1, 0)
    steps, values = fit.trace.steps[start:], fit.trace.values[start:]
    fallen = values[0] - values
    at = np.argmax(fallen >= MOST_OF_THE_FALL * fallen.max()) if fallen.max() > 0 else -1
    return int(steps[at]) - origin
