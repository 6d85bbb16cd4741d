"""The step shown, and the controls that move it."""

from collections.abc import Callable

from lrgui.core.model import Model
from lrgui.core.provenance import Provenance
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.training.both_runs import BothRuns
from lrgui.training.snapshot import Snapshot
from lrgui.training.trainer import Trainer


def alike(one: Model, other: Model) -> bool:
    """Their weights mean the same, so there are models in between."""
    return (one.features, one.classes, one.basis) == (other.features, other.classes, other.basis)


class Playback:
    def __init__(self, scene: Scene, changed: Callable[[], None]) -> None:
        self._changed, self.trainer = changed, Trainer()
        self.pace: float | None = None  # steps a second; None is automatic
        self.passing: Model | None = None  # shown for a moment, on the way to the snapshot's weights
        self._held = False
        self.open(SavedScene(scene))

    @property
    def caught_up(self) -> bool:
        """The snapshot reflects everything asked for so far."""
        return self.snapshot.serial == self.trainer.sent and self.passing is None

    @property
    def running(self) -> bool:
        return self.playing and self.snapshot.fit is not None and not self.snapshot.fit.resting

    def open(self, saved: SavedScene) -> None:
        self.snapshot = Snapshot(saved.scene, saved.model)  # may lag an edit by a moment; it names its own scene
        self.opened_step, self.opened_provenance = saved.step, saved.provenance  # until there is a fit to say
        self.set_playing(saved.playing)
        self.trainer.open(saved.scene, saved.model, saved.step, saved.provenance)
        self._opened_at = self.trainer.sent

    def set_weights(self, model: Model, provenance: Provenance | None) -> None:
        self.trainer.set_weights(model, provenance)
        self.opened_provenance = provenance

    def poll(self) -> bool:
        """Take the trainer's latest snapshot; whether it is a new one."""
        latest = self.trainer.latest
        if fresh := latest is not self.snapshot and latest.serial >= self._opened_at:
            self.snapshot = latest
        return fresh

    def set_playing(self, playing: bool) -> None:
        self.playing = playing
        self.trainer.set_playing(playing and not self._held)
        self._changed()

    def hold(self, held: bool) -> None:
        """Take no step for now, without pausing."""
        self._held = held
        self.set_playing(self.playing)

    def replay(self, runs: BothRuns | None, step: int = 0) -> None:
        self.trainer.replay(runs, step)
        self._changed()

    def toggle(self) -> None:
        self.set_playing(False) if self.playing else self.go_on()

    def go_on(self) -> None:
        """Play, and past a rest too. A student's history has nothing past its end, so it starts again."""
        if (fit := self.snapshot.fit) and fit.yours and fit.step == fit.last_step:
            self.trainer.reset()
        self.trainer.persist()
        self.set_playing(True)

    def set_pace(self, pace: float | None) -> None:
        self.pace = pace
        self.trainer.set_pace(pace)
        self._changed()

    def step(self) -> None:
        self.set_playing(False)
        self.trainer.step()

    def step_back(self) -> None:
        self.set_playing(False)
        self.trainer.step_back()

    def seek(self, step: int) -> None:
        if self.playing:
            self.set_playing(False)
        self.trainer.seek(step)
        self._changed()

    def reset(self) -> None:
        self.trainer.reset()
        self._changed()
