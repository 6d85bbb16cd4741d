"""The pages of the Step tab, and their options."""

from lrgui.app.state import AppState
from lrgui.app.view import Notice, Option
from lrgui.core.messages import phrase, tr
from lrgui.core.validation import within
from lrgui.views.common.options import MANY_WEIGHTS, Page, Tab, WeightId, needs_a_fit

FINEST = -15

WEIGHT = Option("step_weight", WeightId, 1, "The weight that the picture shows: 0 is b, 1 is w₁, …")
DIGITS = Option("step_digits", bool, False, "Eight digits")
ASCENT = Option("step_ascent", bool, False, "The step as an ascent on ℓ")
NUDGE_POWER = Option("step_nudge", within(int, FINEST, 0), -2, "The nudge h, as a power of ten")


def chosen_weight(state: AppState, shape: tuple[int, ...]) -> tuple[int, int]:
    """Its score and its term."""
    return divmod(state.view[WEIGHT] if state.view[WEIGHT] < shape[0] * shape[1] else WEIGHT.default, shape[1])


def _needs_a_quick_step(state: AppState) -> Notice | None:
    """The page would otherwise take the next step by itself."""
    fit = state.fit
    if fit and not fit.previous and not fit.run.optimizer.default_rate and fit.state.theta.size > MANY_WEIGHTS:
        text = tr("With {count:,} weights this optimiser's step is slow, so it is shown once it has been taken.")
        return Notice(text.format(count=fit.state.theta.size), tr("Take the step"), state.playback.step)
    return needs_a_fit(state)


def _needs_a_verdict(state: AppState) -> Notice | None:
    if state.yours:
        return None
    if state.homework.aside:
        return Notice(tr("Your history is set aside."), tr("Check it again"), state.homework.compare_again)
    return Notice(tr("Checking your history…") if state.homework.checking else "")


_PAGES = {
    "points": Page(
        phrase("Points"), "points_page:PointsPage", (WEIGHT, DIGITS), highlights=("step_pulls", "step_points")
    ),
    "update": Page(
        phrase("Update"),
        "update_page:UpdatePage",
        (WEIGHT, ASCENT),
        _needs_a_quick_step,
        highlights=("step_line", "step_update"),
    ),
    "check": Page(
        phrase("Check"),
        "check_page:CheckPage",
        (WEIGHT, NUDGE_POWER),
        highlights=("step_check", "nudge_slider", "step_slopes"),
    ),
    "history": Page(
        phrase("Your history"),
        "history_page:HistoryPage",
        (WEIGHT,),
        _needs_a_verdict,
        offered=lambda state: state.homework.history is not None,
    ),
}
STEP = Tab("step", phrase("Step"), _PAGES)
