"""The jobs that Orange can do too, and the click."""

import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QEvent, QPointF

from benchmarks.frames import ENDLESS, watch
from benchmarks.measure import ORANGE, ask, ms, print_table, versus, write_csv
from benchmarks.window import LEFT, Bench, wait


def mebibytes(amount: float) -> str:
    return f"{amount:,.0f} MiB"


def click(bench: Bench, turn: int) -> tuple[float, float]:
    """Seconds until the point is on the screen, and until the optimum is too."""
    state, count = bench.state, len(bench.state.data)
    at = bench.window.canvas.frame.box.topLeft() + QPointF(20 + 30 * turn, 20)
    started = perf_counter()
    bench.mouse(QEvent.Type.MouseButtonPress, at, LEFT)
    bench.mouse(QEvent.Type.MouseButtonRelease, at)
    assert len(state.data) == count + 1
    wait(lambda: bench.shown.data is state.data)
    point = bench.painted_at - started
    wait(lambda: (shown := bench.shown.snapshot).scene is state.document.scene and shown.fit.status == "converged")
    optimum = bench.painted_at - started
    bench.settle()
    return point, optimum


def clicks(bench: Bench, points: int) -> list[float]:
    bench.load(points, optimizer="newton")
    bench.settle()
    return [statistics.median(times) for times in zip(*(click(bench, turn) for turn in range(7)), strict=True)]


def rows() -> Iterator[list[str]]:
    launches = [(ask(sys.executable, "launch"), ask(ORANGE, "orange", "start")) for _ in range(4)]
    ours, theirs = (min(runs, key=lambda run: run.get("start", 0)) for runs in zip(*launches, strict=True))
    yield ["Start to first painted window", *versus(ours["start"], theirs.get("start")), "3×"]
    yield ["Memory when idle", *versus(ours["idle"], theirs.get("idle"), mebibytes), "2×"]
    with Bench() as bench:
        times = {points: clicks(bench, points) for points in (100, 10_000, 100_000, 1_000_000)}
        bench.load(200, **ENDLESS)
        step = 1 / watch(bench)[2]
    for points, target in ((100, "5×"), (10_000, "20×"), (100_000, "50×")):
        edit = ask(ORANGE, "orange", "edit", points)
        yield [f"Edit to new optimum drawn, {points:,} points", *versus(times[points][1], edit.get("edit")), target]
    yield ["Edit to new optimum drawn, 1,000,000 points", *versus(times[1_000_000][1], None), ""]
    for points, (point, _) in times.items():
        yield [f"Click to point drawn, {points:,} points", ms(point), "", "", "17 ms" if points < 1e6 else "50 ms"]
    theirs = ask(ORANGE, "orange", "descend", 200).get("step")
    yield ["Descent steps a second, 200 points", *versus(step, theirs, lambda each: f"{1 / each:,.0f}"), "20,000"]
    with tempfile.TemporaryDirectory() as folder:
        opened = ask(sys.executable, "launch", write_csv(Path(folder, "million.csv"), 1_000_000))
    yield ["Open a CSV of 1,000,000 rows, to the first step", *versus(opened["opened"], None), ""]
    peaks = versus(opened["peak"], edit.get("peak"), mebibytes)
    yield ["Peak memory, 1,000,000 points (Orange: 100,000)", *peaks, "500 MiB"]


if __name__ == "__main__":
    print_table("Beside Orange", ["Work", "lrgui", "Orange", "Better by", "Target"], rows())
