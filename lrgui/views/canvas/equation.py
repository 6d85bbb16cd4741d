"""The model's equation with its live numbers, above the canvas."""

from functools import lru_cache
from itertools import product

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QHelpEvent, QPainter
from PySide6.QtWidgets import QToolTip

from lrgui.app.text import GLYPHS, as_tooltip, cancelling_digits, number
from lrgui.core.arrays import Floats
from lrgui.core.features import Basis
from lrgui.core.formula import SUPERSCRIPTS, display_name, is_scaled, products, term_names
from lrgui.core.link import per_class
from lrgui.core.model import Model
from lrgui.core.remembered import remembered
from lrgui.data.dataset import Dataset
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.theme import Look
from lrgui.drawing.widgets import Panel
from lrgui.views.canvas.numbers.along import SAMPLE
from lrgui.views.common.layers import Layers, drawn, line_stands_alone
from lrgui.views.common.options import chosen_pair
from lrgui.views.common.pair import ScoredPair
from lrgui.views.common.wording import LONGEST_NAME, event, level_name, more, short, what_u_is

Piece = tuple[str, bool]  # text, and whether it is bold

ROUNDING = 1e-12  # a term that adds less than this to every score in view reads as 0
EQUATION_HEIGHT = 38
SIZES = (21, 19, 17, 15, 14)
MOST_IN_FULL = 150  # more terms than this would not fit on a screen


def has_equation(layers: Layers) -> bool:
    return bool(layers & {"equation", "score"})


def equation(state: LiveState, most_terms: int = 27, line: Model | None = None) -> list[Piece]:
    """That of the least-squares `line`, where it stands alone."""
    layers = drawn(state.view)
    if line_stands_alone(layers) and not line:
        return [("ŷ", False)]
    if not (pair := (line, 0, 1) if line and line_stands_alone(layers) else chosen_pair(state)):
        return [("P(y = 1 | x) = σ(w·x + b)" if "equation" in layers else "z = w·x + b", False)]
    (model, first, second), planar = pair, state.data.planar
    sizes, decimals = _sizes(model.basis, _corners_in_view(state, model))
    weights = np.where(np.abs(model.weights[0]) * sizes < ROUNDING, 0.0, model.weights[0]).tolist()
    if planar:
        longest = 2 * LONGEST_NAME // len(model.features)
        names = term_names(model, [short(display_name(name), longest) for name in model.features])
        shown, rest = list(range(len(names)))[:most_terms], " + …"
    else:
        names = _table_names(model.features, model.basis)
        shown = list(range(len(names))) if len(names) <= most_terms else _by_effect(state, *pair)[:most_terms]
        rest = " " + more(len(names) - len(shown))
    score: list[Piece] = []
    for term in shown:
        weight = (_signed if score else number)(weights[1 + term], decimals[1 + term])
        score += [(weight, True), (f" {names[term]}", False)]
    score += [*[(rest, False)] * (len(shown) < len(names)), (_signed(weights[0], max(decimals)), True)]
    note = [("    " + what_u_is(state.fit), False)] * is_scaled(model.basis)
    if model is line or "equation" not in layers:
        return [("ŷ = " if model is line else "z = ", False), *score, *note]
    if len(state.snapshot.class_ids) > 2:
        return [(f"ln[P({GLYPHS[second]})/P({GLYPHS[first]})] = ", False), *score, *note]
    of = "y = 1" if model.classes[1] == "1" else short(model.classes[1])
    of = f"{of} | x" if planar else event(state.data, second)
    return [(f"P({of}) = σ( ", False), *score, (" )", False), *note]


def _corners_in_view(state: LiveState, model: Model) -> tuple[tuple[float, ...], ...]:
    if state.data.planar:
        return tuple(product(*state.view.ranges[: len(model.features)]))
    return _corners(state.document.committed)


@remembered
def _corners(data: Dataset) -> tuple[tuple[float, ...], ...]:
    x = data.x[data.sample(SAMPLE)] if len(data) else np.zeros((1, len(data.features)))
    return tuple(x.min(axis=0).tolist()), tuple(x.max(axis=0).tolist())


@lru_cache(2)
def _sizes(basis: Basis, corners: tuple[tuple[float, ...], ...]) -> tuple[Floats, list[int]]:
    """Of each term, and the decimals that its weight needs for the equation to give the scores."""
    design = basis.design(np.array(corners, float))
    sizes = abs(design).max(axis=1)
    spreads = np.ptp(design, axis=1) * (not is_scaled(basis))
    decimals = [3 + cancelling_digits(*each) for each in zip(sizes.tolist(), spreads.tolist(), strict=True)]
    return np.where(sizes == 0, 1, sizes), decimals  # a level may be at no corner


@lru_cache(2)
def _table_names(features: tuple[str, ...], basis: Basis) -> list[str]:
    names = [short(display_name(name)) for name in features]

    def level(j: int, name: str) -> str:
        return f"[{level_name(features, basis.encoding, j, name)}]"

    def factor(name: str) -> str:
        return f"u({name})" if is_scaled(basis) else name if basis.additive or name.isalnum() else f"({name})"

    return products(basis, list(map(factor, names)), "·", SUPERSCRIPTS.__getitem__, level)


def _by_effect(state: LiveState, model: Model, first: int, second: int) -> list[int]:
    """The terms with the largest standardised weights first. Those of the optimum, so that the order holds still."""
    effects = model.coef[0]
    if fit := state.fit:
        ids, best = fit.problem.class_ids, per_class(fit.run.optimum.theta)
        effects = ((best[ids.index(second)] - best[ids.index(first)]) @ fit.problem.to_standard)[1:]
    return list(np.argsort(-np.abs(effects), kind="stable").tolist())


def _signed(value: float, decimals: int) -> str:
    return f" {'−' if value < 0 else '+'} {number(abs(value), decimals)}"


class EquationLine:
    """Shrinks the type, takes a second line, then leaves out terms. It does not grow back, which would flutter."""

    def __init__(self, look: Look) -> None:
        self._look = look
        self._fitted_for: object = None
        self._size, self._terms = 0, 0

    def tooltip(self, state: LiveState) -> str:
        """In full, if terms are left out."""
        if not state.model or self._terms >= state.model.coef.shape[1]:
            return ""
        return as_tooltip("".join(text for text, _ in equation(state, MOST_IN_FULL)))

    def draw(self, painter: QPainter, strip: QRectF, state: LiveState, least_squares: Model | None = None) -> None:
        model = state.model
        situation = strip.width(), model and (model.features, model.classes, model.basis.degree, model.basis.encoding)
        if situation != self._fitted_for:
            terms = model.coef.shape[1] if model else 0
            self._fitted_for, self._size, self._terms = situation, 0, terms if terms <= 9 else 3  # more is a wall
            self._terms += 2 * (terms > 9 and not state.data.planar)
        while True:
            smallest = self._size == len(SIZES) - 1
            placed = self._placed(equation(state, self._terms, least_squares), strip.width())
            lines = 1 + placed[-1][0]
            spare = model and not state.data.planar and 3 < self._terms < model.coef.shape[1]  # it is cut short anyway
            if lines <= 1 + (smallest and not spare) or (smallest and self._terms <= 1):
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


class EquationStrip(Panel):
    """A table's equation, which stands above the choice of axes rather than in the canvas."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._line = EquationLine(state.look)
        self._shown: object = None
        self.setObjectName("equation")
        self.setFixedHeight(state.look.px(EQUATION_HEIGHT - 4))

    def refresh(self) -> None:
        if (shown := ScoredPair.sources(self.state)) != self._shown:
            self._shown = shown
            self.update()

    @guarded
    def paintEvent(self, event: QEvent) -> None:
        if has_equation(layers := drawn(self.state.view)) and not line_stands_alone(layers):
            with QPainter(self) as painter:
                self._line.draw(painter, QRectF(self.rect()), self.state)

    @guarded
    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), self._line.tooltip(self.state), self)
            return True
        return super().event(event)
