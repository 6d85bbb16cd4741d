"""Which cases are kept out of training."""

from typing import Any

import numpy as np

from lrgui.core.arrays import Flags, Ints
from lrgui.core.limits import MAX_POINTS
from lrgui.core.settings import INVERSE
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene


def held_out_cases(scene: Scene) -> Ints | None:
    """How many of each row's cases; None if training sees them all. Given test rows leave none to be drawn."""
    data, settings = scene.data, scene.settings
    if data.test is not None and data.has_test_rows:
        return data.test * data.row_cases
    return _drawn(data, settings.holdout, settings.seed) if settings.holdout else None


def training_cases(scene: Scene) -> int:
    """m"""
    held = held_out_cases(scene)
    return scene.data.total - (0 if held is None else int(held.sum()))


def with_settings(scene: Scene, **changes: Any) -> Scene:
    """As `Settings.changed`, which needs m only to convert between conventions."""
    converts = not changes.keys().isdisjoint(("convention", *INVERSE))
    return Scene(scene.data, scene.settings.changed(training_cases(scene) if converts else 0, **changes))


def held_out_mask(count: int, share: float, seed: int) -> Flags:
    """Each row draws a number and the lowest are held out, so adding a point hardly changes the others."""
    mask = np.zeros(count, bool)
    if held := min(round(count * share), count - 1) if count else 0:
        mask[np.argpartition(np.random.default_rng(seed).random(count), held)[:held]] = True
    return mask


def _drawn(data: Dataset, share: float, seed: int) -> Ints:
    """They are the cases that the rows would lose if they were written out."""
    if data.cases is None:
        return held_out_mask(len(data), share, seed).astype(np.intp)
    if data.total > MAX_POINTS:  # too many to number
        return np.random.default_rng(seed).multivariate_hypergeometric(data.cases, round(data.total * share))
    held = np.flatnonzero(held_out_mask(data.total, share, seed))
    return np.bincount(data.rows_of_cases(held), minlength=len(data))
