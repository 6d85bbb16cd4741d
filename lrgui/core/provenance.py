"""How weights came about, for the record that is exported with them."""

from dataclasses import dataclass, replace

from lrgui.core.model import FittedModel
from lrgui.core.settings import Settings


@dataclass(frozen=True)
class Provenance:
    """The settings of the latest step that moved the weights, and how many steps in a row were taken with them."""

    settings: Settings
    steps: int

    @classmethod
    def of(cls, model: FittedModel) -> "Provenance | None":
        return cls(model.settings, model.steps) if model.settings and model.steps else None


def after_steps(before: Provenance | None, settings: Settings, steps: int) -> Provenance | None:
    """None stands for weights that no optimiser has moved, such as those set by hand."""
    if not steps:
        return before
    carried_on = before.steps if before and same_steps(before.settings, settings) else 0
    return Provenance(settings, carried_on + steps)


def same_steps(first: Settings, second: Settings) -> bool:
    """The threshold and the step at which to stop have no say in where a step goes."""
    return replace(first, threshold=second.threshold, steps=second.steps) == second
