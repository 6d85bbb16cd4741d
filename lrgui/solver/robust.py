"""Polynomial terms that keep their digits on skewed data.

One far point sets the mean and the standard deviation, and squeezes the others together until their powers cancel.
It cannot move the median.
"""

from collections.abc import Iterable

import numpy as np

from lrgui.core.arrays import Floats, sample_rows
from lrgui.core.features import Basis
from lrgui.solver.coordinates import Coordinates

SAMPLE = 1_000  # points enough for a median
LARGEST_TERM = 1e60  # so that products of terms stay finite
MOST_SQUEEZE = 1e8  # the furthest point's highest term over an ordinary point's
OUTLYING = 30  # robust scales from the median, each of which is about one standard deviation of ordinary data


def robust_basis(x: Floats, like: Basis) -> Basis:
    """The same terms, of numbers that are centred on a middle value and scaled by the values near it."""
    center, scale = [], []
    for column in (x[:, j] for j in like.numbers):
        values = np.unique(np.append(column[sample_rows(len(column), SAMPLE)], (column.min(), column.max())))
        middle = values[(len(values) - 1) // 2]
        gaps = np.sort(np.abs(values - middle))[1:] if len(values) > 1 else np.ones(1)
        center.append(middle)
        scale.append(max(3 * gaps[len(gaps) // 4], gaps[-1] / LARGEST_TERM ** (1 / _highest_power(like))))
    return like.moved(center, scale)


def _highest_power(basis: Basis) -> int:
    return basis.degree if basis.additive else max(2, basis.degree)


def is_squeezed(x: Floats, standard: Basis) -> bool:
    """Whether centring on the means would cost the ordinary points half their digits."""
    furthest = MOST_SQUEEZE ** (1 / _highest_power(standard))
    sample = np.sort(x[:: 1 + len(x) // 64], axis=0)
    gaps = (sample[3 * len(sample) // 4] - sample[len(sample) // 4]).tolist()
    # A quick answer for most features: no point lies more than √m standard deviations out.
    doubtful = [j for j in standard.numbers if len(x) ** 0.5 * standard.scale[j] >= furthest * gaps[j]]
    return bool(doubtful and _distances(x[:, doubtful]).max() > furthest)


def median_centred(x: Floats, raw: Basis, cases: Floats | None) -> tuple[Coordinates, Floats]:
    """In place of `standardised`: the terms keep their zero at the median, and have a root mean square of 1."""
    basis = robust_basis(x, raw)
    design = basis.design(x)
    spread = np.where(design.any(axis=1), np.sqrt(np.average(design**2, axis=1, weights=cases)), 1)
    design /= spread[:, None]
    return Coordinates(basis, np.zeros(len(design)), spread), design


def rounding(basis: Basis) -> float:
    """The relative error that the terms may have, since x itself was rounded before it was centred."""
    offset = max(abs(center) / scale for center, scale in zip(basis.center, basis.scale, strict=True))
    return min(1e-13 + 1e-15 * offset, 1e-10)


def unit_points(design: Floats) -> Floats:
    """Every point's terms scaled to length 1, so that none outweighs the others. No score changes its sign."""
    unit: Floats = design / np.sqrt(np.einsum("ij,ij->j", design, design))
    return unit


def triangle_of(blocks: Iterable[Floats]) -> Floats:
    """The R of a QR decomposition of these blocks of rows. RᵀR = XᵀX, but R has twice the digits of that."""
    triangle = None
    for rows in blocks:
        above = np.zeros((rows.shape[1],) * 2) if triangle is None else triangle
        triangle = np.linalg.qr(np.vstack([rows, above]), mode="r")
    return np.asarray(triangle)


def column_lengths(matrix: Floats) -> Floats:
    """To divide by, so an empty column has length 1."""
    lengths = np.linalg.norm(matrix, axis=0)
    return np.where(lengths > 0, lengths, 1)


def furthest_outlier(numbers: Floats) -> tuple[int, int] | None:
    """The row and the column of the number that lies furthest from the others of its column, if it lies very far."""
    if not numbers.size or (distances := _distances(numbers)).max() <= OUTLYING:
        return None
    column, row = divmod(int(distances.argmax()), len(numbers))
    return row, column


def _distances(numbers: Floats) -> Floats:
    return np.abs(robust_basis(numbers, Basis.raw(numbers.shape[1], 1)).design(numbers)[1:])
