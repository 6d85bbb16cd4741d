"""Every tab, and every option by its name."""

from typing import Any

from lrgui.app.view import Option
from lrgui.views.canvas.options import CANVAS
from lrgui.views.common.options import DETAILS, ENLARGED, PAIR
from lrgui.views.decision.options import DECISION
from lrgui.views.landscape.options import LANDSCAPE
from lrgui.views.likelihood.options import LIKELIHOOD
from lrgui.views.step.options import STEP
from lrgui.views.theory.options import THEORY
from lrgui.views.training.options import TRAINING

TABS = {tab.name: tab for tab in (TRAINING, STEP, LANDSCAPE, LIKELIHOOD, DECISION, THEORY)}
_ALL: list[Option[Any]] = [
    PAIR,
    ENLARGED,
    DETAILS,
    *CANVAS,
    *(option for tab in TABS.values() for option in tab.options),
]
CHOICES = {option.name: option for option in _ALL}
OPTIONS = CHOICES | {tab.page.name: tab.page for tab in TABS.values()}
