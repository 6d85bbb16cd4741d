"""The lines above the canvas: the equation, what the picture leaves out, and what is under the pointer."""

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from lrgui.app.text import GLYPHS, number
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import joined
from lrgui.views.canvas.caption import Caption, fullest
from lrgui.views.canvas.equation import EQUATION_HEIGHT, EquationLine, has_equation
from lrgui.views.canvas.numbers.along import Along
from lrgui.views.canvas.numbers.projection import columns_of, shown_model
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.canvas.numbers.wording import coordinates, readout, row_title, row_values
from lrgui.views.canvas.options import BAND, RESAMPLES, holding
from lrgui.views.canvas.picture import CanvasPicture
from lrgui.views.common.layers import drawn, line_stands_alone
from lrgui.views.common.wording import stated

LONGEST_HELD = 60  # letters
LINE_HEIGHT = 18


class HeadedPicture(CanvasPicture):
    heading_height = EQUATION_HEIGHT

    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._caption, self.equation = Caption(self.look), EquationLine(self.look)

    def refresh(self) -> None:
        super().refresh()
        self._lay_out_caption()

    def _lay_out_caption(self) -> None:
        state, notes = self.state, self._notes()
        asked = state.view[BAND], bool(state.view[RESAMPLES]), bool(state.view.pinned), bool(self.case.marks)
        situation = state.restorations, columns_of(state.data), self.projector.axes, asked
        self.caption = joined(*notes, self.samples.sentence)
        self._caption.lay_out(notes, self.samples.sentence, self._room, situation)
        self._make_room()

    def _make_room(self) -> None:
        """For the equation, the caption, and a line on what is under the pointer, which so covers nothing."""
        if self.state.data.planar:  # the numbers share a line with the notes, so that a first note moves nothing
            lines = max(self._caption.height, self._has_readout + len(self._caption.sentence))
        else:
            lines = max(self._caption.height, 1) + (self._has_readout and not self._in_a_figure)
        if (height := self._equation_height + LINE_HEIGHT * lines + 6) != self.heading_height:
            self.heading_height = height
            self.set_margins(left=self.look.px(22))
            self.plotItem.layout.activate()
            self.state.redraw()

    @property
    def _equation_height(self) -> int:
        """On the screen, a table's equation is above the choice of axes."""
        return EQUATION_HEIGHT - 4 if self._has_equation else 2

    @property
    def _has_equation(self) -> bool:
        return (self.state.data.planar or self._in_a_figure) and has_equation(drawn(self.state.view))

    @property
    def _has_readout(self) -> bool:
        return "readout" in drawn(self.state.view)

    @property
    def _room(self) -> int:
        return int(self.width()) - self.look.px(16)

    def render(self, painter: QPainter, place: QRectF, part: QRect) -> None:
        self._in_a_figure = True
        self._make_room()
        try:
            super().render(painter, place, part)
        finally:
            self._in_a_figure = False
            self._make_room()

    def _notes(self) -> list[str]:
        """What the picture leaves out. It is part of the plot, so that a figure says it too."""
        data, projection, cloud, notes = self.state.data, self.projection, self.cloud, []
        if isinstance(projection, Along):
            notes.append(tr("Each point is drawn at its own score"))
        elif projection.held:
            chosen = self.state.view[holding(self.state)]
            chosen_first = sorted(projection.held, key=lambda j: data.features[j] not in (chosen or ()))
            wordings = [stated(data, projection.values, chosen_first, most) for most in (5, 4, 3, 2, 1)]
            values = next((each for each in wordings if sum(map(len, each)) <= LONGEST_HELD), wordings[-1])
            notes += [tr("Held: {values}", values=", ".join(values)), tr("faint points are off this slice")]
        if observed := self.observed:
            notes.append(
                tr("discs: observed proportions, in bins") if observed.binned else tr("discs: observed proportions")
            )
            notes += [tr("balancing shifts p away from them")] * self.state.settings.balance
        if cloud and cloud.sampled:
            notes.append(tr("sample of {count}", count=format(cloud.counts.sum(), ",")))
        case = "" if self.look.presenting else self.case.note  # which a lecturer will say, and needs the room
        layers = self.history.note, self.band.note, self.band.meaning, case, self.pinned.note
        return [*notes, *filter(None, layers), *self.samples.notes]

    def draw_heading(self, painter: QPainter, strip: QRectF) -> None:
        px, theme, left = self.look.px, self.look.theme, Qt.AlignmentFlag.AlignLeft
        if self._has_equation:
            place = QRectF(strip.left(), 0, strip.width(), px(self._equation_height))
            self.equation.draw(painter, place, self.state, self.least_squares.line)
        values, numbers = self.readout()
        notes, sentence = self._caption.notes, self._caption.sentence
        spare = max(self._caption.height, 1) - len(notes) - len(sentence)
        beside = bool(self._note_on_its_line) and self._width_of(numbers) <= self._room_beside_the_note
        if self.state.data.planar and self._has_readout:
            notes = ["" if numbers and not beside else self._note_on_its_line, *notes[1:]]
        lines = [(text, theme.muted) for text in (notes[:-1] if values and not spare else notes)]
        lines += [(text, theme.ink) for text in sentence]
        if values:  # a table's row needs a second line, and borrows one of the notes if it must
            lines += [("", theme.ink)] * spare
            lines[len(notes) + len(sentence) + spare - 1 :] = [(values, theme.ink)]
        line = QRectF(strip.left(), top := px(self._equation_height + 2), strip.width(), px(LINE_HEIGHT))
        painter.setFont(self._caption.font)
        for text, colour in lines:
            painter.setPen(QColor(colour))
            painter.drawText(line, left | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)
            line.translate(0, line.height())
        line.moveTop(top) if self.state.data.planar else line.moveBottom(strip.bottom())
        on_a_point = self.state.view.hovered is not None
        side = Qt.AlignmentFlag.AlignRight if beside else left
        self.write(painter, numbers, line, side, theme.ink if on_a_point else theme.muted, bold=on_a_point)

    @property
    def _note_on_its_line(self) -> str:
        """With few features, the numbers under the pointer share a line with the first note."""
        return self._caption.notes[0] if self.state.data.planar and self._caption.notes else ""

    @property
    def _room_beside_the_note(self) -> float:
        return self._room - self._width_of(self._note_on_its_line)

    def _width_of(self, text: str) -> float:
        return QFontMetricsF(self.look.font(14, bold=True)).horizontalAdvance(text)

    def readout(self) -> tuple[str, str]:
        """The values of a table's row, and the numbers of the point or the place under the pointer."""
        data, row, cut, values = self.state.data, self.state.view.hovered, self.projection, ""
        if self.projector.outdated or self._in_a_figure or not self._has_readout:
            return "", ""
        model, class_ids = shown_model(self.state, cut)
        if row is not None and self.projector.ready:
            x, after, wordings = data.x[row], self._points.numbers_at(row), row_values(data, row, self.projector.axes)
            titled = not data.planar or data.table_rows is not None or data.cases is not None
            before = [row_title(data, row)] * titled + wordings[0] * data.planar
            values = "" if data.planar else fullest(wordings, self._caption.font, self._room)
        elif self.pointer is not None and isinstance(cut, Slice):
            x, after = cut.features_at(self.frame.value(self.pointer), model), self._observed_at(self.pointer)
            before = coordinates(data, x, cut.axes, self.frame.unit)
            before += stated(data, x, [] if cut.curves is None else [cut.curves], 1)
        else:
            return "", ""
        layers, line = drawn(self.state.view), self.least_squares.line
        numbers = readout(model, class_ids, x, layers) if model and not line_stands_alone(layers) else [[]]
        after = [f"ŷ = {number(float(line.scores(x[None])[0, 0]), 2)}", *after] if line else after
        lines = [[*before, *each, *after] for each in numbers]
        if self._note_on_its_line:
            shorter = [*lines, *([*each, *after] for each in numbers)]
            text = fullest(shorter, self.look.font(14, bold=True), self._room_beside_the_note)
            if text and self._width_of(text) <= self._room_beside_the_note:
                return values, text
        return values, fullest(lines, self.look.font(12, bold=True), self._room)

    def _observed_at(self, spot: QPointF) -> list[str]:
        """A few words on each disc under the pointer."""
        if not (observed := self.observed):
            return []
        lines, text = [], tr("observed {glyph} {count:,.0f} of {total:,.0f} = {share}")
        for k in observed.shown_classes:
            shares = observed.shares(k)
            distances = np.hypot(*(self.frame.pixels(observed.across, shares) - (spot.x(), spot.y())).T)
            for at in np.flatnonzero(distances <= self.look.px(10)).tolist():
                count, total = observed.cases[at, k], observed.totals[at]
                lines.append(text.format(glyph=GLYPHS[k], count=count, total=total, share=number(shares[at])))
        return lines[:2]
