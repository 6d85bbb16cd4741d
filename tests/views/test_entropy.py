import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.preprocessing import PolynomialFeatures

import lrgui
from lrgui.data.dataset import Dataset
from lrgui.views.theory.numbers.entropy import Detour, Sums


def test_the_four_points():
    x, y = np.array([[1.0], [2], [3], [4]]), np.array([0, 1, 0, 1], np.uint8)
    model = lrgui.fit(x, y)
    sums, detour = Sums.of(model, Dataset(x, y, ("x",)), 1), Detour.of(model, x, 0, 1)
    assert [*sums.observed, *sums.expected] == pytest.approx([2, 6, 2, 6])
    assert sums.sizes.tolist() == [4, 10]
    assert sums.entropy == pytest.approx(0.58687163)
    assert detour.direction[1] == pytest.approx([1, -1, -1, 1])
    assert [detour.entropy(0.1), detour.entropy(-0.1)] == pytest.approx([0.56029830] * 2)


@pytest.mark.parametrize(("classes", "degree", "features"), [(2, 1, 2), (2, 3, 2), (3, 1, 1), (4, 2, 2), (2, 6, 1)])
def test_a_detour_keeps_every_sum_and_loses_entropy(classes, degree, features):
    y = (np.arange(200) % classes).astype(np.uint8)
    x = np.random.default_rng(degree).normal(size=(200, features)) + 0.6 * y[:, None] + 3
    model = lrgui.fit(x, y, degree=degree)
    detour, terms = Detour.of(model, x, 0, classes - 1), PolynomialFeatures(degree).fit_transform(x)
    assert detour.entropy(0) == pytest.approx(model.loss)
    for shift in (*detour.limits, detour.limits[1] / 3):
        p = detour.at(shift)
        assert p @ terms == pytest.approx(np.eye(classes)[y].T @ terms, rel=1e-6)
        assert p.sum(axis=0) == pytest.approx(1)
        assert detour.entropy(shift) == pytest.approx(entropy(p).mean())
        assert detour.entropy(shift) < model.loss - 1e-5


def test_as_many_sums_as_points_leave_no_freedom():
    x = np.array([[0.0], [1], [2]])
    assert Detour.of(lrgui.fit(x, [0, 1, 0], degree=2, l2=0.1), x, 0, 1) is None
