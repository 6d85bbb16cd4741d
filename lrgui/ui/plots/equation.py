"""The model's equation with its live numbers, above the canvas."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from lrgui.core.formula import display_name, term_names
from lrgui.core.model import Model
from lrgui.ui.state import AppState
from lrgui.ui.text import GLYPHS, number, one_line
from lrgui.ui.theme import Look

Piece = tuple[str, bool]  # text, and whether it is bold

LONGEST_NAME = 18
SIZES = (21, 19, 17, 15, 14)


def equation(state: AppState, most_terms: int = 27) -> list[Piece]:
    if not (pair := state.pair()):
        return [("P(y = 1 | x) = σ(w·x + b)", False)]
    model, first, second = pair
    if len(state.snapshot.class_ids) > 2:
        return [(f"ln P({GLYPHS[second]})/P({GLYPHS[first]}) = ", False), *_score(model, most_terms)]
    event = "y = 1" if model.classes[1] == "1" else _short(model.classes[1])
    return [(f"P({event} | x) = σ( ", False), *_score(model, most_terms), (" )", False)]


def _score(model: Model, most_terms: int) -> list[Piece]:
    names = term_names(model, [_short(display_name(name)) for name in model.features])
    pieces: list[Piece] = []
    for weight, name in list(zip(model.coef[0], names, strict=True))[:most_terms]:
        pieces += [(_signed(weight) if pieces else number(weight), True), (f" {name}", False)]
    return [*pieces, *[(" + …", False)] * (most_terms < len(names)), (_signed(model.intercept[0]), True)]


def _signed(value: float) -> str:
    return f" {'−' if value < 0 else '+'} {number(abs(value))}"


def _short(name: str) -> str:
    name = one_line(name)
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"


class EquationLine:
    """Shrinks the type to fit, then leaves out terms. It grows back only when asked to, so that it does not flutter."""

    def __init__(self, look: Look) -> None:
        self._look = look
        self._fitted_for: object = None
        self._size, self._terms = 0, 0

    def draw(self, painter: QPainter, strip: QRectF, state: AppState) -> None:
        model = state.model
        situation = strip.width(), model and (model.features, model.classes, model.basis.degree)
        if situation != self._fitted_for:
            self._fitted_for, self._size, self._terms = situation, 0, min(9, model.coef.shape[1]) if model else 0
        while sum(widths := self._widths(pieces := equation(state, self._terms))) > strip.width():
            if self._size < len(SIZES) - 1:
                self._size += 1
            elif self._terms > 1:
                self._terms -= 1
            else:
                break
        metrics = QFontMetricsF(self._look.font(SIZES[self._size]))
        at = QPointF(strip.left(), strip.center().y() + metrics.capHeight() / 2)
        painter.setPen(QColor(self._look.theme.ink))
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        for (text, bold), width in zip(pieces, widths, strict=True):
            painter.setFont(self._look.font(SIZES[self._size], bold=bold))
            painter.drawText(at, text)
            at += QPointF(width, 0)

    def _widths(self, pieces: list[Piece]) -> list[float]:
        metrics = [QFontMetricsF(self._look.font(SIZES[self._size], bold=bold)) for bold in (False, True)]
        return [metrics[bold].horizontalAdvance(text) for text, bold in pieces]
