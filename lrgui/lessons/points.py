"""A lesson's sets of points: listed in the file, or one of the examples."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from lrgui.core.encoding import Encoding
from lrgui.core.limits import MAX_CLASSES, MAX_TERMS
from lrgui.core.messages import LANGUAGES, language, set_language, tr
from lrgui.core.settings import SETTINGS
from lrgui.core.validation import Keys, Mistake, at, checked, get, listing, one_of, table, within
from lrgui.data.dataset import Dataset
from lrgui.data.examples import EXAMPLES, LARGEST_NOISE, SMALLEST_SIZE
from lrgui.formats.document import distinct
from lrgui.formats.encoding_keys import read_encoding
from lrgui.lessons.lesson import PointSet, Text, places, text
from lrgui.lessons.rows import EXTRAS, MOST_POINTS, read_rows, split_rows

NAME = text(200, verbatim=True)
_ANY_SET = {"example": one_of(*EXAMPLES), "label": NAME, **dict.fromkeys(("features", "classes", "interactions"), Any)}
_GENERATED = {
    "size": within(int, SMALLEST_SIZE, MOST_POINTS),
    "noise": within(float, 0, LARGEST_NOISE),
    "seed": SETTINGS["seed"].kind,
}
_LISTED = {
    "rows": Any,
    "extra": listing(one_of(*EXTRAS), 0, len(EXTRAS)),
    "categories": Any,
    "dates": Any,
    "percent_as_points": bool,
}


def read_points(value: object) -> PointSet:
    keys = checked(value, dict)
    if name := get(keys, "example", _ANY_SET["example"], None):
        return _example(name, table(_ANY_SET | {"use": Any} | (_GENERATED if EXAMPLES[name].generated else {}))(keys))
    return _listed(table(_LISTED | _ANY_SET, "rows")(keys))


@cache
def example_points(name: str) -> PointSet:
    """Only its points, as the lesson chooses the settings. A lesson may use their names in any language."""
    current, made = language(), {}
    try:
        for code in LANGUAGES:
            set_language(code)
            made[code] = EXAMPLES[name].make().data
    finally:
        set_language(current)

    def texts(names: Callable[[Dataset], Sequence[str]]) -> tuple[Text, ...]:
        return tuple(Text(dict(zip(made, each, strict=True))) for each in zip(*map(names, made.values()), strict=True))

    base = made[current]
    levels = {j: texts(partial(_levels_of, j)) for j in base.encoding.category}
    (label,) = texts(lambda data: [data.label])
    return PointSet(base, texts(lambda data: data.features), texts(lambda data: data.classes), label, levels)


def load_examples() -> None:
    """Call it before a lesson is read on another thread, as making one changes the language for a moment."""
    for name in EXAMPLES:
        example_points(name)


def _levels_of(feature: int, data: Dataset) -> tuple[str, ...]:
    return data.encoding.category[feature].levels


def _example(name: str, keys: Keys) -> PointSet:
    points = example_points(name)
    if options := {key: keys[key] for key in _GENERATED if key in keys}:
        points = replace(points, base=EXAMPLES[name].make(**options).data)
    if used := get(keys, "use", listing(_among(points.features), 1, len(points.features)), None):
        with at("use"):
            distinct(used)
        points = _narrowed(points, used)
    features = _names(keys, "features", len(points.features), len(points.features)) or points.features
    classes = _names(keys, "classes", len(points.classes), len(points.classes)) or points.classes
    encoding = replace(points.base.encoding, interactions=_encoding(keys, features)[0].interactions)
    base = replace(points.base, encoding=encoding)
    return PointSet(base, features, classes, keys.get("label", points.label), points.levels)


def _narrowed(points: PointSet, used: list[int]) -> PointSet:
    base = points.base
    kept = {k: base.encoding.category[j] for k, j in enumerate(used) if j in base.encoding.category}
    encoding = Encoding(tuple(category._replace(feature=k) for k, category in kept.items()))
    return replace(
        points,
        base=replace(base, x=base.x.take(used, axis=1), encoding=encoding),
        features=tuple(points.features[j] for j in used),
        levels={k: points.levels[category.feature] for k, category in kept.items()},
    )


def _listed(keys: Keys) -> PointSet:
    rows, extra = get(keys, "rows", split_rows), keys.get("extra", [])
    with at("extra"):
        distinct(extra)
    if not (features := _names(keys, "features", 1, MAX_TERMS)):
        if not rows:
            raise Mistake(tr("It is empty."), "rows")
        count = len(checked(rows[0], listing(Any, 2 + len(extra), MAX_TERMS), "rows", 1)) - 1 - len(extra)
        features = tuple(Text({"": f"x{j + 1}" if count > 1 else "x"}) for j in range(count))
    encoding, levels = _encoding(keys, features)
    base = Dataset(encoding=encoding, percent_as_points=keys.get("percent_as_points", False))
    points = PointSet(base, features, _names(keys, "classes", 1, MAX_CLASSES), keys.get("label", Text()), levels)
    with at("rows"):
        return replace(points, base=read_rows(rows, extra, points, from_lines=isinstance(keys["rows"], str)))


def _encoding(keys: Keys, features: tuple[Text, ...]) -> tuple[Encoding, dict[int, tuple[Text, ...]]]:
    """The keys of a scene, but that features and levels may go by name, and levels be in both languages."""
    feature = _among(features)
    kinds = {"feature": feature, "levels": listing(_level, 1, 2 * MAX_TERMS), "reference": Any}
    categories = get(keys, "categories", listing(table(kinds, "feature", "levels"), 0, len(features)), [])
    for place, category in enumerate(categories, 1):
        with at("categories", place):
            category["reference"] = get(category, "reference", _among(category["levels"]), 0)
    numbered = {
        "dates": get(keys, "dates", listing(feature, 0, len(features)), []),
        "interactions": get(keys, "interactions", listing(listing(feature, 2, 2), 0, MAX_TERMS), []),
    }
    for code in LANGUAGES:  # the levels must be distinct in each
        named = [each | {"levels": [level.written_in(code) for level in each["levels"]]} for each in categories]
        encoding = read_encoding(numbered | {"categories": named}, len(features))
    return encoding, {each["feature"]: tuple(each["levels"]) for each in categories}


def _level(value: object) -> Text:
    return NAME(str(checked(value, within(int, -(10**15), 10**15))) if type(value) is int else value)


def _among(names: Sequence[Text]) -> Callable[[object], int]:
    """One of them, by its name or by its place from 0."""
    place = places(names)

    def read(value: object) -> int:
        if isinstance(value, str):
            return place[value if value in place else checked(value, one_of(*place))]
        return int(checked(value, within(int, 0, len(names) - 1)))

    return read


def _names(keys: Keys, key: str, fewest: int, most: int) -> tuple[Text, ...]:
    names = get(keys, key, listing(NAME, fewest, most), ())
    with at(key):
        for code in LANGUAGES:
            distinct([name.written_in(code) for name in names])
    return tuple(names)
