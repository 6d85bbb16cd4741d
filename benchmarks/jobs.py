"""Everything else that a person waits for in the window: until it is done and drawn, and the longest freeze."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np
from PySide6.QtWidgets import QFileDialog, QLineEdit

from benchmarks.measure import ms, print_table
from benchmarks.window import Bench, wait
from lrgui.data.edits import Patch
from lrgui.formats.weights import TEXT_FORMATS, WEIGHT_FORMATS
from lrgui.ui.figures.film import Recording
from lrgui.ui.files.autosave import Autosave
from lrgui.views.tabs import TABS

SIZES = 200, 2_000, 100_000


def timed(bench: Bench, job: Callable[[], object]) -> str:
    bench.settle()
    started = perf_counter()
    job()
    blocked = perf_counter() - started
    gaps = wait(lambda: bench.state.at_rest and not bench.window.findChild(Recording))
    return f"{ms(max(bench.changed_at - started, blocked))} ({ms(max(blocked, *gaps))})"


def named(bench: Bench, command: str, path: Path) -> Callable[[], object]:
    """Open the command's dialog. What is left to do is to accept the name."""
    bench.window.commands[command].trigger()
    dialog = next(dialog for dialog in bench.window.findChildren(QFileDialog) if dialog.isVisible())
    dialog.selectFile(str(path))
    if field := dialog.findChild(QLineEdit, "fileNameEdit"):
        field.setText(str(path))
    return dialog.accept


def jobs(bench: Bench, folder: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    window, state = bench.window, bench.state
    for tab in [*list(TABS)[1:], "training"]:
        yield f"Switch to the {tab} tab", partial(state.view.show_tab, tab)
    yield "Add a point", partial(state.document.patch, Patch.adding(state.data, np.zeros((1, 2)), 0))
    for command in ("undo", "redo", "clear"):
        yield command.title(), window.commands[command].trigger
    yield "Undo Clear", window.commands["undo"].trigger
    yield "Autosave", window.findChild(Autosave).keep_now
    yield "Save", named(bench, "save_as", folder / "scene.lrgui")
    yield "Open the scene", partial(window.opener.open, folder / "scene.lrgui")
    for suffix in WEIGHT_FORMATS:
        yield f"Export weights as {suffix}", named(bench, "export_weights", folder / f"weights{suffix}")
    for kind in TEXT_FORMATS:
        yield f"Copy the model as {kind}", window.commands[f"copy_{kind}"].trigger
    yield "Export points", named(bench, "export_points", folder / "points.csv")
    yield "Export the loss history", named(bench, "export_history", folder / "loss.csv")
    yield "Copy all plots", window.commands["copy_figure"].trigger
    for suffix in (".png", ".pdf"):
        yield f"Save all plots as {suffix}", named(bench, "save_figure", folder / f"plots{suffix}")
    yield "Record a GIF", named(bench, "record", folder / "run.gif")
    for theme in ("dark", "light"):
        yield f"Switch to the {theme} theme", partial(window.appearance.set_theme, theme)
    for code, name in (("zh", "Chinese"), ("en", "English")):
        yield f"Switch to {name}", partial(window.appearance.set_language, code)


def lesson_steps(bench: Bench) -> list[float]:
    """From turning the page to its first picture, through the whole course."""
    lessons, times = bench.window.lessons, []
    lessons.start_named("1")
    while lessons.can_turn(1):
        started = perf_counter()
        lessons.turn(1)
        wait(lambda: bench.state.playback.caught_up)
        bench.window.repaint()  # the stage may not be showing the canvas, whose paints are the ones watched
        times.append(perf_counter() - started)
    lessons.leave()
    return times


def rows() -> Iterator[list[str]]:
    table: dict[str, list[str]] = {}
    for points in SIZES:
        with Bench() as bench, tempfile.TemporaryDirectory() as folder:
            bench.load(points, optimizer="newton")
            for name, job in jobs(bench, Path(folder)):
                table.setdefault(name, [name]).append(timed(bench, job))
            assert len(list(Path(folder).iterdir())) == len(WEIGHT_FORMATS) + 6, "a file was not written"
    yield from table.values()
    with Bench() as bench:
        times = lesson_steps(bench)
    yield [f"Lesson step: median and slowest of {len(times)}", f"{ms(np.median(times))}, {ms(max(times))}", "", ""]


if __name__ == "__main__":
    title = "Other jobs: until done and drawn (longest freeze). The first column includes first use"
    print_table(title, ["Job", *(f"{points:,} points" for points in SIZES)], rows())
