"""Values such as −999 and NA that were read as they stand, but may mean that a value is missing."""

import re
from collections.abc import Iterator, Sequence

from lrgui.core.arrays import Floats, column_bounds
from lrgui.core.encoding import Encoding
from lrgui.core.label_types import label_key
from lrgui.core.messages import tr

Suspects = dict[str, str]  # each code, with the name of its column

_CODE = re.compile(r"-9|-?99+(?:\.9+)?")


def among_features(x: Floats, names: Sequence[str], encoding: Encoding) -> Suspects:
    """A number counts only if it lies far from the rest of its column."""
    found: Suspects = {}
    for j, ends in enumerate(column_bounds(x).tolist() if len(x) else ()):
        if category := encoding.category.get(j):
            odd = (each for each in category.levels if label_key(each) == "na" or _CODE.fullmatch(each))
            found |= dict.fromkeys(odd, names[j])
        for end in () if category or j in encoding.dates else ends:
            if _CODE.fullmatch(code := f"{end:.15g}") and len(rest := x[:, j][x[:, j] != end]) > 2:
                low, high = rest.min(), rest.max()
                if end < 0 <= low or max(low - end, end - high) > high - low:
                    found[code] = names[j]
    return found


def among_classes(classes: Sequence[str], label: str) -> Suspects:
    odd = (name for name in classes if label_key(name) == "na" or (len(classes) > 2 and _CODE.fullmatch(name)))
    return dict.fromkeys(odd, label)


def pointed_out(suspects: Suspects) -> Iterator[str]:
    for code, name in suspects.items():
        message = tr("In the column “{column}”, {code} may stand for a missing value.")
        yield message.format(column=name, code=code.replace("-", "−"))
