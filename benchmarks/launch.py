"""The `lrgui` command itself, watched until its window is painted and at rest. It may be given a table to open."""

import json
import os
import sys
import time

from lrgui import cli
from lrgui.ui import launch


def watched_application(make=launch.application):
    app = make()
    from PySide6.QtCore import QTimer

    QTimer.singleShot(0, lambda: watch(app))
    return app


def watch(app) -> None:
    window = next(widget for widget in app.topLevelWidgets() if hasattr(widget, "canvas"))
    painted = []
    draw = window.canvas.draw
    window.canvas.draw = lambda sketch: painted.append(draw(sketch))
    while not painted:
        app.processEvents()
    painted_at = time.time()

    from benchmarks.measure import memory
    from benchmarks.window import wait

    state = window.state
    if sys.argv[1:]:
        wait(lambda: state.fit)
        opened = time.time() - painted_at
        state.playback.set_pace(float("inf"))
        wait(lambda: state.at_rest)
    else:
        opened = 0
    answer = {"painted_at": painted_at, "opened": opened, "idle": memory(), "peak": memory("VmHWM")}
    window.close()
    print(json.dumps(answer), flush=True)
    os._exit(0)


launch.application = watched_application
cli.main()
