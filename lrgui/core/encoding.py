"""What the columns of x mean, where they are not plain numbers, and which of them are multiplied together."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

SECONDS_A_DAY = 86_400


class Category(NamedTuple):
    """A feature whose values in x are places in `levels`. Each level but the reference gets a weight."""

    feature: int
    levels: tuple[str, ...]
    reference: int = 0


@dataclass(frozen=True)
class Encoding:
    """It is false when every feature is a plain number and none is multiplied by another."""

    categories: tuple[Category, ...] = ()  # in the order of their features
    dates: tuple[int, ...] = ()  # the features that count days since 1970-01-01
    interactions: tuple[tuple[int, int], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.categories or self.dates or self.interactions)

    @cached_property
    def category(self) -> dict[int, Category]:
        """By feature."""
        return {category.feature: category for category in self.categories}

    def text(self, feature: int, value: float, digits: int = 15) -> str:
        """A value of x as its table had it."""
        if category := self.category.get(feature):
            return category.levels[int(value)]
        if feature in self.dates and abs(value) < 1e8:
            return str(np.datetime64(round(value * SECONDS_A_DAY), "s")).removesuffix("T00:00:00").replace("T", " ")
        return f"{value:.{digits}g}"


PLAIN = Encoding()
