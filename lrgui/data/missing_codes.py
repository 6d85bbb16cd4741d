"""Values such as −999 and NA that were read as they stand, but may mean that a value is missing."""

import re
from collections.abc import Iterator, Sequence

from lrgui.core.arrays import Floats
from lrgui.core.label_types import label_key
from lrgui.core.messages import tr
from lrgui.data.dataset import Dataset

Suspects = dict[str, str]  # each code, with the name of its column

_CODE = re.compile(r"-9|-?99+(?:\.9+)?")


def among_features(data: Dataset) -> Suspects:
    found: Suspects = {}
    for j, (name, ends) in enumerate(zip(data.features, data.bounds.tolist(), strict=True)) if len(data) else ():
        if category := data.encoding.category.get(j):
            odd = (k for k, each in enumerate(category.levels) if label_key(each) == "na" or _CODE.fullmatch(each))
            found |= {category.levels[k]: name for k in odd if k in data.x[:, j]}
        elif j not in data.encoding.dates:
            found |= among_numbers(data.x[:, j], name, ends)
    return found


def among_numbers(values: Floats, name: str, ends: Sequence[float] = ()) -> Suspects:
    """The lowest or the highest, which are the `ends`, if it lies far from the rest."""
    found: Suspects = {}
    for end in ends or ((values.min(), values.max()) if len(values) else ()):
        if _CODE.fullmatch(code := f"{end:.15g}") and len(rest := values[values != end]) > 2:
            low, high = rest.min(), rest.max()
            if end < 0 <= low or max(low - end, end - high) > high - low:
                found[code] = name
    return found


def among_classes(classes: Sequence[str], label: str) -> Suspects:
    odd = (name for name in classes if label_key(name) == "na" or (len(classes) > 2 and _CODE.fullmatch(name)))
    return dict.fromkeys(odd, label)


def pointed_out(suspects: Suspects) -> Iterator[str]:
    for code, name in suspects.items():
        message = tr("In the column “{column}”, {code} may stand for a missing value.")
        yield message.format(column=name, code=code.replace("-", "−"))
