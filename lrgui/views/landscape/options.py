"""The pages of the Landscape tab, and their options."""

from functools import partial
from typing import Any

from lrgui.app.state import AppState
from lrgui.app.status import highest_degree, offer
from lrgui.app.view import Notice, Option
from lrgui.core.messages import phrase, tr
from lrgui.core.optimizers import OPTIMIZERS, safe_rate
from lrgui.core.remembered import remembered
from lrgui.core.typed_numbers import to_digits
from lrgui.core.validation import listing, one_of, within
from lrgui.drawing.surface.camera import Tilt, Turn
from lrgui.solver.cross_validation import MOST_WEIGHTS
from lrgui.solver.run import Run
from lrgui.training.snapshot import Fit
from lrgui.views.common.options import MANY_WEIGHTS, Page, Tab, WeightId, lower_degree, needs_a_fit
from lrgui.views.landscape.numbers.surface import Axes, fastest_growing, share_of_growth

HOLDS = "optimum", "current"
RACES = {"optimizers": phrase("Race optimisers"), "rates": phrase("Race rates"), "losses": phrase("Race losses")}
KINDS = {"l1": phrase("L1"), "l2": phrase("L2"), "both": phrase("Both##penalties"), "degree": phrase("Degree")}
RATE_FACTORS = 0.03, 0.3, 3, 30
_runners = partial(listing, fewest=1, most=len(OPTIMIZERS))

ACROSS = Option[int | None]("landscape_x", WeightId, None, "The weight along the map: 0 is b, 1 is w₁, …")
UP = Option[int | None]("landscape_y", WeightId, None, "The weight up the map; set both or neither")
HOLD = Option("landscape_held", one_of(*HOLDS), "optimum", "Where the other weights are held")
APART = Option("landscape_apart", bool, True, "The penalty's shape, on the contours of the loss alone")
TURN = Option[float | None]("landscape_turn", Turn, None, "Degrees round the loss surface; at first the clearest")
TILT = Option("landscape_tilt", Tilt, 35.0, "Degrees above its floor")
VARIED = Option[str | None]("penalty_kind", one_of(*KINDS), None, "What the Penalty page varies")
RACE = Option("race_kind", one_of(*RACES), "optimizers", "What is raced")
RUNNERS = Option("race_optimizers", _runners(one_of(*OPTIMIZERS)), ["gd", "sgd", "momentum", "newton"], "Who races")
RATES = Option[list[float] | None](
    "race_rates", _runners(within(float, 1e-12, 1e12)), None, "The α that race; at first 0.03 to 30 times the safe one"
)
RACE_AXIS = Option("race_axis", one_of("steps", "passes"), "steps", "What the loss is plotted by")


def chosen_axes(state: AppState, fit: Fit) -> Axes:
    """At first b and w for one feature, and w₁ and w₂ for more; but under separation, two that really grow."""
    across, up = state.view[ACROSS], state.view[UP]
    first = int(len(fit.problem.data.features) > 1 and fit.state.theta.shape[1] > 2)
    if across is not None and up is not None and across != up and max(across, up) < fit.state.theta.size:
        return across, up
    usual = first, first + 1
    return fastest_growing(fit.run) if fit.run.optimum.separated and share_of_growth(fit.run, usual) < 0.3 else usual


def can_hold_still(fit: Fit, axes: Axes) -> bool:
    """Whether the other weights have an optimum to be held at or, under separation, proportions to keep."""
    optimum, convex = fit.run.optimum, fit.run.objective.loss.convex
    return convex and (optimum.located or (optimum.separated and share_of_growth(fit.run, axes) > 0.02))


def chosen_hold(state: AppState, fit: Fit) -> str:
    return state.view[HOLD] if can_hold_still(fit, chosen_axes(state, fit)) else "current"


def chosen_optimizers(state: AppState) -> list[str]:
    return [name for name in OPTIMIZERS if name in state.view[RUNNERS]]


@remembered
def usual_rate(run: Run) -> float:
    """In the user's convention."""
    rate = run.default_rate or safe_rate(*run.objective.bounds(run.objective.total))
    return rate / run.settings.rate_scale(run.batch_size)


def chosen_rates(state: AppState, fit: Fit) -> list[float]:
    return state.view[RATES] or [to_digits(factor * usual_rate(fit.run), 1) for factor in RATE_FACTORS]


def chosen_kind(state: AppState) -> str:
    """At first the penalty that is in use, or L1."""
    settings, kind = state.settings, state.view[VARIED]
    if kind and (kind != "degree" or highest_degree(state) > 1):
        return kind
    return "l1" if not settings.l2 else "both" if settings.l1 else "l2"


def _automatic(state: AppState) -> dict[Option[Any], object]:
    if not (fit := state.fit):
        return {}
    across, up = chosen_axes(state, fit)
    held, rates = chosen_hold(state, fit), chosen_rates(state, fit)
    return {ACROSS: across, UP: up, HOLD: held, RATES: rates, VARIED: chosen_kind(state)}


def _needs_few_weights(state: AppState) -> Notice | None:
    if state.fit and (count := state.fit.state.theta.size) > MANY_WEIGHTS:
        text = tr("A race with {count:,} weights would take too long. It needs {limit:,} or fewer.")
        return lower_degree(state, text.format(count=count, limit=MANY_WEIGHTS))
    return needs_a_fit(state)


def _needs_log_loss(state: AppState) -> Notice | None:
    if state.fit and state.settings.loss != "log":
        text = tr("Squared loss can have several minima for one λ, so its weights have no single path.")
        return offer(state, text, tr("Use log loss"), loss="log")
    if state.fit and (count := state.fit.state.theta.size) > MOST_WEIGHTS:
        text = tr("Cross-validating {count:,} weights would take too long. It needs {limit:,} or fewer.")
        return lower_degree(state, text.format(count=count, limit=MOST_WEIGHTS))
    return needs_a_fit(state)


_PAGES = {
    "contours": Page(
        phrase("Contours"), "contours_page:ContoursPage", (ACROSS, UP, HOLD, APART), highlights=("contours",)
    ),
    "loss_surface": Page(
        phrase("3-D"), "surface_page:LossSurfacePage", (ACROSS, UP, HOLD, TURN, TILT), highlights=("loss_surface",)
    ),
    "losses": Page(
        phrase("Two losses"),
        "losses_page:LossesPage",
        (ACROSS, UP, HOLD),
        highlights=("log_slice", "squared_slice", "log_map", "squared_map"),
    ),
    "race": Page(
        phrase("Race"),
        "race_page:RacePage",
        (RACE, RUNNERS, RATES, RACE_AXIS),
        _needs_few_weights,
        highlights=("race_paths", "race_boundaries", "race_predictions", "race_losses", "race_legend"),
    ),
    "penalty": Page(
        phrase("Penalty"),
        "penalty_page:PenaltyPage",
        (VARIED,),
        _needs_log_loss,
        highlights=("penalty_paths", "penalty_loss", "degree_loss", "penalty_action"),
    ),
}
LANDSCAPE = Tab("landscape", phrase("Landscape"), _PAGES, _automatic)
