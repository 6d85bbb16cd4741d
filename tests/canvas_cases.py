"""Tables whose pictures are easy to reason about."""

import numpy as np

from lrgui.core.encoding import Category, Encoding
from lrgui.data.dataset import Dataset

SEX, DECK = Category(1, ("female", "male")), Category(2, ("1", "2", "3"))


def passengers(count=90, classes=2, seed=0, interactions=()):
    random = np.random.default_rng(seed)
    age, fare = random.integers(1, 70, count), random.normal(30, 10, count).round(1)
    x = np.column_stack([age, random.random(count) < 0.6, random.integers(3, size=count), fare]).astype(float)
    z = x @ [-0.04, -2, -0.8, 0.03] + random.logistic(size=count)
    y = np.searchsorted(np.quantile(z, np.arange(1, classes) / classes), z).astype(np.uint8)
    names, encoding = tuple(["no", "yes", "maybe", "later"][:classes]), Encoding((SEX, DECK), (), interactions)
    features = "age", "sex", "deck", "fare"
    return Dataset(x, y, features, names, "lived", encoding=encoding, table_rows=np.arange(count) + 2)


def doses():
    """Deaths out of 10, 20 and 40."""
    x, y = np.repeat([1.0, 2, 4], 2)[:, None], np.tile(np.array([0, 1], np.uint8), 3)
    return Dataset(x, y, ("dose",), cases=np.array([8, 2, 11, 9, 10, 30]))
