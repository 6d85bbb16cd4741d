"""The model's equation with its live numbers, above the canvas."""

from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from lrgui.app.text import GLYPHS, number, one_line
from lrgui.core.formula import display_name, is_scaled, term_names
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.drawing.live import LiveState
from lrgui.drawing.theme import Look
from lrgui.views.common.options import chosen_pair

Piece = tuple[str, bool]  # text, and whether it is bold

LONGEST_NAME = 18  # of each of two features
ROUNDING = 1e-12  # a term that adds less than this to every score in view reads as 0
SIZES = (21, 19, 17, 15, 14)


def equation(state: LiveState, most_terms: int = 27) -> list[Piece]:
    if not (pair := chosen_pair(state)):
        return [("P(y = 1 | x) = σ(w·x + b)", False)]
    model, first, second = pair
    score = _score(model, _without_rounding(model, state), most_terms)
    note = [("    " + tr("u = (x − mean)/sd"), False)] * is_scaled(model.basis)
    if len(state.snapshot.class_ids) > 2:
        return [(f"ln[P({GLYPHS[second]})/P({GLYPHS[first]})] = ", False), *score, *note]
    event = "y = 1" if model.classes[1] == "1" else _short(model.classes[1])
    return [(f"P({event} | x) = σ( ", False), *score, (" )", False), *note]


def _without_rounding(model: Model, state: LiveState) -> list[float]:
    corners = np.array(list(product(*state.view.ranges[: len(model.features)])), float)
    sizes = abs(model.basis.design(corners)).max(axis=1).tolist()
    return [0.0 if abs(w) * size < ROUNDING else w for w, size in zip(model.weights[0].tolist(), sizes, strict=True)]


def _score(model: Model, weights: list[float], most_terms: int) -> list[Piece]:
    longest = 2 * LONGEST_NAME // len(model.features)
    names = term_names(model, [_short(display_name(name), longest) for name in model.features])
    pieces: list[Piece] = []
    for weight, name in list(zip(weights[1:], names, strict=True))[:most_terms]:
        pieces += [(_signed(weight) if pieces else number(weight), True), (f" {name}", False)]
    return [*pieces, *[(" + …", False)] * (most_terms < len(names)), (_signed(weights[0]), True)]


def _signed(value: float) -> str:
    return f" {'−' if value < 0 else '+'} {number(abs(value))}"


def _short(name: str, longest: int = LONGEST_NAME) -> str:
    name = one_line(name)
    return name if len(name) <= longest else name[: longest - 1] + "…"


class EquationLine:
    """Shrinks the type, takes a second line, then leaves out terms. It does not grow back, which would flutter."""

    def __init__(self, look: Look) -> None:
        self._look = look
        self._fitted_for: object = None
        self._size, self._terms = 0, 0

    def draw(self, painter: QPainter, strip: QRectF, state: LiveState) -> None:
        model = state.model
        situation = strip.width(), model and (model.features, model.classes, model.basis.degree)
        if situation != self._fitted_for:
            terms = model.coef.shape[1] if model else 0
            self._fitted_for, self._size, self._terms = situation, 0, terms if terms <= 9 else 3  # more is a wall
        while True:
            smallest = self._size == len(SIZES) - 1
            placed = self._placed(equation(state, self._terms), strip.width())
            lines = 1 + placed[-1][0]
            if lines <= 1 + smallest or (smallest and self._terms <= 1):
                break
            self._size, self._terms = self._size + (not smallest), self._terms - smallest
        leading = self._look.px(SIZES[-1] + 2)
        cap_height = QFontMetricsF(self._look.font(SIZES[self._size])).capHeight()
        first = strip.center().y() + (cap_height - leading * (lines > 1)) / 2
        painter.setPen(QColor(self._look.theme.ink))
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        for line, x, (text, bold) in placed:
            if line < 2:
                painter.setFont(self._look.font(SIZES[self._size], bold=bold))
                painter.drawText(QPointF(strip.left() + x, first + line * leading), text)

    def _placed(self, pieces: list[Piece], room: float) -> list[tuple[int, float, Piece]]:
        """Each piece's line and its distance from the left. A weight stays with what follows it."""
        metrics = [QFontMetricsF(self._look.font(SIZES[self._size], bold=bold)) for bold in (False, True)]
        widths = [metrics[bold].horizontalAdvance(text) for text, bold in pieces]
        placed, line, x = [], 0, 0.0
        for at, (text, bold) in enumerate(pieces):
            if x and x + sum(widths[at : at + 1 + bold]) > room:
                line, x = line + 1, 0.0
            placed.append((line, x, (text, bold)))
            x += widths[at]
        return placed
