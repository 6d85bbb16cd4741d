"""Teaching, writing and handing out a lesson. Name `course`, `moves`, `editor` or `handouts` to time only that."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np
from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QSignalSpy, QTest
from PySide6.QtWidgets import QWidget

from benchmarks.measure import ms, print_table
from benchmarks.window import Bench, wait
from lrgui.formats.scenes import write_scene
from lrgui.lessons.course import course
from lrgui.lessons.writer import editable, write_lesson


class Paints(QObject):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self.times: list[float] = []
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            self.times.append(perf_counter())
        return False


def freeze(bench: Bench, job: Callable[[], object], until: Callable[[], object] = lambda: True) -> float:
    """The longest that the window is away, from the job until the second frame after it."""
    frames, started = QSignalSpy(bench.state.frame), perf_counter()
    job()
    blocked = perf_counter() - started
    gaps = wait(lambda: until() and (frames.count() > 2 or bench.state.at_rest))
    return max(blocked + gaps[0], *gaps)


def teaching() -> Iterator[list[str]]:
    def press(command: str, until: Callable[[], object] = lambda: True) -> float:
        return freeze(bench, bench.window.commands[command].trigger, until)

    with Bench(1366, 768) as bench:
        bench.load(200, optimizer="newton")
        bench.settle()
        yield ["The first derivation", ms(press("derive_gradient", lambda: bench.state.at_rest))]
    with Bench(1366, 768) as bench:
        press("present")
        bench.window.resize(1366, 768)
        yield ["Open the first lesson", ms(press("lesson_line"))]
        for name in ("Show everything", "Back to the lesson"):
            yield [name, ms(press("lesson_everything"))]
        turns = []
        while bench.window.lessons.can_turn(1):
            turns.append(press("lesson_next"))
        yield [f"PageDown through the course, {len(turns)} times: median {ms(np.median(turns))}", ms(max(turns))]


def moves() -> Iterator[list[str]]:
    with Bench(1366, 768) as bench:
        player, rates = bench.window.lessons, []
        player.start_named("sigmoid")
        wait(lambda: bench.state.at_rest)
        fade = bench.window.findChild(QWidget, "stage_transition")
        paints = Paints(fade)
        while player.name == "sigmoid":
            paints.times.clear()
            player.turn(1)
            wait(fade.isHidden)
            if paints.times:
                rates.append((len(paints.times) - 1) / np.ptp(paints.times))
        yield [f"{len(rates)} moves: the median and the least", f"{np.median(rates):.0f}, {min(rates):.0f}"]


def editor() -> Iterator[list[str]]:
    with Bench(1366, 768) as bench, tempfile.TemporaryDirectory() as folder:
        authoring, path = bench.window.authoring, Path(folder, "own.toml")

        def field(name: str) -> QWidget:
            return bench.window.findChild(QWidget, f"author_{name}")

        bench.load(10_000, features=10, optimizer="newton")
        bench.settle()
        for name, job in {
            "Add a view of 10,000 × 10": authoring.add_view,
            "Add another": authoring.add_view,
            "Delete it": lambda: authoring.draft.delete(),
            "Type a letter": lambda: QTest.keyClicks(field("question"), "a"),
            "Type a formula": lambda: QTest.keyClicks(field("formula"), "x"),
            "List the derivations": lambda: field("derivation").showPopup() or field("derivation").hidePopup(),
            "Save": partial(authoring.save, lambda write: write(path)),
            "Try it": authoring.try_out,
            "Back to the editor": authoring.show,
            "Edit a built-in lesson": partial(authoring.edit_built_in, "validation"),
            "Edit the saved lesson": partial(authoring.edit_file, path),
            "Play the saved lesson": partial(bench.window.opener.open, path),
        }.items():
            end = perf_counter() + 0.5  # a step is checked after a pause in typing
            yield [name, ms(freeze(bench, job, lambda end=end: perf_counter() > end and bench.state.at_rest))]


def handouts() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        keys, sources = editable(course()["sigmoid"].read_bytes()), {}
        for times in (1, 10):
            sources[f"A lesson of {6 * times} steps"] = path = Path(folder, f"{times}.toml")
            write_lesson(keys | {"step": keys["step"][:6] * times}, path)
        with Bench() as bench:
            for points in (200, 2_000):
                bench.load(points, playing=False)
                sources[f"A run on {points:,} points"] = path = Path(folder, f"{points}.lrgui")
                write_scene(bench.state.saved(), path)
        for name, path in sources.items():
            started = perf_counter()
            subprocess.run([sys.executable, "-m", "lrgui", "handout", path], check=True, stdout=subprocess.DEVNULL)
            yield [name, ms(perf_counter() - started)]


TABLES = {
    "course": ("Teaching at 1366×768", "Longest freeze", teaching),
    "moves": ("Between steps", "Frames/s", moves),
    "editor": ("The lesson editor", "Longest freeze", editor),
    "handouts": ("lrgui handout", "From start to exit", handouts),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or TABLES:
        title, column, rows = TABLES[name]
        print_table(title, ["Job", column], rows())
