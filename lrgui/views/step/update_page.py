"""From the gradient to the new weights, by the rule of whichever optimiser is at work."""

from collections.abc import Callable
from functools import partial

from lrgui.app.numerals import Names, brief, feature_letter, figure
from lrgui.app.text import number, raised
from lrgui.core.arrays import Floats
from lrgui.core.messages import phrase, tr
from lrgui.core.notation import penalty_text
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import Sentence, inset, lay_out, switch
from lrgui.drawing.typeset import Formula
from lrgui.drawing.widgets import button, card, row
from lrgui.training.snapshot import Fit
from lrgui.views.common.details import Notes
from lrgui.views.common.live_page import LivePage
from lrgui.views.common.options import DETAILS, MANY_WEIGHTS
from lrgui.views.step.heading import StepHeading
from lrgui.views.step.numbers.gradient_check import Profile
from lrgui.views.step.numbers.update import Update
from lrgui.views.step.options import ASCENT, chosen_weight
from lrgui.views.step.slope_plots import StepPlot

HESSIAN = r"\nabla^2 J"
DESCENDING = phrase("α = {rate}. Each weight moves against its gradient; the dashed line is the slope.")
CLIMBING = phrase("α = {rate}. Since ℓ/m = −J, climbing ℓ is the very same step as descending J.")
CLIMBING_THE_SUM = phrase("α = {rate}. Since ℓ = −J, climbing ℓ is the very same step as descending J.")
THRESHOLD = phrase("Then soft moves each weight towards zero by its second number, and stops it there.")
DIAGONAL_S = phrase("S is the diagonal matrix of p(1 − p).")
OUTCOMES = {
    "whole": phrase("The line search took the whole step: α = 1."),
    "shortened": phrase("The whole step went too far, so the line search shortened it: α = {share}."),
    "lengthened": phrase("The slope was still steep, so the line search lengthened the step: α = {share}."),
    "pulled in": phrase("Far out the curvature says little, so after the step the weights were scaled down."),
    "stayed": phrase("No part of the step lowered the loss, so the weights stay."),
}
WHOLE_MATRIX = 40  # weights; of more, only the diagonal is shown

Numbers = tuple[Fit, Update, Profile, Floats | None]


class UpdatePage(LivePage[Numbers]):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        tip = tr("Read the same step as a climb up the log-likelihood ℓ")
        self._ascent = switch("step_ascent", tr("Ascent on ℓ"), tip, partial(state.view.choose, ASCENT))
        self._heading, self._plot = StepHeading(state, self._ascent), StepPlot(state)
        self._gradient, self._rule = Formula(state, height=40), Formula(state, height=30)
        self._sentence = Sentence(name="step_explanation")
        self._table = NumberTable(state, "step_update", tr("The update, weight by weight"), most_lines=6)
        self._table.least_lines = 2  # Adam's words under L1 leave no more, on a small screen in a wide typeface
        self._rewind = button(tr("Go to the first step"), tr("Wind the run back"), self._to_first_step, "remedy")
        picture, rules = card(self._plot, row(None, self._rewind, None)), inset(state, self._gradient, self._rule)
        notes = Notes(state, self._sentence, rules, self._table, None, displaces=picture)
        lay_out(self, picture, notes, self._heading, least=120)

    def _to_first_step(self) -> None:
        if fit := self.state.fit:
            self.state.playback.seek(fit.step - fit.state.age + 1)

    def work(self, fit: Fit) -> tuple[object, Callable[[], Numbers]]:
        def numbers() -> Numbers:
            update = Update.of(fit.run, fit.previous, fit.state) if fit.previous else Update.of(fit.run, fit.state)
            return fit, update, Profile.of(update), _matrix(update)

        return fit, numbers

    def present(self, numbers: Numbers) -> None:
        fit, update, profile, matrix = numbers
        settings = fit.run.settings
        ascent = (likelihood := settings.loss == "log" and not settings.balance) and self.state.view[ASCENT]
        sign = -1 if ascent else 1
        details, names = self.state.view[DETAILS], Names.of(fit.problem)
        self._heading.weight.setVisible(not details)
        self._ascent.setVisible(likelihood and (details or ascent))
        self._ascent.setChecked(ascent)
        self._heading.show_fit(fit)
        name = ("ℓ" if update.gradient.summed else "ℓ/m") if ascent else "J"
        if settings.penalty:
            penalty = tr("penalty") if settings.l1 and settings.l2 else penalty_text(settings)  # two would not fit
            name += f" − {penalty}" if ascent else f" + {penalty}"
        if update.gradient.batch is None:
            self._plot.title = tr("{name} along the step", name=name)
        else:
            self._plot.title = tr("Change on the batch")
        exact = f"{figure(sign * profile.old, 8)} → {figure(sign * profile.new, 8)}"
        change = tr("change {value}", value=_signed(sign * (profile.new - profile.old)))
        self._plot.caption = exact if details else "" if profile.zoomed_out else change
        self._plot.show_profile(profile, sign, update.working.share)
        self._rewind.setVisible(profile.zoomed_out and fit.resting and fit.state.age > 1)
        self._gradient.show_latex(_gradient_formula(update, ascent))
        self._rule.show_latex(_rule(update, ascent))
        score, term = chosen_weight(self.state, update.old.shape)
        self._sentence.say(_explanation(update, ascent) if details else _summary(update, names, score, term))
        self._table.show_content(_content(update, matrix, names.every_weight, sign))


def _signed(value: float) -> str:
    return "+" * bool(value > 0) + number(value)


def _summary(update: Update, names: Names, score: int, term: int) -> str:
    """In the units of the weights above the canvas."""
    problem = update.gradient.run.problem
    centred, to_shown = problem.objective.penalty.centred, problem.to_shown[:, term]
    old, new = (float(centred(theta)[score] @ to_shown) for theta in (update.old, update.new))
    if update.old.size == 2:
        text = tr("A step moves both weights at once. This one changes {weight} by {change}, to {new}.")
    else:
        text = tr("A step moves all {count:,} weights at once. This one changes {weight} by {change}, to {new}.")
    weight = names.scores[score] + names.weights[term]
    return text.format(count=update.old.size, weight=weight, change=_signed(new - old), new=number(new))


def _matrix(update: Update) -> Floats | None:
    """H or Ĥ⁻¹, or as much of it as can be read."""
    if not update.working.matrix or update.old.size > MANY_WEIGHTS:
        return None
    matrix: Floats = update.working.matrix.numbers() * update.gradient.scale**update.working.matrix.power
    return matrix if len(matrix) <= WHOLE_MATRIX else matrix.diagonal().copy()


def _content(update: Update, matrix: Floats | None, weights: list[str], sign: int) -> TableContent:
    gradient, scale = update.gradient.total.ravel(), update.gradient.scale
    lines = [Line(tr("old weights"), update.old.ravel()), Line(tr("gradient g"), sign * scale * gradient)]
    if (working := update.working).matrix:
        letter = working.matrix.letter
        if matrix is None:
            lines.append(Line(tr("{letter} is too large to show", letter=letter), [""] * len(weights)))
        elif matrix.ndim == 1:
            lines.append(Line(tr("diagonal of {letter}", letter=letter), matrix))
        else:
            lines += [Line(f"{letter}: {name}", cells) for name, cells in zip(weights, matrix, strict=True)]
    for title, values, odd, power in working.quantities:
        lines.append(Line(tr(title), (sign if odd else 1) * float(scale) ** power * values.ravel()))
    if working.proposal is not None and working.outcome != "whole":
        lines.append(Line(tr("whole step"), working.proposal.ravel()))
    footer = [Line(tr("change"), update.change.ravel()), Line(tr("new weights"), update.new.ravel(), strong=True)]
    return TableContent.of("", weights, lines, 8, footer)


def _gradient_formula(update: Update, ascent: bool) -> str:
    """The matrix form. X or U has a row for each point used, and a first column of ones."""
    gradient, settings = update.gradient, update.gradient.run.settings
    count, on = ("m", "") if gradient.batch is None else ("|B|", "_B")
    letter = feature_letter(settings)
    error = r"\delta" if settings.loss != "log" else "(y - p)" if ascent else "(p - y)"
    error = r"\kappa\," * settings.balance + error
    penalty = f"{'-' if ascent else '+'} {gradient.factors[0].latex} w" if settings.l2 else ""
    if gradient.batch_size == 1:
        of = r"\nabla \ell_i" if ascent else r"\nabla J_i"
        return rf"g = {of} {penalty} = {error}_i\, {letter}_i {penalty}"
    climb, mean = rf"\nabla \ell{on}", ""
    if not gradient.summed:
        climb, mean = rf"\frac{{{climb}}}{{{count}}}", rf"\frac{{1}}{{{count}}}"
    of = climb if ascent else rf"\nabla J{on}"
    return rf"g = {of} {penalty} = {mean} {letter.upper()}{on}^T {error} {penalty}"


def _rule(update: Update, ascent: bool) -> str:
    run, hessian, (l2, l1) = update.gradient.run, HESSIAN, update.gradient.factors
    if _has_diagonal_s(update):
        design = feature_letter(run.settings).upper()
        hessian = f"{design}^T S {design}" + ("" if update.gradient.summed else " / m")
    hessian += f" + {l2.latex} I_w" if run.settings.l2 else ""
    rule = run.optimizer.l1_rule.replace(r"\lambda_1", l1.latex) if run.settings.l1 else run.optimizer.rule
    return rule.replace("±", "+" if ascent else "-").replace("∓", "-" if ascent else "").replace(HESSIAN, hessian)


def _has_diagonal_s(update: Update) -> bool:
    run, two_classes = update.gradient.run, len(update.old) == 1
    return HESSIAN in run.optimizer.rule and run.settings.loss == "log" and two_classes and not run.settings.balance


def _explanation(update: Update, ascent: bool) -> str:
    optimizer, working = update.gradient.run.optimizer, update.working
    note = working.note or (DIAGONAL_S if _has_diagonal_s(update) else "")
    if update.rate is None:
        text = tr(OUTCOMES[working.outcome], share=brief(working.share or 0))
    elif working.outcome == "stayed":
        text = tr("With α = {rate} the weights would overflow, so they stay.", rate=brief(update.rate, 8))
    else:
        constants = {name: brief(value) for name, value in optimizer.constants.items()}
        climbing = CLIMBING_THE_SUM if update.gradient.summed else CLIMBING
        words, age = optimizer.note or (climbing if ascent else DESCENDING), raised(update.gradient.before.age + 1)
        text = tr(words).format(rate=brief(update.rate, 8), age=age, **constants)
        text += f" {tr(THRESHOLD)}" if update.gradient.run.settings.l1 else ""
    noted = note and (working.outcome == "whole" or update.gradient.run.settings.loss != "log")
    return f"{text} {tr(note)}" if noted else text
