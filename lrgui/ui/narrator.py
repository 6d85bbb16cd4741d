"""What a screen reader is told of the canvas: the state of training, the selected point and the equation."""

from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from lrgui.app.keys import on_a_mac
from lrgui.app.status import explanation, headline
from lrgui.core.messages import tr
from lrgui.views.canvas.canvas import Canvas
from lrgui.views.canvas.equation import equation, has_equation
from lrgui.views.canvas.numbers.projection import shown_model
from lrgui.views.canvas.numbers.wording import readout, row_title, row_values
from lrgui.views.common.layers import drawn, line_stands_alone

QUIET = 10.0  # seconds between descriptions of a run, each of which a reader may speak


class Narrator(QObject):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas, self._state = canvas, canvas.state
        self._told: object = None
        self._told_at, self._headline = 0.0, ""
        self._notice = ""
        self._after_a_drag = QTimer(self, singleShot=True, interval=200)
        self._after_a_drag.timeout.connect(self._follow)
        canvas.state.frame.connect(self._follow)
        self._describe()

    def _follow(self) -> None:
        state, view = self._state, self._state.view
        if (notice := view.notice.text if view.notice else "") != self._notice:
            self._notice = notice
            self._announce(notice)
        if QApplication.mouseButtons() != Qt.MouseButton.NoButton:  # a drag is described once it is over
            self._after_a_drag.start()
            return
        if not state.playback.caught_up:
            return
        running = state.playback.running
        numbers = None if running else (state.snapshot, self._canvas.least_squares.line)
        told = numbers, state.data, view.selected, drawn(view), view.active_class, view.tool, state.playback.playing
        if told != self._told or (running and monotonic() > self._told_at + QUIET):
            self._told, self._told_at = told, monotonic()
            self._describe()

    def _describe(self) -> None:
        state, canvas = self._state, self._canvas
        before, self._headline = self._headline, headline(state)[0]
        point, status = self._selected_point(), self._status()
        lines = [point, status, self._equation(), explanation(state).text]
        heard = canvas.accessibleDescription().splitlines()
        canvas.setAccessibleDescription("\n".join(" ".join(line.split()) for line in lines if line))
        if on_a_mac() or not canvas.hasFocus():  # or else the reader speaks the new description by itself
            if point and point not in heard and canvas.hasFocus():
                self._announce(point)
            elif before not in ("", self._headline) and not state.playback.running:
                self._announce(status)

    def _status(self) -> str:
        if not (fit := self._state.fit):
            return self._headline
        return tr(
            "{state}, step {step:,}, {correct:,} of {count:,} correct",
            state=self._headline,
            step=fit.step,
            correct=fit.correct,
            count=fit.problem.data.total,
        )

    def _equation(self) -> str:
        """Unless a lesson is holding it back."""
        if not has_equation(drawn(self._state.view)):
            return ""
        return "".join(text for text, _ in equation(self._state, line=self._canvas.least_squares.line))

    def _selected_point(self) -> str:
        state, data, layers = self._state, self._state.data, drawn(self._state.view)
        if (row := state.view.selected) is None or row >= len(data) or self._canvas.projector.outdated:
            return ""
        parts = [row_title(data, row), *row_values(data, row, self._canvas.projector.axes)[0]]
        model, class_ids = shown_model(state, self._canvas.projection)
        if model and "readout" in layers and not line_stands_alone(layers):
            parts += readout(model, class_ids, data.x[row], layers)[0]
        return tr("Selected: {point}", point=" ".join(", ".join(parts).split()))

    def _announce(self, text: str) -> None:
        from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

        if text and QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._canvas.window(), text))
