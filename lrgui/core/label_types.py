"""A class has a name, which is text, and a label, which is what `predict` gives: 1, 0.5, True or "yes"."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

NUMBER = re.compile(r"[-+]?(?:[0-9]{1,40}\.?[0-9]{0,40}|\.[0-9]{1,40})(?:e[-+]?[0-9]{1,2})?")


def labels_named(names: Sequence[str]) -> NDArray[Any]:
    """The labels of classes that have only names, typed as pandas would read a column of them."""
    keys = [label_key(name) for name in names]
    if len(set(keys)) == len(keys):
        if set(keys) <= {"false", "true"}:
            return np.array([key == "true" for key in keys])
        if all(map(NUMBER.fullmatch, keys)):
            if all("." not in key and abs(int(key)) < 2**63 for key in keys):
                return np.array([int(key) for key in keys])
            if all(Decimal(repr(float(key))) == Decimal(key) for key in keys):  # no digit is lost
                return np.array([float(key) for key in keys])
    return np.array(names)


def name_of(label: object) -> str:
    """Text is its own name, and 1.0 is named "1"."""
    if isinstance(label, str):
        return str(label)
    spelling = spelling_of(label)
    return label_key(spelling) if NUMBER.fullmatch(spelling) else spelling


def plain_labels(labels: Iterable[Any]) -> NDArray[Any]:
    """As bool, int64 or float64, which every format can hold. Anything else, such as a date, becomes its name."""
    values = [each.item() if isinstance(each, np.generic) and each.dtype.kind in "biuf" else each for each in labels]
    if all(isinstance(value, int | float) for value in values):
        numbers = np.array(values)
        if numbers.dtype.kind in "bif" and np.isfinite(numbers).all() and numbers.tolist() == values:
            return numbers
    return np.array([name_of(value) for value in values])


def label_key(spelling: str) -> str:
    """What all the spellings of one class have in common: "Yes" and " yes" give "yes"; "1.0" and "+1" give "1"."""
    if len(spelling) == 1 and spelling.isascii():
        return spelling.lower().strip()
    key = " ".join(unicodedata.normalize("NFKC", spelling).casefold().replace("−", "-").split())
    if not NUMBER.fullmatch(key):
        return key
    number = Decimal(key)
    return str(int(number)) if number == int(number) else f"{number:f}".rstrip("0")


def spelling_of(value: object) -> str:
    """The value as text, which is empty for None, NaN and their like in pandas."""
    if isinstance(value, bytes):
        return value.decode(errors="replace").strip()
    text = str(value).strip()
    return "" if not isinstance(value, str) and text in ("None", "nan", "NaN", "NaT", "<NA>") else text
