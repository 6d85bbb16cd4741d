"""The optimisers. Each turns one state into the next and changes nothing, so any step can be taken again."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.core.link import centred
from lrgui.core.losses import curvature_bound
from lrgui.core.messages import phrase
from lrgui.solver.objective import Objective
from lrgui.solver.second_order import bfgs_step, first_inverse, newton_step
from lrgui.solver.whitening import Whitened

MOMENTUM = 0.9
ADAM_DECAYS = (0.9, 0.999)
ADAM_EPSILON = 1e-8


class State(NamedTuple):
    theta: Floats
    age: int = 0  # steps since the optimiser started
    memory: Any = None  # whatever else the optimiser carries along


class Context(Protocol):
    """What a step may use."""

    objective: Objective
    whitened: Whitened

    def gradient(self, theta: Floats) -> Floats: ...
    def rate(self, age: int) -> float: ...
    def batch(self, age: int) -> Ints: ...


def descent(run: Context, state: State) -> State:
    """θ ← θ − α∇J"""
    return State(state.theta - run.rate(state.age) * run.gradient(state.theta), state.age + 1)


def stochastic(run: Context, state: State) -> State:
    """The same, with the gradient of only the next point, or the next few."""
    gradient = run.objective.on(run.batch(state.age)).gradient(state.theta)
    return State(state.theta - run.rate(state.age) * gradient, state.age + 1)


def momentum(run: Context, state: State) -> State:
    """v ← βv + ∇J, then θ ← θ − αv"""
    velocity = MOMENTUM * (0 if state.memory is None else state.memory) + run.gradient(state.theta)
    return State(state.theta - run.rate(state.age) * velocity, state.age + 1, velocity)


def adam(run: Context, state: State) -> State:
    """Each weight moves by α times its mean gradient over its root mean square gradient.

    For K ≥ 3 that would also shift all the classes alike, which changes no probability but would be penalised.
    """
    (beta1, beta2), age = ADAM_DECAYS, state.age + 1
    gradient = run.gradient(state.theta)
    mean, square = state.memory or (0, 0)
    mean, square = beta1 * mean + (1 - beta1) * gradient, beta2 * square + (1 - beta2) * gradient**2
    direction = mean / (1 - beta1**age) / (np.sqrt(square / (1 - beta2**age)) + ADAM_EPSILON)
    return State(state.theta - run.rate(state.age) * centred(direction), age, (mean, square))


def newton(run: Context, state: State) -> State:
    """θ ← θ − H⁻¹∇J"""
    space = run.whitened
    here = state.memory or space.objective.evaluate(state.theta @ space.forward, hessian=True)
    there = newton_step(space.objective, here)
    return State(there.theta @ space.back, state.age + 1, there)


def bfgs(run: Context, state: State) -> State:
    """θ ← θ − B∇J, where B learns H⁻¹ from the gradients seen."""
    space = run.whitened
    memory = state.memory or (space.objective.evaluate(state.theta @ space.forward), first_inverse(space.objective))
    there, inverse = bfgs_step(space.objective, *memory)
    return State(there.theta @ space.back, state.age + 1, (there, inverse))


def safe_rate(objective: Objective, batch: int) -> float:
    """min(1, 1/C), where C bounds the curvature: the loss can then only fall. A small batch bends more."""
    moments = objective.moments
    spread = np.linalg.eigvalsh(moments)[-1] + (moments.trace() / batch if batch < objective.size else 0)
    return float(min(1, 1 / (objective.penalty.max() + curvature_bound(len(objective.targets)) * spread)))


def adam_rate(objective: Objective, batch: int) -> float:
    """Adam moves every weight by about α, so α has to suit the largest term."""
    return float(0.1 / np.sqrt(objective.moments.diagonal().max()))


@dataclass(frozen=True)
class Optimizer:
    title: str
    step: Callable[[Context, State], State]
    default_rate: Callable[[Objective, int], float] | None = safe_rate  # None: a line search sets each step's length
    batch: Callable[[int], int] | None = None  # points a step, given the setting; None: all of them
    cooling: int | None = None  # the default α falls to 0 over this many steps, so that the run ends near the optimum
    stable_below: float | None = None  # α times the curvature must stay under this, or the run cannot settle


OPTIMIZERS = {
    "gd": Optimizer(phrase("Gradient descent"), descent, stable_below=2),
    "sgd": Optimizer(phrase("Stochastic descent"), stochastic, batch=lambda _: 1, cooling=64_000),
    "minibatch": Optimizer(phrase("Mini-batch descent"), stochastic, batch=lambda size: size, cooling=20_000),
    "momentum": Optimizer(phrase("Momentum"), momentum, stable_below=2 * (1 + MOMENTUM)),
    "adam": Optimizer(phrase("Adam"), adam, adam_rate, cooling=20_000),
    "newton": Optimizer(phrase("Newton"), newton, None),
    "bfgs": Optimizer(phrase("Quasi-Newton (BFGS)"), bfgs, None),
}
