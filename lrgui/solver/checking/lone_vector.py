"""The ways to read one vector of weights, which has no step to show where its bias is."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lrgui.core.link import decide
from lrgui.core.model import Model
from lrgui.data.scene import Scene
from lrgui.solver.checking.frames import Bias, Layout, layouts
from lrgui.solver.checking.history import History
from lrgui.solver.checking.judge import check_history
from lrgui.solver.evaluation import Confusion
from lrgui.solver.problem import Problem
from lrgui.solver.selection import without_feature


class Reading(NamedTuple):
    scene: Scene  # with the vector's degree, and less any column of ones
    model: Model
    bias: Bias
    correct: int
    cases: int
    optimal: bool  # under some L2 penalty or none, as far as its digits show
    standardised: bool


def is_lone_vector(history: History, scene: Scene) -> bool:
    """It may be written as a column."""
    rows, width = history.rows.shape
    return rows == 1 or (width == 1 and bool(_layouts(scene, rows)))


def has_usual_width(history: History, scene: Scene) -> bool:
    return any(each.usual for each in _layouts(scene, history.rows.shape[1]))


def readings(scene: Scene, history: History, bias: int | None = None) -> list[Reading]:
    """One if the file names the place of its `bias`, if only one fits, or if one is the optimum; or else all."""
    row = history.rows.ravel()
    if bias is not None and 0 < bias < len(row) - 1:
        row, bias = np.r_[row[bias], np.delete(row, bias)], 0
    verdict, found = check_history(scene, History(row[None])), []
    for layout in (each for each in _layouts(scene, len(row)) if bias in (None, each.place)):
        own = Scene(without_feature(scene.data, layout.ones), replace(scene.settings, degree=layout.degree))
        data = Problem(Scene(own.data, replace(own.settings, standardize=True))).data
        if best := verdict.at_optimum and (verdict.bias, verdict.settings.degree) == (layout.bias, layout.degree):
            weights = verdict.weights[:1]  # which may have been standardised
        else:
            weights = row[None, layout.columns(len(row))]
        model = Model(data.features, data.classes, data.basis(layout.degree), weights, scene.settings.threshold)
        correct = Confusion.of(data, decide(model.scores(data.x), model.threshold)).correct
        found.append(Reading(own, model, layout.bias, correct, data.total, best, best and verdict.scaling != "raw"))
    alike = all(np.array_equal(each.model.weights, found[0].model.weights) for each in found)
    most = max((each.correct for each in found), default=0)
    return [each for each in found if each.optimal and each.correct == most] or found[: 1 if alike else None]


def _layouts(scene: Scene, width: int) -> list[Layout]:
    found = layouts(scene.data, scene.settings.degree, width) if len(scene.data) else []
    return [each for each in found if each.bias != "none"]
