"""Everything else that a person waits for in the window: until it is done and drawn, and the longest freeze."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QPushButton

import lrgui
from benchmarks.measure import mixed_table, ms, overlapping_classes, print_table
from benchmarks.window import Bench, wait
from lrgui.data.edits import Patch
from lrgui.formats.weights import TEXT_FORMATS, WEIGHT_FORMATS
from lrgui.views.tabs import TABS

SIZES = 2_000, 20_000  # points; the table has five times as many rows, of 20 features
REPORTS = ".txt", ".md", ".tex", ".csv", ".json"  # not imported, which would warm up their first use
Jobs = Iterator[tuple[str, Callable[[], object]]]


def timed(bench: Bench, job: Callable[[], object]) -> str:
    bench.settle()
    started = perf_counter()
    job()
    blocked = perf_counter() - started
    gaps = wait(
        lambda: bench.state.at_rest and perf_counter() > started + blocked + 0.05
    )  # a dialog may still be filling
    return f"{ms(max(bench.changed_at - started, blocked + gaps[0]))} ({ms(max(blocked, *gaps))})"


def shown(bench: Bench, kind: type[QDialog] = QDialog) -> QDialog | None:
    return next((dialog for dialog in bench.window.findChildren(kind) if dialog.isVisible()), None)


def named(bench: Bench, command: str, path: Path) -> Callable[[], object]:
    """Open the command's dialog. What is left to do is to accept the name."""
    bench.window.commands[command].trigger()
    dialog = shown(bench, QFileDialog)
    dialog.selectFile(str(path))
    if field := dialog.findChild(QLineEdit, "fileNameEdit"):
        field.setText(str(path))
    return dialog.accept


def looking(bench: Bench) -> Jobs:
    window = bench.window
    for menu in window.menus:
        yield f"Open the {menu.objectName().replace('_', ' ')}", partial(menu.popup, window.pos())
        menu.hide()
    for command in ("model_settings", "type_weights", "rename_class", "open", "export_weights", "keys", "about"):
        yield f"Show {command.replace('_', ' ')}", window.commands[command].trigger
        (QApplication.activePopupWidget() or shown(bench)).close()
    for tab in [*list(TABS)[1:], "training"]:
        yield f"Switch to the {tab} tab", partial(bench.state.view.show_tab, tab)
    for theme in ("dark", "light"):
        yield f"Switch to the {theme} theme", partial(window.appearance.set_theme, theme)
    for code, name in (("zh", "Chinese"), ("en", "English")):
        yield f"Switch to {name}", partial(window.appearance.set_language, code)
    yield "Present", partial(window.appearance.present, True)
    yield "Stop presenting", partial(window.appearance.present, False)
    yield "Start a lesson", partial(window.lessons.start_named, "1")
    yield "Turn its page", partial(window.lessons.turn, 1)
    yield "Leave it", window.lessons.leave
    yield "Open the lesson editor", window.commands["author_show"].trigger
    window.authoring.hide()


def editing(bench: Bench, folder: Path) -> Jobs:
    window, state = bench.window, bench.state
    yield "Add a point", partial(state.document.patch, Patch.adding(state.data, np.zeros((1, 2)), 0))
    for command in ("undo", "redo", "clear"):
        yield command.title(), window.commands[command].trigger
    yield "Undo Clear", window.commands["undo"].trigger
    yield "Autosave", window.workspace.autosave.keep_now
    yield "Save", named(bench, "save_as", folder / "scene.lrgui")
    yield "Open the scene", partial(window.opener.open, folder / "scene.lrgui")


def exporting(bench: Bench, folder: Path) -> Jobs:
    commands = bench.window.commands
    files = [("export_weights", f"weights{suffix}") for suffix in WEIGHT_FORMATS]
    files += [("save_report", f"report{suffix}") for suffix in REPORTS]
    files += [("save_figure", f"plots{suffix}") for suffix in (".png", ".pdf", ".svg")]
    files += [("export_points", "points.csv"), ("export_history", "loss.csv"), ("record", "run.gif")]
    for command, name in [*files, ("handout_run", "run.html")]:
        yield f"Write {name}", named(bench, command, folder / name)
        assert (folder / name).exists(), bench.state.view.notice
    for kind in TEXT_FORMATS:
        yield f"Copy the model as {kind}", commands[f"copy_{kind}"].trigger
    yield "Copy all plots", commands["copy_figure"].trigger


def opening(bench: Bench, folder: Path) -> Jobs:
    window, data = bench.window, bench.state.data
    design, weights = np.column_stack([np.ones(len(data)), data.x]), [np.zeros(3)]
    for _ in range(1_000):
        weights.append(weights[-1] - 0.1 * design.T @ (1 / (1 + np.exp(-design @ weights[-1])) - data.y) / len(data))
    np.savetxt(folder / "history.csv", weights, delimiter=",")
    yield "Open a history of 1,000 steps", partial(window.opener.open, folder / "history.csv")
    assert bench.state.homework.history, bench.state.view.notice

    table = mixed_table(5 * len(data), 20)
    np.savetxt(folder / "table.csv", np.column_stack([*table.values()]), "%g", ",", header=",".join(table), comments="")
    yield "Open a table, to its dialog", partial(window.opener.open, folder / "table.csv")
    buttons = {button.text(): button for button in shown(bench).findChildren(QPushButton)}
    yield "Untick its columns", buttons["Tick none"].click
    yield "Tick them all", buttons["Tick all"].click
    bench.state.playback.hold(True)  # descent would go on for seconds
    yield "Open them", buttons["Open"].click
    yield "Show the columns", window.findChild(QPushButton, "columns_button").click
    QApplication.activePopupWidget().close()
    yield "Write the table's report", named(bench, "save_report", folder / "table.md")
    yield "Save the table's scene", named(bench, "save_as", folder / "table.lrgui")


def showing(points: int) -> str:
    """`lrgui.show` beside this process's own Qt, until its window is up. Elsewhere, add the start of the window."""

    def close() -> None:
        (window := next(each for each in QApplication.topLevelWidgets() if each.isVisible())).repaint()
        times.append(perf_counter())
        window.close()

    x, y = overlapping_classes(points)
    QTimer.singleShot(0, close)
    times = [perf_counter()]
    lrgui.show(x, y)
    return ms(times[1] - times[0])


def rows(sizes: list[int]) -> Iterator[list[str]]:
    table: dict[str, list[str]] = {}
    for points in sizes:
        with Bench() as bench, tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            bench.load(points, optimizer="newton")
            for jobs in (looking(bench), editing(bench, folder), exporting(bench, folder), opening(bench, folder)):
                for title, job in jobs:
                    table.setdefault(title, []).append(timed(bench, job))
        table.setdefault("`lrgui.show`", []).append(showing(points))
    for title, cells in table.items():
        yield [title, *cells]


if __name__ == "__main__":
    sizes = [int(each) for each in sys.argv[1:]] or SIZES
    title = "Other jobs: until done and drawn (longest freeze). The first column includes first use"
    print_table(title, ["Job", *(f"{points:,} points" for points in sizes)], rows(sizes))
