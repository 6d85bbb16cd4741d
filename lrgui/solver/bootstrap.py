"""The bootstrap: as many cases as there are, drawn at random with replacement, and fitted afresh."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Ints
from lrgui.core.limits import MAX_POINTS
from lrgui.core.messages import InputError
from lrgui.core.model import Model
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.solver.interruption import Check
from lrgui.solver.optimum import find_optimum
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run


class Refit(NamedTuple):
    """A sample that lacks a class or a level, or has too few different rows, has no model."""

    model: Model | None  # in the terms of the run's own; when separated, one of the many that separate
    separated: bool = False


def drawn_cases(data: Dataset, seed: int, number: int) -> Ints:
    """How often each row is in this sample. Counted rows get the cases that they would if they were written out."""
    random = np.random.default_rng([seed, number, 1])  # apart from the shuffles, which have the same seed
    if data.cases is not None and data.total > MAX_POINTS:  # too many to number
        return random.multinomial(data.total, data.cases / data.total)
    return np.bincount(data.rows_of_cases(random.integers(data.total, size=data.total)), minlength=len(data))


def refit(run: Run, cases: Ints, check: Check = lambda: None) -> Refit:
    """The optimum of these `cases` of the run's training rows, under its settings."""
    data, best = run.problem.data.with_cases(cases), run.problem.model(run.optimum.theta)
    if not all(data.counts):
        return Refit(None)
    try:
        problem = Problem(Scene(data, replace(run.settings, holdout=0.0)))
    except InputError:  # these rows alone are beyond 64-bit numbers
        return Refit(None)
    optimum = find_optimum(problem, problem.theta(best), check)
    if not (optimum.separated or (optimum.located and problem.unique)):
        return Refit(None)
    model = problem.model(optimum.theta)
    if model.basis != best.basis:  # curves are in u, which each sample centres for itself
        model = replace(model, basis=best.basis, weights=model.weights @ model.basis.change_to(best.basis))
    return Refit(model, optimum.separated)
