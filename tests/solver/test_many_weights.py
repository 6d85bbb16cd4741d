"""Wide problems take another road to the optimum, and must arrive at the same place."""

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

import lrgui


def wide(seed, rows=1500, features=110):
    """Correlated, in unlike units, and with heavy tails for an odd seed."""
    random = np.random.default_rng(seed)
    x = random.standard_t(3 if seed % 2 else 50, size=(rows, features)) + 2 * random.normal(size=(rows, 1))
    y = x @ random.normal(size=features) / features**0.5 + random.logistic(size=rows) > 0
    return x * 10.0 ** random.integers(-2, 3, features) + random.normal(size=features), y.astype(int)


@pytest.mark.parametrize("seed", range(4))
def test_weights_and_their_errors_agree_with_statsmodels(seed):
    x, y = wide(seed)
    model, oracle = lrgui.fit(x, y), sm.Logit(y, sm.add_constant(x)).fit(disp=False, tol=1e-9)
    assert model.status == "converged"
    assert model.weights[0] / oracle.bse == pytest.approx(oracle.tvalues, abs=1e-8)
    assert model.std_err[0] == pytest.approx(oracle.bse, rel=1e-6)


@pytest.mark.parametrize("l2", [0, 0.01])
def test_four_classes_agree_with_scikit_learn(l2):
    x, y = wide(0, features=35)
    x, y = scale(x), y + 2 * (np.arange(len(y)) % 3 == 0)
    oracle = LogisticRegression(C=1 / (l2 * len(y)) if l2 else np.inf, solver="newton-cholesky", tol=1e-12).fit(x, y)
    assert lrgui.fit(x, y, l2=l2).predict_proba(x) == pytest.approx(oracle.predict_proba(x), abs=1e-8)


def test_a_feature_that_settles_a_few_rows_leaves_the_fit_of_the_others():
    x, y = wide(2)
    settled = (y == 1) & (np.arange(len(y)) < 20)
    model = lrgui.fit(np.column_stack([x, settled]), y)
    oracle = sm.Logit(y[~settled], sm.add_constant(x[~settled])).fit(disp=False)
    assert model.status == "separated"
    assert model.loss == pytest.approx(-oracle.llf / len(y), abs=1e-7)


def test_more_features_than_rows_separate():
    model = lrgui.fit(*wide(1, rows=80))
    assert (model.status, model.accuracy) == ("separated", 1)
