"""The pages of the Step tab, and their options."""

from lrgui.app.state import AppState
from lrgui.app.view import Option
from lrgui.core.messages import phrase
from lrgui.core.validation import within
from lrgui.views.common.options import Page, Tab, WeightId

FINEST = -15

WEIGHT = Option("step_weight", WeightId, 1, "The weight that the picture shows: 0 is b, 1 is w₁, …")
DIGITS = Option("step_digits", bool, False, "Eight digits")
ASCENT = Option("step_ascent", bool, False, "The step as an ascent on ℓ")
NUDGE_POWER = Option("step_nudge", within(int, FINEST, 0), -5, "The nudge h, as a power of ten")


def chosen_weight(state: AppState, shape: tuple[int, ...]) -> tuple[int, int]:
    """Its score and its term."""
    return divmod(state.view[WEIGHT] if state.view[WEIGHT] < shape[0] * shape[1] else WEIGHT.default, shape[1])


_PAGES = {
    "points": Page(phrase("Points"), "points_page:PointsPage", (WEIGHT, DIGITS)),
    "update": Page(phrase("Update"), "update_page:UpdatePage", (ASCENT,), highlights=("step_update",)),
    "check": Page(phrase("Check"), "check_page:CheckPage", (WEIGHT, NUDGE_POWER)),
}
STEP = Tab("step", phrase("Step"), _PAGES)
