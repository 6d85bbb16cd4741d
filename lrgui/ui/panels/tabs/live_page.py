"""A page whose numbers are worked out for each step shown, and the pieces that such pages share."""

from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QSizePolicy

from lrgui.core.arrays import Ints
from lrgui.core.dataset import sample_rows
from lrgui.core.messages import tr
from lrgui.core.problem import NeedsStandardising, Problem, TooFewClasses
from lrgui.core.teaching.point_details import scene_rows, training_point
from lrgui.training.snapshot import Fit
from lrgui.ui.guard import guarded
from lrgui.ui.jobs import Rested
from lrgui.ui.panels.tabs.pages import needs_a_fit
from lrgui.ui.state import AppState, Notice
from lrgui.ui.widgets import Panel, describe, label

T = TypeVar("T")

QUICK = 6_000  # points times weights up to which a page's numbers take about a millisecond


def why_no_fit(state: AppState) -> Notice | None:
    """Where a setting stands in the way rather than a lack of points, offer to change it."""
    obstacle = state.snapshot.obstacle
    if isinstance(obstacle, NeedsStandardising):
        return Notice(str(obstacle), tr("Standardise"), lambda: state.configure(standardize=True))
    if isinstance(obstacle, TooFewClasses) and state.settings.holdout and np.count_nonzero(state.data.counts) > 1:
        text = tr("So many points are held out that only one class is left to train on.")
        return Notice(text, tr("Use all points"), lambda: state.configure(holdout=0))
    return needs_a_fit(state)


class LivePage(Panel, Generic[T]):
    """`work` runs on the spot for few points and on a worker for many, so what it gives may be a moment old."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._latest: Rested[T] = Rested(state)

    def work(self, fit: Fit) -> tuple[object, Callable[[], T]]:
        """What the numbers depend on, and a function that gives them without touching Qt or the state."""
        raise NotImplementedError

    def present(self, numbers: T) -> None:
        raise NotImplementedError

    def forget(self) -> None:
        """Let go of whatever holds the points, which may be many and soon be out of date."""

    def refresh(self) -> None:
        if not (fit := self.state.snapshot.fit):
            return
        key, work = self.work(fit)

        def prepared() -> T:
            scene_rows(fit.problem)
            return work()

        weights = fit.state.theta.size
        quick = max(len(fit.problem.scene.data), 10 * weights) * weights <= QUICK
        if (numbers := self._latest.get(key, prepared, quick=quick)) is not None:
            self.present(numbers)

    def points_to_draw(self, problem: Problem, most: int) -> tuple[Ints, str]:
        """The training points, or a sample with the hovered one; and the words that say that it is a sample."""
        points, hovered = sample_rows(len(problem.data), most), training_point(problem, self.state.hovered)
        note = tr("sample of {count}", count=most) if len(problem.data) > most else ""
        return points if hovered is None else np.union1d(points, hovered), note

    @guarded
    def hideEvent(self, event: QHideEvent) -> None:
        self._latest = Rested(self.state)  # or it would come back showing an old step
        self.forget()


def sentence(state: AppState, lines: int = 2, role: str = "muted") -> QLabel:
    """It keeps room for `lines`, so that a change of wording moves nothing."""
    result = label(role=role, wrap=True)
    result.setAlignment(Qt.AlignmentFlag.AlignTop)
    result.setMinimumHeight(lines * state.look.px(20))
    return result


def reading(role: str = "strong", align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft) -> QLabel:
    """One line with live numbers, whose length moves nothing."""
    result = label(role=role)
    result.setAlignment(align | Qt.AlignmentFlag.AlignVCenter)
    result.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return result


def switch(state: AppState, choice: str, text: str, tip: str) -> QCheckBox:
    """Sets `state.choices[choice]`."""
    result = QCheckBox(text)
    result.setObjectName(choice)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    describe(result, text, tip)
    result.clicked.connect(lambda on: state.choose(choice, on))
    return result


def joined(*notes: str) -> str:
    return " · ".join(filter(None, notes))
