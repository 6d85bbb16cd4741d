"""Odds ratios with their 95% intervals, on a logarithmic axis."""

from math import log

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent, QPainter

from lrgui.app.ranges import padded, round_up
from lrgui.core.messages import tr
from lrgui.drawing.copying import WholeTable, copy_tables
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import Align, joined
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.views.decision.numbers.coefficients import Coefficients, ratio_tick_text, ratio_ticks
from lrgui.views.decision.options import ROW
from lrgui.views.decision.terms_plot import ROUND, TermsPlot, key_to

DECADES = 1 / log(10)  # in one unit of log-odds
TALLEST_BAND = 34  # pixels
SMALL_LINE = 14  # pixels


class ForestPlot(TermsPlot):
    """Pointing at a row chooses it for the page's sentence."""

    first_weight = 1

    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "odds_ratios", tr("Odds ratios"))
        self.per_sd = False
        self._pointed_at = "", 0  # by name, as the weights may change; it holds until the next opening or step
        self._texts: dict[int, tuple[str, str]] = {}  # each row's odds ratio, and its interval if there is room
        self._widths = 0.0, 0.0  # of those two
        self._arranged: object = None
        self._stacked = False  # the interval stands under the ratio, in a narrow plot with tall rows

    @property
    def chosen(self) -> int:
        """Always a row in view."""
        clearest = self.coefficients.clearest(self.rows) if self.coefficients else 1
        usual = self.state.view[ROW] if self.state.view[ROW] in self.rows else clearest
        return next((at for at in self.rows if (self.names[at], self.state.restorations) == self._pointed_at), usual)

    @property
    def _unit(self) -> str:
        if self.coefficients and not self.coefficients.basis.numbers:
            return tr("Odds ratio")
        return tr("odds ratio per SD") if self.per_sd else tr("odds ratio per unit")

    def copy(self) -> None:
        """Every row, with all its digits."""
        if self.coefficients:
            rows = list(zip(self.names, *self.coefficients.odds_ratios.tolist(), strict=True))[1:]
            headers = [tr("Term"), self._unit, "2.5 %", "97.5 %"]
            table = WholeTable(self, self.title, headers, len(rows), lambda part: rows[part.start : part.stop])
            copy_tables(self.state, [table], "cells")

    def depends_on(self) -> object:
        return super().depends_on(), self.chosen

    def refresh(self) -> None:
        if not (coefficients := self.coefficients):
            return
        self.find_rows()
        numbers = coefficients.estimates.tobytes(), coefficients.std_errs.tobytes(), self.per_sd
        situation = numbers, self.names, self.rows, self.size(), self.frame.box, key_to(coefficients)
        if situation == self._arranged:  # mostly only the rings move
            return
        self._arranged = situation
        if coefficients.withheld:
            reach = 1.08 * round_up(max(DECADES * np.abs(coefficients.now[1:]).max(), 0.4), ROUND)
            self.title, self.caption, across = tr("Odds ratios"), tr("at the step shown"), (-reach, reach)
        else:
            low, high = DECADES * np.array(coefficients.interval)[:, self.rows]
            self.title, self.caption = tr("Odds ratios, 95% intervals"), key_to(coefficients)
            across = padded(min(low.min(), 0), max(high.max(), 0), 0.07)
        self.show_rows(across, joined(self._unit, tr("log scale")), self._measure(coefficients))
        width = self.frame.box.width()
        roomy = map(ratio_tick_text, ratio_ticks(*across, max(2, width / self.look.px(36))))
        ticks = ratio_ticks(*across, max(2, width / (self.widest(roomy, 13) + self.look.px(18))))
        self.x_axis.setTicks([[(at, ratio_tick_text(at)) for at in ticks]])

    def _measure(self, coefficients: Coefficients) -> int:
        """The room that the numbers need on the right, before the look's scale."""
        texts = {at: coefficients.ratio_texts(at) for at in self.rows}
        self._texts = {at: (ratio, f"({low} – {high})") for at, (ratio, low, high) in texts.items()}
        gap = self.look.px(8)
        ratio, ends = (self.widest(each) + gap for each in zip(*self._texts.values(), strict=True))
        if coefficients.withheld:  # the numbers change with every step, and the axis must not
            ratio, ends = max(ratio, self.widest(["8.8×10⁻⁸⁸"]) + gap), 0
        small, left = ends * 12 / 14, self.width() - self.names_width() - ratio  # `write` goes down to size 12
        tall = self.frame.box.height() >= len(self.rows) * self.look.px(2 * SMALL_LINE)
        beside = left - ends > (0.55 if tall else 0.37) * self.width()
        self._stacked = bool(ends) and tall and not beside
        if self._stacked:
            ends = max(ratio, small)
        elif not beside:
            ends = small if left - small > 0.3 * self.width() else 0
        self._widths = ratio, ends
        return round((ends if self._stacked else ratio + ends) / self.look.scale) + 14

    def draw_heading(self, painter: QPainter, strip: QRectF) -> None:
        px = self.look.px
        if self.coefficients and not self.coefficients.withheld and len(self.rows) > 1:
            band = self.line(self.chosen, strip.left() - px(3), strip.right() + px(3))
            grown = (min(self.frame.box.height() / len(self.rows), px(TALLEST_BAND)) - band.height()) / 2
            painter.fillRect(band.adjusted(0, -grown, 0, grown), faded(self.look.theme.accent, 0.1))
        super().draw_heading(painter, strip)

    def in_margins(self) -> object:
        return self._texts, self._widths, self._stacked

    def draw_margins(self, painter: QPainter, strip: QRectF) -> None:
        super().draw_margins(painter, strip)
        theme, px, (ratio_width, ends_width) = self.look.theme, self.look.px, self._widths
        split = strip.right() - ends_width
        for at, (ratio, ends) in self._texts.items():
            if self._stacked:
                box, half = self.line(at, split, strip.right()), px(SMALL_LINE) / 2
                self.write(painter, ratio, box.translated(0, -half), Align.AlignRight, theme.ink)
                self.write(painter, ends, box.adjusted(px(6), half, 0, half), Align.AlignRight, theme.muted)
                continue
            self.write(painter, ratio, self.line(at, split - ratio_width, split), Align.AlignRight, theme.ink)
            if ends_width:
                self.write(painter, ends, self.line(at, split + px(6), strip.right()), Align.AlignLeft, theme.muted)

    def draw(self, sketch: Sketch) -> None:
        if self.coefficients:
            self.draw_weights(sketch, self.coefficients, DECADES)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (at := round(-self.frame.value(event.position())[1])) in self.rows and at != self.chosen:
            self._pointed_at = self.names[at], self.state.restorations
            self.state.redraw()

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
