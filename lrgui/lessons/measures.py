"""What a task can wait for: the values that it can have, and how it is read off the state."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from lrgui.app.state import AppState
from lrgui.app.view import Option
from lrgui.core.link import probabilities
from lrgui.core.model import Status
from lrgui.core.settings import SETTINGS
from lrgui.core.validation import one_of
from lrgui.lessons.lesson import Goal, Number, PointSet
from lrgui.views.common.case import CASE
from lrgui.views.common.options import HELD, PAIR, chosen_pair
from lrgui.views.common.typical import held_values
from lrgui.views.tabs import CHOICES, TABS

COMMANDS = ("export_weights", "reset", "undo")


class Measure(NamedTuple):
    kind: Any
    of: Callable[[AppState], object]  # None where it has no value just now


def _setting(name: str) -> Measure:
    """A range of numbers may reach beyond those that the setting can have."""
    kind = Number if SETTINGS[name].type in (int, float) else SETTINGS[name].kind
    return Measure(kind, lambda state: getattr(state.settings, name))


def _choice(option: Option[Any], state: AppState) -> object:
    """What is shown, whether it was chosen or is the page's own default."""
    automatic = next((tab.automatic(state) for tab in TABS.values() if option in tab.options), {})
    return automatic.get(option, state.view[option])


def _features(option: Option[Any], state: AppState) -> dict[str, float | str]:
    """All of them, whether they were chosen or are typical."""
    data = state.document.committed
    return {
        data.features[j]: data.encoding.text(j, value) if j in data.encoding.category else float(value)
        for j, value in enumerate(held_values(data, state.view[option] or {}))
    }


def _weight(place: int, state: AppState) -> float | None:
    model = state.model
    if model and len(model.classes) == 2 and model.basis.degree == 1 and place <= model.coef.size:
        return float(model.weights[0, place])
    return None


def _probability(state: AppState) -> float | None:
    if not (model := state.model) or state.view.probe is None or len(state.view.probe) != len(model.features):
        return None
    chances = probabilities(model.scores(state.view.probe[None]))[:, 0]
    return float(chances[1] if len(chances) == 2 else chances.max())


def _above_best(state: AppState) -> float | None:
    fit = state.fit
    return (fit.value - fit.lowest) * fit.run.loss_scale if fit and fit.lowest is not None else None


MEASURES = {
    **{name: _setting(name) for name in SETTINGS},
    **{name: Measure(option.kind, partial(_choice, option)) for name, option in CHOICES.items()},
    **{option.name: Measure(option.kind, partial(_features, option)) for option in (CASE, HELD)},
    "pair": Measure(PAIR.kind, lambda s: (pair := chosen_pair(s)) and pair[1:]),
    "rate": Measure(Number, lambda s: s.fit.run.shown_rate(s.fit.state.age) if s.fit else s.settings.rate),
    "step": Measure(Number, lambda s: s.fit and s.fit.step),
    "status": Measure(Status, lambda s: s.fit and s.fit.status),
    "points": Measure(Number, lambda s: s.data.total),
    "classes": Measure(Number, lambda s: sum(map(bool, s.data.counts))),
    "correct": Measure(Number, lambda s: s.fit and s.fit.correct),
    "objective": Measure(Number, lambda s: s.fit and s.fit.value * s.fit.run.loss_scale),
    "above_best": Measure(Number, _above_best),
    **{name: Measure(Number, partial(_weight, place)) for place, name in enumerate(("b", "w1", "w2"))},
    "hovered": Measure(Number, lambda s: None if s.view.hovered is None else s.view.hovered + 1),
    "probability": Measure(Number, _probability),
    "tab": Measure(one_of(*TABS), lambda s: s.view.tab),
    "page": Measure(
        one_of(*(page for tab in TABS.values() for page in tab.pages)),
        lambda s: (tab := TABS.get(s.view.tab)) and s.view[tab.page],
    ),
    "command": Measure(one_of(*COMMANDS), lambda s: None),  # only the player hears of them
}


def has_done(state: AppState, task: Goal, points: PointSet, command: str = "") -> bool:
    """`points` has the names that the task may use, in every language. `command` is the last that the user gave."""
    measured = {name: MEASURES[name].of(state) for name in task.until} | {"command": command}
    return replace(task, until=points.translated(dict(task.until))).is_done(measured)
