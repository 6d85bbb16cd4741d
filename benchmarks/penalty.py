"""Time the L1 path and its cross-validation beside glmnet and scikit-learn, on the same values of λ and the same folds.

Usage: python -m benchmarks.penalty. It needs Rscript with glmnet on the PATH, or leaves those columns empty.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from benchmarks.measure import best_time, mixed_table, ms, print_table, versus
from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.solver.cross_validation import draw_folds, validate_penalty
from lrgui.solver.optimum import find_optimum
from lrgui.solver.path import PenaltyPath
from lrgui.solver.problem import Problem

SIZES = (462, 7), (10_000, 20), (100_000, 10), (2_000, 300)
GLMNET = """
suppressMessages(library(glmnet))
d <- as.matrix(read.table("table")); lambda <- scan("lambda", quiet = TRUE)
fold <- d[, 1]; y <- d[, 2]; x <- d[, -(1:2)]
best <- function(work, runs) min(replicate(runs, { t <- Sys.time(); work(); as.numeric(Sys.time() - t, "secs") }))
path <- function(...) glmnet(x, y, family = "binomial", lambda = lambda, ...)
cat(best(path, 5), best(function() path(thresh = 1e-12), 3),
    best(function() cv.glmnet(x, y, family = "binomial", lambda = lambda, foldid = fold), 2),
    sprintf("%.17g", as.matrix(path()$beta)))
"""


def glmnet(data: Dataset, strengths: np.ndarray) -> list[float]:
    """Three times, and then the weights at its default tolerance."""
    if not shutil.which("Rscript"):
        return []
    with tempfile.TemporaryDirectory() as folder:
        folds = 1 + np.argmax([*draw_folds(data, 0)], axis=0)
        np.savetxt(Path(folder, "table"), np.column_stack([folds, data.y, data.x]))
        np.savetxt(Path(folder, "lambda"), strengths)
        Path(folder, "peer.R").write_text(GLMNET)
        run = subprocess.run(["Rscript", "peer.R"], cwd=folder, capture_output=True, text=True)
    return [] if run.returncode else [float(word) for word in run.stdout.split()]


def scikit_learn(data: Dataset, strengths: np.ndarray) -> None:
    model, x = LogisticRegression(l1_ratio=1, solver="liblinear"), scale(data.x)
    for strength in strengths:
        model.set_params(C=1 / (len(data) * strength)).fit(x, data.y)


def measure(size: int, features: int) -> list[str]:
    *columns, y = (table := mixed_table(size, features)).values()
    data = Dataset(np.column_stack(columns), y.astype(np.uint8), tuple(table)[:-1])
    problem, strengths = Problem(Scene(data)), PenaltyPath(data, Settings(), 1).strengths()

    def path() -> np.ndarray:
        return np.array([*PenaltyPath(data, Settings(), 1).along(strengths)])

    ours, validated = best_time(path), best_time(lambda: [*validate_penalty(problem, 1)])
    usual, tight, peer_validated, *weights = glmnet(data, strengths) or [None] * 3
    thetas = path()
    problems = (Problem(Scene(data, Settings(l1=strength))) for strength in strengths)
    exact = np.array([find_optimum(*each).theta[0, 1:] for each in zip(problems, thetas, strict=True)])
    peer_error = f"{np.abs(np.reshape(weights, exact.shape) * data.x.std(axis=0) - exact).max():.0e}" if weights else ""
    return [
        f"{size:,} × {features}",
        *versus(ours, usual),
        ms(tight),
        ms(best_time(lambda: scikit_learn(data, strengths))),
        f"{np.abs(thetas[:, 0, 1:] - exact).max():.0e}",
        peer_error,
        *versus(validated, peer_validated),
    ]


if __name__ == "__main__":
    titles = "lrgui", "glmnet", "", "glmnet at 1e-12", "scikit-learn", "lrgui's error", "glmnet's error"
    titles = "Rows × features", *titles, "With five folds", "cv.glmnet", ""
    print_table("An L1 path of 50 values", titles, (measure(*size) for size in SIZES))
