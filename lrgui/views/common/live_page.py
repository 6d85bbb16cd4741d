"""A page whose numbers are worked out for each step shown."""

from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np
from PySide6.QtGui import QHideEvent

from lrgui.app.background_value import ThrottledValue
from lrgui.core.arrays import Ints, sample_rows
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import Panel
from lrgui.solver.problem import Problem
from lrgui.training.snapshot import Fit
from lrgui.views.common.numbers import scene_rows, training_point
from lrgui.views.common.wording import sample_of

T = TypeVar("T")

QUICK = 6_000  # points times weights up to which a page's numbers take about a millisecond


class LivePage(Panel, Generic[T]):
    """`work` runs on the spot for few points and on a worker for many, so what it gives may be a moment old."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._latest: ThrottledValue[T] = ThrottledValue(state)

    def work(self, fit: Fit) -> tuple[object, Callable[[], T]]:
        """What the numbers depend on, and a function that gives them without touching Qt or the state."""
        raise NotImplementedError

    def present(self, numbers: T) -> None:
        raise NotImplementedError

    def forget(self) -> None:
        """It has been hidden, so whatever it presents next is new."""

    def refresh(self) -> None:
        if not (fit := self.state.fit):
            return
        key, work = self.work(fit)

        def prepared() -> T:
            scene_rows(fit.problem)
            return work()

        weights = fit.state.theta.size
        quick = max(fit.problem.scene.data.total, 10 * weights) * weights <= QUICK
        if (numbers := self._latest.get(key, prepared, quick=quick)) is not None:
            self.present(numbers)

    def points_to_draw(self, problem: Problem, most: int) -> tuple[Ints, str]:
        """The training cases, or a sample with the hovered one; and the words that say that it is a sample."""
        data, hovered = problem.data, training_point(problem, self.state.view.hovered)
        points, note = sample_rows(data.total, most), sample_of(most) * (data.total > most)
        if hovered is not None and hovered not in data.rows_of_cases(points):
            points = np.union1d(points, data.first_cases(np.array([hovered])))
        return points, note

    @guarded
    def hideEvent(self, event: QHideEvent) -> None:
        self._latest = ThrottledValue(self.state)  # or it would come back showing an old step
        self.forget()
