"""Names for the kinds of array that are passed around, and ways to take part of one."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Labels = NDArray[np.uint8]


BLOCK = 8_192  # points worked on at a time: few enough to stay in the processor's cache


def sample_rows(count: int, most: int) -> Ints:
    """At most `most` of `count` row numbers, in order, spread evenly but in step with no pattern in the rows."""
    if count <= most:
        return np.arange(count)
    edges = np.arange(most + 1) * count // most
    golden_fractions = np.arange(most) * 0.6180339887498949
    golden_fractions -= np.floor(golden_fractions)
    rows: Ints = edges[:-1] + (golden_fractions * (edges[1:] - edges[:-1])).astype(np.intp)
    return rows


def column_bounds(x: Floats) -> Floats:
    """The lowest and the highest of each column, [columns, 2]. NumPy is slow along short rows, so many are joined."""
    if x.flags.c_contiguous and len(x) > 8 * (many := 1 + 2048 // x.shape[1]):
        long_rows = x[: len(x) // many * many].reshape(len(x) // many, -1)
        x = np.vstack([long_rows.min(axis=0).reshape(many, -1), long_rows.max(axis=0).reshape(many, -1), x[-many:]])
    columns = np.ascontiguousarray(x.T) if x.flags.c_contiguous else x.T
    return np.array([columns.min(axis=1), columns.max(axis=1)]).T


def transpose_less(x: Floats, center: Floats, out: Floats) -> None:
    """(x − center)ᵀ, a block at a time: done all at once, each feature would take a pass through the whole of x."""
    step = len(x) + 1 if x.flags.f_contiguous else max(256, 4 * BLOCK // len(center))
    for start in range(0, len(x), step):
        np.subtract(x[start : start + step].T, center[:, None], out=out[:, start : start + step])
