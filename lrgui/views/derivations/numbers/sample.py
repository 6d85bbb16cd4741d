"""What stays the same while the weights move: the points that are drawn, and the feature that is followed."""

from dataclasses import dataclass, replace

import numpy as np

from lrgui.app.numerals import term_titles
from lrgui.app.ranges import round_up
from lrgui.core.arrays import Floats, Ints, Labels
from lrgui.core.remembered import remembered
from lrgui.solver.coordinates import Coordinates
from lrgui.solver.problem import Problem
from lrgui.views.common.numbers import scene_rows

MOST_DRAWN = 200  # each may have a stick


@dataclass(frozen=True, eq=False)
class Term:
    """The x and w of the lines: the first feature that is a number, or else the first level of a category."""

    name: str
    column: int  # of the weights
    feature: int
    level: int | None
    to_raw: Floats  # θ times this is in the data's units

    def of(self, features: Floats) -> Floats:
        values = features[:, self.feature]
        return values if self.level is None else np.asarray(values == self.level, float)


@remembered
def followed_term(problem: Problem) -> Term:
    model, raw = problem.model(problem.zeros()), problem.data.basis(problem.scene.settings.degree)
    column = raw.rows[((raw.numbers[0], 1),)] if raw.numbers else 1
    feature, n = raw.products[column - 1][0]
    title = term_titles(replace(model, basis=raw))[column - 1]
    to_raw = problem.to_shown if problem.shown.basis == raw else problem.coordinates.change_to(Coordinates(raw))
    return Term(title if raw.numbers else f"[{title}]", column, feature, None if raw.numbers else n - 1, to_raw)


@dataclass(frozen=True, eq=False)
class Sample:
    """Training points, as many as a picture has room for."""

    rows: Ints  # of the scene's data
    class_ids: Labels
    counts: Ints | None  # the cases of each; None where these are not all the points
    design: Floats  # as the optimiser sees them
    x: Floats


@remembered
def drawn_points(problem: Problem) -> Sample:
    data = problem.data
    if len(data) <= MOST_DRAWN:
        own, counts = np.arange(len(data)), data.row_cases
    else:
        firsts = [int((data.y == k).argmax()) for k in range(len(data.classes))]  # so that no rare class is missed
        own, counts = np.union1d(data.sample(MOST_DRAWN), firsts), None
    rows, x = scene_rows(problem)[own], followed_term(problem).of(data.x[own])
    return Sample(rows, problem.scene.data.y[rows], counts, problem.objective.design[:, own], x)


@remembered
def offset_in_w(problem: Problem) -> Floats:
    """The change in θ that alters w alone, by a round amount that moves a typical score by about 1."""
    raw = Coordinates(problem.data.basis(problem.scene.settings.degree))
    typical = float(np.sqrt(np.mean(drawn_points(problem).x ** 2))) or 1
    return np.asarray(round_up(0.5 / typical) * raw.change_to(problem.coordinates)[followed_term(problem).column])
