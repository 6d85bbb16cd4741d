import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.preprocessing import PolynomialFeatures

import lrgui
from lrgui.data.dataset import Dataset
from lrgui.views.theory.numbers.entropy import Perturbation, Sums


def test_the_four_points():
    x, y = np.array([[1.0], [2], [3], [4]]), np.array([0, 1, 0, 1], np.uint8)
    model = lrgui.fit(x, y)
    sums, perturbed = Sums.of(model, Dataset(x, y, ("x",)), 1), Perturbation.of(model, x, 0, 1)
    assert [*sums.observed, *sums.expected] == pytest.approx([2, 6, 2, 6])
    assert sums.sizes.tolist() == [4, 10]
    assert sums.entropy == pytest.approx(0.58687163)
    assert perturbed.direction[1] == pytest.approx([1, -1, -1, 1])
    assert [perturbed.entropy(0.1), perturbed.entropy(-0.1)] == pytest.approx([0.56029830] * 2)


@pytest.mark.parametrize(("classes", "degree", "features"), [(2, 1, 2), (2, 3, 2), (3, 1, 1), (4, 2, 2), (2, 6, 1)])
def test_a_perturbation_keeps_every_sum_and_loses_entropy(classes, degree, features):
    y = (np.arange(200) % classes).astype(np.uint8)
    x = np.random.default_rng(degree).normal(size=(200, features)) + 0.6 * y[:, None] + 3
    model = lrgui.fit(x, y, degree=degree)
    perturbed, terms = Perturbation.of(model, x, 0, classes - 1), PolynomialFeatures(degree).fit_transform(x)
    assert perturbed.entropy(0) == pytest.approx(model.loss)
    for shift in (*perturbed.limits, perturbed.limits[1] / 3):
        p = perturbed.at(shift)
        assert p @ terms == pytest.approx(np.eye(classes)[y].T @ terms, rel=1e-6)
        assert p.sum(axis=0) == pytest.approx(1)
        assert perturbed.entropy(shift) == pytest.approx(entropy(p).mean())
        assert perturbed.entropy(shift) < model.loss - 1e-5


def test_as_many_sums_as_points_leave_no_freedom():
    x = np.array([[0.0], [1], [2]])
    assert Perturbation.of(lrgui.fit(x, [0, 1, 0], degree=2, l2=0.1), x, 0, 1) is None
