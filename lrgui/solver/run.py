"""One optimiser at work on one problem: its steps, when it stops, and what may be said of where it is."""

from functools import cached_property

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.core.link import centred
from lrgui.core.messages import tr
from lrgui.core.model import FittedModel, Status
from lrgui.core.optimizers import OPTIMIZERS, State
from lrgui.core.settings import Settings
from lrgui.solver.float32 import needs_float64
from lrgui.solver.objective import Evaluation
from lrgui.solver.optimum import FIRM, Optimum, standard_errors
from lrgui.solver.problem import LARGEST_WEIGHT, Problem
from lrgui.solver.second_order import newton_direction, norm

CONVERGED = 1e-5  # relative distance from the optimum, in standardised units


def is_milestone(age: int) -> bool:
    """Every early step, then about 500 for each doubling: checking on a run costs more than a step does."""
    return age % (1 << max(0, age.bit_length() - 10)) == 0


class Run:
    def __init__(self, problem: Problem, optimum: Optimum, settings: Settings) -> None:
        self.problem, self.optimum, self.settings = problem, optimum, settings
        self.objective, self.whitened = problem.objective, optimum.space
        self.optimizer = method = OPTIMIZERS[settings.optimizer]
        size = self.objective.size
        self.batch_size = min(method.batch(settings.batch), size) if method.batch else size
        self.steps_per_epoch = -(-size // self.batch_size)
        self._shuffled: tuple[int, Ints] = (-1, np.empty(0, np.intp))
        self._last: Evaluation | None = None

    @cached_property
    def default_rate(self) -> float | None:
        """None for an optimiser that has no α."""
        choose = self.optimizer.default_rate
        return choose(self.objective, self.batch_size) if choose else None

    def rate(self, age: int) -> float:
        """α for the step taken from this age."""
        if self.settings.rate is not None:
            return self.settings.rate
        cooling = self.optimizer.cooling
        return (self.default_rate or 1.0) * (max(cooling - age, 1) / cooling if cooling else 1)

    def batch(self, age: int) -> Ints:
        """The training points that the step from this age uses: each epoch goes through them in a new order."""
        epoch, position = divmod(age, self.steps_per_epoch)
        shuffled = self._shuffled
        if shuffled[0] != epoch:
            order = np.random.default_rng([self.settings.seed, epoch]).permutation(self.objective.size)
            shuffled = self._shuffled = epoch, order
        return shuffled[1][position * self.batch_size : (position + 1) * self.batch_size]

    def value(self, state: State) -> float:
        """The objective. On many points a second pass is dear, so this shares one with the step before or after."""
        if isinstance(state.memory, Evaluation):
            return state.memory.value
        if self.optimizer.batch:
            return self.objective.value(state.theta)
        last = self._last = self.objective.evaluate(state.theta)
        return last.value

    def gradient(self, theta: Floats) -> Floats:
        last = self._last
        return last.gradient if last and last.theta is theta else self.objective.gradient(theta)

    def step(self, state: State) -> State:
        """The next state. A step that would leave the range of the weights is not taken."""
        after = self.optimizer.step(self, state)
        return after if norm(after.theta) < LARGEST_WEIGHT else state._replace(age=after.age)

    def distance(self, theta: Floats) -> float:
        """From the optimum; under squared loss, from the nearest local minimum, as Newton's step judges it."""
        space = self.whitened
        if not self.objective.loss.convex:
            phi = theta @ space.forward
            step = newton_direction(space.objective, space.objective.evaluate(phi, hessian=True))
            if step.firmness < FIRM:
                return np.inf
            target = (phi + step.direction) @ space.back
        elif not self.optimum.located:
            return np.inf
        elif theta is (target := self.optimum.theta):
            return 0.0
        if not space.unique and not self.settings.l2:
            theta = theta @ space.forward @ space.back
        gap, size = (norm(weights @ self.problem.to_standard) for weights in (centred(theta - target), target))
        return gap / max(size, 1e-6)  # an optimum at zero has no size to compare with

    def status(self, state: State, previous: State | None = None) -> Status:
        if self.optimum.separated:
            return "separated"
        if self.distance(state.theta) <= CONVERGED:
            return "converged"
        return "diverged" if self.overshoots(state, previous) else "stopped"

    def overshoots(self, state: State, previous: State | None) -> bool:
        """Whether α is too large: the run cannot settle, or the loss rises.

        All but plain descent may rise now and then, so for them only a loss above that of a guess counts.
        """
        rate, safe = self.settings.rate, self.default_rate
        if rate is None or safe is None or rate <= 2 * safe or previous is None or not state.age:
            return False
        if self.cannot_settle:
            return True
        # A run that bounces falls on every other step, so the next step is looked at too.
        before, now, after = (self.objective.value(each.theta) for each in (previous, state, self.step(state)))
        guess = 0.0 if self.settings.optimizer == "gd" else self.objective.value(self.problem.zeros())
        return any(new > max(old * (1 + 1e-9), guess) for old, new in ((before, now), (now, after)))

    @cached_property
    def cannot_settle(self) -> bool:
        """Whether steps of this α grow even right beside the optimum."""
        limit, rate = self.optimizer.stable_below, self.settings.rate
        if limit is None or rate is None:
            return False
        if self.optimum.separated or not self.objective.loss.convex:
            return rate * self.settings.l2 > limit
        hessian = self.objective.evaluate(self.optimum.theta, hessian=True).hessian
        return bool(rate * np.linalg.eigvalsh(hessian)[-1] > limit)

    def finished(self, state: State, previous: State | None = None, *, patient: bool = False) -> bool:
        """Whether more steps would show nothing new. A `patient` run goes on for as long as the weights change."""
        method, searches = self.optimizer, self.optimizer.default_rate is None
        if self._at_rest(state, previous) and not (method.batch and patient):
            return True
        if patient:
            return False
        if self.optimum.separated or (self.objective.loss.convex and not self.optimum.located):
            return self._shown_separation(state, 10 if searches else 2_000)
        if searches:
            return state.age >= 5_000 or self._on_plateau(state, previous)
        if method.cooling:
            return state.age >= method.cooling
        return (self.cannot_settle and state.age >= 300) or (not self.objective.loss.convex and state.age >= 200_000)

    def _at_rest(self, state: State, previous: State | None) -> bool:
        """At the optimum, with digits to spare, or as near to it as rounding allows."""
        if self.optimizer.batch:  # a step on a few points says nothing; and under squared loss, a check needs them all
            return self.objective.loss.convex and self.distance(state.theta) <= 1e-7
        if previous is not None and np.array_equal(state.theta, previous.theta):
            return True
        distance = np.inf if self.optimum.separated else self.distance(state.theta)
        if self.optimizer.default_rate is not None or distance > 1e-6:
            return distance <= 1e-7
        return distance <= 1e-10 or (previous is not None and distance >= self.distance(previous.theta))

    def _on_plateau(self, state: State, previous: State | None) -> bool:
        """Squared loss can go on falling, by next to nothing, as the weights grow for ever."""
        if self.objective.loss.convex or previous is None or state.age < 50:
            return False
        fall = self.objective.value(previous.theta) - self.objective.value(state.theta)
        return fall < 1e-14 and self.distance(state.theta) == np.inf

    def _shown_separation(self, state: State, steps: int) -> bool:
        """The weights have grown for a while, and the boundary has had its chance to get between the classes."""
        if state.age < steps:
            return False
        if state.age >= (self.optimizer.cooling or 50 * steps):
            return True
        if self.default_rate is None and self.objective.loss.convex:
            return self.objective.value(state.theta) - self.optimum.value < 1e-4
        return self.problem.count_correct(state.theta) >= self._most_correct

    @cached_property
    def _most_correct(self) -> int:
        return self.problem.count_correct(self.optimum.theta)

    def without_std_err(self, status: Status) -> str | None:
        """Why standard errors have no meaning here, if so."""
        if not self.objective.loss.convex:
            return tr("Standard errors come from the likelihood, so they need log loss.")
        if self.settings.l2:
            return tr("The L2 penalty biases the weights, so the usual standard errors do not hold.")
        if status == "separated":
            return tr("The classes are separated, so the estimates and their errors are infinite.")
        if not self.whitened.unique:
            return tr("The weights are not unique, so they have no standard errors.")
        return None if status == "converged" else tr("Standard errors hold only at the optimum.")

    def why_not_located(self) -> str:
        data, row = self.problem.scene.data, self.problem.outlier
        if row is None:
            return tr("At this degree and λ, rounding hides the best weights. A lower degree or more L2 helps.")
        place = ", ".join(f"{name} = {value:.15g}" for name, value in zip(data.features, data.x[row], strict=True))
        text = tr("Point {number:,} ({place}) lies so far out that rounding hides the best weights.")
        return text.format(number=row + 1, place=place)

    def remarks(self, status: Status) -> tuple[str, ...]:
        convex, remarks = self.objective.loss.convex, []
        if status == "separated":
            remarks += [tr("The classes are separated, so no best weights exist. An L2 penalty gives a finite answer.")]
        elif status == "diverged":
            remarks += [tr("α is too large: the loss rises instead of settling.")]
        elif status == "converged" and not convex:
            remarks += [tr("This is a local minimum of the squared loss; another start may find a lower one.")]
        elif status == "stopped" and not convex:
            remarks += [tr("Training stopped short of a minimum. The squared loss has plateaus, and may have none.")]
        elif status == "stopped" and not self.optimum.located:
            remarks += [self.why_not_located()]
        elif status == "stopped":
            remarks += [tr("Training stopped before it reached the optimum.")]
        if not self.whitened.unique and not self.settings.l2:
            remarks += [tr("The weights are not unique: a term is constant or follows from the others.")]
        return tuple(remarks)

    def report(self, theta: Floats, steps: int, status: Status, settings: Settings) -> FittedModel:
        """`settings` may differ from the run's own in what does not touch training, such as the threshold."""
        problem, size = self.problem, self.objective.size
        known = theta is self.optimum.theta and self.optimum.located and self.objective.loss.convex
        return FittedModel(
            **vars(problem.model(theta, settings.threshold)),
            status=status,
            steps=steps,
            samples=size,
            loss=self.optimum.value - self.objective.penalty_at(theta) if known else self.objective.mean_loss(theta),
            accuracy=problem.count_correct(theta, settings.threshold) / size,
            std_err=None if self.without_std_err(status) else self._std_err,
            needs_float64=needs_float64(problem.model(theta), problem.data.x),
            settings=settings,
            remarks=self.remarks(status),
        )

    @cached_property
    def _std_err(self) -> Floats:
        return standard_errors(self.problem, self.optimum)
