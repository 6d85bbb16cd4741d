"""Names for the kinds of array that are passed around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Labels = NDArray[np.uint8]
