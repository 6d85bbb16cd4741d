"""The lines of a derivation, each with its reason and its live value."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy

from lrgui.app.background_value import BackgroundValue
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.theme import Look
from lrgui.drawing.typeset import SVG_SIZE, svg_of
from lrgui.drawing.widgets import Panel
from lrgui.views.derivations.numbers.live import FIELD, LiveNumbers
from lrgui.views.derivations.options import DERIVATIONS

Align = Qt.AlignmentFlag
WRAPPED = Align.AlignLeft | Align.AlignTop | Qt.TextFlag.TextWordWrap
FADE_MS = 280
LARGEST, SMALLEST = 52, 9  # pixels to a formula's em
AMPLE = 26  # up to here, a reason may wrap and a wide formula have its value under it, rather than make all small
WIDEST_INDENT, BEFORE_EQUALS = 3.2, 0.35  # ems


@dataclass(frozen=True)
class LineBoxes:
    """Where the parts of one line go."""

    whole: QRectF
    formula: QRectF
    value: QRectF
    reason: QRectF


class DerivationSheet(Panel):
    """Every line has its place from the start, so nothing moves as more appear."""

    def __init__(self, state: LiveState, name: str) -> None:
        super().__init__(state)
        self.derivation = DERIVATIONS[name]
        self.count = len(self.derivation.lines)
        self.values = [""] * self.count
        self.reasons = [tr(line.reason) for line in self.derivation.lines]
        self._live = LiveNumbers(state, self.derivation)
        self._setting: BackgroundValue[list[tuple[bytes, bytes]]] = BackgroundValue(state)
        self._formulas: list[QSvgRenderer] = []
        self._indents: list[float] = []  # in ems
        self._laid_out: tuple[QSize, int, list[LineBoxes]] = QSize(), SMALLEST, []
        self._fade = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=FADE_MS)
        self._fade.valueChanged.connect(self.update)
        self.setObjectName("derivation")
        self.setAccessibleName(tr(self.derivation.question))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def reveal(self, count: int) -> None:
        """Show the first `count` lines. One more than before fades in."""
        if count != (before := self.count):
            self.count = count
            self._fade.stop()
            if count == before + 1 and self.isVisible():
                self._fade.start()
            self.setAccessibleDescription(" ".join(self.reasons[:count]))
            self.update()

    def refresh(self) -> None:
        numbers, lines, ink = self._live.numbers(), self.derivation.lines, self.state.look.theme.ink

        def typeset() -> list[tuple[bytes, bytes]]:
            return [(line_svg(line.latex, ink), line_svg(line.latex.partition(" = ")[0], ink)) for line in lines]

        if not self._formulas and (drawings := self._setting.get(ink, typeset)):
            self._take(drawings)
        if (values := [numbers.say(line.value) if numbers else "" for line in lines]) != self.values:
            self.values = values
            self.update()

    @property
    def places(self) -> list[LineBoxes]:
        """Empty until the formulas have been typeset."""
        if self._formulas and self._laid_out[0] != self.size():
            em = next((em for em in range(min(LARGEST, self.width() // 15), SMALLEST, -1) if self._fits(em)), SMALLEST)
            spare = max(0.0, self.height() - self._placed(em)[-1].whole.bottom())
            self._laid_out = self.size(), em, self._placed(em, min(spare / len(self.reasons), 0.8 * em))
        return self._laid_out[2]

    @property
    def em(self) -> int:
        """The size of the formulas' type, in pixels."""
        return self._laid_out[1] if self.places else SMALLEST

    def _take(self, drawings: list[tuple[bytes, bytes]]) -> None:
        """A line that goes on from another has its = under that one's."""
        left_side = 0.0
        for line, (whole, left) in zip(self.derivation.lines, drawings, strict=True):
            self._formulas.append(QSvgRenderer(whole, self))
            if not (goes_on := line.latex.startswith("=")):
                left_side = _ems(QSvgRenderer(left)).width() + BEFORE_EQUALS
            self._indents.append(goes_on * (left_side if left_side <= WIDEST_INDENT else 1))
        self.update()

    def _fits(self, em: int) -> bool:
        places = self._placed(em)
        wide_enough = all(at.formula.right() <= at.value.right() for at in places)
        one_line = 1.5 * QFontMetricsF(_reason_font(em)).height()
        tidy = all(at.reason.height() < one_line and at.value.top() < at.reason.top() for at in places)
        return wide_enough and (tidy or em <= AMPLE) and places[-1].whole.bottom() <= self.height()

    def _placed(self, em: int, spare: float = 0) -> list[LineBoxes]:
        places, top, side, pad = [], 0.0, 0.4 * em, 0.2 * em + spare / 2
        room, metrics = self.width() - 2 * side, QFontMetricsF(_reason_font(em))
        for line, drawing, indent, text in zip(
            self.derivation.lines, self._formulas, self._indents, self.reasons, strict=True
        ):
            size = _ems(drawing) * em
            left = side + max(0, min(indent * em, room - size.width() - 1))  # a wide line gives up its indent
            usual = QFontMetricsF(_value_font(em, bold=True)).size(0, FIELD.sub("−0.000", line.value))
            beside = room - left - size.width()
            dropped = usual.width() > beside
            height = max(size.height(), 1.15 * em, 0 if dropped else usual.height())
            formula = QRectF(left, top + pad + (height - size.height()) / 2, size.width(), size.height())
            reason = QRectF(side, top + pad + height + 0.06 * em, room - dropped * (usual.width() + side), 1e4)
            reason.setHeight(metrics.boundingRect(reason, WRAPPED, text).height())
            value = QRectF(formula.right() + side, top + pad, beside, height)
            if dropped:
                value = QRectF(reason.right() + side, reason.top(), usual.width(), usual.height())
            bottom = max(reason.bottom(), value.bottom()) + pad
            places.append(LineBoxes(QRectF(0, top, self.width(), bottom - top), formula, value, reason))
            top = places[-1].whole.bottom()
        return places

    def _paint_line(self, painter: QPainter, at: int, shown: float, lit: float) -> None:
        theme, place, em = self.state.look.theme, self.places[at], self.em
        painter.setOpacity(lit)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.accent_soft))
        painter.drawRoundedRect(place.whole, em / 4, em / 4)
        painter.setOpacity(shown * (0.85 + 0.15 * lit))
        self._formulas[at].render(painter, place.formula)
        painter.setOpacity(shown)
        newest = at == self.count - 1
        painter.setPen(QColor(theme.accent if newest else theme.muted))
        painter.setFont(_reason_font(em))
        painter.drawText(place.reason, WRAPPED, self.reasons[at])
        _write_fitted(painter, self.values[at], place.value, _value_font(em, bold=newest))

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        if not (places := self.places):
            return
        faded_in = self._fade.currentValue() if self._fade.state() == self._fade.State.Running else 1.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at in range(self.count):
                lit = {self.count - 1: faded_in, self.count - 2: 1 - faded_in}.get(at, 0)
                self._paint_line(painter, at, faded_in if at == self.count - 1 else 1, lit)
            if self.count < len(places):
                coming = places[self.count]
                painter.setOpacity(0.85 * faded_in)
                painter.setPen(QColor(self.state.look.theme.muted))
                box = coming.whole.adjusted(coming.reason.left(), 0.4 * self.em, -coming.reason.left(), 0)
                text = tr("Next: {reason}", reason=self.reasons[self.count])
                fonts = [_reason_font(self.em - less) for less in (0, 2, 4)]  # a little smaller, if that saves a line
                fitting = (font for font in fonts if QFontMetricsF(font).horizontalAdvance(text) < box.width())
                painter.setFont(next(fitting, fonts[0]))
                painter.drawText(box, WRAPPED, text)

    @guarded
    def sizeHint(self) -> QSize:
        return QSize(600, 520)


def line_svg(latex: str, colour: str) -> bytes:
    """The typesetter would hang the index of Σ under it, and five such lines would have to be small."""
    return svg_of(latex.replace(r" \sum", r"\,\sum").replace(r"\sum_", r"{\sum}_"), colour)


def _ems(drawing: QSvgRenderer) -> QSizeF:
    return drawing.viewBoxF().size() / SVG_SIZE


def _reason_font(em: int) -> QFont:
    """Words shrink more slowly than formulas, which have room to spare."""
    return Look().font(min(em, 5 + 0.51 * em))


def _value_font(em: int, *, bold: bool = False) -> QFont:
    return Look().font(min(em, 5 + 0.54 * em), bold=bold)


def _write_fitted(painter: QPainter, text: str, box: QRectF, font: QFont) -> None:
    """An unusually long number gets smaller type, and moves nothing."""
    while font.pixelSize() > 6 and QFontMetricsF(font).size(0, text).width() > box.width():
        font = Look().font(font.pixelSize() - 1, bold=font.bold())
    painter.setFont(font)
    painter.drawText(box, Align.AlignRight | Align.AlignVCenter, text)
