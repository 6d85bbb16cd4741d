"""Two models side by side: whether they are of the same cases, and whether one contains the other."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from lrgui.core.arrays import BLOCK, Floats, Labels
from lrgui.data.dataset import Dataset
from lrgui.solver.goodness import free_weights
from lrgui.solver.inference import Chi2Test, why_not_maximum
from lrgui.solver.interruption import Check
from lrgui.solver.run import Run
from lrgui.solver.selection import with_features, with_interactions

SPANNED = 1e-6  # what may be left of a term at any point, relative to that point's terms, through rounding alone
PROBES = 3

NoTest = Literal["other cases", "no maximum", "same model", "not nested"]


@dataclass(frozen=True)
class NestedTest(Chi2Test):
    """The likelihood-ratio test of the larger model's extra weights, with each model at its optimum."""

    second_is_larger: bool


def compare(first: Run, second: Run, check: Check = lambda: None) -> NestedTest | NoTest:
    """Nesting is judged by what the designs span, so names, units and reference levels play no part."""
    if not same_cases(first.problem.data, second.problem.data):
        return "other cases"
    if any(why_not_maximum(run, run.optimum.theta) for run in (first, second)):
        return "no maximum"
    small, large = sorted((first, second), key=lambda run: free_weights(run.problem))
    if not spans(large.space.objective.design, small.space.objective.design, check):
        return "not nested"
    if not (df := free_weights(large.problem) - free_weights(small.problem)):
        return "same model"
    chi2 = 2 * large.objective.total * (small.lowest_loss - large.lowest_loss)
    return NestedTest(max(0.0, chi2), df, large is second)


def same_cases(a: Dataset, b: Dataset) -> bool:
    """The same rows in the same classes, whichever columns are used and whatever the classes are called."""
    if a is b:
        return True
    if len(a) != len(b) or not np.array_equal(a.row_cases, b.row_cases) or not _same_partition(a.y, b.y):
        return False
    if a.table_rows is not None and b.table_rows is not None and not np.array_equal(a.table_rows, b.table_rows):
        return False
    shared = ((j, b.features.index(name)) for j, name in enumerate(a.features) if name in b.features)
    return a.x is b.x or all(_same_column(a, b, j, k) for j, k in shared)


def _same_column(a: Dataset, b: Dataset, j: int, k: int) -> bool:
    if np.array_equal(a.x[:, j], b.x[:, k]):
        return True
    return (j in a.encoding.category or k in b.encoding.category) and _same_partition(a.x[:, j], b.x[:, k])


def _same_partition(a: Floats | Labels, b: Floats | Labels) -> bool:
    """Whether the one is the other with its values renamed."""
    if np.array_equal(a, b):
        return True
    _, first, place = np.unique(a, return_index=True, return_inverse=True)
    return len(np.unique(b[first])) == len(first) and np.array_equal(b[first][place], b)


def spans(large: Floats, small: Floats, check: Check = lambda: None) -> bool:
    """Whether every term of the design `small` is a weighted sum of the terms of `large`. Both are whitened.

    It is enough to try a few random mixtures of the terms. Each point is given the same length first, so that one
    far away neither drowns the others nor fails through its rounding.
    """
    scale = 1 / np.sqrt(np.einsum("ij,ij->j", large, large))
    left = np.random.default_rng(0).normal(size=(PROBES, len(small))) @ small * scale
    allowed = SPANNED * np.maximum(np.abs(left), np.median(np.abs(left), axis=1, keepdims=True))
    products = np.zeros((len(large), len(large)))
    for i in range(0, len(scale), BLOCK):
        check()
        block = large[:, i : i + BLOCK] * scale[i : i + BLOCK]
        products += block @ block.T
    inverse = np.linalg.pinv(products, hermitian=True)
    for _ in range(2):  # the second pass removes the rounding of the first
        check()
        left = left - (left * scale) @ large.T @ inverse @ large * scale
    return bool((np.abs(left) <= allowed).all())


def with_columns_of(data: Dataset, other: Dataset) -> Dataset | None:
    """These cases with the features and interactions of `other`, if they have them all, each read the same way."""
    if not set(other.features) <= set(data.features):
        return None
    chosen = with_features(data, [data.features.index(name) for name in other.features])
    if chosen.encoding.category.keys() != other.encoding.category.keys():
        return None
    return replace(with_interactions(chosen, other.encoding.interactions), hidden=None)
