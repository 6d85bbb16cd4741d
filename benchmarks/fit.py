"""`lrgui.fit` beside the fastest of scikit-learn's solvers, statsmodels and glum, from the same array or frame."""

import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from time import perf_counter

import glum
import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

import lrgui
from benchmarks.measure import best_time, mixed_table, print_table, versus

ACCURACY = 1e-5  # a peer counts only if its standardised weights are this near the optimum, as `converged` promises
TOLERANCES = (1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-8, 1e-10)
# rows, features, and how many times faster lrgui should be
SIZES = [(100, 2, 1.5), (700, 8, 1.5), (10_000, 20, 2), (20_000, 300, 2), (200_000, 30, 3), (1_000_000, 10, 3)]


@dataclass
class Work:
    """Correlated numbers in unlike units. Of the features, `categories` are columns of words, with five levels each."""

    rows: int
    features: int
    categories: int = 0
    classes: int = 2
    counted: bool = False
    degree: int = 1
    seed: int = 1

    def __post_init__(self) -> None:
        numbers = self.features - self.categories * 4
        frame = pd.DataFrame(mixed_table(self.rows, numbers, self.categories, classes=self.classes, seed=self.seed))
        self.y = frame.pop("y").to_numpy()
        self.x = frame if self.categories else np.ascontiguousarray(frame)
        self.counts = np.random.default_rng(self.seed).geometric(0.2, self.rows) if self.counted else None

    def __str__(self) -> str:
        details = {f"{self.categories} × 5 levels": self.categories, f"{self.classes} classes": self.classes > 2}
        details |= {"counts": self.counted, f"degree {self.degree}": self.degree > 1}
        return ", ".join([f"{self.rows:,} × {self.features}", *filter(details.get, details)])

    def ours(self) -> lrgui.FittedModel:
        return lrgui.fit(self.x, self.y, counts=self.counts, degree=self.degree)

    def terms(self) -> np.ndarray:
        if self.categories:
            return pd.get_dummies(self.x, drop_first=True, dtype=float).to_numpy()
        if self.degree > 1:
            return PolynomialFeatures(self.degree, include_bias=False).fit_transform(standardised(self.x))
        return self.x

    @cached_property
    def optimum(self) -> np.ndarray:
        return scikit_learn(self, standardised(self.terms()), 1e-12, "newton-cholesky")

    def error(self, weights: np.ndarray, scaled: bool) -> float:
        if not scaled:
            bias, slopes, terms = weights[:, 0], weights[:, 1:], self.terms()
            weights = np.column_stack([bias + slopes @ terms.mean(axis=0), slopes * terms.std(axis=0)])
        return np.linalg.norm(weights - self.optimum) / np.linalg.norm(self.optimum)


def standardised(x: np.ndarray) -> np.ndarray:
    x = x - x.mean(axis=0)
    x /= np.sqrt(np.einsum("ij,ij->j", x, x) / len(x))
    return x


def scikit_learn(work: Work, x: np.ndarray, tolerance: float, solver: str) -> np.ndarray:
    model = LogisticRegression(C=1e12 if solver == "liblinear" else np.inf, solver=solver, tol=tolerance, max_iter=500)
    model.fit(x, work.y, work.counts)
    weights = np.column_stack([model.intercept_, model.coef_])
    return weights if len(weights) == 1 else weights[1:] - weights[0]


def statsmodels(work: Work, x: np.ndarray, tolerance: float) -> np.ndarray:
    x = np.column_stack([np.ones(len(x)), x])
    if work.counted:
        return sm.GLM(work.y, x, sm.families.Binomial(), freq_weights=work.counts).fit(tol=tolerance).params[None]
    model = sm.Logit if work.classes == 2 else sm.MNLogit
    return np.atleast_2d(model(work.y, x).fit(disp=False, tol=tolerance).params.T)


def with_glum(work: Work, x: np.ndarray, tolerance: float) -> np.ndarray:
    model = glum.GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=tolerance)
    model.fit(x, work.y, work.counts)
    return np.r_[model.intercept_, model.coef_][None]


def peers(work: Work) -> Iterator[tuple[str, Callable[..., np.ndarray], bool]]:
    """Each with whether it gets standardised terms, which all but Newton's method need."""
    yield "scikit-learn lbfgs", partial(scikit_learn, solver="lbfgs"), True
    yield "scikit-learn newton-cholesky", partial(scikit_learn, solver="newton-cholesky"), False
    yield "scikit-learn newton-cg", partial(scikit_learn, solver="newton-cg"), True
    if work.classes == 2:
        yield "scikit-learn liblinear", partial(scikit_learn, solver="liblinear"), True
        yield "glum", with_glum, False
    yield "statsmodels", statsmodels, False


def fastest_peer(work: Work) -> tuple[float, str]:
    """Each peer has the loosest tolerance that is accurate enough. One that is already far behind is left there."""
    best = np.inf, ""
    for name, fit, scaled in peers(work):

        def run(tolerance: float, fit: Callable[..., np.ndarray] = fit, scaled: bool = scaled) -> np.ndarray:
            return fit(work, standardised(work.terms()) if scaled else work.terms(), tolerance)

        for tolerance in TOLERANCES:
            started, weights = perf_counter(), run(tolerance)
            if perf_counter() - started > 1.5 * best[0] + 0.1:
                break
            if work.error(weights, scaled) <= ACCURACY:
                best = min(best, (best_time(partial(run, tolerance), 0.2), name))
                break
    return best


def peak_memory(work: Work) -> float:
    """What the fit allocates, over the size of its terms."""
    tracemalloc.start()
    work.ours()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / work.terms().nbytes


def race(work: Work, target: float) -> list[str]:
    assert work.ours().status == "converged"
    ours = best_time(work.ours)
    with warnings.catch_warnings(action="ignore"):  # the peers warn when a tolerance is out of their reach
        theirs, peer = fastest_peer(work)
    memory = f"{peak_memory(work):.1f}×" if work.rows >= 10_000 else ""
    return [str(work), *versus(ours, theirs), f"{target}×", peer, memory]


def works() -> Iterator[tuple[Work, float]]:
    for rows, features, target in SIZES:
        yield Work(rows, features), target
    for rows, features, target in SIZES[1:]:
        for more in {"categories": features // 8}, {"counted": True}, {"classes": 4}:
            yield Work(rows, features, **more), min(target, 2)
    yield Work(10_000, 2, degree=4), 2


if __name__ == "__main__":
    columns = ["Rows × weights", "lrgui", "Peer", "Better by", "Target", "Fastest peer", "Memory"]
    print_table("Fitting", columns, (race(*each) for each in works()))
