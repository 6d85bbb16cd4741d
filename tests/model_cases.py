"""Models with seeded random mixes of numbers, categories, dates and interactions, and tables to give them."""

import numpy as np
import pandas as pd

from lrgui.core.encoding import Category, Encoding
from lrgui.core.features import Basis
from lrgui.core.model import FittedModel

WORDS = ("male", 'say "hi"', "a*", "a?c", "abc", "~", "=1+1", "it's", "是", "50% $x_{1}#", "a,b;c", "\\n", "<5", "Été")
WORDS += ("{0}", "'''", ">0", "#N/A", "TRUE", "a.c", "two\nlines")
NAMES = ("age", "=cost", "性别", 'a "b"', "x y", "50%", "label", "u", "a:b")


def model_of(features, basis, classes=2, seed=0):
    weights = np.random.default_rng(seed).normal(size=(1 if classes == 2 else classes, len(basis.rows)))
    report = {"status": "converged", "steps": 5, "samples": 90, "loss": 0.5, "accuracy": 0.75}
    weights /= np.sqrt(len(basis.rows)) / 2
    return FittedModel(features, tuple("abcdefgh"[:classes]), basis, weights, 0.4, std_err=abs(weights), **report)


def mixed_case(seed, rows=12):
    """A model, and a data frame of its features."""
    random = np.random.default_rng(seed)
    kinds = random.permutation(["words", *random.choice(["number", "number", "words", "codes", "date"], seed % 6)])
    names = tuple(random.permutation(NAMES)[: len(kinds)].tolist())
    columns, categories, center, scale = {}, [], np.zeros(len(kinds)), np.ones(len(kinds))
    for j, (name, kind) in enumerate(zip(names, kinds, strict=True)):
        if kind == "date":
            columns[name] = np.datetime64("2024-03-15") + random.integers(-50, 50, rows)
            center[j], scale[j] = 19797.3, 31.7
        elif kind == "number":
            center[j], scale[j] = random.normal() * 10, random.uniform(0.1, 20)
            columns[name] = center[j] + scale[j] * random.normal(size=rows)
        else:
            values = random.permutation(WORDS if kind == "words" else [-1, 0, 2, 2.5, 30])[: random.integers(2, 6)]
            levels = tuple(values.tolist() if kind == "words" else (f"{value:g}" for value in values))
            columns[name] = random.permutation(np.resize(values, rows))
            categories.append(Category(j, levels, int(random.integers(len(levels)))))
    pairs = [(a, b) for b in range(len(kinds)) for a in range(b) if random.random() < 0.3]
    encoding = Encoding(tuple(categories), tuple(np.flatnonzero(kinds == "date").tolist()), tuple(pairs))
    degree = int(random.integers(1, 4)) if len(categories) < len(kinds) else 1
    basis = Basis(degree, tuple(center.tolist()), tuple(scale.tolist()), encoding)
    model = model_of(names, basis, int(random.choice([2, 2, 3, 4])), seed)
    if degree == 1 and seed % 2:  # in the table's own units, as a fit gives them
        raw = Basis.raw(len(names), 1, encoding)
        model = FittedModel(**vars(model) | {"basis": raw, "weights": model.weights @ basis.change_to(raw)})
    return model, pd.DataFrame(columns)
