"""Each feature's likelihood-ratio test: how much the deviance rises when the model is fitted again without it.

A feature leaves with all its columns: its levels, its powers and its interactions. The test then does not depend on
the reference level or on where zero is. Each interaction is also tested by itself, as in R's `drop1`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.features import Basis
from lrgui.core.remembered import remembered
from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.solver.goodness import null_deviance
from lrgui.solver.inference import Chi2Test, why_no_errors
from lrgui.solver.interruption import Check
from lrgui.solver.optimum import Optimum, find_optimum
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run
from lrgui.solver.second_order import Change, learnt_step, line_search
from lrgui.solver.selection import with_interactions, without_feature

QUICK_STEPS = 40
SETTLED = 1e-15  # what the mean loss has left to gain


@dataclass(frozen=True)
class FeatureTest(Chi2Test):
    """χ² is NaN if rounding hides the best weights of the smaller model."""

    features: tuple[int, ...]  # one, or the two of an interaction
    name: str


def feature_tests(run: Run, progress: Callable[[float], None] = lambda _: None) -> tuple[FeatureTest, ...]:
    """None at all if `why_no_errors` has a reason. `progress` hears the share that is done, and may raise."""
    if why_no_errors(run):
        return ()
    problem, optimum = run.problem, run.optimum
    data, done, groups = problem.data, _done(optimum), dict(_groups(problem.shown.basis))
    for at, (features, rows) in enumerate(groups.items()):
        if features not in done:
            check = partial(progress, at / len(groups))
            lowest = _loss_by_bfgs(optimum, rows, check) or _loss_by_refitting(run, features, check)
            chi2 = float(np.maximum(0, 2 * data.total * (lowest - optimum.value)))
            name = ":".join(data.features[j] for j in features)
            done[features] = FeatureTest(chi2, len(rows) * (len(data.classes) - 1), features, name)
    return tuple(done[features] for features in groups)


@remembered
def _done(optimum: Optimum) -> dict[tuple[int, ...], FeatureTest]:
    """So that work which was given up carries on, and a report does not repeat what the window has shown."""
    return {}


def _groups(basis: Basis) -> Iterator[tuple[tuple[int, ...], list[int]]]:
    """What is tested, with its rows of the design. A product of two numbers is already part of a polynomial."""
    holding: list[set[int]] = [set() for _ in basis.center]
    for term, row in basis.rows.items():
        for j, _ in term:
            holding[j].add(row)
    yield from (((j,), sorted(rows)) for j, rows in enumerate(holding) if rows)
    for a, b in basis.encoding.interactions:
        if (basis.degree == 1 or {a, b} & set(basis.encoding.category)) and (both := holding[a] & holding[b]):
            yield (a, b), sorted(both)


def _loss_by_bfgs(optimum: Optimum, rows: list[int], check: Check) -> float | None:
    """The lowest loss with these weights held at zero, by BFGS from the optimum's own H⁻¹: it needs no new Hessian.

    None where the terms have been mixed to save digits, or where it does not settle soon.
    """
    objective, root = optimum.space.objective, optimum.inverse_root
    if optimum.space.whitener is not None or objective.careful or root is None:
        return None
    theta = optimum.theta @ optimum.space.forward
    held = np.arange(theta.size).reshape(theta.shape)[:, rows].ravel()
    # With H⁻¹ = RRᵀ, a step Ra leaves the held weights alone where a is orthogonal to their rows of R.
    fixed, triangle = np.linalg.qr(root[held].T)
    start = theta - (root @ (fixed @ np.linalg.solve(triangle.T, theta.ravel()[held]))).reshape(theta.shape)
    start[:, rows] = 0
    changes: list[Change] = []

    def times_inverse(gradient: Floats) -> Floats:
        a = gradient @ root
        step: Floats = root @ (a - fixed @ (a @ fixed))
        step[held] = 0
        return step

    here = objective.evaluate(start)
    for _ in range(QUICK_STEPS):
        check()
        step = learnt_step(here.gradient.ravel(), changes, times_inverse)
        if 0 <= step @ here.gradient.ravel() < SETTLED:
            return here.value
        there = line_search(objective, here, -step.reshape(theta.shape), steep=0.9).there
        s, y = (there.theta - here.theta).ravel(), (there.gradient - here.gradient).ravel()
        if not s @ y > 0:
            break
        changes.append((s, y, float(s @ y)))
        here = there
    return None


def _loss_by_refitting(run: Run, features: tuple[int, ...], check: Check) -> float:
    """The same as a problem of its own, with all the care that any fit gets."""
    data, degree = _without(run.problem.data, features), run.settings.degree
    if not data.basis(degree).products:
        return null_deviance(data) / (2 * data.total)
    problem = Problem(Scene(data, Settings(degree=degree)))
    optimum = find_optimum(problem, problem.theta(run.problem.model(run.optimum.theta)), check)
    return optimum.value if optimum.located else np.nan


def _without(data: Dataset, features: tuple[int, ...]) -> Dataset:
    if len(features) == 1:
        return without_feature(data, *features)
    return with_interactions(data, [pair for pair in data.encoding.interactions if set(pair) != set(features)])
