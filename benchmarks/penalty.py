"""Time the L1 path and its cross-validation beside glmnet and glum, on the same values of λ and the same folds.

Each peer gets the loosest tolerance that reaches lrgui's accuracy. Without R's glmnet, its columns are left empty.
"""

import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from timeit import timeit
from typing import NamedTuple

import numpy as np
from glum import GeneralizedLinearRegressor, GeneralizedLinearRegressorCV
from sklearn.model_selection import PredefinedSplit

from benchmarks.measure import best_time, mixed_table, ms, print_table
from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.solver.cross_validation import draw_folds, validate_penalty
from lrgui.solver.optimum import find_optimum
from lrgui.solver.path import PenaltyPath
from lrgui.solver.problem import Problem

SIZES = (462, 7), (10_000, 20), (100_000, 10), (2_000, 300)
ACCURACY = 1e-5  # of every standardised weight, along the whole path
HOPELESS = 5  # a peer that takes this many times as long as lrgui, and is still not accurate, is tried no further
LONGEST = 5  # seconds for a path, beyond which its folds are not waited for
GLMNET_DEFAULT = 7  # digits of its tolerance
GLMNET = """
suppressMessages(library(glmnet))
lambda <- scan("lambda", quiet = TRUE); fold <- scan("folds", quiet = TRUE); y <- scan("y", quiet = TRUE)
x <- matrix(readBin("x", "double", file.size("x") / 8), nrow = length(y), byrow = TRUE)
fit <- function(how, ...) how(x, y, family = "binomial", lambda = lambda, thresh = %g, ...)
work <- function() if (%d) fit(cv.glmnet, foldid = fold)$glmnet.fit else fit(glmnet)
times <- c()
while (sum(times) < 1) { t <- Sys.time(); found <- work(); times <- c(times, as.numeric(Sys.time() - t, "secs")) }
cat(min(times), sprintf("%%.17g", as.matrix(found$beta)))
"""


class Task(NamedTuple):
    data: Dataset
    strengths: np.ndarray
    folds: np.ndarray
    exact: np.ndarray

    def error(self, raw_weights: object) -> float:
        return np.abs(np.reshape(raw_weights, self.exact.shape) * self.data.x.std(axis=0) - self.exact).max()


Peer = Callable[[Task, int, bool], tuple[float, float]]  # (digits of its tolerance, with folds) → seconds, error


def glmnet(task: Task, digits: int, validated: bool) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        task.data.x.tofile(Path(folder, "x"))
        for name, values in {"lambda": task.strengths, "folds": 1 + task.folds, "y": task.data.y}.items():
            values.tofile(Path(folder, name), "\n")
        Path(folder, "peer.R").write_text(GLMNET % (10.0**-digits, validated))
        run = subprocess.run(["Rscript", "peer.R"], cwd=folder, capture_output=True, text=True, check=True)
    seconds, *weights = map(float, run.stdout.split())
    return seconds, task.error(weights)


def glum(task: Task, digits: int, validated: bool) -> tuple[float, float]:
    options = {"family": "binomial", "l1_ratio": 1, "scale_predictors": True, "gradient_tol": 10.0**-digits}
    if validated:
        model = GeneralizedLinearRegressorCV(alphas=[*task.strengths], cv=PredefinedSplit(task.folds), **options)
    else:
        model = GeneralizedLinearRegressor(alpha=[*task.strengths], alpha_search=True, **options)
    times: list[float] = []
    while sum(times) < 1:
        times.append(timeit(lambda: model.fit(task.data.x, task.data.y), number=1))
    return min(times), np.nan if validated else task.error(model.coef_path_)


def has_glmnet() -> bool:
    asked = ["Rscript", "-e", "library(glmnet)"]
    return bool(shutil.which("Rscript")) and not subprocess.run(asked, capture_output=True).returncode


def at_equal_accuracy(peer: Peer, task: Task, digits: int, ours: float) -> list[tuple[float, str]]:
    """The seconds for the path and with five folds, each with ">" if the true time is longer still."""
    while (tried := peer(task, digits, False))[1] > ACCURACY and tried[0] < HOPELESS * ours:
        digits += 1
    sign = "> " * bool(tried[1] > ACCURACY)
    return [(tried[0], sign), (peer(task, digits, True)[0], sign) if tried[0] < LONGEST else (tried[0], "> ")]


def measure(size: int, features: int) -> list[list[str]]:
    *columns, y = (table := mixed_table(size, features)).values()
    data = Dataset(np.column_stack(columns), y.astype(np.uint8), tuple(table)[:-1])
    problem, strengths = Problem(Scene(data)), PenaltyPath(data, Settings(), 1).strengths()

    def path() -> np.ndarray:
        return np.vstack([*PenaltyPath(data, Settings(), 1).along(strengths)])

    ours, thetas = [best_time(path), best_time(lambda: [*validate_penalty(problem, 1)])], path()
    problems = (Problem(Scene(data, Settings(l1=strength))) for strength in strengths)
    exact = np.array([find_optimum(*each).theta[0, 1:] for each in zip(problems, thetas, strict=True)])
    task = Task(data, strengths, np.argmax([*draw_folds(data, 0)], axis=0), exact)
    error = np.abs(thetas[:, 0, 1:] - exact).max()
    assert error <= ACCURACY
    peers, usual = [at_equal_accuracy(glum, task, 5, ours[0])], [""] * 2
    if has_glmnet():
        peers.append(at_equal_accuracy(glmnet, task, GLMNET_DEFAULT + 3, ours[0]))
        usual = [f"{ms(t)} ({e:.0e})" for t, e in (glmnet(task, GLMNET_DEFAULT, each) for each in (0, 1))]

    def row(k: int, work: str) -> list[str]:
        fastest, sign = min(each[k] for each in peers)
        cells = [*(each[k][1] + ms(each[k][0]) for each in peers), ""][:2]
        title = f"{size:,} × {features}, {work}"
        return [title, f"{ms(ours[k])} ({error:.0e})", *cells, f"{sign}{fastest / ours[k]:.1f}×", usual[k]]

    return [row(0, "the path"), row(1, "with five folds")]


if __name__ == "__main__":
    titles = "Rows × features", "lrgui (error)", "glum", "glmnet", "Better by", "glmnet's default (error)"
    print_table("An L1 path of 50 values (target: 2×)", titles, (row for size in SIZES for row in measure(*size)))
