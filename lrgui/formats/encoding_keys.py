"""Categories, dates and interactions as the keys of a weights or scene file. Every position counts from 0."""

from lrgui.core.encoding import Category, Encoding
from lrgui.core.label_types import label_key
from lrgui.core.limits import MAX_TERMS
from lrgui.core.messages import InputError, tr
from lrgui.core.validation import Keys, Mistake, Words, checked, get, listing, table, within
from lrgui.formats.document import distinct


def encoding_keys(encoding: Encoding) -> Keys:
    """Plain numbers need no keys."""
    keys = {
        "categories": [
            {"feature": int(j), "levels": list(levels), "reference": int(reference)}
            for j, levels, reference in encoding.categories
        ],
        "dates": list(map(int, encoding.dates)),
        "interactions": [list(map(int, pair)) for pair in encoding.interactions],
    }
    return {key: value for key, value in keys.items() if value}


def read_encoding(keys: Keys, features: int) -> Encoding:
    """From a document that has this many features. Its other keys are ignored."""
    feature = within(int, 0, features - 1)
    category = table({"feature": feature, "levels": _levels, "reference": int}, "feature", "levels")
    categories = sorted(get(keys, "categories", listing(lambda value: _category(category(value)), 0, features), []))
    dates = get(keys, "dates", listing(feature, 0, features), [])
    declared = [*(each.feature for each in categories), *dates]
    if len(set(declared)) < len(declared):
        raise InputError(tr("A feature is listed twice among “categories” and “dates”."))
    pairs = get(keys, "interactions", listing(listing(feature, 2, 2), 0, None), [])
    if any(first == second for first, second in pairs):
        raise Mistake(tr("Each must be of two different features."), "interactions")
    interactions = tuple(dict.fromkeys((min(pair), max(pair)) for pair in pairs))
    return Encoding(tuple(categories), tuple(dates), interactions)


def _category(keys: Keys) -> Category:
    reference = get(keys, "reference", within(int, 0, len(keys["levels"]) - 1), 0)
    return Category(keys["feature"], keys["levels"], reference)


def _levels(value: object) -> tuple[str, ...]:
    levels = tuple(map(str, checked(value, listing(Words | int, 1, 2 * MAX_TERMS))))
    keys = list(map(label_key, levels))
    distinct(keys)
    if "" in keys:  # it would stand for a missing value
        raise Mistake(tr("It is empty."), keys.index("") + 1)
    return levels
