"""Where in a lesson the user is. It has no widget, so it outlives a change of theme or language."""

from dataclasses import replace
from pathlib import Path

from lrgui.app.document import UndoStack
from lrgui.app.state import AppState
from lrgui.core.messages import language
from lrgui.lessons.course import built_in, course, lesson_name, read_lesson
from lrgui.lessons.lesson import Lesson, Setup, Step
from lrgui.lessons.measures import MEASURES


class LessonPlayer:
    def __init__(self, state: AppState) -> None:
        self.state = state
        self.lesson: Lesson | None = None
        self.name: str | None = None  # of a built-in lesson
        self.file: Path | None = None  # of any other
        self.position = 0
        self.setup: Setup | None = None  # the step's own, or its outcome once the user has answered
        self.answer: int | None = None
        self.done = False
        self._command = ""
        self._given = state.data  # the points as the step laid them out
        self._language = language()

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.position] if self.lesson else None

    def start_named(self, name: str) -> None:
        """A built-in lesson, by name or number."""
        name = lesson_name(name)
        self._start(built_in(name), name)

    def start_file(self, path: Path) -> None:
        self._start(read_lesson(path), None)
        self.file = path

    def leave(self) -> None:
        self.lesson = self.name = self.file = self.setup = None
        self.state.resume()
        self.state.redraw()

    def neighbour(self, way: int) -> str | None:
        """The built-in lesson after this one (+1) or before it (−1)."""
        names = list(course())
        at = names.index(self.name) + way if self.name else -1
        return names[at] if 0 <= at < len(names) else None

    def can_turn(self, way: int) -> bool:
        return bool(self.lesson and (0 <= self.position + way < len(self.lesson.steps) or self.neighbour(way)))

    def turn(self, way: int) -> None:
        """One step on (+1) or back (−1), through the whole course."""
        if self.lesson and 0 <= self.position + way < len(self.lesson.steps):
            self.go_to(self.position + way)
        elif name := self.neighbour(way):
            self._start(built_in(name), name, 0 if way > 0 else len(built_in(name).steps) - 1)

    def go_to(self, position: int) -> None:
        if self.lesson:
            self.position, self.answer, self.done, self._command = position, None, False, ""
            self._lay_out(self.lesson.steps[position].setup)

    def choose(self, answer: int) -> None:
        if (step := self.step) and answer < len(step.answers):
            if step.outcome and self.answer is None:
                self._lay_out(step.outcome)
            self.answer = answer
            self.state.redraw()

    def hear(self, command: str) -> None:
        """The user has given one of the window's commands."""
        self._command = command

    def _start(self, lesson: Lesson, name: str | None, position: int = 0) -> None:
        self.state.suspend()
        self.lesson, self.name, self.file = lesson, name, None
        self.go_to(position)

    def _lay_out(self, setup: Setup) -> None:
        state, saved = self.state, setup.saved()
        state.document.undo_stack = UndoStack()
        state.playback.set_pace(setup.pace)
        state.restore(saved)
        state.view.tool, state.view.probe = "point", setup.probe
        self.setup, self._given, self._language = setup, state.data, language()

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
            measured = {name: MEASURES[name].of(state) for name in step.task.until}
            self.done = step.task.is_done(measured | {"command": self._command})

    def _translate_names(self, setup: Setup) -> None:
        """The text refers to the features and classes by name, so they follow it unless the user has changed them."""
        state, data, old, new = self.state, self.state.document.committed, self._given, setup.points.data()
        self._language = language()
        if (data.features, data.classes) == (old.features, old.classes) != (new.features, new.classes):
            renamed = replace(data, features=new.features, classes=new.classes)
            self._given = renamed if data is old else new
            state.document.replace_data(renamed)
