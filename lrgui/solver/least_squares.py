"""The straight line through the 0s and 1s, which logistic regression is compared with."""

import numpy as np

from lrgui.core.arrays import BLOCK, Floats
from lrgui.core.model import Model
from lrgui.data.dataset import Dataset
from lrgui.solver.robust import triangle_of


def least_squares(data: Dataset) -> Model:
    """Of two classes. Its score is ŷ itself, in the data's units. Where many lines fit alike, it is the flattest."""
    raw = data.basis(1)
    low, high = data.bounds[raw.numbers].T
    basis = raw.moved(((low + high) / 2).tolist(), np.where(high > low, high - low, 1).tolist())

    def block(start: int) -> Floats:
        part = slice(start, start + BLOCK)
        rows = np.vstack([basis.design(data.x[part]), data.y[part]])
        return np.asarray(rows * np.sqrt(data.row_cases[part])).T

    triangle = triangle_of(map(block, range(0, len(data), BLOCK)))
    slopes = np.linalg.lstsq(triangle[1:, 1:-1], triangle[1:, -1], rcond=1e-12)[0]
    intercept = (triangle[0, -1] - triangle[0, 1:-1] @ slopes) / triangle[0, 0]
    return Model(data.features, data.classes, raw, np.r_[intercept, slopes][None] @ basis.change_to(raw))
