"""Each feature's likelihood-ratio test, against fitting both models with statsmodels."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import chi2

from lrgui.core.encoding import Category, Encoding
from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.solver import feature_tests as module
from lrgui.solver.feature_tests import feature_tests
from lrgui.solver.optimum import find_optimum
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run


def table(seed, classes=2, interactions=(), rows=400):
    """A skewed number, one with ties, and a category whose reference is its second level."""
    random = np.random.default_rng(seed)
    x = np.c_[random.lognormal(0, 0.6, rows), random.integers(8, size=rows), random.integers(3, size=rows)]
    z = np.c_[x[:, 0] - 1, (x[:, 1] - 4) / 3, x[:, 2] == 2] @ random.normal(size=(3, classes))
    y = (z + random.gumbel(size=z.shape)).argmax(axis=1).astype(np.uint8)
    encoding = Encoding((Category(2, ("p", "q", "r"), 1),), (), interactions)
    return Dataset(x, y, ("a", "b", "c"), tuple("012"[:classes]), encoding=encoding)


def run_on(data, **settings):
    problem = Problem(Scene(data, Settings(**settings)))
    return Run(problem, find_optimum(problem, problem.zeros()), problem.scene.settings)


def by_statsmodels(data, degree):
    a, b, c = data.x.T
    a, b, levels = a - a.mean(), b - b.mean(), [c == 1, c == 2]
    columns = {"": [a * 0 + 1], "a": [a], "b": [b], "c": levels}
    columns |= {"aa": [a * a], "bb": [b * b], "ab": [a * b]} if degree == 2 else {}
    columns |= {"ac": [a * level for level in levels]} if data.encoding.interactions else {}

    def fitted(dropped):
        kept = [each for name, group in columns.items() if not set(dropped) <= set(name) for each in group]
        return sm.MNLogit(data.y, np.column_stack(kept)).fit(disp=0, tol=1e-12)

    full = fitted("none")
    smaller = {":".join(name): fitted(name) for name in ("a", "b", "c", "ac") if name in columns}
    return {name: (2 * (full.llf - each.llf), full.df_model - each.df_model) for name, each in smaller.items()}


@pytest.mark.parametrize("afresh", [False, True])
@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("interactions", [(), ((0, 2),)])
@pytest.mark.parametrize("classes", [2, 3])
def test_the_tests_are_those_of_two_fits(classes, interactions, degree, afresh, monkeypatch):
    if afresh:
        monkeypatch.setattr(module, "QUICK_STEPS", 0)
    else:
        monkeypatch.delattr(module, "_loss_by_refitting")
    for seed in range(2):
        data = table(seed, classes, interactions)
        found, expected = (
            feature_tests(run_on(data, degree=degree, standardize=bool(seed))),
            by_statsmodels(data, degree),
        )
        assert [test.name for test in found] == list(expected)
        for test, (statistic, df) in zip(found, expected.values(), strict=True):
            assert (test.chi2, test.df) == (pytest.approx(statistic, abs=1e-8), df)
            assert test.p == pytest.approx(chi2.sf(statistic, df), rel=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_outliers_near_twins_and_strong_effects(seed):
    random = np.random.default_rng(seed)
    x = random.standard_t(2, size=(150, 3))
    x[:, 2] = x[:, 1] + x[:, 2] * 10.0 ** -(seed % 6)
    y = (3 * x[:, 0] + x[:, 1] > random.logistic(size=150)).astype(np.uint8)

    def likelihood(columns):
        return sm.Logit(y * 1.0, np.linalg.qr(sm.add_constant(columns))[0]).fit(disp=0, tol=1e-12, maxiter=200).llf

    with np.errstate(over="ignore"):
        expected = [2 * (likelihood(x) - likelihood(np.delete(x, j, 1))) for j in range(3)]
    found = feature_tests(run_on(Dataset(x, y, ("a", "b", "c"))))
    assert [test.chi2 for test in found] == pytest.approx(expected, abs=1e-6)


def test_counts_give_what_their_rows_would():
    data, cases = table(3, rows=80), np.random.default_rng(0).integers(1, 9, 80)
    counted, written = replace(data, cases=cases), data.rows(np.repeat(np.arange(80), cases))
    expected = [statistic for statistic, _ in by_statsmodels(written, 1).values()]
    assert [test.chi2 for test in feature_tests(run_on(counted))] == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("steps", [0, 40])
def test_a_lone_feature_is_tested_against_the_bias(steps, monkeypatch):
    monkeypatch.setattr(module, "QUICK_STEPS", steps)
    data = table(1)
    (test,) = feature_tests(run_on(Dataset(data.x[:, :1], data.y, ("a",))))
    assert test.chi2 == pytest.approx(sm.Logit(data.y * 1.0, sm.add_constant(data.x[:, 0])).fit(disp=0).llr)


@pytest.mark.parametrize("settings", [{"l2": 0.1}, {"l1": 0.01}, {"balance": True}, {"loss": "squared"}])
def test_there_are_none_without_a_likelihood(settings):
    assert feature_tests(run_on(table(0), **settings)) == ()


def test_work_that_is_given_up_carries_on_where_it_was():
    run, heard = run_on(data := table(0)), []

    def stop(share):
        if share > 0.5:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        feature_tests(run, stop)
    found = feature_tests(run, heard.append)
    assert set(heard) == {2 / 3}
    assert [test.chi2 for test in found] == pytest.approx([each[0] for each in by_statsmodels(data, 1).values()])
