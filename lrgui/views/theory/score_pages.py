"""The theory pages that follow one score: odds, the derivative and the exponential family."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QBoxLayout

from lrgui.app.numerals import abridged
from lrgui.app.ranges import PROBABILITY
from lrgui.app.text import number
from lrgui.core.arrays import Floats
from lrgui.core.link import sigmoid
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import FormulaRow, Sentence, SliderRow, inset, lay_out
from lrgui.drawing.widgets import Item, Panel, card, column, group, row, toggle
from lrgui.views.common.details import Notes
from lrgui.views.common.options import DETAILS
from lrgui.views.common.pair import ScoredPair
from lrgui.views.theory.coin_plot import CoinPlot
from lrgui.views.theory.numbers.functions import exponential, log_partition, measured_slope, sigmoid_slope
from lrgui.views.theory.options import SCORE, probed_score
from lrgui.views.theory.score_curve import REACH, ScoreCurve

LOG_ODDS = r"\ln\dfrac{p}{1-p}=z=w\cdot %s+b"


def _shown(value: Floats, decimals: int = 3) -> str:
    return number(float(value[0]), decimals)


def _odds_ratio(model: Model | None) -> str:
    """Of the first term, if it can change by itself."""
    if not model or not model.basis.additive or not model.coef.size:
        return tr("The log-odds are a straight line: one more unit of z multiplies the odds by e = 2.718.")
    ((j, level),), encoding = model.basis.products[0], model.basis.encoding
    words = {
        "feature": abridged(model.features[j]),
        "factor": _shown(exponential(model.coef[0] / model.basis.scale[j])),
    }
    if category := encoding.category.get(j):
        text = tr("The log-odds add up: {feature} = {level} rather than {reference} multiplies the odds by {factor}.")
        words |= {
            "level": abridged(category.levels[level - 1]),
            "reference": abridged(category.levels[category.reference]),
        }
    elif j in encoding.dates:
        text = tr("The log-odds are a straight line: one more day of {feature} multiplies the odds by {factor}.")
    else:
        text = tr("The log-odds are a straight line: one more unit of {feature} multiplies the odds by {factor}.")
    return text.format(**words)


class ScorePage(Panel):
    """Curves over one score, which a slider or the pointer sets. A subclass makes them, and its formulas."""

    curves: list[ScoreCurve]
    lines: list[FormulaRow]

    def __init__(self, state: LiveState, name: str, symbol: str) -> None:
        super().__init__(state)
        self._symbol, self.sentence = symbol, Sentence()
        self.pair: ScoredPair | None = None
        choose = partial(state.view.choose, SCORE)
        self._slider = SliderRow(state, symbol, tr("The probe's score"), choose, f"{name}_slider")
        tip = tr("Take the score from where the pointer is on the canvas")
        self._follows = toggle(tr("Follow the pointer"), tip, self._toggle)

    def arrange(self, *pictures: Item) -> None:
        picture = card(*pictures, inset(self.state, row(self._slider, self._follows)))
        if len(self.curves) > 2:
            notes = Notes(self.state, self.sentence, *self.lines, displaces=self.sentence)
        else:
            notes = Notes(self.state, self.sentence, inset(self.state, *self.lines))
        lay_out(self, picture, notes)

    def together(self) -> QBoxLayout:
        """The first two curves: one above the other, but side by side where presenting leaves too little height."""
        self._together = column(*self.curves[:2], spacing=0)
        return self._together

    @property
    def cramped(self) -> bool:
        return self.state.look.presenting and (len(self.curves) > 2 or self.state.view[DETAILS])

    def show_score(self, z: Floats) -> list[str]:
        """Write the captions for this one score, and give the numbers for each formula."""
        raise NotImplementedError

    def refresh(self) -> None:
        state = self.state
        pair = self.pair = self.curves[0].pair = ScoredPair.of(state)
        z, direction = probed_score(state), QBoxLayout.Direction
        self._together.setDirection(direction.LeftToRight if self.cramped else direction.TopToBottom)
        self._follows.setEnabled(pair is not None)
        self._follows.setChecked(pair is not None and state.view[SCORE] is None)
        for curve in self.curves:
            curve.z, curve.hovered = z, pair is not None and state.view.hovered is not None
        linear = not pair or pair.model.basis.additive
        title = f"{self._symbol} = w·x + b" if linear else tr("{symbol}, the score", symbol=self._symbol)
        for curve in self.curves[:-1]:
            curve.x_title = self._symbol
        self.curves[-1].x_title = pair.annotated(title) if pair else title
        self._slider.show_value(z, -REACH, REACH)
        for line, text in zip(self.lines, self.show_score(np.array([z])), strict=True):
            line.numbers.setText(text)

    def _toggle(self) -> None:
        self.state.view.choose(SCORE, None if self._follows.isChecked() else self.curves[0].z)


class OddsPage(ScorePage):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "odds", "z")
        self.curves = [
            ScoreCurve(state, "probability", tr("Probability"), sigmoid, PROBABILITY),
            ScoreCurve(state, "odds", tr("Odds"), exponential, (-4, 22)),
            ScoreCurve(state, "log_odds", tr("Log-odds"), lambda z: z, (-7, 7)),
        ]
        self.lines = [FormulaRow(state, LOG_ODDS % "x", 44)]
        self.arrange(self.together(), self.curves[2])

    def show_score(self, z: Floats) -> list[str]:
        p, q, odds = _shown(sigmoid(z)), _shown(sigmoid(-z)), _shown(exponential(z))
        ratio = odds if self.cramped else f"p / (1 − p) = {odds}"
        captions = f"p = {p}", ratio, f"ln(p / (1 − p)) = {_shown(z)}"
        for curve, caption in zip(self.curves, captions, strict=True):
            curve.caption = caption
        curved = self.pair and not self.pair.model.basis.additive
        self.lines[0].formula.show_latex(LOG_ODDS % (r"\varphi(x)" if curved else "x"))
        self.sentence.say(_odds_ratio(self.pair.model if self.pair else None))
        return [f"ln({p} / {q})\n= {_shown(z)}"]


class DerivativePage(ScorePage):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "derivative", "z")
        self.curves = [
            ScoreCurve(state, "tangent", tr("Sigmoid"), sigmoid, PROBABILITY, sigmoid_slope),
            ScoreCurve(state, "derivative_curve", tr("Its derivative"), sigmoid_slope, (-0.02, 0.31)),
        ]
        self.lines = [
            FormulaRow(state, r"\sigma'(z)=\sigma(z)\,(1-\sigma(z))", 40),
            FormulaRow(state, r"\dfrac{\sigma(z+h)-\sigma(z-h)}{2h}", 44),
        ]
        self.arrange(self.together())
        self.sentence.say(tr("The slope is greatest, ¼, at z = 0. Where the model is sure, it all but vanishes."))

    def show_score(self, z: Floats) -> list[str]:
        digits = 4 if self.state.view[DETAILS] else 3
        p, slope = _shown(sigmoid(z), digits), _shown(sigmoid_slope(z), digits)
        self.curves[0].caption, self.curves[1].caption = f"σ(z) = {p}", f"σ′(z) = {slope}"
        if self.cramped:
            self.curves[0].caption, self.curves[1].caption = p, slope
        self.curves[0].tangent_label = tr("slope {value}", value=slope)
        measured = f"h = 0.0001\n= {_shown(measured_slope(z), 4)}"
        return [f"{p} × {_shown(sigmoid(-z), 4)}\n= {slope}", measured]


class FamilyPage(ScorePage):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "family", "η")
        self.curves = [
            ScoreCurve(state, "partition", "a(η)", log_partition, (-0.7, 6.5), sigmoid),
            ScoreCurve(state, "mean", tr("Its slope"), sigmoid, PROBABILITY),
        ]
        formulas = (r"P(y)=e^{\eta y-a(\eta)}", 40), (r"a(\eta)=\ln(1+e^{\eta})", 26), (r"p=a'(\eta)=\sigma(\eta)", 26)
        self.lines = [FormulaRow(state, *formula) for formula in formulas]
        self._coin = CoinPlot(state)
        self._first, self._further = group(self._coin), group(self.together())
        self._further.hide()
        self.arrange(self._first, self._further)

    def show_score(self, z: Floats) -> list[str]:
        details, a, p = self.state.view[DETAILS], f"a(η) = {_shown(log_partition(z), 4)}", _shown(sigmoid(z), 4)
        self._first.setVisible(not details)
        self._further.setVisible(details)
        self._coin.eta, self._coin.classes = float(z[0]), self.pair.classes if self.pair else (0, 1)
        self.curves[0].caption, self.curves[1].caption = _shown(log_partition(z)), f"p = {_shown(sigmoid(z))}"
        self.curves[0].tangent_label = tr("slope {value}", value=_shown(sigmoid(z)))
        if details:
            text = tr("a(η) is the logarithm of the sum 1 + exp(η). Its slope is the mean of y, which is p.")
        else:
            text = tr("An exponential family gives y a bar exp(ηy) long. Scale both to add up to 1, and p is σ(η).")
        self.sentence.say(text)
        return [f"P(1) = {p}\nP(0) = {_shown(sigmoid(-z), 4)}", a, f"p = {p}"]
