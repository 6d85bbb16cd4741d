"""A model on a slice as bare lines: its boundary between two features, or its curves against one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.geometry import leads
from lrgui.core.link import probabilities
from lrgui.core.model import Model
from lrgui.drawing.field import boundary, contour, grid
from lrgui.formats.saved_scene import ViewRange
from lrgui.views.canvas.numbers.slice import Slice

GRID = 64  # points along each axis


class Curve(NamedTuple):
    level: int | None  # of the category that has a curve for each
    row: int  # the class that it is the probability of, among the model's
    class_id: int | None = None  # among the scene's, if each class has a curve


class Trace(NamedTuple):
    curve: Curve | None  # None for a boundary
    line: Floats  # [points, 2]


def curves_of(cut: Slice, class_ids: Sequence[int]) -> list[Curve]:
    if len(class_ids) > 2 or (cut.classes > 2 and cut.has_named_curves):
        return [Curve(None, row, k) for row, k in enumerate(class_ids)]
    return [Curve(level, 1) for level in range(len(cut.levels))] or [Curve(None, 1)]


def places_across(cut: Slice, view: ViewRange, count: int = GRID) -> Floats:
    """[places, 1], at which to work out a curve."""
    category = cut.encoding.category.get(cut.axes[0])
    return (np.arange(len(category.levels), dtype=float) if category else np.linspace(*view[0], count))[:, None]


def pieces(cut: Slice, curve: Curve, x: Floats, *heights: Floats) -> list[Floats]:
    """Each [points, 1 + heights]: the whole curve or, over a category, a bar for each level."""
    whole = np.column_stack([x, *heights])
    if cut.axes[0] not in cut.encoding.category:
        return [whole] * bool(np.isfinite(whole).all())
    ends = cut.aside(np.array(curve.level or 0)) + np.array([-0.46, 0.46]) * cut.bar_width
    return [np.column_stack([at + ends, [rest, rest]]) for at, *rest in whole.tolist() if np.isfinite(rest).all()]


def curve_traces(
    cut: Slice, view: ViewRange, curves: list[Curve], scores: Callable[[Floats, int | None], Floats]
) -> list[Trace]:
    """`scores` takes places and a level."""
    x = places_across(cut, view, 2 * GRID)
    p = {level: probabilities(scores(x, level)) for level in {curve.level for curve in curves}}
    return [Trace(curve, line) for curve in curves for line in pieces(cut, curve, x, p[curve.level][curve.row])]


def traces_of(model: Model, class_ids: Sequence[int], cut: Slice, view: ViewRange, threshold: float) -> list[Trace]:
    """For a model of the scene's own columns."""
    if len(cut.axes) == 2:
        return [Trace(None, line) for line in boundary(cut.on_screen(model), view, threshold, GRID)]
    return curve_traces(cut, view, curves_of(cut, class_ids), lambda x, level: cut.on_screen(model, level).scores(x))


def boundary_traces(view: ViewRange, scores: Callable[[Floats], Floats], threshold: float) -> list[Trace]:
    """For any `scores` of places in the plane."""
    rows = leads(scores(np.stack(np.meshgrid(*grid(view, GRID))).reshape(2, -1).T), threshold)
    return [Trace(None, line) for row in rows for line in contour(row.reshape(GRID, GRID), view, 0)]
