"""Time the table reader, from a file to points, beside Orange.

Usage: python benchmarks/reading.py [PYTHON_THAT_HAS_ORANGE]
"""

import csv
import subprocess
import sys
import tempfile
import threading
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd

from lrgui.formats.tables import guess_choice, read_points, read_table

ORANGE = """
import sys, timeit
from Orange.data import Table
print(min(timeit.repeat(lambda: Table(sys.argv[1]), number=1, repeat=3)))
"""

# name, rows, suffix, options of pandas's writer
CASES: list[tuple[str, int, str, dict[str, object]]] = [
    ("CSV", 100, "csv", {}),
    ("CSV", 10_000, "csv", {}),
    ("CSV", 1_000_000, "csv", {}),
    ("quoted labels", 1_000_000, "csv", {"quoting": csv.QUOTE_NONNUMERIC}),
    ("decimal commas", 1_000_000, "csv", {"sep": ";", "decimal": ","}),
    ("spaces", 1_000_000, "txt", {"sep": " "}),
    ("workbook", 20_000, "xlsx", {}),
]


def write(path: Path, rows: int, options: dict[str, object]) -> None:
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(rows, 2)), columns=["u", "v"]).assign(y=random.choice(["no", "yes"], rows))
    (frame.to_excel if path.suffix == ".xlsx" else frame.to_csv)(path, index=False, **options)


def read(path: Path) -> float:
    start = time.perf_counter()
    table = read_table(path, progress=lambda _share: None)
    read_points(table, guess_choice(table), lambda _share: None)
    return time.perf_counter() - start


def longest_stall(path: Path) -> float:
    """How long another thread, such as the window's, has to wait for its turn."""
    worker, longest = threading.Thread(target=read, args=[path]), 0.0
    worker.start()
    while worker.is_alive():
        start = time.perf_counter()
        time.sleep(0.001)
        longest = max(longest, time.perf_counter() - start - 0.001)
    return longest


def peak_memory(path: Path) -> float:
    tracemalloc.start()
    read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def orange(python: str, path: Path) -> str:
    run = subprocess.run([python, "-c", ORANGE, path], capture_output=True, text=True, check=True)
    return f"{float(run.stdout) * 1e3:,.1f}"


def main() -> None:
    print("| File | Rows | lrgui, ms | Orange, ms | Longest stall, ms | Peak, MiB |\n|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, rows, suffix, options in CASES:
            path = Path(folder, f"table.{suffix}")
            write(path, rows, options)
            best = min(read(path) for _ in range(3))
            peer = orange(sys.argv[1], path) if sys.argv[1:] and not options else ""
            memory = f"{peak_memory(path):.0f}" if name == "CSV" else ""
            print(f"| {name} | {rows:,} | {best * 1e3:,.1f} | {peer} | {longest_stall(path) * 1e3:.0f} | {memory} |")


if __name__ == "__main__":
    main()
