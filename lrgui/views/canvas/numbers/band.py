"""The 95% confidence band of the optimum, in each projection. It holds at each place, not at all of them at once."""

from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.distributions import Z_95
from lrgui.core.link import logit
from lrgui.core.uncertainty import Uncertainty
from lrgui.drawing.field import FINE, contour, grid, grid_design
from lrgui.formats.saved_scene import ViewRange
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.canvas.numbers.traces import Curve, curves_of, pieces, places_across


@dataclass(frozen=True, eq=False)
class Band:
    ribbons: list[tuple[Curve, Floats]] = field(default_factory=list)  # each [points, 3]: across, low and high
    outlines: list[Floats] = field(default_factory=list)  # closed; the band is inside an odd number of them
    edges: list[Floats] = field(default_factory=list)
    bars: Floats = field(default_factory=lambda: np.empty((0, 3)))  # low, high and up


def on_slice(spread: Uncertainty, cut: Slice, level: int | None = None) -> Uncertainty:
    """Of the axes alone, and with no more columns in its root than it then needs."""
    basis, weights = cut.carried(spread.basis, spread.weights, level)
    root = cut.carried(spread.basis, spread.root.swapaxes(1, 2), level)[1].swapaxes(0, 1)
    narrow = np.asarray(np.linalg.qr(root.reshape(len(root), -1), "r"))
    return Uncertainty(basis, weights, narrow.T.reshape(*weights.shape, -1))


@np.errstate(over="ignore")  # a curve, zoomed far out
def around_curves(spread: Uncertainty, class_ids: list[int], cut: Slice, view: ViewRange) -> Band:
    x, curves = places_across(cut, view, 160), curves_of(cut, class_ids)
    shown = {level: on_slice(spread, cut, level) for level in {curve.level for curve in curves}}
    return Band([(c, each) for c in curves for each in pieces(cut, c, x, *shown[c.level].interval(x, c.row))])


def sureness(spread: Uncertainty, design: Floats, threshold: float) -> Floats:
    """[classes, points]: by how many standard errors each class is ahead of its closest rival."""
    classes, edge = max(2, len(spread.weights)), logit(threshold) if len(spread.weights) == 1 else 0
    ahead = np.full((classes, design.shape[1]), np.inf)
    for first, second in combinations(range(classes), 2):
        pair = spread.between(first, second)
        errors = np.linalg.qr(pair.root[0].T, "r") @ design
        lead = (pair.weights[0] @ design - edge) / np.sqrt(np.einsum("ij,ij->j", errors, errors))
        ahead[first], ahead[second] = np.minimum(ahead[first], -lead), np.minimum(ahead[second], lead)
    return ahead


@np.errstate(over="ignore", invalid="ignore")  # a curve, zoomed far out
def around_boundary(spread: Uncertainty, cut: Slice, view: ViewRange, threshold: float) -> Band:
    """Where no class is surely ahead: of two, where the interval for p takes in the threshold."""
    from contourpy import contour_generator

    shown, (x, y) = on_slice(spread, cut), grid(view, FINE)
    outlines, edges = [np.column_stack([x[[0, -1, -1, 0]], y[[0, 0, -1, -1]]])], []
    for ahead in np.nan_to_num(sureness(shown, grid_design(shown.basis, view, FINE), threshold)):
        values = ahead.reshape(FINE, FINE)
        edges += contour(values, view, Z_95)
        if values.max() > Z_95:
            regions = contour_generator(x, y, values, fill_type="OuterOffset").filled(Z_95, values.max() + 1)
            for points, offsets in zip(*regions, strict=True):
                outlines += np.split(np.asarray(points), np.asarray(offsets)[1:-1])
    return Band(outlines=outlines, edges=edges)


def across_boundary(spread: Uncertainty, x: Floats, up: Floats, threshold: float) -> Band:
    """Along w, each row has an interval of its own. These are the ones that reach over the boundary."""
    z, error = spread.log_odds(x)
    unsure = np.abs(z - logit(threshold)) <= Z_95 * error
    return Band(bars=np.column_stack([z - Z_95 * error, z + Z_95 * error, up])[unsure])
