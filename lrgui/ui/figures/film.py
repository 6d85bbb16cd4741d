"""Recording a run as an animated GIF. It is trained again out of sight, so the user's own window is left alone."""

import threading
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer

from lrgui.app.jobs import part
from lrgui.app.view import Notice
from lrgui.core.messages import InputError, tr
from lrgui.drawing.live import LiveState
from lrgui.formats.gif import Pixels, write_gif
from lrgui.formats.tables.table import Progress
from lrgui.training.pace import FLAT_OUT
from lrgui.training.snapshot import Fit
from lrgui.ui.figures import Names
from lrgui.ui.figures.still import Figure, as_pixels
from lrgui.ui.files.progress import run_with_progress
from lrgui.ui.panels.plot_area import PlotArea
from lrgui.views.tabs import OPTIONS

MOST_FRAMES = 60
WIDTH = 1280  # pixels, at the most
COLOURS = 127  # more would add much to the file and little to the eye
LONG_RUN = 2_000  # a run that has not come to rest is filmed this far, or as far as the user took it
FILM_MS, FIRST_MS, LAST_MS = 5_000, 700, 2_000


def filmed_steps(last: int, most: int = MOST_FRAMES) -> list[int]:
    """Every step at first, when most happens, and then ever fewer."""
    if last < most:
        return list(range(last + 1))
    return np.unique(np.round(np.geomspace(8, last + 8, most) - 8).astype(int)).tolist()  # type: ignore[no-any-return]


def durations(count: int) -> list[int]:
    """A GIF counts in hundredths of a second."""
    each = min(FIRST_MS, round(FILM_MS / count, -1))
    return [FIRST_MS, *[int(each)] * (count - 2), LAST_MS][-count:]


class Recording(QObject):
    """From the weights that the timeline starts with. Frames are drawn here, while a job waits to write them."""

    def __init__(self, shown: PlotArea, fit: Fit, names: Names, path: Path) -> None:
        super().__init__(window := shown.window())
        self._names, self._path, self._say = names, path, shown.state.view.say
        self._frames: list[Pixels] = []
        self._share = self._ratio = 0.0
        self._filmed = threading.Event()
        self._state = _hidden_copy(shown.state, fit)
        self._plot_area = PlotArea(self._state, shown.split, lambda _: None)
        self._plot_area.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self._plot_area.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._plot_area.setStyleSheet(window.styleSheet())
        self._plot_area.resize(shown.size())
        self._plot_area.show()
        self._filming = self._film(max(LONG_RUN, fit.last_step - int(fit.trace.steps[0])))
        text = tr("Recording {name}", name=path.name)
        self._job = run_with_progress(shown.state, window, text, self._write, self._written)
        self._job.on_over.append(self._clean_up)
        self._timer = QTimer(self, interval=2)
        self._timer.timeout.connect(self._advance)
        self._timer.start()

    def _film(self, most_steps: int) -> Generator[None, None, None]:
        """It yields whenever it has to wait."""
        state = self._state
        while not (state.playback.caught_up and (fit := state.fit) and (fit.resting or fit.step >= most_steps)):
            if state.at_rest:
                return
            yield
        steps = filmed_steps(fit.step)
        for step in steps:
            state.playback.seek(step)
            while not state.at_rest:
                yield
            if figure := Figure.of(self._plot_area, self._names):  # some pages have nothing to show at step 0
                self._ratio = self._ratio or min(1.5, WIDTH / figure.size.width())
                self._frames.append(as_pixels(figure.image(self._ratio)))
            self._share += 1 / len(steps)

    def _advance(self) -> None:
        try:
            if next(self._filming, True):
                self._clean_up()
        except Exception:
            self._job.stop()
            raise

    def _clean_up(self) -> None:
        if not self._filmed.is_set():
            self._timer.stop()
            self._filming.close()
            self._state.close()
            self._plot_area.deleteLater()
            self.deleteLater()
            self._filmed.set()

    def _write(self, progress: Progress) -> None:
        """On the job's thread."""
        try:
            while not self._filmed.wait(0.03):
                progress(0.7 * self._share)
            progress(0.7)
            if not self._frames:
                raise InputError(tr("This plot shows nothing during the run, so there is nothing to record."))
            _to_one_size(self._frames)
            write_gif(self._path, self._frames, durations(len(self._frames)), part(progress, 0.7, 1), COLOURS)
        finally:
            self._frames = []

    def _written(self, _: None) -> None:
        self._say(Notice(tr("Saved {name}.", name=self._path.name)))


def _to_one_size(frames: list[Pixels]) -> None:
    """A legend or a table may gain a line during the run. The other frames get more of their margin."""
    height, width, _ = np.max([frame.shape for frame in frames], axis=0)
    for at, frame in enumerate(frames):
        frames[at] = np.pad(frame, ((0, height - frame.shape[0]), (0, width - frame.shape[1]), (0, 0)), "edge")


def _hidden_copy(shown: LiveState, fit: Fit) -> LiveState:
    state = LiveState(OPTIONS)
    state.look = shown.look
    state.playback.set_pace(FLAT_OUT)
    state.homework.known = shown.homework.known
    state.restore(replace(shown.saved(), model=fit.problem.model(fit.trace.thetas[0]), step=0, playing=True))
    state.view.selected, state.view.chosen = shown.view.selected, shown.view.chosen
    state.view.pinned = shown.view.pinned
    return state
