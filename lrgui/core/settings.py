"""Every choice that a user can make about a fit. The commands, the window, lessons and files take them from here."""

import math
from dataclasses import dataclass, field, fields, replace
from numbers import Integral, Real
from typing import Any

import numpy as np

from lrgui.core.conventions import CONVENTIONS, Convention
from lrgui.core.features import MAX_DEGREE
from lrgui.core.losses import LOSSES
from lrgui.core.messages import InputError, phrase, tr
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.core.penalties import Penalty
from lrgui.core.typed_numbers import read_number, to_digits, whole_if_it_is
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
    endless: bool = False  # it may also be infinite

    @property
    def type(self) -> type:
        return next((base for base in (bool, int, float) if base in alternatives(self.kind)), str)

    def read(self, text: str) -> float:
        """A typed number, such as 1/118."""
        return whole_if_it_is(read_number(text)) if self.type is int else read_number(text)

    def check(self, name: str, value: object) -> Any:
        plain = next((kind(value) for family, kind in _PLAIN.items() if isinstance(value, family)), value)
        if self.endless and isinstance(plain, float) and plain == math.inf:
            return plain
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
    shuffle: bool = _setting(True, bool, phrase("Shuffle"),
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

    @property
    def inverse_penalty(self) -> float:
        """scikit-learn's C, in any convention but the mean's."""
        return 1 / (self.l2 + self.l1) if self.penalty else math.inf

    @property
    def l1_ratio(self) -> float:
        return self.l1 and self.l1 / (self.l2 + self.l1)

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
        """Names that are not those of settings are ignored. Left out, `standardize` goes by the convention."""
        return cls().changed(0, **{name: values[name] for name in GIVEN if name in values})

    def changed(self, cases: int, /, **changes: Any) -> "Settings":
        """With these of `GIVEN`. In a new convention the α and λ that stay are converted, for so many training cases.

        The books' numbers are for raw weights, so going over to theirs turns standardising off. Coming back turns it on
        only if no number depends on it.
        """
        changes = {name: value for name, value in changes.items() if value is not None or name not in _OPTIONAL}
        inverse = {name: each.check(name, changes.pop(name)) for name, each in INVERSE.items() if name in changes}
        implied = "sklearn" if inverse and not self.book.summed_penalty else self.convention
        after = self.in_convention(changes.pop("convention", implied), cases)
        if after.book.standardize != self.book.standardize:
            kept = self.penalty or self.rate is not None
            changes.setdefault("standardize", after.book.standardize and (self.standardize or not kept))
        if inverse and (changes.get("l2") or changes.get("l1") or not after.book.summed_penalty):
            raise InputError(tr("C and l1_ratio take the place of l2 and l1, in scikit-learn's convention."))
        after = replace(after, **changes)
        return after._with_inverse(**inverse) if inverse else after

    def _with_inverse(self, C: float | None = None, l1_ratio: float | None = None) -> "Settings":
        if C is None and l1_ratio and not self.penalty:
            raise InputError(tr("l1_ratio is a share of the penalty, so it needs a C."))
        strength, share = self.l2 + self.l1 if C is None else 1 / C, self.l1_ratio if l1_ratio is None else l1_ratio
        return replace(self, l2=_tidy("l2", strength * (1 - share)), l1=_tidy("l1", strength * share))

    def in_convention(self, convention: str, cases: int) -> "Settings":
        """The same steps and the same optimum on so many training cases, in another convention's numbers."""
        if convention == self.convention:
            return self
        other, cases = replace(self, convention=convention), max(cases, 1)
        ours, theirs = (each.book.penalty_scale(cases) for each in (self, other))
        numbers = {name: getattr(self, name) * theirs / ours for name in ("l2", "l1")}
        if self.rate is not None:
            step = self.batch_size(cases)
            numbers["rate"] = self.rate * self.rate_scale(step) / other.rate_scale(step)
        converted: dict[str, Any] = {name: _tidy(name, value) for name, value in numbers.items()}
        return replace(other, **converted)

    @property
    def problem(self) -> dict[str, Any]:
        """The settings that say what is minimised."""
        return {name: getattr(self, name) for name, setting in SETTINGS.items() if setting.of_problem}

    def same_problem(self, other: "Settings") -> bool:
        """The seed counts only where it picks the held-out points."""
        return self.problem == other.problem | ({} if self.holdout else {"seed": self.seed})


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings)}

# scikit-learn's way to give `l2` and `l1`.
# fmt: off
INVERSE = {
    "C": Setting(None, within(float, 1e-12, 1e300), phrase("Inverse penalty C"),
        phrase("scikit-learn's C, in place of --l2; it implies --convention sklearn"), "C", of_model=True,
        endless=True),
    "l1_ratio": Setting(None, within(float, 0, 1), phrase("l1_ratio ρ"),
        phrase("the share of that penalty which is L1"), "RATIO", of_model=True),
}
# fmt: on
GIVEN = SETTINGS | INVERSE  # all that a user may give
_OPTIONAL = ("convention", "standardize", *INVERSE)  # None leaves these to the others


def _tidy(name: str, value: float) -> float:
    """Within the setting's range, and 1 rather than 0.9999999999999999."""
    limits, short = alternatives(SETTINGS[name].kind)[float][1], to_digits(value, 12)
    return float(np.clip(short if math.isclose(short, value, rel_tol=5e-16) else value, limits.ge, limits.le))
