"""The share of a class that was observed, against the probability that the model gave it."""

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtGui import QMouseEvent

from lrgui.app.ranges import padded, round_up, steady_range
from lrgui.app.text import GLYPHS, number
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.views.common.numbers import training_point
from lrgui.views.decision.numbers.fit import Calibration

MARKER = 12  # pixels, for a group of the average size
CROWDED = 0.25  # the share of the axis that the groups must span, or it closes in on them
REACH = 16  # pixels from a group, within which the pointer asks about it


class CalibrationPlot(Plot):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "calibration", tr("Calibration"), tr("predicted probability"), tr("observed share"))
        self.calibration: Calibration | None = None
        self._pointed: int | None = None  # a group
        self._close_up = False
        self.setMinimumHeight(self.look.px(146))

    def show_calibration(self, calibration: Calibration) -> None:
        self.calibration, sizes = calibration, calibration.groups.sizes.astype(int)
        self.x_title = tr("predicted probability of {glyph}", glyph=GLYPHS[calibration.class_id])
        size = f"{sizes[0]:,}" if sizes.min() == sizes.max() else f"{sizes.min():,}–{sizes.max():,}"
        self.caption = tr("groups of {size}, with 95% intervals", size=size)
        # In the whole square, a rare class would be squeezed into a corner, and a weak model into one blob.
        predicted, (low, high) = calibration.predicted, calibration.interval
        top = min(1.0, round_up(max(predicted.max(), high.max())))
        self._close_up = bool(0 < np.ptp(predicted) < CROWDED * top)
        if self._close_up:
            across = steady_range(self.frame.view[0], *padded(predicted.min(), predicted.max(), 0.06))
            heights = padded(min(low.min(), predicted.min()), max(high.max(), predicted.max()), 0.06)
            self.set_view(across, steady_range(None, *heights, 0))
        else:
            self.set_view((-0.04 * top, 1.04 * top), (-0.09 * top, 1.09 * top))

    def refresh(self) -> None:
        self.y_title = tr("observed share") if self.height() > self.look.px(176) else tr("observed")

    def depends_on(self) -> object:
        return self.calibration, self._pointed, self.state.view.hovered

    def draw(self, sketch: Sketch) -> None:
        if not (calibration := self.calibration):
            return
        theme, x, y, sizes = sketch.theme, calibration.predicted, calibration.observed, calibration.groups.sizes
        colour, (low, high) = theme.classes[calibration.class_id], calibration.interval
        sketch.curve(ends := np.clip([sketch.left, sketch.right], 0, 1), ends, theme.muted, 1.2, dashed=True)
        sketch.segments(x, low, x, high, faded(colour, 0.6), 2)
        diameters = np.clip(MARKER * np.sqrt(sizes / sizes.mean()), 7, 22).round()
        for at in np.argsort(-sizes):
            sketch.dots(x[at], y[at], colour, diameters[at])
        if (at := self._lit_group(calibration)) is not None:
            sketch.highlight(x[at], y[at], diameters[at] + 9)
            sketch.keep_clear(x[at], y[at], diameters[at] + 9)
            text = tr("{count:,} of {size:,} = {share}; predicted {p}").format(
                count=round(y[at] * sizes[at]), size=int(sizes[at]), share=number(y[at]), p=number(x[at])
            )
            sketch.label_at(text, [], theme.accent, needed=True)
        for across, up in zip(np.tile(x, 8).tolist(), np.linspace(low, high, 8).ravel().tolist(), strict=True):
            sketch.keep_clear(across, up)
        if self._close_up:  # the bars leave no room along the line
            sketch.label(tr("dashed: as predicted"), sketch.left, sketch.top, theme.muted, [(1, 1)])
            return
        along = sketch.right * np.array([0.75, 0.85, 0.65, 0.5, 0.35, 0.2])
        sketch.label_at(tr("as predicted"), sketch.frame.points(along, along), theme.muted, [(1, 1), (-1, -1)])

    def _lit_group(self, calibration: Calibration) -> int | None:
        """The one under the pointer, or the one that holds the hovered point."""
        if self._pointed is not None and self._pointed < len(calibration.groups):
            return self._pointed
        row = training_point(calibration.problem, self.state.view.hovered)
        return None if row is None else calibration.group_of(row)

    def _point_at(self, group: int | None) -> None:
        if group != self._pointed:
            self._pointed = group
            self.state.redraw()

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if calibration := self.calibration:
            offsets = self.frame.pixels(calibration.predicted, calibration.observed) - event.position().toTuple()
            distances = np.hypot(*offsets.T)
            self._point_at(int(distances.argmin()) if distances.min() <= self.look.px(REACH) else None)

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)
