"""Small tables of the kinds that a plane cannot show."""

from dataclasses import replace

import numpy as np

from lrgui.core.encoding import Category, Encoding
from lrgui.data.dataset import Dataset

LONG = "<b>monthly</b> household income after tax, $_{net}$ & 50%"


def _labelled(x, classes, seed, **details):
    """The first features matter, and the classes overlap."""
    random, few = np.random.default_rng(seed), x[:, :4]
    z = (few - few.mean(axis=0)) / few.std(axis=0) @ random.normal(0, 0.6, (few.shape[1], classes))
    y = (z + random.gumbel(size=z.shape)).argmax(axis=1).astype(np.uint8)
    y[:classes] = range(classes)
    return Dataset(x, y, classes=tuple(map(str, range(classes))), **details)


def wide(rows=120, features=5, classes=2, seed=0):
    x = np.random.default_rng(seed).normal(size=(rows, features))
    return _labelled(x, classes, seed + 1, features=tuple(f"f{j + 1}" for j in range(features)))


def mixed(rows=150, classes=2, seed=0, interactions=((0, 1),)):
    """A category, a number, a date and a long name."""
    random = np.random.default_rng(seed)
    columns = np.arange(rows) % 3, random.integers(20, 60, rows), random.integers(19_000, 19_400, rows)
    x = np.column_stack([*columns, random.normal(3e4, 5e3, rows).round()])
    encoding = Encoding((Category(0, ("north", "south", "west"), 1),), (2,), interactions)
    features, table_rows = ("site", "age", "joined", LONG), np.arange(rows) + 2
    return _labelled(x, classes, seed + 1, features=features, encoding=encoding, table_rows=table_rows)


def levels_only(rows=60):
    encoding = Encoding((Category(0, ("f", "m")),))
    return _labelled(np.arange(rows)[:, None] % 2.0, 2, 0, features=("sex",), encoding=encoding)


def counted(data, most=9, seed=0):
    return data.with_cases(np.random.default_rng(seed).integers(1, most + 1, len(data)))


def written_out(data):
    return replace(data.rows(np.arange(len(data)).repeat(data.cases)), cases=None)
