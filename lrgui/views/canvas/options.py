"""What the canvas's axes can be set to. Features go by name, so a choice outlasts a change of columns."""

from typing import NamedTuple

from lrgui.app.state import AppState
from lrgui.app.view import Notice, Option
from lrgui.core.messages import tr
from lrgui.core.validation import within
from lrgui.data.dataset import Dataset
from lrgui.views.common.case import CASE, shown_case
from lrgui.views.common.layers import LAYERS
from lrgui.views.common.options import HELD

NO_FEATURE = ""  # no column has this name
MOST_CURVES = 8
MOST_SAMPLES = 1_000


ACROSS = Option[str | None]("across", str, None, 'The feature across the canvas of a table; `""` is along w')
UP = Option[str | None]("up", str, None, 'The feature up it; `""` is the probability, or along w, what is left')
CURVES = Option[str | None]("curves", str, None, 'The category with a curve for each level; `""` is none')
PROPORTIONS = Option[bool | None]("proportions", bool, None, "Observed proportions beside the probability")
BAND = Option[bool | None]("band", bool, None, "The 95% confidence band on the canvas")
RESAMPLES = Option("resamples", within(int, 0, MOST_SAMPLES), 0, "How many bootstrap samples the canvas draws")
SLIDERS = Option("sliders", bool, False, "Sliders for the weights under the canvas, in the full window")
CANVAS = (ACROSS, UP, CURVES, HELD, PROPORTIONS, BAND, RESAMPLES, LAYERS, SLIDERS)


class Axes(NamedTuple):
    across: int | None  # a feature, or None for along w
    up: int | None = None  # a feature, or None for the probability; along w, for what is left
    curves: int | None = None  # a category

    @property
    def against_probability(self) -> bool:
        return self.across is not None and self.up is None

    @property
    def free(self) -> int:
        """How many of the two can be zoomed and panned: a probability stays."""
        return 1 if self.against_probability else 2

    def held(self, features: int) -> list[int]:
        return [] if self.across is None else [j for j in range(features) if j not in self]


def curve_choices(data: Dataset, across: int | None) -> list[int]:
    """With more than two classes, the curves are those of the classes."""
    few = [j for j, levels, _ in data.encoding.categories if j != across and len(levels) <= MOST_CURVES]
    return few if len(data.classes) == 2 else []


def opening_axes(data: Dataset) -> Axes:
    """The most telling view that holds nothing back, and so has every point on its real side."""
    if len(data.features) != 2:
        return Axes(0 if len(data.features) == 1 else None)
    if choices := curve_choices(data, None):
        fewest = min(reversed(choices), key=lambda j: len(data.encoding.category[j].levels))
        return Axes(1 - fewest, None, fewest)
    return Axes(0, 1)


def chosen_axes(state: AppState) -> Axes:
    data, view, usual = state.data, state.view, opening_axes(state.data)
    if data.planar:
        return usual

    def feature(option: Option[str | None], otherwise: int | None) -> int | None:
        name = view[option]
        return data.features.index(name) if name in data.features else None if name == NO_FEATURE else otherwise

    if view[ACROSS] not in (None, NO_FEATURE, *data.features):  # the other choices were made for a column that is gone
        return usual
    across = feature(ACROSS, usual.across)
    up = feature(UP, usual.up if across == usual.across else None)
    if across is None or up not in (None, across):
        return Axes(across, up)
    choices = curve_choices(data, across)
    curves = feature(CURVES, first := next(iter(choices), None))
    return Axes(across, None, curves if curves is None or curves in choices else first)


def choose_axes(state: AppState, axes: Axes) -> None:
    """The opening view is kept as no choice, so that another table opens on its own."""
    data, was = state.data, chosen_axes(state)
    for option, j in zip((ACROSS, UP, CURVES), axes, strict=True):
        name = NO_FEATURE if j is None else data.features[j]
        unasked = option is CURVES and j is None and (not was.against_probability or was.across != axes.across)
        state.view.choose(option, None if unasked or axes == opening_axes(data) else name)


def features_on_axes(data: Dataset) -> Axes:
    """Two numbers, or else the first feature against the probability."""
    numbers = data.basis(1).numbers
    return Axes(*numbers[:2]) if numbers else Axes(0)


def offer_features(state: AppState, text: str) -> Notice:
    """For what cannot be done along w."""
    return Notice(text, tr("Put features on the axes"), lambda: choose_axes(state, features_on_axes(state.data)))


def holding(state: AppState) -> Option[dict[str, float | str] | None]:
    """While a case is asked about, the slice goes through it."""
    return HELD if shown_case(state) is None else CASE


def shows_proportions(state: AppState) -> bool:
    """Unless chosen otherwise, wherever many cases share each place across."""
    axes, data, chosen = chosen_axes(state), state.data, state.view[PROPORTIONS]
    usual = data.cases is not None or axes.across in data.encoding.category
    return axes.against_probability and (usual if chosen is None else chosen)
