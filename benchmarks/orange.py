"""Orange's Polynomial Classification and Gradient Descent widgets, the closest desktop peers.

This runs in Orange's own environment, with the arguments `start`, `edit POINTS` or `descend POINTS`.
"""

import json
import os
import statistics
import sys
import time

from AnyQt.QtCore import QEvent, QObject
from AnyQt.QtWidgets import QApplication, QGraphicsView
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, Table

from benchmarks.measure import memory, overlapping_classes


class Watched(QObject):
    def __init__(self, widget) -> None:
        super().__init__()
        self.widget, self.paints = widget, 0
        widget.findChild(QGraphicsView).viewport().installEventFilter(self)
        widget.resize(1366, 800)
        widget.show()
        self.await_paint()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.paints += event.type() == QEvent.Paint
        return False

    def await_paint(self) -> None:
        before = self.paints
        while self.paints == before:
            QApplication.processEvents()

    def show(self, points: int) -> float:
        """Seconds from new data to its boundary on the screen."""
        x, y = overlapping_classes(points)
        domain = Domain([ContinuousVariable(name) for name in "uv"], DiscreteVariable("y", ("0", "1")))
        table, started = Table.from_numpy(domain, x, y), time.perf_counter()
        self.widget.set_data(table)
        self.widget.handleNewSignals()
        self.await_paint()
        return time.perf_counter() - started


def main(job: str, points: str = "0") -> None:
    if job == "descend":
        from orangecontrib.educational.widgets.owgradientdescent import OWGradientDescent as Widget
    else:
        from orangecontrib.educational.widgets.owpolynomialclassification import OWPolynomialClassification as Widget
    os.environ["RESOURCE_NAME"] = "orange"  # without both names, PyQt5 can crash on X11 as it looks for one
    application = QApplication([])
    application.setApplicationName("orange")
    view = Watched(Widget())
    answer = {"painted_at": time.time(), "idle": memory()}
    if job == "edit":
        answer["edit"] = min(view.show(int(points) + extra) for extra in range(3 if int(points) < 50_000 else 2))
    if job == "descend":
        view.show(int(points))
        times = []
        for _ in range(30):
            started = time.perf_counter()
            view.widget.step()
            QApplication.processEvents()
            times.append(time.perf_counter() - started)
        answer["step"] = statistics.median(times)
    print(json.dumps(answer | {"peak": memory("VmHWM")}), flush=True)
    os._exit(0)  # tearing the widget down is not timed


if __name__ == "__main__":
    main(*sys.argv[1:])
