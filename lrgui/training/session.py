"""From a scene to its run, or to the reason why there is none."""

from functools import partial

from lrgui.core.messages import InputError
from lrgui.core.model import Model
from lrgui.core.provenance import Provenance, same_steps
from lrgui.data.scene import Scene
from lrgui.solver.interruption import Check
from lrgui.solver.optimum import find_optimum
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run
from lrgui.training.both_runs import BothRuns
from lrgui.training.long_work import interruptibly, is_heavy
from lrgui.training.replay import Replay
from lrgui.training.snapshot import Snapshot
from lrgui.training.timeline import Timeline


class Session:
    """The scene, and its timeline once the scene can be trained on."""

    def __init__(self, check: Check = lambda: None) -> None:
        """`check` may raise at any time, provided that `open` or `change` follows."""
        self._check = check
        self.scene = Scene()
        self.obstacle: InputError | None = None
        self._timeline: Timeline | Replay | None = None
        self._start: tuple[Model | None, int, Provenance | None] = None, 0, None  # waits for a scene to train on
        self._suspended: Timeline | None = None

    @property
    def timeline(self) -> Timeline | Replay | None:
        return None if self.obstacle else self._timeline

    def open(self, scene: Scene, model: Model | None, step: int, provenance: Provenance | None = None) -> None:
        self._timeline, self._start = None, (model, step, provenance)
        self.change(scene)

    def suspend(self) -> None:
        """Keep the steps so far for `resume`, out of reach of what follows."""
        if isinstance(timeline := self.timeline, Timeline):
            self._suspended, self._timeline = timeline, self._from_step_shown(timeline)

    def resume(self) -> None:
        """Once their scene has been opened again."""
        kept, self._suspended = self._suspended, None
        if kept and isinstance(self.timeline, Timeline) and kept.run.problem.fits(self.scene):
            self._timeline = kept

    def replay(self, runs: BothRuns | None, step: int) -> None:
        """Play these runs, which are of this scene. With None, train on from the step shown."""
        if (timeline := self.timeline) and timeline.run.problem.fits(self.scene):  # or it was given up for a newer one
            self._timeline = Replay(timeline.run, runs, step) if runs else self._own(timeline)

    def _own(self, timeline: Timeline | Replay) -> Timeline:
        """A replay cannot branch, so a timeline takes over from it."""
        if isinstance(timeline, Replay):
            timeline = self._timeline = self._from_step_shown(timeline)
        return timeline

    def _from_step_shown(self, timeline: Timeline | Replay) -> Timeline:
        return Timeline(timeline.run, timeline.state.theta, timeline.step, timeline.provenance, self._check)

    def reset(self) -> None:
        if isinstance(timeline := self.timeline, Replay):
            timeline.seek(0)
        elif timeline:
            self._timeline = Timeline(timeline.run, timeline.run.problem.zeros(), 0, check=self._check)
        else:
            self.open(self.scene, None, 0)

    def change(self, scene: Scene) -> None:
        """The timeline waits out an obstacle. Only new points on a cleared canvas start afresh."""
        old = self._timeline.run if self._timeline else None
        if old and len(scene.data) and not len(self.scene.data) and scene.data is not old.problem.scene.data:
            old = self._timeline = None
        self.scene, self.obstacle = scene, None
        try:
            run = _run_for(scene, old, self._check)
        except InputError as error:
            self._timeline = self._timeline and self._own(self._timeline)
            self.obstacle = error.with_traceback(None)
            return
        if self._timeline is None:
            (model, step, provenance), self._start = self._start, (None, 0, None)
            theta = run.problem.theta(model) if model else run.problem.zeros()
            self._timeline = Timeline(run, theta, step, provenance, self._check)
        elif run is not old:
            self._own(self._timeline).branch(run)

    def set_weights(self, model: Model, provenance: Provenance | None = None) -> None:
        if timeline := self.timeline:
            self._own(timeline).branch(timeline.run, timeline.run.problem.theta(model), provenance)
        else:
            self._timeline, self._start = None, (model, 0, provenance)

    def snapshot(self, serial: int) -> Snapshot:
        settings, data = self.scene.settings, self.scene.data
        if timeline := self.timeline:
            model = timeline.run.problem.model(timeline.state.theta, settings.threshold)
            return Snapshot(self.scene, model, timeline.fit(settings), None, serial)
        waiting = self._start[0]
        alike = waiting and len(waiting.features) == len(data.features) and waiting.basis.encoding == data.encoding
        suits = waiting and alike and len(waiting.classes) <= len(data.classes)
        return Snapshot(self.scene, waiting if suits else None, None, self.obstacle, serial)


def _run_for(scene: Scene, old: Run | None, check: Check) -> Run:
    """A run for `scene`, built on as much of `old` as still holds."""
    settings = scene.settings
    if old and old.problem.fits(scene):
        return old if same_steps(settings, old.settings) else Run(old.problem, old.optimum, settings)
    return interruptibly(partial(new_run, scene, old), check) if is_heavy(scene) else new_run(scene, old, check)


def new_run(scene: Scene, old: Run | None, check: Check) -> Run:
    """The search for its optimum starts from that of `old`."""
    problem = Problem(scene)
    guess = problem.zeros()
    if old:
        guess = problem.adopt(old.optimum.theta, old.problem.coordinates, old.problem.data)
    return Run(problem, find_optimum(problem, guess, check), scene.settings)
