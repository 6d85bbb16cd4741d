"""The pages of the Likelihood tab."""

from typing import Any

from lrgui.app.state import AppState
from lrgui.app.view import Notice, Option
from lrgui.core.messages import phrase, tr
from lrgui.data.dataset import Dataset
from lrgui.drawing.surface.camera import Tilt, Turn
from lrgui.views.common.options import HELD, Page, Tab, needs_a_fit

ACROSS = Option[str | None]("surface_x", str, None, "A feature along the floor of the probability surface")
AWAY = Option[str | None]("surface_y", str, None, "The other one; at first they are the first two numbers")
TURN = Option[float | None]("surface_turn", Turn, None, "Degrees round that surface; at first the clearest")
TILT = Option("surface_tilt", Tilt, 22.0, "Degrees above its floor")


def numbers_of(data: Dataset) -> list[int]:
    return [j for j in range(len(data.features)) if j not in data.encoding.category]


def floor_features(state: AppState) -> list[int]:
    """Two that are numbers, if there are as many."""
    data, numbers = state.data, numbers_of(state.data)
    chosen = [next((j for j in numbers if data.features[j] == state.view[each]), None) for each in (ACROSS, AWAY)]
    if chosen[0] == chosen[1]:
        chosen[1] = None
    others = (j for j in numbers if j not in chosen)
    return [next(others) if j is None else j for j in chosen] if len(numbers) > 1 else []


def _needs_two_numbers(state: AppState) -> Notice | None:
    if not state.fit or len(numbers_of(state.data)) > 1:
        return needs_a_fit(state)
    text = tr("A surface needs two features that are numbers. With fewer, the probability is a curve.")
    return Notice(text, tr("Show the sigmoid"), lambda: state.view.show_tab("training"))


def _automatic(state: AppState) -> dict[Option[Any], object]:
    return {option: state.data.features[j] for option, j in zip((ACROSS, AWAY), floor_features(state), strict=False)}


_PAGES = {
    "factors": Page(
        phrase("Factors"),
        "factors_page:FactorsPage",
        highlights=("factors", "likelihood_sentence", "likelihood_totals"),
    ),
    "costs": Page(phrase("Costs"), "costs_page:CostsPage", highlights=("costs", "likelihood_costs")),
    "probability_surface": Page(
        phrase("3-D surface"),
        "surface_page:ProbabilitySurfacePage",
        (ACROSS, AWAY, HELD, TURN, TILT),
        _needs_two_numbers,
        paired=True,
        highlights=("probability_surface",),
    ),
}
LIKELIHOOD = Tab("likelihood", phrase("Likelihood"), _PAGES, _automatic)
