"""From a lesson file's keys to a lesson. docs/lessons.md describes the format."""

import math
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from typing import Any, Literal

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.features import polynomial_terms
from lrgui.core.messages import tr
from lrgui.core.settings import Settings
from lrgui.data.examples import EXAMPLES
from lrgui.data.scene import Scene
from lrgui.formats.document import check_format
from lrgui.formats.saved_scene import ViewRange
from lrgui.formats.typesetter import check_formula
from lrgui.lessons.lesson import Answer, Between, Lesson, Points, Setup, Step, Task
from lrgui.lessons.points import example_points, read_points
from lrgui.lessons.table import Table
from lrgui.lessons.vocabulary import CHOICES, CONTROLS, NUMBERS, ON_PAGES, PAGES, VALUES
from lrgui.solver.problem import Problem
from lrgui.views.common.options import PLOTS

FORMAT, VERSION = "lrgui-lesson", 1
MAX_STEPS, MAX_POINT_SETS, MAX_ANSWERS = 60, 60, 4
TITLE, TEXT, REPLY, ANSWER = 80, 600, 300, 40  # the most characters

SETUP_KEYS = ("points", "settings", "weights", "play", "pace", "view", "probe", "tab", "page", "choices", "highlight")
_UNSET = {"rate": "safe", "steps": "no limit"}  # TOML has no None


def read(top: Table, *, check_formulas: bool) -> Lesson:
    if top.values.get("format") != FORMAT:
        raise top.mistake("format", tr('A lesson begins with the line format = "{name}".', name=FORMAT))
    check_format({"version": top.whole("version", 1, 10**6)}, FORMAT, VERSION)
    top.allow(("format", "version", "title", "points", "setup", "step"))
    title, listed = top.text("title", TITLE), top.table("points")
    if len(listed.values) > MAX_POINT_SETS:
        raise top.mistake("points", tr("A lesson can have at most {limit} sets of points.", limit=MAX_POINT_SETS))
    sets = {name: read_points(listed.table(name)) for name in listed.values}
    common, steps = top.table("setup").allow(SETUP_KEYS), top.items("step", 1, MAX_STEPS)
    _setup([common], sets)  # a mistake in it is one even if every step overrides it
    tables = [Table(steps.get(at, dict), step=int(at)) for at in steps.values]
    return Lesson(title, tuple(_step(table, common, sets, check_formulas) for table in tables))


def _step(table: Table, common: Table, sets: Mapping[str, Points], check_formulas: bool) -> Step:
    table.allow(("text", "formula", "try", "answer", "then", *SETUP_KEYS))
    text, formula = table.text("text", TEXT), table.get("formula", str, "").strip(" ")
    if formula and check_formulas:
        with table.blaming("formula"):
            check_formula(formula)
    if "try" in table and "answer" in table:
        raise table.mistake("try", tr("A step asks either for an answer or to try something, not for both."))
    if "then" in table and "answer" not in table:
        raise table.mistake("then", tr("It follows an answer, and this step offers none."))
    layers = [replace(common, step=table.step), table]
    return Step(
        text,
        formula,
        _setup(layers, sets),
        _task(table.table("try")) if "try" in table else None,
        _answers(table) if "answer" in table else (),
        _setup([*layers, table.table("then").allow(SETUP_KEYS)], sets) if "then" in table else None,
    )


def _answers(step: Table) -> tuple[Answer, ...]:
    listed = step.items("answer", 2, MAX_ANSWERS)
    tables = [listed.table(at).allow(("text", "reply", "right")) for at in listed.values]
    answers = [Answer(t.text("text", ANSWER), t.text("reply", REPLY), t.get("right", bool, False)) for t in tables]
    if not any(answer.right for answer in answers):
        raise step.mistake("answer", tr("Mark at least one answer with right = true."))
    return tuple(answers)


def _task(table: Table) -> Task:
    until = table.allow(("text", "until", "done")).table("until").allow((*NUMBERS, *VALUES, *CHOICES))
    if not until.values:
        raise table.mistake("until", tr("It is missing."))
    return Task(
        table.text("text", REPLY), {name: _wanted(until, name) for name in until.values}, table.text("done", REPLY)
    )


def _wanted(until: Table, name: str) -> object:
    read_value = Table.number if name in NUMBERS else (VALUES | CHOICES)[name]
    if not isinstance(until.values[name], dict):
        return read_value(until, name)
    ends = until.table(name).allow(("min", "max"))
    low, high = (read_value(ends, end) if end in ends else far for end, far in (("min", -math.inf), ("max", math.inf)))
    if not (ends.values and isinstance(low, int | float) and isinstance(high, int | float) and low <= high):
        raise until.mistake(name, tr("A range needs a number for min or max, and min cannot be above max."))
    return Between(low, high)


def _setup(layers: list[Table], sets: Mapping[str, Points]) -> Setup:
    """A later layer overrides an earlier one; settings and choices do so key by key."""

    def take(key: str, read_value: Callable[[Table, str], Any], default: object = None) -> Any:
        return next((read_value(layer, key) for layer in reversed(layers) if key in layer), default)

    settings = Settings()
    choices: dict[str, object] = {}
    for layer in layers:
        changed = layer.table("settings").allow([field.name for field in fields(Settings)])
        for name, value in changed.values.items():
            if type(value) not in (str, bool):
                changed.number(name)
            change: dict[str, Any] = {name: None if _UNSET.get(name) == value else value}
            with changed.blaming(name):
                settings = replace(settings, **change)
        chosen = layer.table("choices").allow(CHOICES)
        choices |= {name: CHOICES[name](chosen, name) for name in chosen.values}

    name = take("points", lambda table, key: table.one_of(key, [*sets, *EXAMPLES]))
    points = Points() if name is None else sets.get(name) or example_points(name)
    data, tab = points.data(), take("tab", lambda table, key: table.one_of(key, PAGES), "training")
    for layer in reversed(layers):
        if "page" in layer:
            if not PAGES[tab]:
                raise layer.mistake("page", tr("The tab “{tab}” has no pages.", tab=tab))
            choices[f"{tab}_page"] = layer.one_of("page", PAGES[tab])
        if "page" in layer or "tab" in layer:  # a page does not carry over to another tab
            break
    return Setup(
        points=points,
        settings=settings,
        weights=take("weights", lambda table, key: _weights(table, key, Scene(data, settings))),
        play=take("play", lambda table, key: table.get(key, bool), False),
        pace=take("pace", _pace),
        view=take("view", _view),
        probe=take("probe", lambda table, key: table.numbers(key, len(data.features))),
        tab=tab,
        choices=choices,
        highlight=take("highlight", lambda table, key: _highlight(table, key, len(data))),
    )


def _weights(table: Table, key: str, scene: Scene) -> Floats | Literal["best"] | None:
    if isinstance(table.values[key], str):
        if table.one_of(key, ("zero", "best")) == "zero":
            return None
        with table.blaming(key):
            Problem(scene)
        return "best"
    size, classes = 1 + len(polynomial_terms(len(scene.data.features), scene.settings.degree)), len(scene.data.classes)
    return np.atleast_2d(table.numbers(key, size) if classes == 2 else table.numbers(key, classes, size))


def _pace(table: Table, key: str) -> float | None:
    if isinstance(table.values[key], str):
        return None if table.one_of(key, ("auto", "flat out")) == "auto" else math.inf
    return table.number(key, 1, 10_000)


def _view(table: Table, key: str) -> ViewRange | None:
    if isinstance(table.values[key], str):
        table.one_of(key, ("fit",))
        return None
    (left, right), (bottom, top) = ranges = table.numbers(key, 2, 2).tolist()
    if not all(high - low > 1e-9 * max(1, abs(low)) for low, high in ranges):
        raise table.mistake(key, tr("Each range must run from a lower number to a higher one."))
    return (left, right), (bottom, top)


def _highlight(table: Table, key: str, count: int) -> str | int | None:
    if not isinstance(table.values[key], str):
        return table.whole(key, 1, count) - 1
    name = table.one_of(key, (*PLOTS, *CONTROLS, *ON_PAGES, "none"))
    return None if name == "none" else name
