"""The statistics of a fit and the comparison of two, against statsmodels, pandas and SciPy."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from sklearn.metrics import log_loss
from table_cases import counted, levels_only, mixed, wide, written_out

from lrgui.core.encoding import Category, Encoding
from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.solver.comparison import NestedTest, compare, with_columns_of
from lrgui.solver.goodness import Goodness, hosmer_lemeshow
from lrgui.solver.optimum import find_optimum
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run


def solved(data, **settings):
    problem = Problem(Scene(data, Settings(**settings)))
    return Run(problem, find_optimum(problem, problem.zeros()), problem.scene.settings)


def at_best(run):
    return Goodness.of(run, run.optimum.theta), hosmer_lemeshow(run, run.optimum.theta)


def oracle(x, y):
    return sm.MNLogit(y, sm.add_constant(np.asarray(x, float))).fit(disp=0, tol=1e-12)


def columns(data, *which):
    return replace(data, x=data.x[:, which], features=tuple(data.features[j] for j in which))


def skewed(seed, rows=137, classes=2):
    """With ties."""
    data = wide(rows, 2, classes, seed)
    return replace(data, x=np.exp(data.x).round(1))


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("seed", range(6))
def test_the_statistics_are_those_of_statsmodels(seed, classes):
    data = skewed(seed, 131 + 17 * seed, classes)
    (ours, test), theirs = at_best(solved(data)), oracle(data.x, data.y)
    cox_snell = 1 - np.exp(-theirs.llr / len(data))
    assert (ours.deviance, ours.aic, ours.bic) == pytest.approx((-2 * theirs.llf, theirs.aic, theirs.bic), rel=1e-10)
    assert (ours.null_deviance, ours.mcfadden, ours.cox_snell, ours.nagelkerke) == pytest.approx(
        (-2 * theirs.llnull, theirs.prsquared, cox_snell, cox_snell / (1 - np.exp(2 * theirs.llnull / len(data)))),
        rel=1e-5,
    )
    assert ours.p_against_null(classes) == pytest.approx(theirs.llr_pvalue, rel=1e-4)
    p = theirs.predict()
    tenths = pd.qcut((1 - p[:, 0]).round(12), 10, labels=False)  # R's quantile and cut
    observed, expected = (pd.DataFrame(each).groupby(tenths).sum().to_numpy() for each in (np.eye(classes)[data.y], p))
    chi2, df = ((observed - expected) ** 2 / expected).sum(), 8 * (classes - 1)
    assert (test.chi2, test.df, test.p) == pytest.approx((chi2, df, stats.chi2.sf(chi2, df)))


@pytest.mark.parametrize("classes", [2, 4])
def test_counts_give_what_their_rows_would(classes):
    data = counted(mixed(60, classes, interactions=()), 30)
    for ours, theirs in zip(at_best(solved(data)), at_best(solved(written_out(data))), strict=True):
        assert vars(ours) == pytest.approx(vars(theirs))


def test_a_term_that_follows_from_others_costs_no_degree_of_freedom():
    data = wide(90, 2, classes=3)
    padded = replace(data, x=np.c_[data.x, data.x @ (2, 3), np.full(90, 5)], features=tuple("abcd"))
    assert at_best(solved(padded))[0].aic == pytest.approx(oracle(data.x, data.y).aic)
    assert compare(solved(data), solved(padded)) == "same model"
    assert compare(solved(columns(data, 0)), solved(padded)).df == 2


@pytest.mark.parametrize(
    ("settings", "word"),
    [
        ({"l2": 0.1}, "penalty"),
        ({"l1": 0.02}, "penalty"),
        ({"balance": True}, "Balanc"),
        ({"loss": "squared"}, "log loss"),
    ],
)
def test_other_objectives_keep_the_plain_deviance_and_lose_the_rest(settings, word):
    data = wide(100, 2, seed=3)
    data = data.rows(np.flatnonzero((data.y == 0) | (np.arange(100) % 2 == 0)))
    run = solved(data, **settings)
    goodness, test = at_best(run)
    p = run.problem.model(run.optimum.theta).predict_proba(data.x)
    assert goodness.deviance == pytest.approx(2 * log_loss(data.y, p, normalize=False))
    assert (goodness.aic, goodness.bic) == (None, None)
    assert word in goodness.why_no_criteria
    assert word in test
    assert (goodness.nagelkerke is None) == ("balance" in settings)
    assert compare(solved(columns(data, 0)), run) == "no maximum"


def test_weights_short_of_the_optimum_have_a_deviance_but_no_criteria():
    run = solved(wide(50, 2))
    start, wild = Goodness.of(run, run.problem.zeros()), Goodness.of(run, -1e9 * run.optimum.theta)
    assert (start.deviance, start.aic) == (pytest.approx(100 * np.log(2)), None)
    assert "only at the optimum" in hosmer_lemeshow(run, run.problem.zeros())
    assert wild.cox_snell == -np.inf


def test_separated_classes_have_the_limit_of_the_deviance():
    goodness, test = at_best(solved(Dataset(np.c_[[1.0, 2, 2, 3]], np.uint8([0, 0, 1, 1]), ("x",))))
    assert (goodness.deviance, goodness.aic) == (pytest.approx(4 * np.log(2)), None)
    assert "separated" in test


def test_hosmer_lemeshow_needs_cases_and_something_left_to_test():
    doses = Dataset(np.c_[[0.0, 0, 1, 1, 2, 2, 3, 3]], np.uint8([0, 1] * 4), ("dose",))
    doses = doses.with_cases(np.array([35, 15, 30, 20, 15, 35, 20, 30]))
    pearson = (
        sm.GLM(doses.cases.reshape(4, 2), sm.add_constant(np.arange(4)), sm.families.Binomial()).fit().pearson_chi2
    )
    test = at_best(solved(doses))[1]
    assert (test.chi2, test.groups, test.df, test.rough) == (pytest.approx(pearson), 4, 2, False)
    assert "nothing to test" in at_best(solved(doses, degree=3))[1]
    assert "too few different" in at_best(solved(levels_only()))[1]
    assert "at least 20" in at_best(solved(wide(19, 1)))[1]
    assert at_best(solved(wide(30, 1)))[1].rough


@pytest.mark.parametrize("classes", [2, 3])
def test_a_number_is_nested_in_its_category_whatever_the_reference(classes):
    data = wide(200, 2, classes)
    level = np.digitize(data.x[:, 1], (-0.7, 0, 0.7))
    number = replace(data, x=np.c_[data.x[:, 0], np.array([1, 2, 5, 10])[level]])
    first, last = (
        solved(replace(data, x=np.c_[data.x[:, 0], level], encoding=Encoding((Category(1, tuple("abcd"), reference),))))
        for reference in (0, 3)
    )
    chi2 = 2 * (oracle(np.c_[data.x[:, 0], np.eye(4)[level, 1:]], data.y).llf - oracle(number.x, data.y).llf)
    test = compare(solved(number), last)
    assert test == NestedTest(pytest.approx(chi2), 2 * (classes - 1), second_is_larger=True)
    assert test.p == pytest.approx(stats.chi2.sf(chi2, test.df))
    assert not compare(first, solved(number)).second_is_larger
    assert compare(first, last) == "same model"


@pytest.mark.parametrize("seed", range(12))
def test_a_lower_degree_is_nested_on_awkward_numbers_and_another_column_is_not(seed):
    data = wide(400, 3, seed=seed)
    x = [np.exp(1.5 * data.x), data.x + 2e3, data.x * 1e-6][seed % 3]
    x[0, 0] *= 1 + 300 * (seed % 2)
    data, degree = replace(data, x=x), 2 + seed % 4
    large = solved(columns(data, 0, 1), degree=degree)
    outcomes = [compare(solved(columns(data, j, 1), degree=degree - 1), large) for j in (0, 2)]
    if large.optimum.located:
        assert (outcomes[0].df, outcomes[1]) == (degree + 1, "not nested")
    else:
        assert outcomes == ["no maximum"] * 2


def test_one_differing_cell_among_many_breaks_the_nesting():
    data = wide(20_000, 2)
    copy = replace(data, x=data.x[:, :1].copy(), features=("copy",))
    assert compare(solved(copy), solved(data)).df == 1
    copy.x[77] += 0.01
    assert compare(solved(copy), solved(data)) == "not nested"


def test_the_cases_must_be_the_same_but_not_the_names_of_their_classes():
    data = replace(wide(80, 2), table_rows=np.arange(80))
    small, moved, relabelled = solved(columns(data, 0)), data.x.copy(), data.y.copy()
    moved[3, 0] += 1
    relabelled[3] ^= 1
    changes = {"x": moved, "y": relabelled, "table_rows": np.arange(1, 81), "cases": np.full(80, 2)}
    others = [solved(replace(data, **{name: value})) for name, value in changes.items()]
    for other in (*others, solved(data.rows(slice(79))), solved(data, holdout=0.2)):
        assert compare(small, other) == "other cases"
    assert compare(solved(data, holdout=0.2), solved(data, holdout=0.2, seed=1)) == "other cases"
    assert compare(small, solved(data.with_classes([1, 0]))).chi2 == pytest.approx(compare(small, solved(data)).chi2)


def test_cases_take_the_columns_of_another_model_only_if_they_have_them():
    data = mixed(interactions=())
    site = Encoding((Category(1, ("south", "west")),), interactions=((0, 1),))
    other = Dataset(np.zeros((1, 2)), np.uint8([0]), ("age", "site"), encoding=site)
    taken = with_columns_of(data, other)
    assert np.array_equal(taken.x, data.x[:, [1, 0]])
    assert taken.encoding == replace(site, categories=(Category(1, ("north", "south", "west"), 1),))
    assert with_columns_of(other, data) is None
    assert with_columns_of(data, replace(other, encoding=Encoding())) is None
