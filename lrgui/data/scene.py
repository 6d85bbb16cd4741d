"""The points together with the settings: all that a fit depends on."""

from dataclasses import dataclass, field
from itertools import starmap

import numpy as np

from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset


@dataclass(frozen=True, eq=False)
class Scene:
    data: Dataset = field(default_factory=Dataset)
    settings: Settings = field(default_factory=Settings)


def same_data(a: Dataset, b: Dataset) -> bool:
    """As after an edit that has been undone."""
    if a is b:
        return True
    if a.hidden and b.hidden and not np.array_equal(a.hidden.values, b.hidden.values):
        return False
    same_names = (a.features, a.classes, a.label, a.encoding) == (b.features, b.classes, b.label, b.encoding)
    arrays = (a.y, b.y), (a.x, b.x), (a.cases, b.cases), (a.test, b.test)
    return same_names and all(starmap(np.array_equal, arrays))
