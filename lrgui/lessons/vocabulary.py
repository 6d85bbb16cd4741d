"""The names that a lesson may use. Tests hold them against the real window."""

from collections.abc import Callable
from functools import partial

import msgspec

from lrgui.core.losses import LOSSES
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.lessons.table import Table
from lrgui.views.tabs import OPTIONS, TABS

PAGES = {name: tuple(tab.pages) * (len(tab.pages) > 1) for name, tab in TABS.items()}
CONTROLS = ("add_class", "optimizer", "rate", "model", "export", "reset", "play", "step", "timeline", "pace", "state")
ON_PAGES = ("step_update", "holdout_l2", "softmax_reference")  # a short window must scroll to show them
COMMANDS = ("export_weights", "reset", "undo")

Reader = Callable[[Table, str], object]


def _flag(table: Table, key: str) -> bool:
    return table.get(key, bool)


def _word(*options: str) -> Reader:
    return partial(Table.one_of, options=options)


def _option(table: Table, key: str, name: str) -> object:
    try:
        return msgspec.convert(table.values[key], OPTIONS[name].kind)
    except msgspec.ValidationError as error:
        raise table.mistake(key, error) from None


CHOICES: dict[str, Reader] = {name: partial(_option, name=name) for name in OPTIONS if not name.endswith("_page")}

# What a task can wait for: these numbers, and these other values.
NUMBERS = (
    *("step", "points", "classes", "correct", "objective", "above_best", "b", "w1", "w2", "hovered", "probability"),
    *("rate", "l2", "degree", "threshold", "holdout"),
)
VALUES: dict[str, Reader] = {
    "status": _word("converged", "stopped", "separated", "diverged"),
    "optimizer": _word(*OPTIMIZERS),
    "loss": _word(*LOSSES),
    "standardize": _flag,
    "tab": _word(*PAGES),
    "page": _word(*(page for pages in PAGES.values() for page in pages)),
    "command": _word(*COMMANDS),
}
