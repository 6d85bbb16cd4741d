"""The names that a lesson may use. Tests hold them against the real window."""

from collections.abc import Callable
from functools import partial

from lrgui.core.dataset import MAX_CLASSES
from lrgui.core.features import MAX_DEGREE, polynomial_terms
from lrgui.core.losses import LOSSES
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.formats.lessons.table import Table

PAGES = {
    "training": (),
    "step": ("points", "update", "check"),
    "landscape": ("contours", "losses", "race"),
    "likelihood": ("factors", "costs"),
    "decision": ("threshold", "holdout", "coefficients"),
    "theory": ("distribution", "odds", "derivative", "family", "entropy", "softmax"),
}

PLOTS = ("canvas", "loss", "sigmoid", "distribution")
CONTROLS = ("add_class", "optimizer", "rate", "model", "export", "reset", "play", "step", "timeline", "pace", "state")
ON_PAGES = ("step_update", "holdout_l2", "softmax_reference")  # a short window must scroll to show them
COMMANDS = ("export_weights", "reset", "undo")
LAST_WEIGHT = MAX_CLASSES * (1 + len(polynomial_terms(2, MAX_DEGREE))) - 1

Reader = Callable[[Table, str], object]


def _flag(table: Table, key: str) -> bool:
    return table.get(key, bool)


def _pair(table: Table, key: str) -> tuple[int, ...]:
    items = table.items(key, 2, 2)
    first = items.whole("1", 0, MAX_CLASSES - 2)
    return first, items.whole("2", first + 1, MAX_CLASSES - 1)


def _word(*options: str) -> Reader:
    return partial(Table.one_of, options=options)


def _whole(low: int, high: int) -> Reader:
    return partial(Table.whole, low=low, high=high)


def _several(read: Reader) -> Reader:
    def read_all(table: Table, key: str) -> list[object]:
        items = table.items(key, 1, len(OPTIMIZERS))
        return [read(items, at) for at in items.values]

    return read_all


def _between(low: float, high: float) -> Reader:
    return partial(Table.number, low=low, high=high)


# The views' own settings, and how each is read.
CHOICES: dict[str, Reader] = {
    "log_steps": _flag,
    "log_loss": _flag,
    "pair": _pair,
    "enlarged": _word(*PLOTS),
    "step_digits": _flag,
    "step_ascent": _flag,
    "step_weight": _whole(0, LAST_WEIGHT),
    "step_nudge": _whole(-15, 0),
    "landscape_x": _whole(0, LAST_WEIGHT),
    "landscape_y": _whole(0, LAST_WEIGHT),
    "landscape_held": _word("optimum", "current"),
    "race_kind": _word("optimizers", "rates", "losses"),
    "race_optimizers": _several(_word(*OPTIMIZERS)),
    "race_rates": _several(_between(1e-12, 1e12)),
    "race_axis": _word("steps", "passes"),
    "decision_points": _word("training", "held_out"),
    "theory_mu": _between(-10_000, 10_000),
    "theory_gamma": _between(0.001, 10_000),
    "theory_offset": _between(0, 10_000),
    "theory_z": _between(-100, 100),
    "theory_shift": _between(-1, 1),
    "theory_reference": _whole(0, MAX_CLASSES - 1),
}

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
