"""Every choice that a user can make about a fit."""

from dataclasses import dataclass
from numbers import Integral, Real

from lrgui.core.features import MAX_DEGREE
from lrgui.core.losses import LOSSES
from lrgui.core.messages import InputError, tr
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.core.penalties import Penalty

# name: (kind, lowest, highest)
RANGES: dict[str, tuple[type, float, float]] = {
    "rate": (float, 1e-300, 1e12),
    "steps": (int, 0, 2_000_000_000),
    "batch": (int, 1, 2_000_000),
    "seed": (int, 0, 2**32 - 1),
    "l2": (float, 0, 1e12),
    "degree": (int, 1, MAX_DEGREE),
    "threshold": (float, 1e-9, 1 - 1e-9),
    "holdout": (float, 0, 0.9),
}


@dataclass(frozen=True)
class Settings:
    optimizer: str = "gd"
    rate: float | None = None  # α; None is the optimiser's own safe choice
    steps: int | None = None  # the step at which to stop
    batch: int = 16
    seed: int = 0
    loss: str = "log"
    l2: float = 0.0
    degree: int = 1
    standardize: bool = True
    threshold: float = 0.5
    holdout: float = 0.0  # the share of the points that training does not see

    @property
    def penalty(self) -> Penalty:
        return Penalty(self.l2)

    def __post_init__(self) -> None:
        for name, choices in (("optimizer", OPTIMIZERS), ("loss", LOSSES), ("standardize", (True, False))):
            if (value := getattr(self, name)) not in tuple(choices):
                listed = ", ".join(map(str, choices))
                message = tr("{name} must be one of {choices}, not {value!r}.", name=name, choices=listed, value=value)
                raise InputError(message)
            object.__setattr__(self, name, bool(value) if name == "standardize" else str(value))
        for name, (kind, low, high) in RANGES.items():
            value = getattr(self, name)
            if value is None and name in ("rate", "steps"):
                continue
            is_number = type(value) is kind or isinstance(value, Integral if kind is int else Real)
            if isinstance(value, bool) or not is_number or not low <= value <= high:
                message = (
                    tr("{name} must be a whole number from {low} to {high}, not {value!r}.")
                    if kind is int
                    else tr("{name} must be a number from {low:.9g} to {high:.9g}, not {value!r}.")
                )
                raise InputError(message.format(name=name, low=low, high=high, value=value))
            object.__setattr__(self, name, kind(value))  # not NumPy's numbers
