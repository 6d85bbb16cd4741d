"""`lrgui.fit` and `lrgui fit` beside the fastest of scikit-learn's solvers and statsmodels."""

import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, scale

import lrgui
from benchmarks.measure import best_time, mixed_table, overlapping_classes, print_table, versus, write_csv

# points, classes, degree, and how many times faster lrgui should be
CASES = [(100, 2, 1, 1), (10_000, 2, 1, 2), (1_000_000, 2, 1, 3)]
CASES += [(size, *model, 2) for model in ((4, 1), (2, 4)) for size in (100, 10_000, 100_000)]
# rows, numbers, categories, and the levels of each
TABLES = [(1_000, 10, 0, 0), (100_000, 30, 0, 0), (20_000, 300, 0, 0), (1_000, 3, 3, 4), (100_000, 10, 5, 8)]
ACCURACY = 1e-5  # a peer counts only if its weights are this close to the optimum, as `converged` promises
TOLERANCES = (1e-4, 1e-6, 1e-8, 1e-10)
PEER_SCRIPT = """
import sys, numpy, pandas
from sklearn.linear_model import LogisticRegression
table = pandas.read_csv(sys.argv[1])
x = pandas.get_dummies(table.drop(columns="y"), drop_first=True, dtype=float)
print(LogisticRegression(C=numpy.inf, solver="newton-cholesky").fit(x, table.y).coef_)
"""


def with_scikit_learn(x: np.ndarray, y: np.ndarray, tolerance: float, solver: str) -> np.ndarray:
    penalty = {"C": 1e12} if solver == "liblinear" else {"C": np.inf}
    model = LogisticRegression(solver=solver, tol=tolerance, max_iter=1000, **penalty).fit(x, y)
    weights = np.column_stack([model.intercept_, model.coef_])
    return weights if len(weights) == 1 else weights[1:] - weights[0]


def with_statsmodels(x: np.ndarray, y: np.ndarray, tolerance: float) -> np.ndarray:
    model = sm.Logit if y.max() == 1 else sm.MNLogit
    return np.atleast_2d(model(y, sm.add_constant(x)).fit(disp=False, tol=tolerance).params.T)


def terms(x: np.ndarray, degree: int) -> np.ndarray:
    """As lrgui builds them: the standardised powers of the standardised features."""
    if degree == 1:
        return x
    return scale(PolynomialFeatures(degree, include_bias=False).fit_transform(scale(x)))


def dummies(frame: pd.DataFrame) -> np.ndarray:
    """Standardised, as lrgui's are: without that, the peers are slower still."""
    return scale(pd.get_dummies(frame, drop_first=True, dtype=float).to_numpy())


def peers(design: Callable[[], np.ndarray], y: np.ndarray) -> Iterator[tuple[float, str]]:
    """The seconds and the name of each peer, at the loosest tolerance that is accurate enough."""
    optimum = with_scikit_learn(design(), y, 1e-12, "newton-cholesky")
    solvers = ["lbfgs", "newton-cholesky", "newton-cg"] + ["liblinear"] * (int(y.max()) == 1)
    fits = {f"scikit-learn {solver}": partial(with_scikit_learn, solver=solver) for solver in solvers}
    for name, fit in {**fits, "statsmodels": with_statsmodels}.items():
        for tolerance in TOLERANCES:

            def work(fit: Callable[..., np.ndarray] = fit, tolerance: float = tolerance) -> np.ndarray:
                return fit(design(), y, tolerance)

            if np.linalg.norm(work() - optimum) <= ACCURACY * np.linalg.norm(optimum):
                yield best_time(work, 0.1), name
                break


def python(*arguments: object) -> float:
    return best_time(partial(subprocess.run, [sys.executable, *map(str, arguments)], check=True, capture_output=True))


def race(x: object, y: np.ndarray, design: Callable[[], np.ndarray], target: int = 2, degree: int = 1) -> list[str]:
    assert lrgui.fit(x, y, degree=degree).status == "converged"
    with warnings.catch_warnings(action="ignore"):  # the peers warn when a tolerance is out of their reach
        theirs, peer = min(peers(design, y))
    return [*versus(best_time(partial(lrgui.fit, x, y, degree=degree)), theirs), f"{target}×", peer]


def command(title: str, table: Path) -> list[str]:
    times = versus(python("-m", "lrgui", "fit", table, "--label", "y"), python("-c", PEER_SCRIPT, table))
    return [f"`lrgui fit`, {title}, start to exit", *times, "2×", "pandas and scikit-learn"]


def rows() -> Iterator[list[str]]:
    for size, classes, degree, target in CASES:
        x, y = overlapping_classes(size, classes)
        title = f"{size:,} points, {classes} classes, degree {degree}"
        yield [title, *race(x, y, partial(terms, x, degree), target, degree)]
    for size, numbers, categories, levels in TABLES:
        frame = pd.DataFrame(mixed_table(size, numbers, categories, levels))
        y, title = frame.pop("y").to_numpy(), f"{size:,} rows, {numbers} numbers"
        yield [title + f", {categories} × {levels} levels" * bool(levels), *race(frame, y, partial(dummies, frame))]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for size in (100, 1_000_000):
            yield command(f"{size:,} rows", write_csv(path, size))
        pd.DataFrame(mixed_table(100_000, 27, 3)).round(4).to_csv(path, index=False)
        yield command("100,000 rows of 30 features", path)


if __name__ == "__main__":
    print_table("Fitting", ["Work", "lrgui", "Peer", "Better by", "Target", "Fastest peer"], rows())
