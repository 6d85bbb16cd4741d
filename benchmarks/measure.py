"""What every section uses: the data, the clocks and the tables."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

ORANGE = os.environ.get("ORANGE_PYTHON")


def overlapping_classes(size: int, classes: int = 2) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(0)
    y = random.integers(classes, size=size)
    angle = 2 * np.pi * y / classes + 0.5
    return random.normal(size=(size, 2)) + 0.7 * np.column_stack([np.cos(angle), np.sin(angle)]), y


def mixed_table(
    size: int, numbers: int, categories: int = 0, levels: int = 5, *, classes: int = 2, seed: int = 0
) -> dict[str, np.ndarray]:
    """Correlated numbers in unlike units, words of unlike frequency, and a label y that they partly explain."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(size, numbers)) + random.normal(size=(size, 1))
    z = x @ random.normal(size=(numbers, classes - 1)) / np.sqrt(numbers)
    table = {f"x{j}": column * 10.0 ** (j % 3) + j for j, column in enumerate(x.T)}
    for j in range(categories):
        codes = (levels * random.random(size) ** 1.5).astype(int)
        table[f"c{j}"] = np.array([f"level {k}" for k in range(levels)], object)[codes]
        z += random.normal(size=(levels, classes - 1))[codes] / 2
    return table | {"y": (np.c_[np.zeros(size), z] + random.gumbel(size=(size, classes))).argmax(axis=1)}


def write_csv(path: Path, size: int) -> Path:
    np.savetxt(path, np.column_stack(overlapping_classes(size)), "%.17g", ",", header="u,v,y", comments="")
    return path


def best_time(work: Callable[[], object], budget: float = 0.3) -> float:
    """The quickest of at least three runs, in seconds: the others were disturbed."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < budget:
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def memory(kind: str = "VmRSS") -> float:
    """This process's resident memory in MiB, on Linux. VmHWM is its peak."""
    return int(Path("/proc/self/status").read_text().split(f"{kind}:")[1].split()[0]) / 1024


def ask(python: str | None, module: str, *arguments: object) -> dict[str, float]:
    """Run a module of this folder as a new process, which prints JSON. Gives nothing if there is no such Python."""
    if not python:
        return {}
    started = time.time()
    command = [python, "-m", f"benchmarks.{module}", *map(str, arguments)]
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode:
        sys.exit(run.stderr)
    answer = json.loads(run.stdout.splitlines()[-1])
    return answer | {"start": answer["painted_at"] - started}


def ms(seconds: float | None) -> str:
    return "" if seconds is None else f"{seconds * 1e3:,.{2 if seconds < 0.002 else 1 if seconds < 0.1 else 0}f} ms"


def versus(ours: float, theirs: float | None, show: Callable[[float], str] = ms) -> list[str]:
    """Both amounts, and how many times smaller ours is."""
    return [show(ours), show(theirs), f"{theirs / ours:.1f}×"] if theirs else [show(ours), "", ""]


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
