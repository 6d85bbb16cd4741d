"""A lesson's sets of points: listed in the file, or one of the examples."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from lrgui.core.limits import MAX_CLASSES
from lrgui.core.messages import LANGUAGES, tr
from lrgui.data.dataset import Dataset
from lrgui.data.examples import EXAMPLES, LARGEST_NOISE, SMALLEST_SIZE
from lrgui.lessons.lesson import Points, Text
from lrgui.lessons.table import Table

MOST_POINTS = 2_000
NAME = 40  # the most characters


def example_points(name: str, **options: Any) -> Points:
    """Only its points: the lesson chooses the settings."""
    return Points(lambda: EXAMPLES[name].make(**options).data)


def read_points(table: Table) -> Points:
    points = _example(table) if "example" in table else _rows(table)
    data = points.data()
    features = _names(table, "features", len(data.features), len(data.features))
    return replace(points, features=features, classes=_names(table, "classes", len(data.classes), len(data.classes)))


def _example(table: Table) -> Points:
    name = table.one_of("example", EXAMPLES)
    readers: dict[str, Callable[[str], float]] = {
        "size": lambda key: table.whole(key, SMALLEST_SIZE, MOST_POINTS),
        "noise": lambda key: table.number(key, 0, LARGEST_NOISE),
        "seed": lambda key: table.whole(key, 0, 2**32 - 1),
    }
    table.allow(("example", "features", "classes", *(readers if EXAMPLES[name].generated else ())))
    return example_points(name, **{key: read(key) for key, read in readers.items() if key in table})


def _rows(table: Table) -> Points:
    rows = table.allow(("rows", "example", "features", "classes")).items("rows", 1, MOST_POINTS)
    width, named = len(rows.items("1", 2, 3).values), len(_names(table, "classes", 2, MAX_CLASSES))
    x = np.array([rows.numbers(at, width)[:-1] for at in rows.values])
    y = [rows.items(at, width, width).whole(str(width), 0, (named or MAX_CLASSES) - 1) for at in rows.values]
    classes = tuple(map(str, range(named or max(2, max(y) + 1))))
    return Points(partial(Dataset, x, np.array(y, np.uint8), ("x1", "x2") if width == 3 else ("x",), classes))


def _names(table: Table, key: str, fewest: int, most: int) -> tuple[Text, ...]:
    if key not in table:
        return ()
    listed = table.items(key, fewest, most)
    names = tuple(listed.text(at, NAME) for at in listed.values)
    if any(len({name.written_in(code) for name in names}) < len(names) for code in LANGUAGES):
        raise table.mistake(key, tr("It lists the same name twice."))
    return names
