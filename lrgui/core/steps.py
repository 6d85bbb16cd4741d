"""What an optimiser's step is given, and what it gives back."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, Protocol

from lrgui.core.arrays import Floats
from lrgui.core.penalties import Penalty

Outcome = Literal["whole", "shortened", "lengthened", "pulled in", "stayed"]


class Quantity(NamedTuple):
    title: str  # a `phrase`
    values: Floats  # shaped like θ
    odd: bool = True  # it changes sign with the gradient
    power: int = 1  # it grows as this power of the loss, which matters to a convention that sums


class Matrix(NamedTuple):
    letter: str
    numbers: Callable[[], Floats]  # by θ.ravel()
    power: int = 1  # as for a `Quantity`


class Working(NamedTuple):
    """How a step came about, for whoever follows it by hand."""

    quantities: tuple[Quantity, ...] = ()
    note: str = ""  # a `phrase`
    matrix: Matrix | None = None
    proposal: Floats | None = None  # the step that a line search began with
    share: float | None = None  # how much of that it took
    outcome: Outcome = "whole"


class State(NamedTuple):
    theta: Floats
    age: int = 0  # steps since the optimiser started
    memory: Any = None  # whatever else the optimiser carries along
    working: Working = Working()  # of the step that led here


class Evaluation(NamedTuple):
    """The objective at θ. The Hessian is by θ.ravel(), and is empty unless it was asked for."""

    theta: Floats
    value: float
    gradient: Floats
    hessian: Floats


class NewtonStep(NamedTuple):
    direction: Floats  # −H⁻¹∇J
    rcond: float  # the least curvature over the greatest: near 0 where J is flat, below 0 where it is not convex
    inverse_root: Floats  # H⁻¹ is this times its transpose


class Search(NamedTuple):
    """Where a line search ended."""

    there: Evaluation
    share: float | None  # of the direction that it was given
    outcome: Outcome


class Space(Protocol):
    """The objective in coordinates φ that keep the digits of H. They change no step, only its rounding."""

    @property
    def forward(self) -> Floats: ...  # φ = θ @ forward
    @property
    def back(self) -> Floats: ...  # θ = φ @ back
    def evaluate(self, theta: Floats, *, hessian: bool = False) -> Evaluation: ...
    def newton_step(self, here: Evaluation) -> NewtonStep: ...
    def quasi_newton_direction(self, here: Evaluation, inverse: Floats) -> Floats: ...  # −Ĥ⁻¹∇J
    def first_inverse(self) -> Floats: ...
    def line_search(self, here: Evaluation, direction: Floats, *, steep: float | None = None) -> Search: ...


class Context(Protocol):
    """What a step may use."""

    @property
    def space(self) -> Space: ...
    @property
    def penalty(self) -> Penalty: ...
    @property
    def loss_scale(self) -> int: ...  # the user's J over the mean loss
    def gradient(self, state: State) -> Floats: ...  # on all the points, or on this step's batch
    def rate(self, age: int) -> float: ...
