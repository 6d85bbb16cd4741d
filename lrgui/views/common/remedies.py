"""The click that brings back what the settings withhold."""

from lrgui.app.state import AppState
from lrgui.app.status import offer
from lrgui.app.view import Notice
from lrgui.core.messages import tr
from lrgui.views.common.options import lower_degree


def way_to_errors(state: AppState) -> Notice:
    """Towards standard errors, in the order in which `why_no_errors` gives its reasons."""
    settings = state.settings
    if settings.loss != "log":
        return offer(state, "", tr("Use log loss"), loss="log")
    if settings.penalty:
        return offer(state, "", tr("Remove the penalty"), l2=0, l1=0)
    if settings.balance:
        return stop_balancing(state)
    return lower_degree(state, "")


def stop_balancing(state: AppState) -> Notice:
    return offer(state, "", tr("Stop balancing"), balance=False)
