import numpy as np
import pytest
from driver import clouds, dataset
from scipy import stats

from lrgui.core.geometry import LogisticDistribution, between, shifted
from lrgui.core.settings import Settings
from lrgui.data.scene import Scene
from lrgui.solver.fitting import fit_scene


def fitted(data, **settings):
    return fit_scene(Scene(data, Settings(optimizer="newton", **settings)))


def test_the_four_points_as_a_distribution():
    distribution = LogisticDistribution.of(fitted(dataset([1, 2, 3, 4], [0, 1, 0, 1])))
    assert (distribution.mu, distribution.gamma) == pytest.approx((2.5, 1.101098), abs=1e-6)
    t, oracle = np.linspace(-40, 40, 33), stats.logistic(distribution.mu, distribution.gamma)
    assert distribution.cdf(t) == pytest.approx(oracle.cdf(t), rel=1e-12, abs=0)
    assert distribution.density(t) == pytest.approx(oracle.pdf(t), rel=1e-12, abs=0)


@pytest.mark.parametrize("y", [[0, 1, 0, 1], [1, 0, 1, 0]])
def test_with_one_feature_the_distribution_is_over_x_whatever_the_sign_of_w(y):
    model, x = shifted(fitted(dataset([1, 2, 3, 4], y)), np.array([1.5])), np.linspace(-3, 9, 7)
    distribution = LogisticDistribution.of(model)
    assert (distribution.mu, distribution.gamma) == pytest.approx((4, 1.101098), abs=1e-6)
    assert distribution.position(model.scores(x[:, None])[0]) == pytest.approx(x)
    assert distribution.falling == (y[-1] == 0)
    assert distribution.cdf(x) == pytest.approx(model.predict_proba(x[:, None])[:, y[-1]])


def test_a_pair_gives_the_probability_given_one_of_the_two():
    data = clouds(80, 4)
    model = fitted(data, degree=2)
    p = model.predict_proba(data.x)
    assert between(model, 1, 3).predict_proba(data.x)[:, 1] == pytest.approx(p[:, 3] / (p[:, 1] + p[:, 3]))


def test_a_shifted_model_is_the_same_picture_elsewhere():
    data, offset = clouds(80, 3), np.array([3.0, -1.0])
    model = fitted(data, degree=3, l2=0.1)
    assert shifted(model, offset).predict_proba(data.x + offset) == pytest.approx(model.predict_proba(data.x))
