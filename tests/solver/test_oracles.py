"""Seeded random problems, against scikit-learn and statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from core_cases import blobs, relative_gap
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import lrgui


def scikit_learn(x, y, degree, l2, standardize=True):
    steps = [PolynomialFeatures(degree, include_bias=False)]
    steps = [StandardScaler(), *steps, StandardScaler()] if standardize else steps
    solver = LogisticRegression(C=1 / (l2 * len(y)) if l2 else np.inf, solver="newton-cholesky", tol=1e-12)
    return make_pipeline(*steps, solver).fit(x, y)


@pytest.mark.parametrize("seed", range(60))
def test_standardised_fit_is_the_pipeline_at_any_scale(seed):
    random = np.random.default_rng(seed)
    classes, features, l2 = 2 + seed % 7, 1 + seed % 2, random.choice([0, 1e-3, 0.1, 1e4])
    degree = random.integers(1, 7 if l2 else 4)
    x, y = blobs(seed, 400, classes, features)
    x = (x + random.choice([0, 5, 1000], features)) * 10.0 ** random.integers(-6, 7, features)
    model = lrgui.fit(x, y, degree=degree, l2=l2)
    assert model.status == "converged"
    np.testing.assert_allclose(model.predict_proba(x), scikit_learn(x, y, degree, l2).predict_proba(x), atol=1e-8)


@pytest.mark.parametrize("seed", range(24))
def test_raw_weights_with_a_penalty(seed):
    random = np.random.default_rng(seed)
    degree, l2 = 1 + seed % 6, random.choice([1e-3, 0.1, 10])
    x, y = blobs(seed, 300, random.choice([2, 3, 5]), 1 + seed % 4 // 2)
    x = x * random.choice([1e-6, 0.01, 0.5], x.shape[1]) + random.choice([0, 1e-6])
    model, wanted = lrgui.fit(x, y, degree=degree, l2=l2, standardize=False), scikit_learn(x, y, degree, l2, False)[-1]
    assert model.status == "converged"
    assert relative_gap(model.coef, wanted.coef_) < 1e-6
    np.testing.assert_allclose(model.intercept, wanted.intercept_, atol=1e-8)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
@pytest.mark.parametrize(("classes", "degree"), [(2, 1), (2, 4), (3, 1), (4, 2), (8, 1)])
def test_weights_and_standard_errors(classes, degree, scale, standardize):
    x, y = blobs(degree, 600, classes)
    x += 0.5
    model = lrgui.fit(x * scale, y, degree=degree, standardize=standardize)
    # statsmodels gets terms of a comfortable size, and its answer is scaled exactly.
    terms = PolynomialFeatures(degree).fit(x)
    in_u = standardize and degree > 1
    units = 1 if in_u else scale ** -terms.powers_.sum(axis=1).astype(float)
    wanted = sm.MNLogit(y, terms.transform(StandardScaler().fit_transform(x) if in_u else x)).fit(disp=False, tol=1e-12)
    # Its weights are against class 0; ours sum to zero.
    contrast = np.kron(
        np.eye(1) if classes == 2 else (np.eye(classes) - 1 / classes)[:, 1:], np.eye(len(terms.powers_))
    )
    weights, variances = contrast @ wanted.params.T.ravel(), np.diag(contrast @ wanted.cov_params() @ contrast.T)
    np.testing.assert_allclose((model.weights / units).ravel(), weights, atol=1e-9)
    np.testing.assert_allclose((model.std_err / units).ravel(), np.sqrt(variances), rtol=1e-6)
    assert model.loss == pytest.approx(-wanted.llf / len(y), rel=1e-12)


def test_years_at_degree_six_stay_exact():
    random = np.random.default_rng(0)
    years = random.integers(2000, 2021, 500)
    y = random.random(500) < 0.5 + 0.3 * np.sin(years / 2)
    wanted = sm.Logit(y, np.polynomial.legendre.legvander((years - 2010) / 10, 6)).fit(disp=False, tol=1e-12)
    np.testing.assert_allclose(lrgui.fit(years, y, degree=6).predict_proba(years)[:, 1], wanted.predict(), atol=1e-11)
    with pytest.raises(lrgui.InputError, match="standardising"):
        lrgui.fit(years, y, degree=6, standardize=False)


@pytest.mark.parametrize(("classes", "degree", "l2"), [(2, 1, 0), (2, 4, 0), (4, 1, 0), (3, 2, 0.01)])
def test_many_points_sorted_by_class_with_a_rare_one(classes, degree, l2):
    x, y = blobs(0, 60_000, classes)
    rows = np.concatenate([np.flatnonzero(y == 0)[:150], *(np.flatnonzero(y == k) for k in range(1, classes))])
    x, y = x[rows], y[rows]
    model = lrgui.fit(x, y, degree=degree, l2=l2)
    assert model.status == "converged"
    np.testing.assert_allclose(model.predict_proba(x), scikit_learn(x, y, degree, l2).predict_proba(x), atol=1e-8)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("kind", ["constant", "doubled", "fewer points than terms"])
def test_a_penalty_makes_redundant_weights_unique(kind, standardize):
    x, y = blobs(0, 6 if kind.startswith("fewer") else 50, 3)
    x[:, 1] = {"constant": 5, "doubled": 2 * x[:, 0] + 1}.get(kind, x[:, 1])
    model = lrgui.fit(x, y, degree=3, l2=0.05, standardize=standardize)
    assert (model.status, model.remarks) == ("converged", ())
    elsewhere = x + np.array([0.3, 0] if kind == "constant" else [0.3, -0.2])
    wanted = scikit_learn(x, y, 3, 0.05, standardize).predict_proba(elsewhere)
    np.testing.assert_allclose(model.predict_proba(elsewhere), wanted, atol=1e-8)


@pytest.mark.parametrize("optimizer", ["newton", "bfgs", "momentum"])
def test_more_terms_than_places_fits_the_share_at_each_place(optimizer):
    model = lrgui.fit([1] * 3 + [2] * 4 + [4] * 2, [0, 0, 1, 0, 1, 1, 1, 0, 1], degree=6, optimizer=optimizer)
    assert model.status == "converged" and "not unique" in model.remarks[0]
    assert model.predict_proba([1, 2, 4])[:, 1] == pytest.approx([1 / 3, 3 / 4, 1 / 2], abs=1e-6)
