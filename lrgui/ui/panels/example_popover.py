"""Opening an example, and varying a generated one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from PySide6.QtWidgets import QFormLayout, QWidget

from lrgui.app.view import Notice
from lrgui.core.messages import InputError, tr
from lrgui.core.settings import Settings
from lrgui.data.examples import EXAMPLES
from lrgui.data.scene import Scene
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import NumberField, Popover, button, label, reported
from lrgui.formats.saved_scene import SavedScene
from lrgui.ui.files.progress import run_with_progress
from lrgui.ui.files.work import Work
from lrgui.ui.files.workspace import Workspace

QUICK_SIZE = 200_000  # more points than this are made on a thread


@dataclass(frozen=True)
class Recipe:
    name: str
    size: int
    noise: float
    seed: int = 0


class Examples:
    def __init__(self, workspace: Workspace, anchor: Callable[[], QWidget]) -> None:
        self._workspace, self._state, self._anchor = workspace, workspace.state, anchor
        self._recipes: WeakKeyDictionary[Work, Recipe] = WeakKeyDictionary()  # so that Undo brings the right one back

    @property
    def shown(self) -> Recipe | None:
        """If the points on screen began as a generated example."""
        return None if self._state.suspended else self._recipes.get(self._workspace.work)

    def open(self, recipe: Recipe, settings: Settings | None = None) -> None:
        """With the example's own settings, unless others are given."""
        example, state = EXAMPLES[recipe.name], self._state

        def show(scene: Scene) -> None:
            saved = SavedScene(Scene(scene.data, settings or scene.settings), example.start, tab=state.own_work().tab)
            self._workspace.open(saved, Work(tr(example.title)))
            note = tr(example.note)
            if example.credit:
                note = tr("{note} Data: {credit}", note=note, credit=tr(example.credit))
            if example.generated:
                self._recipes[self._workspace.work] = recipe
            state.view.say(Notice(note, tr("Vary…"), self.vary) if example.generated else Notice(note))

        make = partial(example.make, recipe.size, recipe.noise, recipe.seed)
        if recipe.size <= QUICK_SIZE:
            show(make())
        else:
            text = tr("Making {count:,} points", count=recipe.size)
            run_with_progress(state, self._workspace.widget, text, lambda _: make(), show)

    def vary(self) -> None:
        ExamplePopover(self._state, self._anchor(), self).pop_up()


class ExamplePopover(Popover):
    """New points, with the settings on screen, so that one model can be tried on many samples."""

    closes_with_its_scene = False  # each new sample replaces it

    def __init__(self, state: LiveState, anchor: QWidget, examples: Examples) -> None:
        super().__init__(state, anchor)
        self._examples, px = examples, state.look.px
        titles = {"size": tr("Number of points"), "noise": tr("Noise"), "seed": tr("Seed")}
        self._fields = {name: NumberField(self.state, titles[name], partial(self._enter, name), 96) for name in titles}
        form = QFormLayout(self, verticalSpacing=px(8), horizontalSpacing=px(14))
        form.setContentsMargins(*[px(14)] * 4)
        for name, field in self._fields.items():
            field.setObjectName(f"example_{name}")
            form.addRow(label(titles[name]), field)
        form.addRow(button(tr("Another sample"), tr("New points from the next seed"), self._next_seed))

    def refresh(self) -> None:
        if recipe := self._examples.shown:
            for name, field in self._fields.items():
                field.show_value(getattr(recipe, name))

    def _enter(self, name: str, value: float | None) -> None:
        if value is None:
            return
        if name != "noise" and not value.is_integer():
            raise InputError(tr("The number of points and the seed must be whole numbers."))
        self._vary(**{name: value if name == "noise" else int(value)})

    def _next_seed(self) -> None:
        if recipe := self._examples.shown:
            with reported(self.state):
                self._vary(seed=recipe.seed + 1)

    def _vary(self, **changes: Any) -> None:
        if recipe := self._examples.shown:
            self._examples.open(replace(recipe, **changes), self.state.settings)
