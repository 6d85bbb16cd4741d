"""From a lesson file's keys to a lesson. docs/lessons.md describes the format."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, Literal

import numpy as np

from lrgui.core.features import Basis
from lrgui.core.limits import MAX_CLASSES
from lrgui.core.messages import InputError, tr
from lrgui.core.settings import GIVEN, SETTINGS, Settings
from lrgui.core.validation import Keys, Mistake, at, checked, get, listing, one_of, table, within
from lrgui.data.dataset import Dataset
from lrgui.data.examples import EXAMPLES
from lrgui.data.scene import Scene
from lrgui.formats.document import check_format, distinct
from lrgui.formats.saved_scene import ViewRange
from lrgui.formats.typesetter import check_formula
from lrgui.lessons.lesson import (
    Answer,
    Between,
    Goal,
    Lesson,
    Number,
    NumberQuestion,
    PointSet,
    Setup,
    Step,
    Weights,
    text,
)
from lrgui.lessons.measures import MEASURES
from lrgui.lessons.parts import DERIVATION, HIGHLIGHTS, SHOWN, has_pages, on_other_pages
from lrgui.lessons.points import example_points, read_points
from lrgui.solver.problem import Problem
from lrgui.views.common.options import feature_values
from lrgui.views.derivations.options import DERIVATIONS
from lrgui.views.tabs import CHOICES, TABS

FORMAT, VERSION = "lrgui-lesson", 3
VERSION_1_CHOICES = {"details": True, "effects_table": True, "step_nudge": -5}  # how the pages opened for those lessons
MAX_STEPS, MAX_POINT_SETS, MAX_ANSWERS = 60, 60, 4
LONGEST = {"question": 80, "text": 600, "reply": 300, "answer": 40, "caption": 120}  # characters
TITLE, TEXT, REPLY, ANSWER, CAPTION = map(text, LONGEST.values())
MAX_SHOWN = 12
WORDS_NEEDED = {"question", "text", "derivation"}  # a step has at least one of these keys
NEED_THE_STAGE = {"derivation", "number"}
MOST_WORK = 2 * 10**8  # rows × weights² of a model that is fitted while the class waits
checked_formula = lru_cache(256)(check_formula)  # each takes a frame or two, and the editor asks often


def _setting(name: str, value: object) -> object:
    setting = GIVEN[name]
    if value == setting.unset:
        return None
    fraction = isinstance(value, str) and "/" in value and setting.type is float
    return setting.check(name, setting.read(str(value)) if fraction else value)


def _wanted(kind: Any, value: object) -> object:
    if not isinstance(value, dict):
        return checked(value, kind)
    if kind is feature_values:
        return {name: checked(each, partial(_wanted, Number | str), name) for name, each in value.items()}
    ends = table({"min": kind, "max": kind})(value)
    low, high = ends.get("min", -math.inf), ends.get("max", math.inf)
    if not (ends and isinstance(low, int | float) and isinstance(high, int | float) and low <= high):
        raise InputError(tr("A range needs a number for min or max, and min cannot be above max."))
    return Between(low, high)


def _view(value: object) -> ViewRange | None:
    if (ranges := checked(value, one_of("fit") | listing(listing(Number, 2, 2), 2, 2))) == "fit":
        return None
    if not all(high - low > 1e-9 * max(1, abs(low)) for low, high in ranges):
        raise InputError(tr("Each range must run from a lower number to a higher one."))
    return tuple(ranges[0]), tuple(ranges[1])


SETUP_KEYS = {  # `Any` is checked later, against the step's points or tab
    **dict.fromkeys(("points", "weights", "probe", "page", "highlight"), Any),
    "settings": table({name: partial(_setting, name) for name in GIVEN}),
    "inherit": bool,
    "play": bool,
    "pace": one_of("auto", "flat out") | within(float, 1, 10_000),
    "view": _view,
    "tab": one_of(*TABS),
    "show": listing(one_of(*SHOWN), 0, MAX_SHOWN),
    "choices": table({name: option.kind for name, option in CHOICES.items()}),
}
_UNTIL = table({name: partial(_wanted, measure.kind) for name, measure in MEASURES.items()})
_TASK = table({"text": REPLY, "until": _UNTIL, "done": REPLY}, "text", "until", "done")
_ANSWERS = listing(table({"text": ANSWER, "reply": REPLY, "right": bool}, "text", "reply"), 2, MAX_ANSWERS)
_SETUP = table(SETUP_KEYS)
_NUMBER = table({"value": Number, "within": within(float, 0, 1e12), "reply": REPLY, "hint": REPLY}, "value", "reply")
_WORDS = {"question": TITLE, "text": TEXT, "caption": CAPTION, "formula": str, "derivation": one_of(*DERIVATIONS)}
_ASKING = {"answer": _ANSWERS, "number": _NUMBER, "try": _TASK}
_STEP = table({**_WORDS, **_ASKING, "then": _SETUP, **SETUP_KEYS})
SUMMARY = {"minutes": within(int, 1, 600), "further": bool}
_STEPS = listing(dict, 1, MAX_STEPS)
_LESSON = {"format": str, "version": int, "title": TITLE, **SUMMARY, "points": dict, "setup": _SETUP, "step": _STEPS}


def read(keys: Keys, *, check_formulas: bool) -> Lesson:
    if keys.get("format") != FORMAT:
        raise Mistake(tr('A lesson begins with the line format = "{name}".', name=FORMAT), "format")
    check_format({"version": get(keys, "version", within(int, 1, 10**6))}, FORMAT, VERSION)
    keys = {"points": {}, "setup": {}} | upgraded(keys)
    common, keys = keys["setup"], table(_LESSON, "title", "step")(keys)
    if len(keys["points"]) > MAX_POINT_SETS:
        raise Mistake(tr("A lesson can have at most {limit} sets of points.", limit=MAX_POINT_SETS), "points")
    sets = {name: checked(points, read_points, "points", name) for name, points in keys["points"].items()}
    _setup({"setup.": keys["setup"]}, sets)  # a mistake in it is one even if every step overrides it
    steps = []
    for number, step in enumerate(keys["step"], 1):
        try:
            steps.append(read_step(step, common, sets, check_formulas=check_formulas))
        except Mistake as error:
            message = tr("Step {step}, “{key}”: {reason}", step=number, key=error.place, reason=error.reason)
            raise InputError(message) from None
    return Lesson(keys["title"], tuple(steps))


def upgraded(keys: Keys) -> Keys:
    """The same lesson in the newest version."""
    if keys["version"] > 1:
        return keys | {"version": VERSION}
    common = get(keys, "setup", dict, {})
    with at("setup"):
        choices = VERSION_1_CHOICES | get(common, "choices", dict, {})
    return keys | {"version": VERSION, "setup": common | {"choices": choices}}


def read_step(step: Keys, common: Keys, sets: Mapping[str, PointSet], *, check_formulas: bool) -> Step:
    """`common` is the lesson's [setup]."""
    keys, common = _STEP(step), _SETUP(common)
    if (formula := keys.get("formula", "").strip(" ")) and check_formulas:
        with at("formula"):
            checked_formula(formula)
    task = Goal(**keys["try"]) if "try" in keys else None
    answers = tuple(Answer(**answer) for answer in keys.get("answer", ()))
    if not keys.keys() & WORDS_NEEDED:
        raise Mistake(tr("It is missing."), "text")
    if len(asking := [key for key in _ASKING if key in keys]) > 1:
        raise Mistake(tr("A step asks for one thing only: an answer, a number, or to try something."), asking[-1])
    if task and not task.until:
        raise Mistake(tr("It is missing."), "try.until")
    if answers and not any(answer.right for answer in answers):
        raise Mistake(tr("Mark at least one answer with right = true."), "answer")
    if "then" in keys and not asking:
        raise Mistake(tr("It follows an answer or a task, and this step has none."), "then")
    layers = {"setup.": common, "": {"show": [DERIVATION]} | keys if "derivation" in keys else keys}
    setup = _setup(layers, sets)
    outcome = _setup(layers | {"then.": keys["then"]}, sets) if "then" in keys else None
    for shown in (each.show for each in (setup, outcome) if each):
        if DERIVATION in shown and "derivation" not in keys:
            raise Mistake(tr("This step has no derivation."), "show")
        if not shown and keys.keys() & NEED_THE_STAGE:
            raise Mistake(tr("A derivation or a typed answer needs the stage, so list what it shows."), "show")
    words = {key: keys[key] for key in _WORDS if key in keys} | {"formula": formula}
    number = NumberQuestion(**keys["number"]) if "number" in keys else None
    return Step(setup, task=task, answers=answers, number=number, outcome=outcome, **words)


def _setup(layers: Mapping[str, Keys], sets: Mapping[str, PointSet]) -> Setup:
    """The layers are by their place. A later one overrides an earlier one; settings and choices do so key by key."""
    given: Keys = {}
    places: dict[str, str] = {}
    for place, layer in layers.items():
        if layer.get("inherit") is False:
            given = {key: given[key] for key in given.keys() & {"show"}}
        if "tab" in layer:  # a page does not carry over to another tab
            given.pop("page", None)
        given |= layer | {key: given.get(key, {}) | layer.get(key, {}) for key in ("settings", "choices")}
        places |= {key: place + key for key in layer}

    def take(key: str, kind: Any) -> Any:
        return checked(given[key], kind, places[key]) if key in given else None

    name = take("points", one_of(*sets, *EXAMPLES))
    points = PointSet() if name is None else sets.get(name) or example_points(name)
    with at(places.get("settings", "settings")):
        settings = Settings.among(given["settings"])
    data, tab = points.data(), TABS[given.get("tab", "training")]
    if "page" in given and not has_pages(tab.name):
        raise Mistake(tr("The tab “{tab}” has no pages.", tab=tab.name), places["page"])
    page, probe = take("page", tab.page.kind), take("probe", listing(Number, len(data.features), len(data.features)))
    if elsewhere := on_other_pages(given.get("show", ()), tab.name, page or tab.page.default):
        raise Mistake(tr("“{name}” is not on this step's page.", name=elsewhere[0]), places["show"])
    pace = given.get("pace", "auto")
    return Setup(
        points=points,
        settings=settings,
        weights=take("weights", partial(_weights, Scene(data, settings))),
        play=given.get("play", False),
        pace={"auto": None, "flat out": math.inf}.get(pace, pace),
        view=given.get("view"),
        probe=probe and np.array(probe),
        tab=tab.name,
        choices=given["choices"] | ({tab.page.name: page} if page else {}),
        highlight=take("highlight", partial(_highlight, len(data))),
        show=tuple(dict.fromkeys(given.get("show", ()))),
    )


def _weights(scene: Scene, value: object) -> Weights | Literal["best"] | None:
    if value == "zero":
        return None
    data, basis = scene.data, scene.data.basis(scene.settings.degree)
    if isinstance(value, dict):
        return _weights_in_full(data, basis, value)
    classes = tuple(range(len(data.classes)))
    weights = checked(value, one_of("zero", "best") | _rows_of_weights(basis, classes))
    if weights == "best":
        if len(data) * len(basis.rows) ** 2 > MOST_WORK:
            raise InputError(tr("This model is too large to fit as the step opens. List its weights instead."))
        Problem(scene)  # which says why, if there is nothing to fit
        return "best"
    return Weights(np.atleast_2d(weights), basis, classes)


def _weights_in_full(data: Dataset, basis: Basis, value: Keys) -> Weights:
    """Those of (x − center) / scale, as in a weights file, and perhaps of only some of the classes."""
    count, every_class = len(data.features), range(len(data.classes))
    kinds = {
        "values": Any,
        "center": listing(Number, count, count),
        "scale": listing(within(float, 1e-300, 1e300), count, count),
        "degree": SETTINGS["degree"].kind,
        "classes": listing(within(int, 0, every_class[-1]), 2, MAX_CLASSES),
    }
    keys = table(kinds, "values")(value)
    center, scale = tuple(keys.get("center", basis.center)), tuple(keys.get("scale", basis.scale))
    if any((center[j], scale[j]) != (0, 1) for j in data.encoding.category):
        raise InputError(tr("A category must have “center” 0 and “scale” 1."))
    basis = Basis(keys.get("degree", basis.degree), center, scale, data.encoding)
    classes = keys.get("classes", every_class)
    with at("classes"):
        distinct(classes)
    return Weights(np.atleast_2d(get(keys, "values", _rows_of_weights(basis, classes))), basis, tuple(classes))


def _rows_of_weights(basis: Basis, classes: Sequence[int]) -> Any:
    row = listing(Number, len(basis.rows), len(basis.rows))
    if len(classes) < 2:
        raise InputError(tr("Logistic regression needs points of at least two classes: add a second class."))
    return row if len(classes) == 2 else listing(row, len(classes), len(classes))


def _highlight(count: int, value: object) -> str | int | None:
    if isinstance(value, str):
        return None if checked(value, one_of(*HIGHLIGHTS, "none")) == "none" else value
    return int(checked(value, within(int, 1, count))) - 1
