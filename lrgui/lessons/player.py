"""Where in a lesson the user is. It has no widget, so it outlives a change of theme or language."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from lrgui.app.document import UndoStack
from lrgui.app.state import AppState
from lrgui.core.messages import language
from lrgui.data.dataset import Dataset
from lrgui.lessons.course import built_in, course, derivations, lesson_name
from lrgui.lessons.lesson import Lesson, Setup, Step
from lrgui.lessons.measures import has_done
from lrgui.lessons.parts import DERIVATION
from lrgui.views.common.layers import USUAL, choose_layers, drawn, with_nothing_left_out
from lrgui.views.derivations.options import DERIVATIONS


class LessonPlayer:
    def __init__(self, state: AppState) -> None:
        self.state = state
        self.lesson: Lesson | None = None
        self.name: str | None = None  # of a built-in lesson
        self.file: Path | None = None  # of any other
        self.position = 0
        self.setup: Setup | None = None  # the step's own, or its outcome once the user has answered
        self.lines = 0  # of the step's derivation that have been revealed
        self.answer: int | None = None
        self.typed: float | None = None
        self.done = False
        self.everything = False  # the user has asked for the full window
        self.presenting = False
        # It is called while the old step is still on the screen, and hears whether the new one has the same pictures.
        self.before_a_move: Callable[[bool], None] = lambda _: None
        self._staged_layers = USUAL  # while everything is shown
        self._command = ""
        self._given = state.data  # the points as the step laid them out
        self._language = language()

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.position] if self.lesson else None

    @property
    def shown(self) -> tuple[str, ...]:
        """What is on the stage. With nothing, the full window is shown."""
        return () if not self.lesson or self.everything else self.setup.show if self.setup else (DERIVATION,)

    @property
    def in_a_strip(self) -> bool:
        """The step is shown above the full window. On a projector, Show everything has no height to spare for it."""
        return self.lesson is not None and not self.shown and not (self.everything and self.presenting)

    @property
    def on_own_points(self) -> bool:
        """A derivation is being shown on the user's own work."""
        return self.lesson is not None and self.setup is None

    def start_named(self, name: str) -> None:
        """A built-in lesson, by name or number."""
        name = lesson_name(name)
        self.start(built_in(name), name)

    def start(self, lesson: Lesson, name: str | None = None, position: int = 0, file: Path | None = None) -> None:
        if lesson.steps[position].setup:
            self.state.suspend()
        self.lesson, self.name, self.file, self.position = lesson, name, file, position  # the move draws the window
        self.go_to(position)

    def derive(self, name: str) -> None:
        """On the points that are in the window."""
        if self.setup:
            self.leave()
        self.start(derivations(), position=list(DERIVATIONS).index(name))

    def leave(self) -> None:
        self.lesson = self.name = self.file = self.setup = None
        self.everything = False
        self.state.resume()
        self.state.redraw()

    def show_everything(self, on: bool) -> None:
        if self.on_own_points:
            self.leave()
        was = self.everything
        self.everything = on and self.lesson is not None
        if self.everything and not was:
            self._show_all_layers()
        elif was and not self.everything:
            choose_layers(self.state.view, self._staged_layers)
        self.state.redraw()

    def _show_all_layers(self) -> None:
        self._staged_layers = drawn(view := self.state.view)
        choose_layers(view, with_nothing_left_out(view))

    def _neighbour(self, way: int) -> str | None:
        """The built-in lesson after this one (+1) or before it (−1)."""
        names = list(course())
        at = names.index(self.name) + way if self.name else -1
        return names[at] if 0 <= at < len(names) else None

    @property
    def has_more(self) -> bool:
        """The step has a line, an answer or a solution still to reveal."""
        return (step := self.step) is not None and (self.lines < len(step.lines) or self._unsolved(step))

    def has_step(self, way: int) -> bool:
        """After this one (+1) or before it (−1), in the same lesson."""
        return self.lesson is not None and 0 <= self.position + way < len(self.lesson.steps)

    def can_turn(self, way: int) -> bool:
        within = self.has_more if way > 0 else self._lines_to_take_back
        return within or self.has_step(way) or self._neighbour(way) is not None

    def turn(self, way: int) -> None:
        """One line, answer or step on (+1) or back (−1), through the whole course."""
        if not (step := self.step):
            return
        if self.everything and way > 0 and self.has_more:  # lines and replies are read on the stage
            self.show_everything(False)
        elif self._hidden_lines if way > 0 else self._lines_to_take_back:
            self.lines += way
            self.state.redraw()
        elif way > 0 and self._unsolved(step):
            self._solve(step)
        elif self.has_step(way):
            self.go_to(self.position + way)
            self.lines += self._hidden_lines if way < 0 else 0
        elif name := self._neighbour(way):
            self.start(built_in(name), name, 0 if way > 0 else len(built_in(name).steps) - 1)
            self.lines += self._hidden_lines if way < 0 else 0

    def go_to(self, position: int) -> None:
        if lesson := self.lesson:
            step, old = lesson.steps[position], self.setup
            self.before_a_move(bool(old and step.setup and step.setup.looks_like(old) and DERIVATION not in old.show))
            self.position, self.answer, self.typed, self.done, self._command = position, None, None, False, ""
            self.lines, self.everything = 1, False
            self._lay_out(step.setup)

    def choose(self, answer: int) -> None:
        if (step := self.step) and answer < len(step.answers):
            self._show_outcome(step)
            self.answer = answer

    def enter(self, number: float | None) -> None:
        """The outcome would give the answer away, so it waits for the right one."""
        if (step := self.step) and step.number:
            self.typed = number
            if step.number.accepts(number):
                self._show_outcome(step)
            self.state.redraw()

    def hear(self, command: str) -> None:
        """The user has given one of the window's commands."""
        self._command = command

    @property
    def _hidden_lines(self) -> int:
        return max(0, len(self.step.lines) - self.lines) if self.step and self.shown else 0

    @property
    def _lines_to_take_back(self) -> bool:
        return self.lines > 1 and bool(self.shown)

    def _unsolved(self, step: Step) -> bool:
        if step.number:
            return not step.number.accepts(self.typed)
        if step.answers:
            return self.answer is None or not step.answers[self.answer].right
        return step.outcome is not None and self.setup is not step.outcome and not self.done

    def _solve(self, step: Step) -> None:
        if step.number:
            self.enter(step.number.value)
        elif step.answers:
            self.choose([answer.right for answer in step.answers].index(True))
        else:
            self._show_outcome(step)

    def _show_outcome(self, step: Step) -> None:
        if step.outcome and self.setup is not step.outcome:
            self.before_a_move(bool(self.setup and step.outcome.looks_like(self.setup)))
            self._lay_out(step.outcome)
        self.state.redraw()

    def _lay_out(self, setup: Setup | None) -> None:
        state = self.state
        if setup:
            saved = setup.saved()
            state.document.undo_stack = UndoStack()
            state.playback.set_pace(setup.pace)
            state.restore(saved)
            state.view.tool, state.view.probe = "point", setup.probe
            if self.everything:
                self._show_all_layers()
        self.setup, self._given, self._language = setup, state.data, language()
        state.redraw()

    def watch(self) -> None:
        """For every frame."""
        state, step, setup = self.state, self.step, self.setup
        if not (step and setup):
            return
        if not state.suspended:  # something else has brought the user's work back
            self.leave()
            return
        if self._language != language():
            self._translate_names(setup)
        if isinstance(setup.highlight, int) and state.view.hovered is None and state.data is self._given:
            state.view.hovered = setup.highlight  # every view lights it up, until the pointer finds another point
        if step.task and not self.done and state.playback.caught_up:
            self.done = has_done(state, step.task, setup.points, self._command)

    def _translate_names(self, setup: Setup) -> None:
        """The text refers to the features and classes by name, so they follow it unless the user has changed them."""
        state, data, old, new = self.state, self.state.document.committed, self._given, setup.points.data()
        self._language = language()
        if old.encoding != new.encoding or (not new.planar and old.features != new.features):
            self._lay_out(setup)  # weights and axes go by the names of levels and features
        else:
            state.document.rename(partial(_renamed, old, new))
            self._given = state.document.committed if data is old else new


def _renamed(old: Dataset, new: Dataset, data: Dataset) -> Dataset:
    def names(own: tuple[str, ...], before: tuple[str, ...], after: tuple[str, ...]) -> tuple[str, ...]:
        changed = tuple(after[before.index(name)] if name in before else name for name in own)
        return changed if len(set(changed)) == len(own) else own

    features, classes = names(data.features, old.features, new.features), names(data.classes, old.classes, new.classes)
    return replace(data, features=features, classes=classes)
