"""Time `lrgui.check` and `lrgui check`, beside the NumPy loop that made the history."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

import lrgui
from benchmarks.measure import best_time, ms, print_table

# rows, features, steps, what multiplies the gradient at each step, and the verdict
CASES = [
    (100, 2, 100, lambda step: 0.1, None),
    (100, 2, 100, lambda step: -0.1, "sign"),
    (100, 2, 100, lambda step: 1 / (10 + step), "unknown"),
    (100, 2, 100_000, lambda step: 0.001, None),
    (10_000, 20, 1_000, lambda step: 0.1, None),
    (1_000_000, 10, 20, lambda step: 0.1, None),
]


def timings(folder: Path, rows: int, features: int, steps: int, rate, fault: str | None) -> list[str]:
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, features))
    y = (X.mean(axis=1) + random.logistic(size=rows) > 0).astype(int)
    A, history, started = np.column_stack([np.ones(rows), X]), [np.zeros(1 + features)], time.perf_counter()
    for step in range(steps):
        history.append(history[-1] - rate(step) * (A.T @ (1 / (1 + np.exp(-A @ history[-1])) - y)) / rows)
    loop = time.perf_counter() - started
    assert lrgui.check(X, y, history).fault == fault
    np.save(folder / "data.npy", np.column_stack([X, y]))
    np.savetxt(folder / "history.csv", history, delimiter=",")
    files = [folder / "data.npy", folder / "history.csv", "--label", str(1 + features)]
    command = partial(subprocess.run, [sys.executable, "-m", "lrgui", "check", *files], check=True, capture_output=True)
    times = [loop, best_time(partial(lrgui.check, X, y, history)), best_time(command)]
    return [f"{rows:,} × {features}", f"{steps:,}", fault or "correct", *map(ms, times)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        columns = ["Rows × features", "Steps", "Verdict", "The NumPy loop", "`lrgui.check`", "`lrgui check`"]
        print_table("Checking a history", columns, (timings(Path(home), *case) for case in CASES))
