"""`lrgui fit` on large tables beside pandas and scikit-learn, and every reader at two sizes."""

import csv
import gc
import io
import multiprocessing
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, redirect_stderr
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
from sklearn.linear_model import LogisticRegression

from benchmarks.measure import best_time, memory, mixed_table, ms, print_table, versus
from lrgui.cli import main
from lrgui.data.scene import Scene
from lrgui.formats.histories import read_history
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import read_scene, write_scene
from lrgui.formats.source import Chosen, chosen_from
from lrgui.formats.tables.choice import guess_choice
from lrgui.formats.tables.reader import read_table

# name, rows, numbers, categories, decimals
LARGE = [
    ("1,000,000 × 2, 17 digits", 1_000_000, 2, 0, None),
    ("1,000,000 × 2, short numbers", 1_000_000, 2, 0, 2),
    ("100,000 × 30, five of them words", 100_000, 25, 5, 4),
]


def fit(path: Path) -> None:
    assert main(["fit", str(path), "--label", "y", "-o", "weights.json"]) == 0


def predict(path: Path) -> None:
    with redirect_stderr(io.StringIO()):  # the accuracy
        assert main(["predict", "weights.json", str(path), "-o", "predictions.csv"]) == 0


def peer(path: Path) -> None:
    table = pd.read_csv(path)
    x = pd.get_dummies(table.drop(columns="y"), drop_first=True, dtype=float)
    LogisticRegression(C=np.inf, solver="newton-cholesky").fit(x, table.y)


def _peak(work: Callable[[Path], None], path: Path) -> float:
    work(Path("small.csv"))  # loads all that it needs
    Path("/proc/self/clear_refs").write_text("5")  # forgets the peak so far
    idle = memory()
    work(path)
    return memory("VmHWM") - idle


def peak(work: Callable[[Path], None], path: Path) -> float:
    """In MiB above idle, in a new process."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_peak, work, path).result()


def large_rows() -> Iterator[list[str]]:
    for name, size, numbers, categories, decimals in LARGE:
        frame, path = pd.DataFrame(mixed_table(size, numbers, categories)), Path("large.csv")
        frame = frame.round(decimals) if decimals else frame
        frame.to_csv(path, index=False)
        frame[:1000].to_csv("small.csv", index=False)
        ours, theirs = np.min([[best_time(partial(work, path)) for work in (fit, peer)] for _ in range(2)], axis=0)
        own_size = max(8 * frame.size, path.stat().st_size) / 2**20
        peaks = [peak(work, path) for work in (fit, predict, peer)]
        yield [name, *versus(ours, theirs), f"{own_size:.0f} MiB", *(f"{each / own_size:.1f}×" for each in peaks)]


def read(path: Path) -> Chosen:
    """As the window does."""
    table = read_table(path, progress=lambda _share: None)
    return chosen_from(table, guess_choice(table), None, lambda _share: None)


def write_arff(frame: pd.DataFrame, path: Path) -> None:
    kinds = {name: "real" if name[0] == "x" else str(set(column.tolist())) for name, column in frame.items()}
    header = "".join(f"@attribute {name} {kind}\n" for name, kind in kinds.items())
    path.write_text(f"@relation r\n{header}@data\n{frame.to_csv(index=False, header=False)}")


def write_as_scene(frame: pd.DataFrame, path: Path) -> None:
    frame.to_csv(path, index=False)
    chosen = read(path)
    write_scene(SavedScene(Scene(chosen.data), source=chosen.source), path)


def write_log(frame: pd.DataFrame, path: Path) -> None:
    path.write_text("".join(f"step {k}: w = {row}\n" for k, row in enumerate(frame.iloc[:, :3].to_numpy().tolist())))


to_csv = partial(pd.DataFrame.to_csv, index=False)
READERS = [
    ("CSV", "csv", to_csv, read),
    ("Quoted words", "csv", partial(to_csv, quoting=csv.QUOTE_NONNUMERIC), read),
    ("Decimal commas", "csv", partial(to_csv, sep=";", decimal=","), read),
    ("Spaces", "txt", partial(to_csv, sep=" "), read),
    ("Excel", "xlsx", partial(pd.DataFrame.to_excel, index=False), read),
    ("SPSS", "sav", pyreadstat.write_sav, read),
    ("Stata", "dta", pyreadstat.write_dta, read),
    ("ARFF", "arff", write_arff, read),
    ("NumPy", "npy", lambda frame, path: np.save(path, frame.select_dtypes("number")), read),
    ("A scene with its table", "lrgui", write_as_scene, read_scene),
    ("A history of three weights", "csv", lambda frame, path: to_csv(frame.iloc[:, :3], path), read_history),
    ("The same, printed", "txt", write_log, read_history),
]


def longest_freeze(work: Callable[[], object]) -> float:
    """How long another thread, such as the window's, has to wait for its turn."""
    worker, longest, last = threading.Thread(target=work), 0.0, time.perf_counter()
    worker.start()
    while worker.is_alive():
        time.sleep(0.001)
        longest, last = max(longest, time.perf_counter() - last), time.perf_counter()
    return longest


def reader_rows() -> Iterator[list[str]]:
    for name, suffix, write, reader in READERS:
        times, work = [], partial(reader, path := Path(f"table.{suffix}"))
        for size in (10_000, 100_000):
            write(pd.DataFrame(mixed_table(size, 8, 1)).round(4), path)
            gc.collect()  # what the writer left would be timed as a freeze
            times.append(ms(best_time(work)))
        yield [name, *times, ms(longest_freeze(work))]


if __name__ == "__main__":
    sys.setswitchinterval(0.0005)  # as in the window
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        print_table(
            "`lrgui fit`, start-up aside (targets: 1×, and a peak of memory within 3× the file or its array)",
            ["Table", "lrgui", "pandas and scikit-learn", "Better by", "Size", "Peak: fit", "predict", "peer"],
            large_rows(),
        )
        print_table("Reading ten columns", ["File", "10,000 rows", "100,000 rows", "Longest freeze"], reader_rows())
