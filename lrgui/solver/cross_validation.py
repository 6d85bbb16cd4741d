"""Choosing λ or the degree by the loss on cases that each fit has not seen. Held-out cases play no part."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.core.features import MAX_DEGREE, TooManyTerms
from lrgui.core.limits import MAX_POINTS
from lrgui.core.losses import LOSSES
from lrgui.core.messages import tr
from lrgui.core.penalties import Penalty
from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.solver.interruption import Check
from lrgui.solver.objective import Objective
from lrgui.solver.optimum import find_optimum
from lrgui.solver.path import PenaltyPath
from lrgui.solver.problem import NeedsStandardising, Problem, check_terms, class_weights

FOLDS = 5
MOST_WEIGHTS = 1_100  # each fit solves with a Hessian of this size many times


def why_no_folds(data: Dataset) -> str:
    """Empty if every fold has a case, and leaves one of each class to train on."""
    if data.total >= FOLDS and min(data.counts) >= 2:
        return ""
    return tr("Cross-validation needs five cases or more, and two of each class.")


def draw_folds(data: Dataset, seed: int) -> Iterator[Ints]:
    """For each fold, how many of each row's cases are in it. Each class is shuffled, and dealt out like cards."""
    random = np.random.default_rng([seed, FOLDS])
    if data.cases is not None and data.total > MAX_POINTS:  # too many to number
        left = data.cases.copy()
        for fold in range(FOLDS):
            taken = np.zeros_like(left)
            for rows in (data.y == k for k in range(len(data.classes))):
                taken[rows] = random.multivariate_hypergeometric(left[rows], left[rows].sum() // (FOLDS - fold))
            left -= taken
            yield taken
        return
    shuffled = data.rows_of_cases(random.permutation(data.total))
    by_class = shuffled[np.argsort(data.y[shuffled], kind="stable")]
    for fold in range(FOLDS):
        yield np.bincount(by_class[fold::FOLDS], minlength=len(data))


@dataclass(frozen=True, eq=False)
class Validation:
    """As far as it has got. NaN stands for what is still to come, and infinity for a fit with no finite optimum."""

    values: Floats  # of λ, falling; or the degrees
    losses: Floats  # [folds, values]: the mean log loss on each fold, of the fit to the others
    training: Floats  # [values]: for degrees, the loss of the fit to all the cases, on those same cases
    thetas: Floats  # [values so far, scores, 1 + terms]: for λ, the weights of the fit to all the cases
    done: float  # the share of the work

    @property
    def mean(self) -> Floats:
        return np.asarray(self.losses.mean(axis=0))

    @property
    def std_err(self) -> Floats:
        with np.errstate(invalid="ignore"):
            return np.asarray(self.losses.std(axis=0, ddof=1) / np.sqrt(FOLDS))

    @property
    def best(self) -> int | None:
        """Where the mean is lowest; of equals, the simplest model. None until all is done."""
        finite = np.isfinite(mean := self.mean)
        return int(np.argmax(mean <= mean[finite].min() + 1e-12)) if self.done == 1 and finite.any() else None


def validate_penalty(problem: Problem, share: float, check: Check = lambda: None) -> Iterator[Validation]:
    """The path on all the training cases, then on each fold's. `share` is that of L1 in λ."""
    data, settings = problem.data, problem.scene.settings
    path = PenaltyPath(data, settings, share)
    strengths, folds = path.strengths(check), 0 if why_no_folds(data) else FOLDS
    count = len(strengths)
    thetas, losses = np.empty((count, *problem.zeros().shape)), np.full((FOLDS, count), np.nan)

    def so_far(fits: int) -> Validation:
        return Validation(strengths, losses.copy(), np.empty(0), thetas[:fits], fits / count / (1 + folds))

    fits = 0
    for found in path.along(strengths, check):
        thetas[fits : fits + len(found)] = found
        yield so_far(fits := fits + len(found))
    for fold, inside in zip(range(folds), draw_folds(data, settings.seed), strict=False):
        path = PenaltyPath(_others(data, inside), settings, share)
        unseen = _unseen(path.problem, data, inside)
        for found in path.along(strengths, check):
            losses[fold, fits % count :][: len(found)] = unseen.values(found)
            yield so_far(fits := fits + len(found))


def validate_degree(problem: Problem, check: Check = lambda: None) -> Iterator[Validation]:
    """Each degree that is within the limits, under the problem's own penalty."""
    data, settings = problem.data, replace(problem.scene.settings, loss="log", holdout=0)
    degrees = [1, *takewhile(lambda degree: _within_limits(problem, degree), range(2, MAX_DEGREE + 1))]
    folds = [] if why_no_folds(data) else list(draw_folds(data, settings.seed))
    table = np.full((1 + FOLDS, len(degrees)), np.nan)  # the training loss, then the folds'
    for at, degree in enumerate(degrees):
        for row, inside in enumerate([None, *folds]):
            check()
            # What one degree separates, every higher one does; and so it does any part of the cases.
            hopeless = np.isinf(table[row, :at]).any() or np.isinf(table[0, at])
            table[row, at] = np.inf if hopeless else _loss(data, inside, replace(settings, degree=degree), check)
            done = (at * (1 + len(folds)) + row + 1) / (len(degrees) * (1 + len(folds)))
            yield Validation(np.array(degrees, float), table[1:].copy(), table[0].copy(), np.empty((0, 0, 0)), done)


def _within_limits(problem: Problem, degree: int) -> bool:
    data = problem.data
    try:
        check_terms(data, basis := data.basis(degree))
        if not problem.scene.settings.standardize:
            Problem(Scene(data, replace(problem.scene.settings, degree=degree, holdout=0, l1=1.0)))
    except (TooManyTerms, NeedsStandardising):
        return False
    return bool(basis.numbers) and len(basis.rows) * len(problem.objective.targets) <= MOST_WEIGHTS


def _loss(data: Dataset, inside: Ints | None, settings: Settings, check: Check) -> float:
    """On a fold, of the fit to the others; with no fold, of the fit to all."""
    problem = Problem(Scene(data if inside is None else _others(data, inside), settings))
    optimum = find_optimum(problem, problem.zeros(), check)
    if optimum.separated:
        return np.inf
    return (problem.objective if inside is None else _unseen(problem, data, inside)).mean_loss(optimum.theta)


def _others(data: Dataset, inside: Ints) -> Dataset:
    return data.rows(np.flatnonzero(inside == 0)) if data.cases is None else data.with_cases(data.cases - inside)


def _unseen(fitted: Problem, data: Dataset, inside: Ints) -> Objective:
    """The loss on a fold, in the coordinates of the fit. Balance goes by all of `data`, as a fold may lack a class."""
    rows = np.flatnonzero(inside)
    y, cases, balance = data.y[rows], inside[rows].astype(np.float64), None
    if fitted.scene.settings.balance:
        balance = class_weights(data)[y]
        balance /= np.average(balance, weights=cases)
    targets = (y == np.arange(len(data.classes))[:, None])[-len(fitted.objective.targets) :]
    return Objective(fitted.coordinates.design(data.x[rows]), targets, LOSSES["log"], Penalty(), cases, balance)
