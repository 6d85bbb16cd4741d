"""The role that a column has in a Choice, and the Choice that gives it another."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from lrgui.core.messages import phrase
from lrgui.formats.source import COUNT_ROLES
from lrgui.formats.tables.choice import Choice
from lrgui.formats.tables.parsed import feature_request
from lrgui.formats.tables.table import FEATURE_KINDS, Table

ROLES = {  # each with its title and its tip
    "number": (phrase("Number##role"), phrase("A feature with one weight")),
    "date": (phrase("Date##role"), phrase("A feature, counted in days")),
    "category": (phrase("Category##role"), phrase("A feature with a weight for each level but the reference")),
    "label": (phrase("Label y"), phrase("What is predicted: the class, or the number of successes")),
    "counts": (phrase("Counts##role"), phrase("How many cases each row stands for")),
    "trials": (phrase("Trials##role"), phrase("The label counts successes, or is their share, out of this many")),
    "failures": (phrase("Failures##role"), phrase("The label counts successes, and this column the failures")),
    "unused": (phrase("Unused##role"), phrase("Not in the model")),
}
FEATURE_ROLES = {"numbers": "number", "dates": "date", "words": "category"}  # by how the column is parsed


def feature_role(table: Table, choice: Choice, place: int) -> str:
    """What the column is, or would be, as a feature."""
    return FEATURE_ROLES[feature_request(table, place, place in choice.categorical)[1]]


def role_of(table: Table, choice: Choice, place: int) -> str:
    if place in choice.features:
        return feature_role(table, choice, place)
    return next((role for role in ("label", *COUNT_ROLES) if getattr(choice, role) == place), "unused")


def roles_for(table: Table, place: int) -> list[str]:
    plain = FEATURE_ROLES[feature_request(table, place)[1]]
    return list(dict.fromkeys([plain, "category", "label", *(COUNT_ROLES if plain == "number" else ()), "unused"]))


def with_role(table: Table, choice: Choice, place: int, role: str) -> Choice:
    """There is always one label, so it leaves a column only when another takes it."""
    if place == choice.label:
        return choice
    features, categorical = set(choice.features) - {place}, set(choice.categorical)
    changes: dict[str, Any] = {
        each: None for each in COUNT_ROLES if role in COUNT_ROLES or getattr(choice, each) == place
    }
    if role in FEATURE_ROLES.values():
        features.add(place)
        if role != feature_role(table, choice, place):
            categorical ^= {place}
    elif role != "unused":
        changes[role] = place
    if role in ("label", "trials", "failures"):
        changes["classes"] = None
    if role == "label" and not features:
        features = {choice.label}
    return replace(choice, categorical=tuple(sorted(categorical)), **changes).with_features(features)


def with_all(table: Table, choice: Choice, places: Iterable[int]) -> Choice:
    """All of these that can be features, which leaves out an index."""
    taken = {choice.label, *choice.counting, *choice.splitting}
    more = (k for k in places if k not in taken and table.columns[k].kind in FEATURE_KINDS)
    return choice.with_features([*choice.features, *more])


def with_reference_level(choice: Choice, place: int, level: str) -> Choice:
    return replace(choice, reference=tuple((dict(choice.reference) | {place: level}).items()))


def with_interaction_toggled(choice: Choice, first: int, second: int) -> Choice:
    others = tuple(pair for pair in choice.interactions if set(pair) != {first, second})
    added = [(min(first, second), max(first, second))] if others == choice.interactions else []
    return replace(choice, interactions=(*others, *added))
