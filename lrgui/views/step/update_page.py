"""From the gradient to the new weights, by the rule of whichever optimiser is at work."""

from collections.abc import Callable
from functools import partial

from lrgui.app.numerals import Names, brief, figure
from lrgui.core.messages import phrase, tr
from lrgui.core.optimizers import ADAM_DECAYS, ADAM_EPSILON, MOMENTUM
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import (
    Sentence,
    inset,
    lay_out,
    switch,
)
from lrgui.drawing.typeset import Formula
from lrgui.drawing.widgets import button, card, row
from lrgui.training.snapshot import Fit
from lrgui.views.common.live_page import LivePage
from lrgui.views.step.heading import StepHeading
from lrgui.views.step.numbers.gradient_check import Profile
from lrgui.views.step.numbers.update import Update
from lrgui.views.step.options import ASCENT
from lrgui.views.step.slope_plots import StepPlot

# The rule of each optimiser in terms of the gradient g; ± is the direction: − for descent, + for ascent.
PLAIN_RULE = r"\theta \leftarrow \theta ± \alpha\, g"
RULES = {
    "momentum": rf"v \leftarrow {MOMENTUM}\, v + g \qquad \theta \leftarrow \theta ± \alpha\, v",
    "adam": r"\theta \leftarrow \theta ± \alpha\, \hat{v} \,/\, (\sqrt{\hat{s}} + \epsilon)",
    "newton": r"\theta \leftarrow \theta ± t\, H^{-1} g \qquad H = \nabla^2 J",
    "bfgs": r"\theta \leftarrow \theta ± t\, B\, g \qquad B \approx H^{-1}",
}

# name in `Update.working`: its title, and whether it changes sign with the gradient
WORKING = {
    "old velocity": (phrase("old velocity"), True),
    "velocity": (phrase("velocity v"), True),
    "mean": (phrase("mean v"), True),
    "square": (phrase("mean square s"), False),
    "corrected mean": (phrase("corrected v"), True),
    "corrected root": (phrase("√ corrected s"), False),
    "proposal": (phrase("whole step"), False),
}

OUTCOMES = {
    "whole": phrase("The line search took the whole step: t = 1."),
    "shortened": phrase("The whole step went too far, so the line search shortened it: t = {share}."),
    "lengthened": phrase("The slope was still steep, so the line search lengthened the step: t = {share}."),
    "pulled in": phrase("Far out the curvature says little, so after the step the weights were scaled down."),
    "stayed": phrase("No part of the step lowered the loss, so the weights stay."),
}

Numbers = tuple[Fit, Update, Profile]


class UpdatePage(LivePage[Numbers]):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        tip = tr("Read the same step as a climb up the log-likelihood ℓ")
        self._ascent = switch("step_ascent", tr("Ascent on ℓ"), tip, partial(state.view.choose, ASCENT))
        self._heading, self._plot = StepHeading(state, self._ascent), StepPlot(state)
        self._gradient, self._rule = Formula(state, height=40), Formula(state, height=30)
        self._sentence = Sentence(name="step_explanation")
        self._table = NumberTable(state, "step_update", tr("The update, weight by weight"), most_lines=6)
        self._rewind = button(tr("Go to the first step"), tr("Wind the run back"), self._to_first_step, "remedy")
        words = inset(state, row(self._gradient, self._rewind), self._rule, self._sentence)
        lay_out(self, card(self._plot), card(words, self._table), self._heading, least=120)

    def _to_first_step(self) -> None:
        if fit := self.state.fit:
            self.state.playback.seek(fit.step - fit.state.age + 1)

    def work(self, fit: Fit) -> tuple[object, Callable[[], Numbers]]:
        def numbers() -> Numbers:
            update = Update.of(fit.run, fit.previous, fit.state) if fit.previous else Update.of(fit.run, fit.state)
            return fit, update, Profile.of(update)

        return fit, numbers

    def present(self, numbers: Numbers) -> None:
        fit, update, profile = numbers
        settings = fit.run.settings
        ascent = settings.loss == "log" and self.state.view[ASCENT]
        sign = -1 if ascent else 1
        self._ascent.setVisible(settings.loss == "log")  # squared loss is no likelihood
        self._ascent.setChecked(ascent)
        self._heading.show_fit(fit)
        name = ("ℓ/m − λ‖w‖²/2" if settings.l2 else "ℓ/m") if ascent else ("J + λ‖w‖²/2" if settings.l2 else "J")
        if update.gradient.batch is None:
            self._plot.title = tr("Change in {name}", name=name)
        else:
            self._plot.title = tr("Change on the batch")
        self._plot.caption = f"{figure(sign * profile.old, 8)} → {figure(sign * profile.new, 8)}"
        self._plot.show_profile(profile, sign, update.share)
        self._rewind.setVisible(profile.zoomed_out and fit.resting and fit.state.age > 1)
        self._gradient.show_latex(_gradient_formula(update, ascent))
        self._rule.show_latex(_rule(update, ascent))
        self._sentence.say(_explanation(update, ascent))
        self._table.show_content(_content(update, Names.of(fit.problem).every_weight, sign))


def _content(update: Update, weights: list[str], sign: int) -> TableContent:
    lines = [Line(tr("old θ"), update.old.ravel()), Line(tr("gradient g"), sign * update.gradient.total.ravel())]
    if update.matrix is not None:
        letter = "H" if update.gradient.run.settings.optimizer == "newton" else "B"
        lines += [Line(f"{letter}: {name}", cells) for name, cells in zip(weights, update.matrix, strict=True)]
    for name, values in update.working.items():
        title, odd = WORKING[name]
        if name != "proposal" or update.outcome != "whole":
            lines.append(Line(tr(title), (sign if odd else 1) * values.ravel()))
    footer = [Line(tr("change"), update.change.ravel()), Line(tr("new θ"), update.new.ravel(), strong=True)]
    return TableContent.of("θ = (b, w)", weights, lines, 8, footer)


def _gradient_formula(update: Update, ascent: bool) -> str:
    """The matrix form. X has a row for each point used, and a first column of ones."""
    settings, batch = update.gradient.run.settings, update.gradient.batch
    x, count = "U" if settings.standardize else "X", "m" if batch is None else "|B|"
    on = "" if batch is None else "_B"
    error = r"\delta" if settings.loss != "log" else "(y - p)" if ascent else "(p - y)"
    penalty = "" if not settings.l2 else r"- \lambda w" if ascent else r"+ \lambda w"
    of = rf"\frac{{\nabla \ell{on}}}{{{count}}}" if ascent else rf"\nabla J{on}"
    if batch is not None and update.gradient.run.batch_size == 1:
        of = r"\nabla \ell_i" if ascent else r"\nabla J_i"
        return rf"g = {of} {penalty} = {error}_i\, {x.lower()}_i {penalty}"
    return rf"g = {of} {penalty} = \frac{{1}}{{{count}}} {x}{on}^T {error} {penalty}"


def _rule(update: Update, ascent: bool) -> str:
    settings = update.gradient.run.settings
    rule = RULES.get(settings.optimizer, PLAIN_RULE).replace("±", "+" if ascent else "-")
    if settings.optimizer == "newton" and settings.loss == "log" and len(update.old) == 1:
        rule = rule.replace(r"\nabla^2 J", "U^T S\\, U / m" if settings.standardize else "X^T S X / m")
    return rule + r" + \lambda I_w" * (settings.optimizer == "newton" and settings.l2 > 0)


def _explanation(update: Update, ascent: bool) -> str:
    optimizer = update.gradient.run.settings.optimizer
    if update.rate is None:
        texts = [tr(OUTCOMES[update.outcome], share=brief(update.share or 0))]
        if update.outcome == "whole" and optimizer == "bfgs":
            texts.append(tr("B is learnt from how the gradient has changed."))
        elif update.curves_down:
            texts.append(tr("Downward curvature in H counts as upward."))
        elif update.outcome == "whole" and not update.gradient.run.whitened.unique:
            texts.append(tr("A term follows from the others, so the step leaves that direction out."))
        elif update.outcome == "whole" and len(update.old) > 1:
            texts.append(tr("H is inverted among weights that sum to zero over the classes."))
        elif update.outcome == "whole" and update.gradient.run.settings.loss == "log":
            texts.append(tr("S is the diagonal matrix of p(1 − p)."))
        return " ".join(texts)
    rate = brief(update.rate, 8)
    if update.outcome == "stayed":
        return tr("With α = {rate} the weights would overflow, so they stay.", rate=rate)
    if optimizer == "momentum":
        return tr("α = {rate}. The velocity remembers earlier gradients, so steps that agree add up.", rate=rate)
    if optimizer == "adam":
        text = tr(
            "α = {rate}, ε = {epsilon}. v and s are running means of g and g², each corrected by "
            "1/(1 − βⁿ), with β = {first} and {second}, n = {age:,}."
        )
        if len(update.old) > 1:
            text += " " + tr("The mean change over the classes is taken out.")
        (first, second), age = ADAM_DECAYS, update.gradient.before.age + 1
        return text.format(rate=rate, epsilon=brief(ADAM_EPSILON), first=first, second=second, age=age)
    if ascent:
        return tr("α = {rate}. Since ℓ/m = −J, climbing ℓ is the very same step as descending J.", rate=rate)
    return tr("α = {rate}. Each weight moves against its gradient; the dashed line is the slope.", rate=rate)
