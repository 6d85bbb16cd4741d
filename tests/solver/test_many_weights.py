"""Wide and long problems take another road to the optimum, and must arrive at the same place."""

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, scale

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


@pytest.mark.parametrize("counted", [False, True])
@pytest.mark.parametrize("shape", ["heavy tails", "log-normal", "outlier", "ties", "sorted", "rare"])
def test_long_tables_agree_with_scikit_learn(shape, counted):
    x, y = wide(1, rows=7000, features=6)
    random = np.random.default_rng(2)
    x, y = {
        "heavy tails": (x, y),
        "log-normal": (np.exp(scale(x)), y),
        "outlier": (np.vstack([x[:-1], 300 * x[-1]]), y),
        "ties": (scale(x).round(), y),
        "sorted": (x[y.argsort()], np.sort(y)),
        "rare": (x, y * (random.random(len(y)) < 0.02)),
    }[shape]
    counts = random.geometric(0.05, len(y)) if counted else np.ones(len(y), int)
    model = lrgui.fit(x, y, counts=counts if counted else None)
    oracle = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-13).fit(x, y, counts)
    design, variances = sm.add_constant(x), counts * oracle.predict_proba(x).prod(axis=1)
    errors = np.sqrt(np.linalg.inv(design.T * variances @ design).diagonal())
    assert model.status == "converged"
    assert model.weights[0] / errors == pytest.approx(np.r_[oracle.intercept_, oracle.coef_[0]] / errors, abs=1e-7)
    assert model.std_err[0] == pytest.approx(errors, rel=1e-6)


@pytest.mark.parametrize("seed", [5, 7, 15, 21, 23])
def test_a_penalty_settles_near_twins_among_more_terms_than_rows(seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=(20, 18)) * 10.0 ** random.integers(-2, 4, 18)
    x[-1, :2] *= 100
    x[-2] = x[-3] + 1e-7 * (np.arange(18) == 0)
    y = np.arange(20) % 2
    model = lrgui.fit(x, y, degree=2, l2=1000, standardize=False)
    assert model.status == "converged"
    terms = PolynomialFeatures(2, include_bias=False).fit_transform(x)
    pull = (y - model.predict_proba(x)[:, 1]) @ terms / len(y)
    assert np.linalg.norm(pull - 1000 * model.coef[0]) < 1e-3 * np.linalg.norm(pull)


@pytest.mark.parametrize("seed", range(4))
def test_a_few_huge_counts_do_not_lead_the_head_start_astray(seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=(5000, 6))
    y = (x @ random.normal(size=(6, 3)) + random.gumbel(size=(5000, 3))).argmax(axis=1)
    counts = np.where(random.random(5000) < 0.003, 10 ** random.uniform(0, 7, 5000), 1).astype(int)
    model = lrgui.fit(x, y, counts=counts)
    assert model.status == "converged"
    assert model.steps < 16
    residuals = counts[:, None] * (model.predict_proba(x) - np.eye(3)[y])
    assert np.abs(sm.add_constant(x).T @ residuals).max() < 1e-12 * counts.sum()
