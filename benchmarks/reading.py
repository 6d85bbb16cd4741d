"""The table reader, from a file to points, beside Orange."""

import csv
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measure import ORANGE, best_time, ms, print_table, versus
from lrgui.formats.tables.choice import guess_choice
from lrgui.formats.tables.points import read_points
from lrgui.formats.tables.reader import read_table

ORANGE_SCRIPT = """
import sys, timeit
from Orange.data import Table
print(min(timeit.repeat(lambda: Table(sys.argv[1]), number=1, repeat=3)))
"""

# name, rows, suffix, options of pandas's writer
CASES: list[tuple[str, int, str, dict[str, object]]] = [
    ("CSV", 100, "csv", {}),
    ("CSV", 10_000, "csv", {}),
    ("CSV", 1_000_000, "csv", {}),
    ("Quoted labels", 100_000, "csv", {"quoting": csv.QUOTE_NONNUMERIC}),
    ("Decimal commas", 100_000, "csv", {"sep": ";", "decimal": ","}),
    ("Spaces", 100_000, "txt", {"sep": " "}),
    ("Workbook", 20_000, "xlsx", {}),
]


def write(path: Path, rows: int, options: dict[str, object]) -> None:
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(rows, 2)), columns=["u", "v"]).assign(y=random.choice(["no", "yes"], rows))
    (frame.to_excel if path.suffix == ".xlsx" else frame.to_csv)(path, index=False, **options)


def read(path: Path) -> None:
    table = read_table(path, progress=lambda _share: None)
    read_points(table, guess_choice(table), lambda _share: None)


def longest_stall(path: Path) -> float:
    """How long another thread, such as the window's, has to wait for its turn."""
    worker, longest = threading.Thread(target=read, args=[path]), 0.0
    worker.start()
    while worker.is_alive():
        start = time.perf_counter()
        time.sleep(0.001)
        longest = max(longest, time.perf_counter() - start - 0.001)
    return longest


def orange(path: Path) -> float | None:
    return float(subprocess.check_output([ORANGE, "-c", ORANGE_SCRIPT, path])) if ORANGE else None


def rows() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        for name, size, suffix, options in CASES:
            path = Path(folder, f"table.{suffix}")
            write(path, size, options)
            times = versus(best_time(partial(read, path)), None if options else orange(path))
            yield [f"{name}, {size:,} rows", *times, ms(longest_stall(path))]


if __name__ == "__main__":
    print_table(
        "Reading a table (target: 2× at 1,000,000 rows)",
        ["File", "lrgui", "Orange", "Better by", "Longest freeze"],
        rows(),
    )
