"""A lesson that is being written. It is the very keys of its file, so what the editor has no field for stays."""

import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from itertools import chain, count
from typing import Any

from lrgui.app.state import AppState
from lrgui.core.messages import LANGUAGES, InputError, language, tr
from lrgui.core.validation import Keys
from lrgui.data.dataset import Dataset
from lrgui.data.examples import EXAMPLES
from lrgui.lessons.lesson import PointSet, Step
from lrgui.lessons.points import example_points, read_points
from lrgui.lessons.reader import FORMAT, MAX_POINT_SETS, MAX_STEPS, SETUP_KEYS, VERSION, read_step
from lrgui.lessons.writer_views import check_room, points_keys, same_points, view_keys
from lrgui.ui.authoring.staging import default_show, mend_show
from lrgui.ui.files.work import SceneFile

Words = str | dict[str, str]  # as a file has them
KeyPath = tuple[str | int, ...]  # the keys that lead to a value, from the step or, for the title, from the lesson
LARGEST_EXAMPLE = 1_000  # rows; for a larger table, the examples need not be made and compared


def versions(words: Words | None) -> dict[str, str]:
    """By language. Words that do not say which are Chinese if they look it."""
    if isinstance(words, str):
        return {"zh" if re.search("[一-鿿]", words) else "en": words}
    return dict(words or {})


def new_key() -> str:
    return secrets.token_hex(6)


def blank() -> Keys:
    return {"format": FORMAT, "version": VERSION, "title": {language(): tr("My lesson")}, "points": {}, "step": []}


class Draft:
    def __init__(self, keys: Keys, file: SceneFile | None = None, position: int = 0) -> None:
        self.keys, self.file = keys, file  # an edit makes new keys
        self.stored: Keys | None = keys  # as they were opened or saved
        written = versions(keys.get("title"))
        self.language = language() if language() in written else next(iter(written), language())  # being written in
        self.key = new_key()
        self.changed: Callable[[], None] = lambda: None
        self.done: list[tuple[Keys, int]] = []
        self.undone: list[tuple[Keys, int]] = []
        self._typing: object = None
        self._sets: dict[str, tuple[Keys, PointSet]] = {}
        self.go_to(position)

    @property
    def steps(self) -> list[Keys]:
        steps: list[Keys] = self.keys["step"]
        return steps

    @property
    def step(self) -> Keys:
        return self.steps[self.position] if self.steps else {}

    @property
    def common(self) -> Keys:
        common: Keys = self.keys.get("setup", {})
        return common

    @property
    def unsaved(self) -> bool:
        return bool(self.steps) and self.keys is not self.stored

    def said(self, words: Words | None) -> str:
        """In the language being written in, or else in the other."""
        given = versions(words)
        return given.get(self.language) or next(iter(given.values()), "")

    def sets(self) -> dict[str, PointSet]:
        known = self._sets
        self._sets = {
            name: known[name] if name in known and known[name][0] is keys else (keys, read_points(keys))
            for name, keys in self.keys["points"].items()
        }
        return {name: points for name, (_, points) in self._sets.items()}

    def read(self, step: Keys) -> Step:
        """Or a `Mistake`."""
        return read_step(step, self.common, self.sets(), check_formulas=True)

    @contextmanager
    def editing(self, field: object = None) -> Iterator[Keys]:
        """One thing for Undo, as is a run of typing in one `field`. Points go when their last step does."""
        old, position = self.keys, self.position
        new: Keys = deepcopy(old | {"points": {}}) | {"points": old["points"].copy()}
        yield new
        if len(new["step"]) > MAX_STEPS:
            raise InputError(tr("A lesson can have at most {limit} steps.", limit=MAX_STEPS))
        for name in _points_in_use(old) - _points_in_use(new):
            new["points"].pop(name, None)
        if len(new["points"]) > MAX_POINT_SETS:
            raise InputError(tr("A lesson can have at most {limit} sets of points.", limit=MAX_POINT_SETS))
        if new["points"].keys() - old["points"].keys():
            check_room(new["points"])
        if new == old:
            return
        typing = field and (field, position, self.language)
        if not typing or typing != self._typing or old is self.stored:
            self.done.append((old, position))
        self.keys, self.undone, self._typing = new, [], typing
        self.go_to(position)

    @contextmanager
    def editing_step(self) -> Iterator[Keys]:
        """Afterwards, the step shows only what it can."""
        with self.editing() as keys:
            yield keys["step"][self.position]
            mend_show(keys["step"][self.position], self.common)

    def get(self, place: KeyPath) -> Any:
        return self._holder(self.keys, place).get(place[-1])

    def put(self, place: KeyPath, value: object, *, typed: bool = False) -> None:
        """None removes it."""
        with self.editing(place if typed else None) as keys:
            holder = self._holder(keys, place)
            holder[place[-1]] = value
            if value is None:
                del holder[place[-1]]

    def write(self, place: KeyPath, text: str) -> None:
        """The other language stays."""
        given = versions(self.get(place)) | {self.language: text}
        given = {code: given[code] for code in LANGUAGES if given.get(code, "").strip()}
        self.put(place, text if given == versions(text) else given or None, typed=True)

    def go_to(self, position: int) -> None:
        self.position = max(0, min(position, len(self.steps) - 1))
        self.changed()

    def undo(self) -> None:
        self._bring_back(self.done, self.undone)

    def redo(self) -> None:
        self._bring_back(self.undone, self.done)

    def add(self, state: AppState) -> None:
        with self.editing() as keys:
            keys["step"].append(self._captured(state, keys) | {"show": default_show(state)})
        self.go_to(len(self.steps) - 1)

    def replace_view(self, state: AppState) -> None:
        """The words stay, and so do a ring around a control and what the stage shows, if that is still there."""
        with self.editing() as keys:
            old = keys["step"][self.position]
            step = {key: value for key, value in old.items() if key not in SETUP_KEYS or key == "show"}
            if isinstance(ring := old.get("highlight", self.common.get("highlight")), str):
                step["highlight"] = ring
            keys["step"][self.position] = step = step | self._captured(state, keys)
            mend_show(step, self.common, default_show(state))

    def set_outcome(self, state: AppState) -> None:
        with self.editing() as keys:
            step = keys["step"][self.position]
            step["then"] = self._captured(state, keys) | {"inherit": False}
            mend_show(step, self.common)

    def move(self, way: int) -> None:
        if 0 <= (place := self.position + way) < len(self.steps):
            with self.editing() as keys:
                keys["step"].insert(place, keys["step"].pop(self.position))
            self.go_to(place)

    def duplicate(self) -> None:
        with self.editing() as keys:
            keys["step"].insert(self.position, deepcopy(self.step))
        self.go_to(self.position + 1)

    def delete(self) -> None:
        with self.editing() as keys:
            del keys["step"][self.position]

    def discard(self) -> None:
        with self.editing() as keys:
            keys.clear()
            keys |= blank()
            self.file = None

    def _holder(self, keys: Any, place: KeyPath) -> Any:
        """The table that has the last key; an empty one, if there is none."""
        try:
            for key in () if place == ("title",) else ("step", self.position, *place[:-1]):
                keys = keys[key]
        except LookupError:
            return {}
        return keys

    def _bring_back(self, source: list[tuple[Keys, int]], target: list[tuple[Keys, int]]) -> None:
        if source:
            target.append((self.keys, self.position))
            (self.keys, position), self._typing = source.pop(), None
            self.go_to(position)

    def _captured(self, state: AppState, keys: Keys) -> Keys:
        view = {"points": self._name_for(state.document.committed, keys["points"])} | view_keys(state)
        return view | ({"inherit": False} if self.common else {})

    def _name_for(self, data: Dataset, listed: Keys) -> str:
        """Points that the lesson or the examples have already are not written out again."""
        candidates = [name for name in EXAMPLES if name not in listed and len(data) <= LARGEST_EXAMPLE]
        for name, points in chain(self.sets().items(), ((name, example_points(name)) for name in candidates)):
            if same_points(points.data(), data):
                return name
        name = next(name for k in count(1) if (name := f"table{k}") not in listed)
        listed[name] = keys = points_keys(data)
        names = read_points(keys | {"rows": ""})  # so that any beyond the limits are refused now
        self._sets[name] = keys, replace(names, base=data)
        return name


def _points_in_use(keys: Keys) -> set[str]:
    setups = (keys.get("setup", {}), *keys["step"], *(step.get("then", {}) for step in keys["step"]))
    return {setup["points"] for setup in setups if "points" in setup}
