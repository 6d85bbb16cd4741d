import numpy as np
import pytest

from lrgui.core.arrays import column_bounds


@pytest.mark.parametrize("shape", [(1, 1), (50, 3), (20_001, 1), (9_000, 7), (11, 3_000)])
@pytest.mark.parametrize("order", ["C", "F"])
def test_the_bounds_of_columns_are_found_in_any_row(shape, order):
    x = np.random.default_rng(0).normal(size=shape).copy(order)
    x[-1, 0], x[0, -1] = 99, -99
    assert np.array_equal(column_bounds(x), np.c_[x.min(axis=0), x.max(axis=0)])
