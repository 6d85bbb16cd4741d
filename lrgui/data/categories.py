"""The levels of a category, its reference, and interactions."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.encoding import Category
from lrgui.core.label_types import label_key
from lrgui.core.limits import MAX_TERMS
from lrgui.core.messages import InputError, tr
from lrgui.data.dataset import Dataset
from lrgui.data.labels import class_names, listed


def level_codes(name: str, spellings: Sequence[str], order: Sequence[str] = ()) -> tuple[tuple[str, ...], Floats]:
    """The levels that these spellings make, and each spelling's place among them, or NaN for an empty one.

    They are in the order that classes would have, unless the column declares its own.
    """
    if len(spellings) > 2 * MAX_TERMS:
        message = tr("“{name}” has too many different values to be a category: {examples}.")
        raise InputError(message.format(name=name, examples=listed(spellings, 4)))
    rank = {label_key(level): k for k, level in enumerate(order)}
    levels = sorted(class_names(list(filter(None, spellings))), key=lambda level: rank.get(label_key(level), len(rank)))
    place = {label_key(level): k for k, level in enumerate(levels)}
    return tuple(levels), np.array([place[label_key(each)] if each else np.nan for each in spellings], np.float64)


def without_unused_levels(data: Dataset) -> Dataset:
    """For when rows have been left out. A reference that is gone gives way to the first level."""
    x, categories = data.x, []
    for j, levels, reference in data.encoding.categories:
        used = np.bincount(codes := x[:, j].astype(np.intp), minlength=len(levels)) > 0
        if not used.all():
            x = x.copy() if x is data.x else x
            x[:, j] = (used.cumsum() - 1)[codes]
        kept = tuple(level for level, use in zip(levels, used, strict=True) if use)
        categories.append(Category(j, kept, int(used[:reference].sum()) if used[reference] else 0))
    return replace(data, x=x, encoding=replace(data.encoding, categories=tuple(categories))) if categories else data


def with_reference(data: Dataset, feature: int, level: str) -> Dataset:
    name = data.features[feature]
    if not (category := data.encoding.category.get(feature)):
        raise InputError(tr("“{name}” is read as a number, and only a category has a reference level.", name=name))
    if (key := label_key(level)) not in (keys := list(map(label_key, category.levels))):
        message = tr("“{name}” has no level “{level}”. Its levels are: {known}.")
        raise InputError(message.format(name=name, level=level, known=listed(category.levels)))
    changed = data.encoding.category | {feature: category._replace(reference=keys.index(key))}
    return replace(data, encoding=replace(data.encoding, categories=tuple(changed.values())))


def with_interactions(data: Dataset, pairs: Sequence[tuple[int, int]]) -> Dataset:
    for first, second in pairs:
        if first == second:
            message = tr("“{name}” cannot interact with itself. For its square, raise the degree.")
            raise InputError(message.format(name=data.features[first]))
    interactions = tuple(dict.fromkeys((min(pair), max(pair)) for pair in pairs))
    return replace(data, encoding=replace(data.encoding, interactions=interactions))


def lacking_levels(data: Dataset) -> list[tuple[str, str]]:
    """Each level, or pair of interacting levels, that has cases but none of some class; and the first such class.

    Such a level separates: the score of that class can fall for ever there, and nowhere else. A column of 0s and 1s
    has levels too.
    """
    category, found = data.encoding.category, []
    flags = [j for j, ends in enumerate(data.bounds.tolist()) if ends == [0, 1] and not (data.x[:, j] % 1).any()]
    levels: dict[int, tuple[str, ...]] = dict.fromkeys(flags, ("0", "1"))
    levels |= {j: each.levels for j, each in category.items()}
    crossed = [pair for pair in data.encoding.interactions if set(pair) <= set(levels)]
    for features in [*((j,) for j in sorted(levels)), *crossed]:
        seen = np.zeros((*(len(levels[j]) for j in features), len(data.classes)), bool)
        seen[*data.x[:, features].T.astype(np.intp), data.y] = True
        for cell in np.argwhere(seen.any(axis=-1) & ~seen.all(axis=-1)):
            names = [f"{data.features[j]}={levels[j][k]}" for j, k in zip(features, cell, strict=True)]
            found.append((":".join(names), data.classes[int(seen[*cell].argmin())]))
    return found
