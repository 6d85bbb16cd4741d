"""What checking a history has found, as numbers."""

from dataclasses import dataclass
from typing import Literal

from lrgui.core.arrays import Floats, Ints
from lrgui.core.model import Model
from lrgui.core.settings import Settings
from lrgui.data.scene import Scene
from lrgui.solver.checking.frames import Bias, Scaling
from lrgui.solver.coordinates import Coordinates

Lack = Literal["one row", "steps", "overflow", "digits", "gaps"]  # why nothing could be decided


@dataclass(frozen=True, eq=False)
class Difference:
    """The first row that is wrong. Its numbers are as the history has them: in its order and its units."""

    names: tuple[str, ...]
    expected: Floats
    actual: Floats


@dataclass(frozen=True)
class Overshoot:
    """α is too large."""

    step: int  # the first at which that shows
    settles: bool  # the run recovers
    safe_rate: float


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Findings:
    fault: str | None  # None if every step is right; else a key of `words.FAULTS`, "unknown" or "undecided"
    step: int | None = None  # the first that differs
    difference: Difference | None = None  # there whenever `step` is
    doubts: tuple[str, ...] = ()  # faults that fit the numbers, but that they do not prove
    lack: Lack | None = None

    rate: float | None  # α on the mean loss; None if no step shows it
    summed: bool  # α is the rounder number on the summed loss
    bias: Bias
    scaling: Scaling
    coordinates: Coordinates  # that the history's own numbers are in
    cases: int  # m
    stride: int = 1  # the steps between rows
    sure_of_stride: bool = True  # or else only α × stride is known
    flipped: bool = False  # the history takes the other class for y = 1, and so does `scene`

    weights: Floats  # [rows, 1 + terms] of the history, with the bias first and in the data's units; all finite
    steps: Ints  # [rows]
    start_added: bool = False  # the history began after the first update; `weights` has the start before it too
    scene: Scene  # the data less any column of ones, and the optimiser, α, λ, degree and scaling of the correct run
    reproducible: bool  # `scene` and `start` give the correct run; lrgui has no setting for some conventions

    meant_rate: float | None = None  # the α and the λ that were given, in any convention
    meant_l2: float | None = None
    meant_summed_l2: bool = False  # λ was given in a convention that divides it by m
    overshoot: Overshoot | None = None
    overflow: int | None = None  # the step from which the weights are not finite
    at_optimum: bool = False  # the last row is; looked for only if no rule fits

    @property
    def settings(self) -> Settings:
        return self.scene.settings

    @property
    def start(self) -> Model:
        data, settings = self.scene.data, self.settings
        classes = tuple(name for name, count in zip(data.classes, data.counts, strict=True) if count)
        return Model(data.features, classes, data.basis(settings.degree), self.weights[:1], settings.threshold)
