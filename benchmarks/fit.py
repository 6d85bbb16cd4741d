"""Time `lrgui.fit` beside the fastest of scikit-learn's solvers and statsmodels: python benchmarks/fit.py"""

import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

import lrgui

# points, classes, degree
CASES = [(100, 2, 1), (10_000, 2, 1), (1_000_000, 2, 1)]
CASES += [(size, *model) for model in ((4, 1), (2, 4)) for size in (100, 10_000, 100_000)]
ACCURACY = 1e-5  # a peer counts only if its weights are this close to the optimum, as `converged` promises
TOLERANCES = (1e-4, 1e-6, 1e-8, 1e-10)

Fit = Callable[[], np.ndarray]


def overlapping_classes(size: int, classes: int) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(0)
    y = random.integers(classes, size=size)
    angle = 2 * np.pi * y / classes + 0.5
    return random.normal(size=(size, 2)) + 0.7 * np.column_stack([np.cos(angle), np.sin(angle)]), y


def best_time(work: Callable[[], object], budget: float = 0.3) -> float:
    """The quickest of several runs, in seconds: the others were disturbed."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < budget:
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def with_scikit_learn(x: np.ndarray, y: np.ndarray, solver: str, tolerance: float) -> np.ndarray:
    penalty = {"C": 1e12} if solver == "liblinear" else {"C": np.inf}
    model = LogisticRegression(solver=solver, tol=tolerance, max_iter=1000, **penalty).fit(x, y)
    weights = np.column_stack([model.intercept_, model.coef_])
    return weights if len(weights) == 1 else weights[1:] - weights[0]


def with_statsmodels(x: np.ndarray, y: np.ndarray, tolerance: float) -> np.ndarray:
    model = sm.Logit if y.max() == 1 else sm.MNLogit
    return np.atleast_2d(model(y, sm.add_constant(x)).fit(disp=False, tol=tolerance).params.T)


def peers(x: np.ndarray, y: np.ndarray, degree: int) -> Iterator[tuple[str, Fit]]:
    """Each peer at the loosest tolerance that is accurate enough. It is handed its polynomial terms for free."""
    terms = PolynomialFeatures(degree, include_bias=False).fit_transform(x)
    optimum = with_scikit_learn(terms, y, "newton-cholesky", 1e-12)
    solvers = ["lbfgs", "newton-cholesky", "newton-cg"] + ["liblinear"] * (int(y.max()) == 1)
    fits = {f"scikit-learn {solver}": partial(with_scikit_learn, terms, y, solver) for solver in solvers}
    for name, fit in {**fits, "statsmodels": partial(with_statsmodels, terms, y)}.items():
        for tolerance in TOLERANCES:
            if np.linalg.norm(fit(tolerance) - optimum) <= ACCURACY * np.linalg.norm(optimum):
                yield name, partial(fit, tolerance)
                break


def rows() -> list[tuple[str, float, str, float]]:
    """The work, our seconds, the fastest peer and its seconds."""
    table = []
    for size, classes, degree in CASES:
        x, y = overlapping_classes(size, classes)
        assert lrgui.fit(x, y, degree=degree).status == "converged"
        with warnings.catch_warnings(action="ignore"):  # the peers warn when a tolerance is out of their reach
            seconds, peer = min((best_time(fit), name) for name, fit in peers(x, y, degree))
        ours = best_time(partial(lrgui.fit, x, y, degree=degree))
        table.append((f"Fit {size:,} points, {classes} classes, degree {degree}", ours, peer, seconds))
    return table


if __name__ == "__main__":
    for work, ours, peer, seconds in rows():
        print(f"{work:42} {ours * 1e3:8.2f} ms   {peer:29} {seconds * 1e3:8.2f} ms   {seconds / ours:5.1f}×")
