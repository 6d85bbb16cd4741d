"""How a tab declares its pages and their options, and the options that every tab has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lrgui.app.state import AppState
from lrgui.app.status import offer, preparing, setting_in_the_way
from lrgui.app.view import Notice, Option
from lrgui.core.geometry import between
from lrgui.core.limits import MAX_CLASSES, MAX_TERMS
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.core.validation import Finite, checked, listing, one_of, within

PLOTS = ("canvas", "loss", "sigmoid", "distribution")  # those of the first tab, by object name
MANY_WEIGHTS = 1_100  # with more, a step with a Hessian takes too long for a page to take one of its own

ClassId = within(int, 0, MAX_CLASSES - 1)
WeightId = within(int, 0, MAX_CLASSES * (1 + MAX_TERMS) - 1)  # a place in θ.ravel()


def _pair(value: object) -> tuple[int, int]:
    """two classes, the lower first, such as [0, 2]"""
    first, second = checked(value, listing(ClassId, 2, 2))
    checked(first, within(int, 0, MAX_CLASSES - 2), 1)
    return first, checked(second, within(int, first + 1, MAX_CLASSES - 1), 2)


def feature_values(value: object) -> dict[str, float | str]:
    """a table of features and their values, such as {age = 30, sex = "male"}"""
    return {name: checked(each, Finite | str, name) for name, each in checked(value, dict).items()}


PAIR = Option[tuple[int, int] | None]("pair", _pair, None, "The classes that a view of one score compares")
ENLARGED = Option[str | None]("enlarged", one_of(*PLOTS), None, "A plot that fills the window")
HELD = Option[dict[str, float | str] | None]("held", feature_values, None, "Where the other features are held")
DETAILS = Option("details", bool, False, "The tables and formulas of Step, Likelihood, Theory and Two losses")
LOG_STEPS = Option[bool | None]("log_steps", bool, None, "A logarithmic step axis; at first, once the loss is an L")
LOG_LOSS = Option("log_loss", bool, False, "A logarithmic loss axis")


def chosen_pair(state: AppState) -> tuple[Model, int, int] | None:
    """The chosen two of the model's classes: their two-class model, and their positions in the scene."""
    if not (model := state.model):
        return None
    ids = state.snapshot.class_ids
    first, second = state.view[PAIR] or ids[:2]
    if first not in ids or second not in ids or first >= second:
        first, second = ids[:2]
    return between(model, ids.index(first), ids.index(second)), first, second


def needs_a_fit(state: AppState) -> Notice | None:
    if state.fit:
        return None
    text = tr("This view appears once training has started. Add points of two classes on the canvas.")
    return preparing(state) or setting_in_the_way(state) or Notice(text)


def needs_a_model(state: AppState) -> Notice | None:
    """Opened weights will do."""
    return None if state.snapshot.model else needs_a_fit(state)


def lower_degree(state: AppState, text: str) -> Notice:
    """With the offer of fewer weights, if the degree can go down."""
    degree = state.settings.degree
    return offer(state, text, tr("Lower the degree"), degree=degree - 1) if degree > 1 else Notice(text)


@dataclass(frozen=True)
class Page:
    title: str  # a `phrase`
    widget: str  # "module:Class" in the tab's folder, which is imported when the page is first shown
    options: tuple[Option[Any], ...] = ()
    obstacle: Callable[[AppState], Notice | None] | None = needs_a_fit  # why it does not apply now, and what helps
    paired: bool = False  # of three or more classes, it shows the chosen two
    highlights: tuple[str, ...] = ()  # the object names of what a lesson may show by itself, or put a ring around
    further: bool = False  # it has no button of its own, but shares one that opens a list
    offered: Callable[[AppState], bool] = lambda _: True  # while it is not, it has no button


@dataclass(frozen=True)
class Tab:
    name: str  # of its folder
    title: str
    pages: Mapping[str, Page]
    automatic: Callable[[AppState], Mapping[Option[Any], object]] = lambda _: {}  # what its None options come to

    @cached_property
    def page(self) -> Option[str]:
        return Option(f"{self.name}_page", one_of(*self.pages), next(iter(self.pages)), "The page shown")

    @property
    def options(self) -> list[Option[Any]]:
        return list(dict.fromkeys(option for page in self.pages.values() for option in page.options))
