"""Frames a second of the two 3-D views at 1920×1080, while training flat out and while they are dragged."""

from collections.abc import Iterator
from time import perf_counter

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPointF
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from benchmarks.frames import ENDLESS
from benchmarks.measure import print_table
from benchmarks.window import LEFT, NONE, PLAIN, Bench, wait
from lrgui.drawing.plot import Plot
from lrgui.views.tabs import OPTIONS

PAGES = {"probability_surface": "likelihood", "loss_surface": "landscape"}


class Paints(QObject):
    count = 0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.count += event.type() == QEvent.Type.Paint
        return False


def frames(viewport: QWidget, *, dragged: bool, seconds: float = 1) -> str:
    def mouse(kind: QEvent.Type) -> None:
        at, button = QPointF(perf_counter() % 4 * 225, 300), NONE if kind == QEvent.Type.MouseMove else LEFT
        if dragged:
            QCoreApplication.sendEvent(viewport, QMouseEvent(kind, at, viewport.mapToGlobal(at), button, LEFT, PLAIN))

    def act(until: float) -> bool:
        mouse(QEvent.Type.MouseMove)
        return perf_counter() > until

    mouse(QEvent.Type.MouseButtonPress)
    warm = perf_counter() + 0.4
    wait(lambda: act(warm), every=8)
    viewport.installEventFilter(paints := Paints())
    end = perf_counter() + seconds
    elapsed = wait(lambda: act(end), every=8).sum()
    mouse(QEvent.Type.MouseButtonRelease)
    return f"{paints.count / elapsed:.0f}"


def rows() -> Iterator[list[str]]:
    with Bench(1920, 1080) as bench:
        for page, tab in PAGES.items():
            bench.state.view.tab = tab
            bench.state.view.choose(OPTIONS[f"{tab}_page"], page)
            for points in (40, 2_000, 1_000_000):
                bench.load(points, **ENDLESS)
                wait(lambda page=page: (plot := bench.window.findChild(Plot, page)) and plot.terrain)
                viewport = bench.window.findChild(Plot, page).viewport()
                training = [frames(viewport, dragged=dragged) for dragged in (False, True)]
                bench.state.playback.toggle()
                yield [f"{page}, {points:,} points", *training, frames(viewport, dragged=True)]


if __name__ == "__main__":
    print_table("Frames a second", ["View", "Training", "and dragged", "Dragged at rest"], rows())
