"""Labels as they come, turned into named classes in their natural order."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrgui.core.arrays import Ints, Labels
from lrgui.core.label_types import NUMBER, label_key, spelling_of
from lrgui.core.limits import MAX_CLASSES
from lrgui.core.messages import InputError, tr

Codes = NDArray[np.integer[Any]]

_OPPOSITES = (
    "no/yes n/y false/true f/t negative/positive neg/pos -/+ fail/pass failed/passed failure/success bad/good off/on "
    "absent/present lose/win loss/win lost/won miss/hit low/high rejected/accepted reject/accept rejected/admitted "
    "reject/admit denied/approved died/survived ham/spam benign/malignant healthy/sick control/case wrong/right "
    "normal/abnormal nein/ja falsch/wahr non/oui faux/vrai no/sí no/si falso/verdadero não/sim nee/ja "
    "нет/да ne/ano nem/igen いいえ/はい 아니오/예 아니요/예 "
    "否/是 负/正 負/正 负例/正例 反例/正例 负类/正类 负样本/正样本 阴性/阳性 陰性/陽性 阴/阳 假/真 坏/好 "
    "坏瓜/好瓜 无/有 失败/成功 错/对 低/高 良性/恶性 正常/异常 挂科/及格 ×/√ ✗/✓"
)
_PAIRS = [("0", "1"), *(tuple(pair.split("/")) for pair in _OPPOSITES.split())]
_NEGATIVE, _POSITIVE = (frozenset(side) for side in zip(*_PAIRS, strict=True))
_NEGATION = re.compile(r"(?:(?:did not|not|non|no|un|in|dis)[-_ ]?|[不非未无没])(.+)")
_FEW = 128  # up to this many labels, Python's dictionary beats NumPy's passes
_MANY = 20_000
_DROPPED = 255


class EncodedLabels(NamedTuple):
    y: Labels  # one for each kept row
    classes: tuple[str, ...]  # two or more: a lone class is joined by one without points
    kept: Ints | slice  # x[kept] goes with y


def encode_labels(values: NDArray[Any], keep: Sequence[str] | None = None) -> EncodedLabels:
    """Encode a 1-D array of any kind. `keep` lists the classes wanted, in order; other rows are dropped."""
    if keep is None and len(values) > _MANY:
        encode_labels(values[: 4 * _FEW])  # refuses a continuous column without reading it all
    codes, distinct = _factorise(values)
    spellings = [spelling_of(value) for value in distinct]
    if "" in spellings:
        row = int(np.argmax(codes == spellings.index(""))) + 1
        raise InputError(tr("Label number {row} is missing.", row=row))
    return encode_spellings(codes, spellings, keep)


def encode_spellings(codes: Codes, spellings: Sequence[str], keep: Sequence[str] | None = None) -> EncodedLabels:
    """Encode the labels `spellings[codes]`. A class is named after the first of its spellings."""
    keys = [label_key(spelling) for spelling in spellings]
    names = _names(keys, spellings)
    order = _natural_order(names) if keep is None else _wanted(keep, names)
    if len(order) > MAX_CLASSES:
        message = tr("There are more than {limit} classes: {examples}. Choose another label, or the classes to keep.")
        raise InputError(message.format(limit=MAX_CLASSES, examples=listed(names[key] for key in order)))
    if len(order) < 2:
        order = _with_opposite(order[0]) if order else ["0", "1"]
    position = {key: k for k, key in enumerate(order)}
    recoded = [position.get(key, _DROPPED) for key in keys]
    y = codes.astype(np.uint8) if recoded == list(range(len(keys))) else np.array(recoded, np.uint8).take(codes)
    kept = np.flatnonzero(y != _DROPPED) if _DROPPED in recoded else slice(None)
    return EncodedLabels(y[kept], tuple(names.get(key, key) for key in order), kept)


def class_names(spellings: Sequence[str]) -> tuple[str, ...]:
    """The classes that these spellings make, however many, in their natural order."""
    names = _names([label_key(spelling) for spelling in spellings], spellings)
    return tuple(names[key] for key in _natural_order(names))


def are_opposites(classes: Sequence[str]) -> bool:
    """Two words such as no and yes."""
    return len(classes) == 2 and _affirms(*map(label_key, reversed(classes))) > 0


def is_known_pair(no: str, yes: str) -> bool:
    """The two belong together, in this order: fail and pass, unpaid and paid, −1 and 1."""
    keys = label_key(no), label_key(yes)
    return keys in (*_PAIRS, ("-1", "1")) or _affirms(*reversed(keys)) > 1


def listed(names: Iterable[str], most: int = 12, between: str = ", ") -> str:
    """The first few names, for a message."""
    shown = [name if len(name) <= 40 else name[:39] + "…" for name in islice(names, most + 1)]
    return between.join(shown[:most] + ["…"] * (len(shown) > most))


def _factorise(values: NDArray[Any]) -> tuple[Codes, list[Any]]:
    """The distinct values, and each row's place among them, without sorting."""
    distinct: list[Any] = []
    if len(values) > _FEW and values.dtype.kind in "biufSU":
        codes, unseen, first = np.zeros(len(values), np.uint8), np.ones(len(values), bool), 0
        while len(distinct) < 4 * MAX_CLASSES:
            unseen &= values != values[first]
            distinct.append(values[first])
            first = int(unseen.argmax())
            if not unseen[first]:
                return codes, distinct
            codes += unseen.view(np.uint8)
    items = list(values) if values.dtype.kind in "mM" or values.dtype == np.float32 else values.tolist()
    try:
        place = {value: k for k, value in enumerate(dict.fromkeys(items))}
    except TypeError as error:
        raise InputError(tr("Each label must be a single number or word.")) from error
    return np.fromiter(map(place.__getitem__, items), np.intp, len(items)), list(place)


def _names(keys: list[str], spellings: Sequence[str]) -> dict[str, str]:
    """A number is named in its plain form. But among words, 007 is a code, which other programs hold as text."""
    names: dict[str, str] = {}
    among_words = not all(map(NUMBER.fullmatch, keys))
    for key, spelling in zip(keys, map(str.strip, spellings), strict=True):
        if key not in names:
            is_code = among_words and spelling.startswith("0") and spelling.isdecimal()
            names[key] = key if NUMBER.fullmatch(key) and not is_code else spelling
    return names


def _natural_order(keys: Iterable[str]) -> list[str]:
    """Numbers rising, then words by the alphabet; but of two words, the affirmative one comes second."""
    order = sorted(keys, key=lambda key: (float(key) if NUMBER.fullmatch(key) else np.inf, key))
    if len(order) == 2 and not NUMBER.fullmatch(order[1]) and _affirms(*order) > _affirms(*reversed(order)):
        order.reverse()
    return order


def _affirms(key: str, other: str) -> int:
    negation = _NEGATION.fullmatch(other)
    return 3 if negation and negation[1] == key else (key in _POSITIVE) - (key in _NEGATIVE)


def _wanted(keep: Sequence[str], names: dict[str, str]) -> list[str]:
    order = [label_key(str(name)) for name in keep]
    for name, key in zip(keep, order, strict=True):
        if key not in names:
            known = listed(names[key] for key in _natural_order(names))
            raise InputError(tr("No label is “{name}”. The labels are: {known}.", name=name, known=known))
        if order.count(key) > 1:
            raise InputError(tr("The class “{name}” is listed twice.", name=name))
    if not order:
        raise InputError(tr("Choose the classes to keep."))
    return order


def _with_opposite(key: str) -> list[str]:
    for pair in [*_PAIRS, ("-1", "1"), ("1", "2")]:
        if key in pair:
            return list(pair)
    return [key, "another" if key == "other" else "other"]
