"""What a run has been through, in bounded memory."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.core.steps import Evaluation, State

CAPACITY = 4096
MOST_MARKS = 200
HISTORY_BYTES = CHECKPOINT_BYTES = 32_000_000
FEWEST_CHECKPOINTS = 8
MOST_VECTORS = 12  # as large as θ, in two of Adam's states
LARGEST_MATRIX = 16_000_000  # bytes, that a checkpoint may hold


@dataclass(frozen=True, eq=False)
class Trace:
    """The recorded steps, in order. A step at which the scene changed is there twice: before and after."""

    steps: Ints
    values: Floats  # the objective, for the scene of that time
    held_out: Floats  # the held-out loss, NaN where there was none
    thetas: Floats  # [records, scores, 1 + terms], all in the present coordinates
    marks: tuple[int, ...]  # the steps at which the points, settings or weights were changed
    outdated: int  # so many records, the first ones, are of an earlier objective: other points, terms or penalty

    def count_up_to(self, step: int) -> int:
        return int(np.searchsorted(self.steps, step, side="right"))


def thinned(steps: Ints, most: int, changed: int | None = None) -> Ints:
    """At most `most` positions that still fill a linear axis and a logarithmic one, and end with the newest.

    The logarithmic one may also count from the step at which the scene was last `changed`.
    """
    span, part = steps[-1] - steps[0], most // 4
    starts = [0] if changed is None else [0, changed - steps[0] - 1]
    early = [start + np.geomspace(1, max(span - start, 1), part // len(starts)) for start in starts]
    wanted = np.concatenate([np.linspace(0, span, 2 * part), *early])
    spread = np.searchsorted(steps, steps[0] + wanted).clip(max=len(steps) - 1)
    return np.union1d(spread, np.arange(len(steps) - part, len(steps)))


def _capacity(weights: int) -> int:
    return min(CAPACITY, HISTORY_BYTES // (8 * weights))


class History:
    """Records are only ever added behind those handed out; anything else makes new arrays, so a trace never changes."""

    def __init__(self, theta: Floats) -> None:
        room = _capacity(theta.size)
        self._columns = np.empty(room, np.intp), np.empty(room), np.empty(room)
        self._thetas = np.empty((room, *theta.shape))
        self._size = self._outdated = 0
        self._marks: tuple[int, ...] = ()

    @property
    def last_step(self) -> int:
        return int(self._columns[0][self._size - 1])

    def trace(self) -> Trace:
        (steps, values, held_out), size = self._columns, self._size
        return Trace(steps[:size], values[:size], held_out[:size], self._thetas[:size], self._marks, self._outdated)

    def add(self, step: int, value: float, held_out: float, theta: Floats) -> None:
        if self._size == len(self._thetas):
            self._keep(thinned(self._columns[0], self._size // 2, *self._marks[-1:]), self._thetas[0].size)
        steps, values, held_outs = self._columns
        at = self._size
        steps[at], values[at], held_outs[at], self._thetas[at] = step, value, held_out, theta
        self._size += 1

    def branch(self, step: int, carry: Callable[[Floats], Floats], weights: int, *, new_objective: bool) -> None:
        """Forget what came after `step`, mark it, and `carry` each θ over to new coordinates, of so many `weights`."""
        steps, room = self.trace().steps, _capacity(weights)
        reached = int(np.searchsorted(steps, step)) + (step > steps[0] and step in steps)
        self._keep(np.arange(reached) if reached <= room else thinned(steps[:reached], room // 2), weights, carry)
        if new_objective:
            self._outdated = self._size
        self._marks = (*(mark for mark in self._marks[-MOST_MARKS:] if mark < step), step) if reached else ()

    def _keep(self, positions: Ints, weights: int, carry: Callable[[Floats], Floats] = lambda thetas: thetas) -> None:
        thetas, self._size = carry(self._thetas[positions]), len(positions)
        self._outdated = int(np.searchsorted(positions, self._outdated))
        steps, values, held_out = self._columns
        order = np.pad(positions, (0, _capacity(weights) - self._size))
        self._columns = steps[order], values[order], held_out[order]
        self._thetas = np.empty((len(order), *thetas.shape[1:]))
        self._thetas[: self._size] = thetas


class Checkpoint(NamedTuple):
    state: State
    previous: State | None = None  # with it, the step can be shown without being taken again


class Checkpoints:
    """Whole optimiser states, from which any step between them can be taken again."""

    def __init__(self, first: State, *, matrices: bool) -> None:
        """With `matrices`, each state carries a Hessian or its inverse, which is too much to keep twice."""
        self._kept, self._matrices = [Checkpoint(first)], matrices
        size = 8 * first.theta.size * (first.theta.size if matrices else MOST_VECTORS)
        self._too_large = size > LARGEST_MATRIX
        self._most = max(FEWEST_CHECKPOINTS, min(CAPACITY, CHECKPOINT_BYTES // size))

    def add(self, state: State, previous: State) -> None:
        if not self._matrices:
            self._kept.append(Checkpoint(state, previous))
        elif not self._too_large:
            self._kept.append(Checkpoint(State(state.theta, state.age, state.memory)))
        elif isinstance(state.memory, Evaluation):  # Newton's method can work its Hessian out again; BFGS cannot
            self._kept.append(Checkpoint(State(state.theta, state.age)))
        if len(self._kept) > self._most:
            ages = np.array([kept.state.age for kept in self._kept])
            self._kept = [self._kept[at] for at in thinned(ages, self._most // 2)]

    def leading_to(self, age: int) -> Checkpoint:
        """The last from which the step to this age can be shown."""
        after = bisect_right(self._kept, age, key=lambda kept: kept.state.age + (kept.previous is None))
        return self._kept[max(0, after - 1)]
