"""Bootstrap samples against refits by statsmodels and scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression

from lrgui.core.encoding import Category, Encoding
from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.solver.bootstrap import drawn_cases, refit
from lrgui.solver.optimum import find_optimum
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run


def run_of(data, **settings):
    problem = Problem(Scene(data, Settings(**settings)))
    return Run(problem, find_optimum(problem, problem.zeros()), problem.scene.settings)


def skewed(seed, classes=2, count=150):
    random = np.random.default_rng(seed)
    x = np.column_stack([random.lognormal(0, 0.7, count), 1000 + random.integers(8, size=count)])
    z = x[:, 0] - 0.3 * x[:, 1] + 2 * random.logistic(size=count)
    y = np.searchsorted(np.quantile(z, np.arange(1, classes) / classes), z)
    return Dataset(x, y.astype(np.uint8), classes=tuple("abc"[:classes]))


@pytest.mark.parametrize(("classes", "degree", "holdout"), [(2, 1, 0), (2, 2, 0), (3, 1, 0), (2, 1, 0.3)])
@pytest.mark.parametrize("seed", range(3))
def test_a_sample_is_fitted_as_statsmodels_fits_its_rows(seed, classes, degree, holdout):
    run = run_of(skewed(seed, classes), degree=degree, holdout=holdout)
    data, basis = run.problem.data, run.problem.shown.basis
    cases = drawn_cases(data, seed, 5)
    assert cases.sum() == data.total == 150 * (1 - holdout) and 0.25 < np.mean(cases == 0) < 0.5
    x, y = np.repeat(data.x, cases, axis=0), np.repeat(data.y, cases)
    expected = sm.MNLogit(y, basis.design(x).T).fit(disp=0).params.T
    model, separated = refit(run, cases)
    assert not separated and model.basis == basis
    assert (model.weights if classes == 2 else model.weights[1:] - model.weights[0]) == pytest.approx(expected, 1e-6)


def test_a_penalty_applies_to_each_sample():
    data = skewed(0)
    cases = drawn_cases(data, 0, 0)
    oracle = LogisticRegression(C=1 / (0.1 * 150), solver="newton-cholesky", tol=1e-12).fit(data.x, data.y, cases)
    assert refit(run_of(data, l2=0.1, standardize=False), cases).model.coef == pytest.approx(oracle.coef_, 1e-6)


def test_counts_draw_the_cases_that_their_written_out_rows_would():
    counted = replace(skewed(1, count=20), cases=np.arange(1, 21))
    rows = np.repeat(np.arange(20), counted.cases)
    written = drawn_cases(replace(counted.rows(rows), cases=None), 3, 7)
    assert drawn_cases(counted, 3, 7).tolist() == np.bincount(rows, written).tolist()
    assert all(
        drawn_cases(counted, *other).tolist() != drawn_cases(counted, 3, 7).tolist() for other in [(3, 8), (4, 7)]
    )
    huge = replace(counted, cases=counted.cases * 10**7)
    assert drawn_cases(huge, 0, 0) == pytest.approx(huge.cases, 0.01)


def test_samples_with_no_best_weights_say_so():
    run = run_of(Dataset(np.array([[1.0], [2], [3], [4]]), np.array([0, 1, 0, 1], np.uint8), ("x",)))
    assert refit(run, np.array([2, 1, 0, 1])).separated and not refit(run, np.array([1, 1, 1, 1])).separated
    assert refit(run, np.array([2, 0, 2, 0])) == (None, False)
    levels, y = np.repeat([0.0, 1, 2], 2)[:, None], np.array([0, 1] * 3, np.uint8)
    run = run_of(Dataset(levels, y, ("x",), encoding=Encoding((Category(0, ("a", "b", "c")),))))
    assert refit(run, np.array([2, 1, 1, 2, 0, 0])) == (None, False)
