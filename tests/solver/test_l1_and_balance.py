"""L1, the elastic net and balanced classes, against scikit-learn and against the KKT conditions written out."""

from itertools import product

import numpy as np
import pytest
from core_cases import blobs, run_of
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, scale
from sweep import sweep

import lrgui
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.core.steps import State
from lrgui.solver.status import status_of


def sparse_case(seed, size=200, features=6, classes=2, draw="normal"):
    random = np.random.default_rng(seed)
    x = getattr(random, draw)(size=(size, features)) + 0.5 * random.normal(size=(size, 1))
    z = np.tanh(x[:, :3]) @ random.normal(size=(3, classes))
    return x, (z + random.gumbel(size=z.shape)).argmax(axis=1)


def kkt_miss(terms, y, p, w, l1, l2=0.0):
    """By how much the worst weight or bias misses its condition."""
    error = (p - np.eye(p.shape[1])[y]).T[-len(w) :]
    g = error @ terms / len(y) + l2 * w
    misses = np.where(w == 0, np.abs(g) - l1, np.abs(g + l1 * np.sign(w)))
    return max(misses.max(), np.abs(error.mean(axis=1)).max())


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(("l1", "l2"), [(0.03, 0), (0.02, 0.05)])
@pytest.mark.parametrize("optimizer", ["newton", "bfgs", "gd", "momentum"])
@pytest.mark.parametrize("standardize", [True, False])
def test_weights_and_zeros_are_those_of_scikit_learn(classes, l1, l2, optimizer, standardize):
    x, y = sparse_case(1, features=10, classes=classes)
    x = scale(x) if standardize else x * np.linspace(0.5, 2, 10) + 0.5
    model = lrgui.fit(x, y, l1=l1, l2=l2, optimizer=optimizer, standardize=standardize)
    options = {"C": 1 / (len(y) * (l1 + l2)), "l1_ratio": l1 / (l1 + l2), "tol": 1e-11, "max_iter": 100_000}
    oracle = LogisticRegression(solver="saga", random_state=0, **options).fit(x, y)
    assert model.status == "converged" and model.std_err is None
    assert (oracle.coef_ == 0).any() and np.array_equal(model.coef == 0, oracle.coef_ == 0)
    assert model.coef == pytest.approx(oracle.coef_, abs=1e-6)
    assert model.predict_proba(x) == pytest.approx(oracle.predict_proba(x), abs=1e-6)


@pytest.mark.parametrize("seed", sweep(range(60), *range(15)))
def test_the_optimum_meets_the_kkt_conditions_on_awkward_data(seed):
    random = np.random.default_rng(seed)
    draw, classes, degree = ("normal", "lognormal", "standard_cauchy")[seed % 3], 2 + seed % 4, 1 + seed % 5 // 3 * 2
    x, y = sparse_case(seed, int(random.choice([25, 200])), 3 if degree > 1 else 30, classes, draw)
    y[:classes] = range(classes)
    if seed % 7 == 0:
        x[:, 2] = x[:, 0]
    l1 = 10 ** random.uniform(-4, -0.5)
    run = run_of(x.round(1), y, l1=l1, degree=degree)
    terms = scale(PolynomialFeatures(degree, include_bias=False).fit_transform(scale(x.round(1))))
    theta = run.optimum.theta
    z = theta[:, 0] + terms @ theta[:, 1:].T
    p = softmax(np.c_[0 * z, z] if classes == 2 else z, axis=1)
    assert run.optimum.located and not run.optimum.separated
    assert kkt_miss(terms, y, p, theta[:, 1:], l1) < 1e-9


def test_raw_dates_keep_their_digits_and_a_constant_gets_zero():
    x, y = sparse_case(2, features=3)
    near = lrgui.fit(np.c_[x, np.full(len(x), 0.1)], y, l1=0.02, standardize=False)
    far = lrgui.fit(x + np.array([2e7, 0, 0]), y, l1=0.02, standardize=False)
    assert near.status == far.status == "converged" and near.coef[0, 3] == 0
    assert far.coef == pytest.approx(near.coef[:, :3], abs=1e-6)


@pytest.mark.parametrize("optimizer", sweep(OPTIMIZERS, *OPTIMIZERS.keys() - {"sgd"}))
def test_every_optimiser_nears_the_optimum_and_claims_no_more(optimizer):
    x, y = sparse_case(3, size=60)
    best, model = lrgui.fit(scale(x), y, l1=0.05), lrgui.fit(scale(x), y, l1=0.05, optimizer=optimizer)
    gap = np.linalg.norm(model.weights - best.weights) / np.linalg.norm(best.weights)
    assert gap < (1e-5 if model.status == "converged" else 0.05)


def test_a_tiny_weight_that_should_be_zero_is_not_converged():
    run = run_of(*sparse_case(1), l1=0.05)
    theta = run.optimum.theta.copy()
    assert status_of(run, State(theta)) == "converged"
    theta[theta == 0] = 1e-9
    assert status_of(run, State(theta)) == "stopped"


def test_any_of_many_optima_is_converged_and_the_model_says_that_there_are_many():
    x, y = sparse_case(1, features=3)
    twins = np.c_[x, x[:, 0]]
    single, model = lrgui.fit(x, y, l1=0.01), lrgui.fit(twins, y, l1=0.01)
    assert model.coef[0, [0, 3]] == pytest.approx([single.coef[0, 0] / 2] * 2)
    lopsided = lrgui.fit(twins, y, l1=0.01, optimizer="gd", start=[*single.weights[0], 0], steps=0)
    assert lopsided.status == "converged" and "just as well" in lopsided.remarks[0]


def test_separated_classes_have_an_optimum_and_a_heavy_penalty_leaves_only_the_bias():
    x, y = np.array([1.0, 2, 3, 4, 5]), np.array([0, 0, 1, 1, 1])
    assert lrgui.fit(x, y, l1=1e-6).status == "converged"
    heavy = lrgui.fit(x, y, l1=1)
    assert heavy.status == "converged" and heavy.weights[0] == pytest.approx([np.log(1.5), 0])


@pytest.mark.parametrize("optimizer", ["newton", "bfgs", "gd"])
@pytest.mark.parametrize("classes", [2, 3])
def test_squared_loss_reaches_a_sparse_local_minimum(optimizer, classes):
    x, y = sparse_case(1, classes=classes)
    x = scale(x)
    model = lrgui.fit(x, y, l1=0.02, loss="squared", optimizer=optimizer)

    def value(w):
        z = w[:, 0] + x @ w[:, 1:].T
        p = softmax(np.c_[0 * z, z] if classes == 2 else z, axis=1)
        return ((p - np.eye(classes)[y]) ** 2).sum() / 2 / len(y) + 0.02 * np.abs(w[:, 1:]).sum()

    nudges = 1e-4 * np.eye(model.weights.size).reshape(-1, *model.weights.shape)
    assert model.status == "converged" and (model.coef == 0).any()
    assert min(value(model.weights + nudge) for nudge in [*nudges, *-nudges]) > value(model.weights)


@pytest.mark.parametrize(
    ("classes", "optimizer"),
    sweep(product([2, 4], ["newton", "gd", "minibatch"]), (2, "newton"), (4, "newton"), (4, "gd"), (2, "minibatch")),
)
def test_balance_is_the_class_weight_of_scikit_learn(classes, optimizer):
    x, y = blobs(0, 400, classes)
    keep = (y > 0) | (np.arange(400) % 6 == 0)
    x, y = x[keep], y[keep]
    model = lrgui.fit(x, y, balance=True, l2=0.01, optimizer=optimizer, batch=50)
    oracle = LogisticRegression(C=1 / (0.01 * len(y)), class_weight="balanced", tol=1e-12).fit(scale(x), y)
    close = 0.02 if optimizer == "minibatch" else 1e-6
    assert model.predict_proba(x) == pytest.approx(oracle.predict_proba(scale(x)), abs=close)
    assert model.samples == len(y) and any("shifts the probabilities" in remark for remark in model.remarks)


def test_balance_weighs_cases_and_gives_no_standard_errors():
    x, y = blobs(1, 40)
    counts = np.random.default_rng(0).integers(1, 5, 40) * (1 + 4 * y)
    counted = lrgui.fit(x, y, counts=counts, balance=True)
    written = lrgui.fit(x.repeat(counts, axis=0), y.repeat(counts), balance=True)
    assert counted.weights == pytest.approx(written.weights) and counted.loss == pytest.approx(written.loss)
    assert counted.status == "converged" and counted.std_err is None


def test_one_light_point_on_the_wrong_side_is_not_separation():
    x, y = np.r_[np.arange(200) / 100, 30, 30.02, 30.01], np.r_[np.zeros(200, int), 1, 1, 0]
    assert lrgui.fit(x, y, balance=True).status == "converged"
