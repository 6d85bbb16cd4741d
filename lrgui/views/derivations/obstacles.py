"""Why a derivation does not apply to the model on screen."""

from lrgui.app.state import AppState
from lrgui.app.status import offer
from lrgui.app.view import Notice
from lrgui.core.messages import tr
from lrgui.views.common.options import MANY_WEIGHTS, lower_degree, needs_a_fit


def needs_a_direction(state: AppState) -> Notice | None:
    if state.fit and state.fit.flat:
        text = tr("At w = 0 every point has the same probability, so there is no direction to measure along.")
        return Notice(text) if state.fit.resting else Notice(text, tr("Take a step"), state.playback.step)
    return needs_a_fit(state)


def needs_log_loss(state: AppState) -> Notice | None:
    if state.settings.loss != "log":
        return offer(state, tr("These lines are about log loss."), tr("Use log loss"), loss="log")
    if state.settings.balance:
        text = tr("These lines count every point once, and balancing the classes does not.")
        return offer(state, text, tr("Stop balancing"), balance=False)
    if state.settings.book.summed_loss:
        text = tr("These lines are written for J as a mean. Going over to the mean converts α, and changes no step.")
        return offer(state, text, tr("Use the mean"), convention="mean", standardize=state.settings.standardize)
    return needs_a_fit(state)


def needs_plain_training(state: AppState) -> Notice | None:
    if len(state.snapshot.class_ids) > 2:
        return Notice(tr("These lines are written for two classes. With more, each class has weights of its own."))
    if state.settings.penalty:
        text = tr("These lines are about the loss alone, without a penalty.")
        return offer(state, text, tr("Remove the penalty"), l2=0, l1=0)
    return needs_log_loss(state)


def needs_a_small_hessian(state: AppState) -> Notice | None:
    if state.fit and state.fit.state.theta.size > MANY_WEIGHTS:
        return lower_degree(state, tr("With so many weights, the Hessian takes too long to work out at each step."))
    return needs_plain_training(state)


def needs_an_optimum(state: AppState) -> Notice | None:
    notice = needs_plain_training(state)
    if not notice and state.fit and state.fit.run.optimum.separated:
        return Notice(tr("These lines hold at the best weights. Separated classes have none: make them overlap."))
    return notice
