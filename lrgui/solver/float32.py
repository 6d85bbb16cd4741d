"""Whether a model can be given its points as float32, which has 7 digits. A date such as 20240315 has 8."""

from itertools import combinations

import numpy as np

from lrgui.core.arrays import Floats, sample_rows
from lrgui.core.formula import is_scaled
from lrgui.core.link import per_class, softmax
from lrgui.core.model import Model

MOST_POINTS, MOST_AXES = 256, 16
PROBABILITY_TOLERANCE = 5e-5
SCORE_TOLERANCE = 4e-3  # on a boundary, this moves p by 0.001
SPREAD_TOLERANCE = 1e-6  # of a feature's range: with less rounding than this, a new point is hardly ever affected


@np.errstate(all="ignore")  # a number too large for float32 ends in NaN, which is within no tolerance
def needs_float64(model: Model, x: Floats) -> bool:
    """Whether rounding points such as `x` to float32 could change their probabilities."""
    x = x[sample_rows(len(x), max(4, min(MOST_POINTS, 2 * MOST_POINTS // x.shape[1])))]
    single = x.astype(np.float32)
    errors = np.spacing(np.abs(single)).astype(np.float64) / 2
    linear = model.basis.degree == 1 and not model.basis.encoding
    if linear and (errors / model.basis.scale @ np.abs(model.weights[:, 1:]).T).max() < PROBABILITY_TOLERANCE:
        return False  # the quick answer for most models: no score moves that far
    errors[:, ((single == x) & (errors <= 0.5)).all(axis=0)] = 0  # whole numbers up to 2²⁴, such as years, are exact
    if not errors.any():  # as with the places of levels
        return False
    moved = [x + errors * along for along in np.eye(x.shape[1])[errors.any(axis=0)]]
    z = per_class(model.scores(np.concatenate([x, *moved]))).reshape(len(model.classes), -1, len(x))
    p = softmax(z)  # [classes, the points and then each move, points]
    p_change = np.abs(p[:, 1:] - p[:, :1]).sum(axis=1).max()
    # Separated classes have no point near their boundary, where p changes most, but a new point may fall there.
    z_changes = np.sort(np.ptp(z[:, 1:] - z[:, :1], axis=0).sum(axis=0))
    coarse = (errors > SPREAD_TOLERANCE * np.ptp(x, axis=0)).any()
    return not p_change <= PROBABILITY_TOLERANCE or bool(coarse and z_changes[len(x) // 2] > SCORE_TOLERANCE)


@np.errstate(all="ignore")
def likely_points(model: Model) -> Floats:
    """Stand-ins for unknown data: points around the center or, with no center, where the boundaries cross the axes."""
    basis, count = model.basis, len(model.features)
    if is_scaled(basis):
        random = np.random.default_rng(0)
        around: Floats = random.uniform(-2, 2, (MOST_POINTS, count)) * basis.scale + basis.center
        for j, levels, _ in basis.encoding.categories:
            around[:, j] = random.integers(len(levels), size=MOST_POINTS)
        return around
    origin, points = np.zeros(count), []
    for j, _, reference in basis.encoding.categories:
        origin[j] = reference
    for j in np.array(basis.numbers, int)[sample_rows(len(basis.numbers), MOST_AXES)].tolist():
        on_axis = [0, *(basis.rows[((j, power),)] for power in range(1, basis.degree + 1))]
        for first, second in combinations(per_class(model.weights)[:, on_axis], 2):
            polynomial = np.trim_zeros((second - first)[::-1], "f")
            if len(polynomial) and np.isfinite(polynomial / polynomial[0]).all():
                points += [origin + root.real * (np.arange(count) == j) for root in np.roots(polynomial)]
    return np.array(points or [origin])
