"""The background thread. Commands go in; the latest snapshot comes out."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from time import perf_counter, sleep

from lrgui.core.model import Model
from lrgui.core.provenance import Provenance
from lrgui.data.scene import Scene
from lrgui.solver.interruption import before_a_block
from lrgui.training.both_runs import BothRuns
from lrgui.training.pace import automatic_pace
from lrgui.training.replay import Replay
from lrgui.training.session import Session
from lrgui.training.snapshot import Snapshot
from lrgui.training.timeline import Timeline
from lrgui.training.turns import Turns

BURST = 0.008  # seconds of stepping between two snapshots
# NumPy lets go of the GIL so often and so briefly that a waiting thread may neither get it nor ever demand it.
BETWEEN_BREAKS = 0.001  # seconds
MANY_NUMBERS = 900_000  # in the design: from here on a step takes much of a frame
ASK_AGAIN, LONGEST_WAIT = 0.008, 0.1  # seconds, while it is not the trainer's turn
NEW_SCENE = ("open", "change")  # the kinds of command that bring one
PATIENCE = 0.5  # seconds after which the search for an optimum, or a step, gives way to a newer scene
PACE_AFTER_EDIT = 30  # after an edit the automatic pace falls back to that of this step, not to its very slowest


class _Overtaken(Exception):
    pass


class Trainer:
    """Its public methods are for the thread that made it, and all but `catch_up` return at once."""

    def __init__(self) -> None:
        self._session = Session(self._give_up_if_overtaken)
        self.latest: Snapshot = self._session.snapshot(0)
        self.errors: deque[Exception] = deque()  # unexpected ones, for the owner to report
        self.sent = 0
        self.current_pace = 0.0
        self._done = 0
        self._busy_since = perf_counter()
        self._commands: list[tuple[str, Callable[[], object]]] = []
        self._batch: deque[tuple[str, Callable[[], object]]] = deque()  # taken from those, and not yet carried out
        self._playing, self._closing, self._idle = True, False, False
        self._pace: float | None = None
        self._paced_steps = 0  # the steps that the automatic pace is reckoned from
        self._paid_until = perf_counter()  # the steps taken have used up the time until then
        self._wake = threading.Condition()
        self.turns = Turns(self._notify)
        self._step_seconds = self._snapshot_seconds = self._stepped_at = 0.0  # as they last were
        self._thread = threading.Thread(target=self._work, name="trainer", daemon=True)
        self._thread.start()

    @property
    def idle(self) -> bool:
        """Nothing will change until the next command."""
        return self._idle

    def open(self, scene: Scene, model: Model | None = None, step: int = 0, made: Provenance | None = None) -> None:
        self._send("open", lambda: self._session.open(scene, model, step, made), slow_to=0)

    def change(self, scene: Scene) -> None:
        self._send("change", lambda: self._session.change(scene), slow_to=PACE_AFTER_EDIT)

    def set_weights(self, model: Model, made: Provenance | None = None) -> None:
        self._send("weights", lambda: self._session.set_weights(model, made), slow_to=0)

    def replay(self, runs: BothRuns | None, step: int) -> None:
        self._send("replay", lambda: self._session.replay(runs, step), slow_to=0 if runs else None)

    def suspend(self) -> None:
        self._send("", lambda: self._session.suspend())

    def resume(self) -> None:
        self._send("", lambda: self._session.resume())

    def reset(self) -> None:
        self._send("reset", self._session.reset, slow_to=0)

    def set_playing(self, playing: bool) -> None:
        self._send("playing", lambda: setattr(self, "_playing", playing))

    def set_pace(self, pace: float | None) -> None:
        """Steps a second; None is automatic."""
        self._send("pace", lambda: setattr(self, "_pace", pace))

    def persist(self) -> None:
        self._on_timeline("persist", lambda timeline: timeline.persist())

    def step(self) -> None:
        self._on_timeline("", lambda timeline: timeline.step_forward(self._session.scene.settings.steps))

    def step_back(self) -> None:
        self._on_timeline("", lambda timeline: timeline.seek(timeline.step - 1, lambda: self._closing))

    def seek(self, step: int) -> None:
        """A later command cuts the replay short, so scrubbing keeps up with the hand."""
        self._on_timeline("seek", lambda timeline: timeline.seek(step, lambda: bool(self._commands) or self._closing))

    def catch_up(self, seconds: float) -> None:
        """Wait, at most so long, for `latest` to reflect every command."""
        self.turns.next_frame = 0
        with self._wake:
            self._wake.wait_for(lambda: self.latest.serial == self.sent, seconds)

    def held(self) -> AbstractContextManager[None]:
        """Begin no step while this is drawn."""
        return self.turns.drawing()

    def close(self) -> None:
        self._closing = True
        self._notify()
        self._thread.join(timeout=0.5)  # one long fit may be under way; it touches only arrays, and dies with us

    def _notify(self) -> None:
        with self._wake:
            self._wake.notify()

    def _on_timeline(self, kind: str, action: Callable[[Timeline | Replay], None]) -> None:
        self._send(kind, lambda: action(timeline) if (timeline := self._session.timeline) else None)

    def _send(self, kind: str, action: Callable[[], object], slow_to: int | None = None) -> None:
        """A command replaces one of the same named kind that is still waiting just before it."""

        def command() -> None:
            action()
            if slow_to is not None:
                self._paced_steps = min(self._paced_steps, slow_to)
            if slow_to == 0:
                self._paid_until = perf_counter()

        with self._wake:
            if kind and self._commands and self._commands[-1][0] == kind:
                self._commands.pop()
            self._commands.append((kind, command))
            self.sent += 1
            self._idle = False
            self._wake.notify()

    def _work(self) -> None:
        before_a_block.set(self.turns.stand_aside)
        while True:
            with self._wake:
                self._wake.notify()  # `catch_up` may be waiting
                while not (self._commands or self._closing) and (wait := self._time_to_next_step()) != 0:
                    self._idle = wait is None
                    self._wake.wait(wait)
                    if wait is None:
                        self._paid_until = perf_counter()
                if self._closing:
                    return
                self._batch, self._commands, self._done = deque(self._commands), [], self.sent
            try:
                if self._carry_out_the_batch():
                    self._burst()
                    started = perf_counter()
                    self.latest = self._session.snapshot(self._done)
                    self._snapshot_seconds = perf_counter() - started
            except _Overtaken:
                continue
            except Exception as error:
                scene = self._session.scene
                self._session = Session(self._give_up_if_overtaken)  # an edit or Reset builds the rest anew
                self._session.scene, self.latest = scene, Snapshot(scene, serial=self._done)
                self.errors.append(error)

    def _carry_out_the_batch(self) -> bool:
        """False if the last scene was given up for a newer one, so that the run does not belong to it."""
        self._busy_since, whole = perf_counter(), True
        while self._batch:
            kind, command = self._batch.popleft()
            try:
                command()
                whole |= kind in NEW_SCENE
            except _Overtaken:
                whole = False
        return whole

    def _give_up_if_overtaken(self) -> None:
        slow = perf_counter() - self._busy_since > PATIENCE
        if self._closing or (slow and any(kind in NEW_SCENE for kind, _ in (*self._batch, *self._commands))):
            raise _Overtaken

    def _running(self) -> Timeline | Replay | None:
        timeline = self._session.timeline
        limit = self._session.scene.settings.steps
        return timeline if self._playing and timeline and not timeline.resting(limit) else None

    def _time_to_next_step(self) -> float | None:
        if not (timeline := self._running()):
            return None
        long_steps = timeline.run.default_rate is None
        self.current_pace = self._pace or automatic_pace(self._paced_steps, long_steps=long_steps)
        due = self._paid_until + 1 / self.current_pace
        if not self._has_the_turn(timeline):
            due = max(due, min(perf_counter() + ASK_AGAIN, self._stepped_at + LONGEST_WAIT))
        return max(0.0, due - perf_counter())

    def _has_the_turn(self, timeline: Timeline | Replay) -> bool:
        large = timeline.run.objective.design.size >= MANY_NUMBERS
        return self.turns.allow(self._step_seconds + self._snapshot_seconds, large=large)

    def _burst(self) -> None:
        """Take the steps that are due."""
        if self._time_to_next_step() != 0 or not (timeline := self._running()):
            return
        now, interval, limit = perf_counter(), 1 / self.current_pace, self._session.scene.settings.steps
        self._paid_until = max(self._paid_until, now - interval - 0.05)  # time lost is not made up in a rush
        last_break = now
        self.turns.take()
        while self._paid_until + interval <= now and not timeline.resting(limit):
            started = perf_counter()
            timeline.advance(limit)
            self._stepped_at = ended = perf_counter()
            self._step_seconds = ended - started
            self._paid_until += interval
            self._paced_steps += 1
            if ended > last_break + BETWEEN_BREAKS:
                sleep(1e-5)
                last_break = perf_counter()
            if ended + self._step_seconds > now + BURST or self._commands or not self._has_the_turn(timeline):
                break
        if interval < BURST and self._paid_until + interval > now:
            with self._wake:  # ahead of a quick pace: gather a burst's worth, as a snapshot costs more than a step
                self._wake.wait_for(lambda: self._commands or self._closing, BURST / 2)
