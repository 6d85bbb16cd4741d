"""A lesson's sets of points: listed in the file, or one of the examples."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from lrgui.core.limits import MAX_CLASSES
from lrgui.core.messages import LANGUAGES
from lrgui.core.settings import SETTINGS
from lrgui.core.validation import Keys, at, checked, get, listing, one_of, table, within
from lrgui.data.dataset import Dataset
from lrgui.data.examples import EXAMPLES, LARGEST_NOISE, SMALLEST_SIZE
from lrgui.formats.document import distinct
from lrgui.lessons.lesson import Number, PointSet, Text, text

MOST_POINTS = 2_000
NAME = text(40)
_ANY_SET = {"example": one_of(*EXAMPLES), "features": Any, "classes": Any}  # how many names depends on the points
_GENERATED = {
    "size": within(int, SMALLEST_SIZE, MOST_POINTS),
    "noise": within(float, 0, LARGEST_NOISE),
    "seed": SETTINGS["seed"].kind,
}


def example_points(name: str, **options: Any) -> PointSet:
    """Only its points: the lesson chooses the settings."""
    return PointSet(lambda: EXAMPLES[name].make(**options).data)


def read_points(value: object) -> PointSet:
    keys = checked(value, dict)
    if name := get(keys, "example", _ANY_SET["example"], None):
        keys = table(_ANY_SET | (_GENERATED if EXAMPLES[name].generated else {}))(keys)
        points = example_points(name, **{key: keys[key] for key in _GENERATED if key in keys})
    else:
        points = _rows(table({"rows": listing(listing(Any, 2, 3), 1, MOST_POINTS), **_ANY_SET}, "rows")(keys))
    data = points.data()
    features = _names(keys, "features", len(data.features), len(data.features))
    return replace(points, features=features, classes=_names(keys, "classes", len(data.classes), len(data.classes)))


def _rows(keys: Keys) -> PointSet:
    width, named = len(keys["rows"][0]), len(_names(keys, "classes", 2, MAX_CLASSES))
    rows = np.array(get(keys, "rows", listing(listing(Number, width, width), 1, MOST_POINTS)))
    label = within(int, 0, (named or MAX_CLASSES) - 1)
    y = [checked(row[-1], label, "rows", place, width) for place, row in enumerate(keys["rows"], 1)]
    features, classes = ("x1", "x2") if width == 3 else ("x",), tuple(map(str, range(named or max(2, max(y) + 1))))
    return PointSet(partial(Dataset, rows[:, :-1].copy(), np.array(y, np.uint8), features, classes))


def _names(keys: Keys, key: str, fewest: int, most: int) -> tuple[Text, ...]:
    names = get(keys, key, listing(NAME, fewest, most), ())
    with at(key):
        for code in LANGUAGES:
            distinct([name.written_in(code) for name in names])
    return tuple(names)
