"""Every choice that a user can make about a fit. The commands, the window, lessons and files take them from here."""

from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any

import numpy as np

from lrgui.core.conventions import CONVENTIONS, Convention
from lrgui.core.features import MAX_DEGREE
from lrgui.core.losses import LOSSES
from lrgui.core.messages import InputError, phrase, tr
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.core.penalties import Penalty
from lrgui.core.validation import alternatives, checked, described, one_of, shown, within

_PLAIN: dict[Any, type] = {str: str, bool | np.bool_: bool, Integral: int, Real: float}  # in place of NumPy's scalars


@dataclass(frozen=True)
class Setting:
    default: Any
    kind: Any  # its type, with its range; it may also be None if its default is
    title: str  # in the window
    help: str  # of its option on the command line
    metavar: str | None = None
    of_model: bool = False  # rather than of the training
    of_problem: bool = False  # it has a say in what is minimised
    unset: str | None = None  # the word for None in a lesson

    @property
    def type(self) -> type:
        return next((base for base in (bool, int, float) if base in alternatives(self.kind)), str)

    def check(self, name: str, value: object) -> Any:
        plain = next((kind(value) for family, kind in _PLAIN.items() if isinstance(value, family)), value)
        try:
            return bool(plain) if self.kind is bool and plain in (0, 1) else checked(plain, self.kind)
        except InputError:
            message = tr("{name} must be {wanted}, not {value}.")
            raise InputError(message.format(name=name, wanted=described(self.kind), value=shown(plain))) from None


def _setting(default: object, *details: Any, **more: Any) -> Any:
    return field(default=default, metadata={"setting": Setting(default, *details, **more)})


@dataclass(frozen=True)
class Settings:
    # fmt: off
    optimizer: str = _setting("gd", one_of(*OPTIMIZERS), phrase("The optimiser"), phrase("the optimiser"))
    rate: float | None = _setting(None, within(float, 1e-300, 1e12), phrase("Learning rate α"),
        phrase("the learning rate (default: a safe one)"), "ALPHA", unset="safe")
    steps: int | None = _setting(None, within(int, 0, 2_000_000_000), phrase("Stop at step"),
        phrase("the most steps (default: enough to converge)"), "N", unset="no limit")
    batch: int = _setting(16, within(int, 1, 2_000_000), phrase("Mini-batch size"),
        phrase("the points in a mini-batch"), "N")
    seed: int = _setting(0, within(int, 0, 2**32 - 1), phrase("Seed"),
        phrase("the seed of the shuffle and of the hold-out"), "N", of_problem=True)
    loss: str = _setting("log", one_of(*LOSSES), phrase("Loss"), phrase("the loss"), of_model=True, of_problem=True)
    l2: float = _setting(0.0, within(float, 0, 1e12), phrase("L2 penalty λ"),
        phrase("the strength of the L2 penalty"), "LAMBDA", of_model=True, of_problem=True)
    l1: float = _setting(0.0, within(float, 0, 1e12), phrase("L1 penalty λ₁"),
        phrase("the strength of the L1 penalty, which sets weights to zero"), "LAMBDA", of_model=True, of_problem=True)
    balance: bool = _setting(False, bool, phrase("Balance the classes"),
        phrase("give each class the same total weight"), of_model=True, of_problem=True)
    degree: int = _setting(1, within(int, 1, MAX_DEGREE), phrase("Polynomial degree"),
        phrase("the polynomial degree, from 1 to 6"), "N", of_model=True, of_problem=True)
    standardize: bool = _setting(True, bool, phrase("Standardise the features"),
        phrase("descend on the raw numbers"), of_problem=True)
    threshold: float = _setting(0.5, within(float, 1e-9, 1 - 1e-9), phrase("Threshold"),
        phrase("the probability that predicts y = 1"), "P", of_model=True)
    holdout: float = _setting(0.0, within(float, 0, 0.9), phrase("Held out"),
        phrase("the share of points kept out of training"), "SHARE", of_problem=True)
    shuffle: bool = _setting(True, bool, phrase("Shuffle the rows"),
        phrase("stochastic and mini-batch descent take the rows in order"))
    convention: str = _setting("mean", one_of(*CONVENTIONS), phrase("Convention"),
        phrase("whose α and λ are given; all but the mean's are for raw numbers"), of_model=True, of_problem=True)
    # fmt: on

    @property
    def book(self) -> Convention:
        """The convention that `rate`, `l2` and `l1` are in."""
        return CONVENTIONS[self.convention]

    @property
    def penalty(self) -> Penalty:
        """With λ and λ₁ as they were typed."""
        return Penalty(self.l2, self.l1)

    def mean_penalty(self, cases: int) -> Penalty:
        """What is added to the mean loss of so many training cases."""
        scale = self.book.penalty_scale(cases)
        return Penalty(self.l2 / scale, self.l1 / scale)

    def batch_size(self, cases: int) -> int:
        """The cases in a whole step, out of so many."""
        batch = OPTIMIZERS[self.optimizer].batch
        return min(batch(self.batch), cases) if batch else cases

    def rate_scale(self, cases: int) -> int:
        """The mean's α over this convention's, for a step on so many cases."""
        return 1 if OPTIMIZERS[self.optimizer].scale_free else self.book.loss_scale(cases)

    def __post_init__(self) -> None:
        for name, setting in SETTINGS.items():
            if (value := getattr(self, name)) is not setting.default:
                object.__setattr__(self, name, setting.check(name, value))

    @classmethod
    def among(cls, values: dict[str, Any]) -> "Settings":
        """Names that are not those of settings are ignored."""
        return cls(**{name: values[name] for name in SETTINGS if name in values})

    @property
    def problem(self) -> dict[str, Any]:
        """The settings that say what is minimised."""
        return {name: getattr(self, name) for name, setting in SETTINGS.items() if setting.of_problem}

    def same_problem(self, other: "Settings") -> bool:
        """The seed counts only where it picks the held-out points."""
        return self.problem == other.problem | ({} if self.holdout else {"seed": self.seed})


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings)}
