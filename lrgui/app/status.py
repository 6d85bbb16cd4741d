"""The state of training in words, with the click that helps."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from lrgui.app.state import AppState
from lrgui.app.text import GLYPHS
from lrgui.app.view import Notice
from lrgui.core.features import MAX_DEGREE, TooManyTerms
from lrgui.core.limits import MAX_NUMBERS
from lrgui.core.messages import phrase, tr
from lrgui.core.penalties import Penalty
from lrgui.core.typed_numbers import to_digits
from lrgui.data.edits import Patch
from lrgui.solver.inference import how_separated
from lrgui.solver.problem import NeedsStandardising, TooFewClasses
from lrgui.solver.report import why_not_located, why_not_unique, why_separated
from lrgui.training.long_work import is_heavy, weight_count
from lrgui.training.snapshot import Fit

SUGGESTED_L2 = 0.01  # for the mean loss
CRAWLING_STEPS = 100_000

# name: the word, and the role that styles it
_HEADLINES = {
    "waiting": (phrase("Waiting"), "muted"),
    "training": (phrase("Training"), "accent"),
    "paused": (phrase("Paused"), "muted"),
    "stopped": (phrase("Stopped"), "strong"),
    "converged": (phrase("Converged"), "good"),
    "local": (phrase("Local minimum"), "strong"),
    "separated": (phrase("Separated"), "strong"),
    "diverged": (phrase("α too large"), "warning"),
}


def phase(state: AppState) -> str:
    fit = state.fit
    if not fit:
        return "waiting"
    if not fit.problem.fits(state.document.scene):  # the verdict is of earlier points, and the next may take a while
        return "training" if state.playback.playing else "paused"
    if fit.overshooting:
        return "diverged"
    if state.playback.playing and not fit.resting:
        return "training"
    if fit.status == "converged":
        return "converged" if fit.run.objective.loss.convex else "local"
    return fit.status if fit.resting else "paused"


def headline(state: AppState) -> tuple[str, str]:
    word, role = _HEADLINES[name := phase(state)]
    return tr(word), "good" if name == "separated" and state.fit and _all_right(state.fit) else role


def _all_right(fit: Fit) -> bool:
    """With points held out, getting the others right is no cause for praise."""
    return fit.correct == fit.problem.scene.data.total and not fit.problem.held_out_objective


def headlines() -> list[str]:
    return [tr(word) for word, _ in _HEADLINES.values()]


def offer(state: AppState, text: str, remedy: str, *, warning: bool = False, **settings: Any) -> Notice:
    """A notice whose button changes these settings."""
    return Notice(text, remedy, partial(state.document.configure, **settings), warning)


def suggested_l2(state: AppState) -> float:
    """A round number in the user's convention."""
    return to_digits(SUGGESTED_L2 * state.settings.book.penalty_scale(state.cases), 1)


def highest_degree(state: AppState) -> int:
    """That the limits allow for these columns. Categories have no powers, so by themselves they have only 1."""
    data = state.data

    def fits(degree: int) -> bool:
        try:
            return len(data) * len(data.basis(degree).products) <= MAX_NUMBERS
        except TooManyTerms:
            return False

    return max(filter(fits, range(2, MAX_DEGREE + 1)), default=1) if data.basis(1).numbers else 1


def preparing(state: AppState) -> Notice | None:
    """While a large problem is being set up."""
    scene, fit = state.document.scene, state.fit
    if state.playback.caught_up or (fit and fit.problem.fits(scene)) or not is_heavy(scene):
        return None
    text = tr("Finding the optimum of {count:,} weights, which takes a while. You can go on making changes.")
    return Notice(text.format(count=weight_count(scene)))


def setting_in_the_way(state: AppState) -> Notice | None:
    """Where a setting prevents training, rather than a lack of points."""
    obstacle = state.snapshot.obstacle
    if isinstance(obstacle, NeedsStandardising):
        return offer(state, str(obstacle), tr("Standardise"), warning=True, standardize=True)
    if isinstance(obstacle, TooManyTerms) and state.settings.degree > 1:
        return offer(state, str(obstacle), tr("Lower the degree"), warning=True, degree=highest_degree(state))
    if obstacle and not isinstance(obstacle, TooFewClasses):
        return Notice(str(obstacle), warning=True)
    if isinstance(obstacle, TooFewClasses) and sum(map(bool, state.data.counts)) > 1:
        text = tr("So many points are held out that only one class is left to train on.")
        if state.data.has_test_rows:
            return Notice(text)
        if state.settings.holdout:
            return offer(state, text, tr("Use all points"), holdout=0.0)
    return None


def explanation(state: AppState) -> Notice:
    if notice := setting_in_the_way(state):
        return notice
    if not (fit := state.fit):
        return _waiting(state)
    return _trouble(state, fit) or _remark(state, fit) or _hint(state)


def _waiting(state: AppState) -> Notice:
    counts = state.data.counts
    if not any(counts):
        return Notice(tr("Training starts by itself once two classes have a point."))
    if sum(map(bool, counts)) > 1:
        return Notice("")
    missing = counts.index(0)
    text = tr("Waiting for a second class: add a {glyph} point to start.", glyph=GLYPHS[missing])
    if missing == state.view.active_class:
        return Notice(text)
    if missing == state.other_class and not state.view.touch:
        text = tr("Waiting for a second class: right-click to add a {glyph} point.", glyph=GLYPHS[missing])
    # A whiteboard passes for a mouse, but has no right button.
    return Notice(text, tr("Switch to {glyph}", glyph=GLYPHS[missing]), partial(state.view.use_class, missing))


def _trouble(state: AppState, fit: Fit) -> Notice | None:
    settings = state.settings
    if fit.overshooting:
        text = tr("α is too large: the steps overshoot and the loss rises.")
        return offer(state, text, tr("Use a safe α"), rate=None, warning=True)
    if settings.steps is not None and fit.step >= settings.steps and fit.status != "converged":
        text = tr("Training is set to stop at step {step:,}.", step=settings.steps)
        return offer(state, text, tr("Remove the limit"), steps=None)
    if fit.status == "separated":
        return _separated(state, fit)
    if fit.resting and fit.status == "stopped":
        if not fit.run.objective.loss.convex:
            text = tr("Training has stalled on a plateau of the squared loss.")
            return offer(state, text, tr("Use log loss"), loss="log")
        if not fit.run.optimum.located:
            return _beyond_rounding(state, fit)
        text = tr("This optimiser has come to rest without quite reaching the optimum.")
        return offer(state, text, tr("Finish with Newton"), optimizer="newton")
    return None


def _separated(state: AppState, fit: Fit) -> Notice:
    """The usual outcome of a few clicks, and no fault of the user's."""
    if _all_right(fit):
        text = tr("Every point is right! The weights keep growing, because larger ones make the model ever surer.")
    elif fit.run.optimum.value == 0:
        text = tr("{separated}: larger weights always fit a little better, so they keep growing.")
    else:
        text = tr("{separated}: larger weights always fit that part better, so some keep growing.")
    text = text.format(separated=how_separated(fit.run))
    return offer(state, f"{why_separated(fit.problem)} {text}".strip(), tr("Limit them (L2)"), l2=suggested_l2(state))


def _beyond_rounding(state: AppState, fit: Fit) -> Notice:
    text, outlier = why_not_located(fit.run), fit.problem.outlier
    if not outlier or fit.problem.scene.data is not state.data:
        return offer(state, text, tr("Add L2"), l2=suggested_l2(state))
    return Notice(text, tr("Delete point"), partial(state.document.patch, Patch(np.array(outlier[:1]))))


def _remark(state: AppState, fit: Fit) -> Notice | None:
    settings = state.settings
    if fit.status == "converged" and not fit.run.objective.loss.convex:
        text = tr("A local minimum of the squared loss. Another start may find a lower one.")
        return offer(state, text, tr("Use log loss"), loss="log")
    if fit.status == "converged" and fit.flat and _held_back(fit):
        text = tr("The penalty holds the weights at w = 0, so there is no boundary.")
        return offer(state, text, tr("Remove the penalty"), l2=0, l1=0)
    if fit.status == "converged" and fit.flat:
        text = tr("The best weights are w = 0, so there is no boundary: any of this degree would raise the loss.")
        if settings.degree < highest_degree(state):
            return offer(state, text, tr("Raise the degree"), degree=settings.degree + 1)
        return Notice(text)
    if not fit.problem.unique:
        return Notice(why_not_unique(fit.problem))
    return _crawling(state, fit) if fit.status == "stopped" and fit.state.age > CRAWLING_STEPS else None


def _crawling(state: AppState, fit: Fit) -> Notice | None:
    if not state.settings.standardize:
        text = tr("Descent crawls when the features are far from zero or differ in size.")
        return offer(state, text, tr("Standardise"), standardize=True)
    if state.settings.rate is None and fit.run.objective.loss.convex and fit.run.optimum.located:
        text = tr("Descent crawls along a narrow valley of the loss, such as a far point or similar terms make.")
        return offer(state, text, tr("Finish with Newton"), optimizer="newton")
    return None


def _held_back(fit: Fit) -> bool:
    """The loss by itself would fall if the weights moved."""
    alone = replace(fit.run.objective, penalty=Penalty())
    return bool(fit.run.penalty and np.abs(alone.gradient(fit.state.theta)[:, 1:]).max() > 1e-6)


def _hint(state: AppState) -> Notice:
    glyphs = {"first": GLYPHS[state.view.active_class], "other": GLYPHS[state.other_class]}
    if state.view.tool == "erase":
        return Notice(tr("Drag over points to erase them."))
    if state.view.hint:
        return Notice(state.view.hint)
    if state.view.touch and state.view.tool == "spray":
        return Notice(tr("Drag to spray {first}.", **glyphs))
    if state.view.touch:
        return Notice(tr("A tap adds {first}. Drag a point or the boundary, or tap a point to change it.", **glyphs))
    if state.view.tool == "spray":
        return Notice(tr("Hold the left button to spray {first}, the right to spray {other}.", **glyphs))
    return Notice(tr("Click adds {first}, right-click adds {other}. Drag a point or the boundary.", **glyphs))
