"""Lists, arrays and data frames, checked and turned into points."""

import numpy as np
from numpy.typing import ArrayLike

from lrgui.core.arrays import Floats


def feature_matrix(X: ArrayLike, features: tuple[str, ...]) -> Floats:
    return np.asarray(X, dtype=np.float64).reshape(-1, len(features))
