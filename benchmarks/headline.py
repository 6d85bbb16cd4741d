"""The jobs that Orange can do too, the click and the tick."""

import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QTableView

from benchmarks.frames import ENDLESS, watch
from benchmarks.measure import ORANGE, ask, mixed_table, ms, print_table, versus, write_csv
from benchmarks.window import LEFT, Bench, wait
from lrgui.core.settings import Settings
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.source import chosen_from
from lrgui.formats.tables.choice import Choice
from lrgui.formats.tables.reader import read_table
from lrgui.training.pace import FLAT_OUT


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
    return point, optimum_drawn(bench) - started


def optimum_drawn(bench: Bench) -> float:
    """Wait for it, and give the time."""

    def done() -> bool:
        snapshot = bench.shown.snapshot
        return snapshot.scene is bench.state.document.scene and snapshot.fit.status == "converged"

    if not done():  # to wait could let in a later paint
        wait(done)
    drawn = bench.painted_at
    bench.settle()
    return drawn


def clicks(bench: Bench, points: int) -> list[float]:
    bench.load(points, optimizer="newton")
    bench.settle()
    return [statistics.median(times) for times in zip(*(click(bench, turn) for turn in range(7)), strict=True)]


def ticks(bench: Bench, size: int, features: int) -> float:
    """Seconds from ticking a column off or on, in the popover, until the new optimum is drawn."""
    state, columns, times = bench.state, mixed_table(size, features), []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        np.savetxt(path, np.column_stack(list(columns.values())), "%.8g", ",", header=",".join(columns), comments="")
        chosen = chosen_from(read_table(path), Choice(tuple(range(features)), features), None)
    state.playback.set_pace(FLAT_OUT)
    state.restore(SavedScene(Scene(chosen.data, Settings(optimizer="newton")), source=chosen.source))
    bench.settle()
    bench.window.findChild(QAbstractButton, "columns_button").click()
    listed = next(each for each in bench.window.findChildren(QTableView) if each.isVisible())
    for turn in range(8):
        listed.setCurrentIndex(listed.model().index(turn // 2, 0))
        bench.settle()
        before, started = state.data, perf_counter()
        QTest.keyClick(listed, Qt.Key.Key_Space)
        wait(lambda before=before: state.data is not before)
        wait(lambda: bench.shown.points is state.data)
        times.append(optimum_drawn(bench) - started)
    listed.window().close()
    return statistics.median(times)


def rows() -> Iterator[list[str]]:
    launches = [(ask(sys.executable, "launch"), ask(ORANGE, "orange", "start")) for _ in range(4)]
    ours, theirs = (min(runs, key=lambda run: run.get("start", 0)) for runs in zip(*launches, strict=True))
    yield ["Start to first painted window", *versus(ours["start"], theirs.get("start")), "3×"]
    yield ["Memory when idle", *versus(ours["idle"], theirs.get("idle"), mebibytes), "2×"]
    with Bench() as bench:
        times = {points: clicks(bench, points) for points in (100, 10_000, 100_000, 1_000_000)}
        bench.load(200, **ENDLESS)
        step = 1 / watch(bench)[2]
        tick = ticks(bench, 10_000, 20)
    for points, target in ((100, "5×"), (10_000, "20×"), (100_000, "50×")):
        edit = ask(ORANGE, "orange", "edit", points)
        yield [f"Edit to new optimum drawn, {points:,} points", *versus(times[points][1], edit.get("edit")), target]
    yield ["Edit to new optimum drawn, 1,000,000 points", *versus(times[1_000_000][1], None), ""]
    for points, (point, _) in times.items():
        yield [f"Click to point drawn, {points:,} points", ms(point), "", "", "17 ms" if points < 1e6 else "50 ms"]
    yield ["Tick a column to new optimum drawn, 10,000 × 20", ms(tick), "", "", "50 ms"]
    theirs = ask(ORANGE, "orange", "descend", 200).get("step")
    yield ["Descent steps a second, 200 points", *versus(step, theirs, lambda each: f"{1 / each:,.0f}"), "20,000"]
    with tempfile.TemporaryDirectory() as folder:
        opened = ask(sys.executable, "launch", write_csv(Path(folder, "million.csv"), 1_000_000))
    yield ["Open a CSV of 1,000,000 rows, to the first step", *versus(opened["opened"], None), ""]
    peaks = versus(opened["peak"], edit.get("peak"), mebibytes)
    yield ["Peak memory, 1,000,000 points (Orange: 100,000)", *peaks, "500 MiB"]


if __name__ == "__main__":
    print_table("Beside Orange", ["Work", "lrgui", "Orange", "Better by", "Target"], rows())
