"""The words that go with a frame: the state of training, and what its pictures show to someone who cannot see them."""

from collections.abc import Collection, Sequence

from PySide6.QtWidgets import QWidget

from lrgui.app.numerals import brief
from lrgui.app.status import explanation, headline, phase
from lrgui.app.text import class_title, number, one_line
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.ui.figures.page import words_on
from lrgui.views.canvas.equation import equation
from lrgui.views.canvas.picture import CanvasPicture

LONGEST_ALT = 500


def status(state: LiveState, shown: Collection[str]) -> dict[str, str]:
    """What each of the controls among `shown` would say."""
    if not (fit := state.fit):
        return {}
    run, moving = fit.run, fit.last_step > 0
    correct, count = f"{fit.correct:,}", f"{fit.problem.data.total:,}"
    verdict = moving and phase(state) != "paused"
    parts = {
        "optimizer": tr(run.optimizer.title) * moving,
        "rate": f"α = {brief(run.shown_rate(fit.state.age), 3)}" * (moving and run.default_rate is not None),
        "step_count": tr("step {step:,}", step=fit.step) * moving,
        "correct": tr("{correct} of {count} correct", correct=correct, count=count),
        "state": headline(state)[0] * verdict,
    }
    return {part: text for part, text in parts.items() if text and part in shown}


def remark(state: LiveState) -> str:
    """Why a run has ended anywhere but at the optimum, or where it was told to. Or the verdict on a history."""
    if state.yours:
        verdict = state.yours.runs.verdict
        return " ".join([verdict.headline, *verdict.advice])
    if not ((fit := state.fit) and fit.step and fit.resting) or fit.status == "converged":
        return ""
    return explanation(state).text if fit.overshooting or fit.step != state.settings.steps else ""


def alt_text(state: LiveState, plots: Sequence[Plot], page: QWidget) -> str:
    pieces = [piece for plot in plots for piece in _pieces(state, plot)] + [words_on(page)]
    text = "; ".join(dict.fromkeys(filter(None, map(one_line, pieces)))) or tr("Picture")
    return text if len(text) <= LONGEST_ALT else text[: LONGEST_ALT - 1] + "…"


def _pieces(state: LiveState, plot: Plot) -> list[str]:
    axes = tr("{y} against {x}", y=plot.y_title, x=plot.x_title) if plot.y_title.strip() else plot.x_title
    pieces = [plot.title, axes, plot.caption]
    if isinstance(plot, CanvasPicture):
        counts = zip(state.data.classes, state.data.counts, strict=True)
        pieces += ["".join(text for text, _ in equation(state, 5))] * bool(state.model)
        pieces += [tr("points of {name}: {count:,}", name=class_title(name), count=count) for name, count in counts]
    elif plot.objectName() == "loss" and state.fit and not plot.caption:
        pieces.append(number(state.fit.value * state.fit.run.loss_scale))
    return pieces
