"""A run that carries on through edits, and can be wound back. It knows nothing of threads or clocks."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from lrgui.core.arrays import Floats
from lrgui.core.provenance import Provenance, after_steps
from lrgui.core.settings import Settings
from lrgui.core.steps import State
from lrgui.solver.interruption import Check
from lrgui.solver.run import Run
from lrgui.solver.status import status_of
from lrgui.solver.stopping import is_finished, is_milestone
from lrgui.training.history import MOST_MARKS, Checkpoints, History
from lrgui.training.long_work import interruptibly, is_heavy
from lrgui.training.snapshot import Fit

T = TypeVar("T")

CHEAP_LOSS = 20_000  # with more numbers in the design, the loss would cost far more than a stochastic step


class _RunStart(NamedTuple):
    step: int
    settings: Settings
    provenance: Provenance | None  # of the weights that the run began with


class Timeline:
    """The steps so far and the one shown. Each edit starts a new run at `origin`; only that run can be replayed."""

    def __init__(
        self, run: Run, theta: Floats, step: int, provenance: Provenance | None = None, check: Check = lambda: None
    ) -> None:
        """`check` may raise to give up a long step, which is then not taken."""
        self._check = check
        self.history = History(theta)
        self.step = step
        self._starts: list[_RunStart] = []
        self._begin(run, theta, provenance)
        if step and is_finished(run, State(theta, age=step), patient=run.settings.steps is not None):
            self._finished_at: int | None = step  # a scene that was saved at rest opens at rest

    def _begin(self, run: Run, theta: Floats, provenance: Provenance | None) -> None:
        self.run, self.origin = run, self.step
        earlier = [start for start in self._starts[-MOST_MARKS:] if start.step < self.step]
        self._starts = [*earlier, _RunStart(self.step, run.settings, provenance)]
        hessians = not (run.optimizer.default_rate and run.objective.loss.convex) or run.settings.rate is not None
        self._slow = hessians and is_heavy(run.problem.scene)  # a rate of one's own is judged by the Hessian
        self.state = State(theta)
        self.previous: State | None = None
        self._checkpoints = Checkpoints(self.state, matrices=run.optimizer.default_rate is None)
        self._finished_at = None
        self._patient_until = 0
        self._overshot_at = -math.inf
        self._record()

    def branch(self, run: Run, theta: Floats | None = None, provenance: Provenance | None = None) -> None:
        """Go on from the step shown with another run, from the same boundary unless `theta` is given."""
        old = self.run.problem

        def carry(thetas: Floats) -> Floats:
            return thetas if run.problem is old else run.problem.adopt(thetas, old.coordinates, old.data)

        self.history.branch(self.step, carry, run.optimum.theta.size, new_objective=run.problem is not old)
        if theta is None:
            theta = carry(self.state.theta)
            provenance = self.provenance if theta.any() else None  # other features start from zero
        self._begin(run, theta, provenance)

    @property
    def provenance(self) -> Provenance | None:
        """Of the step shown."""
        start = next((start for start in reversed(self._starts) if start.step <= self.step), None)
        return after_steps(start.provenance, start.settings, self.step - start.step) if start else None

    def resting(self, limit: int | None) -> bool:
        return (limit is not None and self.step >= limit) or self.step == self._finished_at

    def persist(self) -> None:
        """Go on past a rest for as many steps again."""
        if self.step == self._finished_at:
            self._finished_at, self._patient_until = None, 2 * self.state.age

    def advance(self, limit: int | None) -> None:
        if self.step < self.origin:
            self.branch(self.run)
        before = self.state
        self._take_step()
        if is_milestone(self.state.age):
            patient = limit is not None or self.state.age < self._patient_until
            if self._worked_out(partial(is_finished, self.run, self.state, before, patient=patient)):
                self._finished_at = self.step
            if self.run.objective.design.size <= CHEAP_LOSS or not self.run.optimizer.batch:
                self._record_the_end()

    def step_forward(self, limit: int | None) -> None:
        """Like `advance`, but through the steps of earlier runs rather than away from them."""
        if self.step < self.origin:
            trace = self.history.trace()
            self.seek(min(int(trace.steps[trace.count_up_to(self.step)]), self.origin))
        else:
            self.advance(limit)

    def seek(self, step: int, out_of_time: Callable[[], bool] = lambda: False) -> None:
        """Show `step`, or get as near as time and the records of earlier runs allow."""
        self._record_the_end()
        trace = self.history.trace()
        step = min(max(step, int(trace.steps[0])), self.history.last_step)
        self.previous, self._overshot_at = None, -math.inf
        if step < self.origin:
            at = trace.count_up_to(step) - 1
            self.state, self.step = State(trace.thetas[at]), int(trace.steps[at])
            return
        self.state, self.previous = self._checkpoints.leading_to(step - self.origin)
        self.step = self.origin + self.state.age
        while self.step < step and (self.previous is None or not out_of_time()):
            self._take_step()

    def fit(self, settings: Settings) -> Fit:
        self._record_the_end()
        run, theta, trace = self.run, self.state.theta, self.history.trace()
        at = trace.count_up_to(self.step) - 1
        status = self._worked_out(partial(status_of, run, self.state, self.previous))
        if status == "diverged":
            self._overshot_at = self.step
        return Fit(
            run=run,
            state=self.state,
            previous=self.previous,
            step=self.step,
            last_step=self.history.last_step,
            value=float(trace.values[at]) if self.origin <= self.step == trace.steps[at] else run.value(self.state),
            correct=run.problem.count_correct(theta, settings.threshold),
            status=status,
            overshooting=status != "converged" and self.step - self._overshot_at <= 10 + self.state.age // 10,
            resting=self.resting(settings.steps),
            trace=trace,
            provenance=self.provenance,
        )

    def _take_step(self) -> None:
        self.previous, self.state = self.state, self._worked_out(partial(self.run.step, self.state))
        self.step += 1

    def _worked_out(self, work: Callable[[], T]) -> T:
        return interruptibly(lambda _: work(), self._check) if self._slow else work()

    def _record_the_end(self) -> None:
        if self.step > self.history.last_step:
            self._record()

    def _record(self) -> None:
        theta, held_out = self.state.theta, self.run.problem.held_out_objective
        unseen_loss = held_out.mean_loss(theta) if held_out else math.nan
        self.history.add(self.step, self.run.value(self.state), unseen_loss, theta)
        if self.previous:
            self._checkpoints.add(self.state, self.previous)
