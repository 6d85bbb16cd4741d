"""Paths and cross-validated losses, against scikit-learn's pipelines on the same folds."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler, scale
from sklearn.utils.class_weight import compute_sample_weight
from sweep import sweep

from lrgui.core.encoding import Category, Encoding
from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.solver.cross_validation import draw_folds, validate_degree, validate_penalty
from lrgui.solver.path import PenaltyPath
from lrgui.solver.problem import Problem

OPTIONS = {"plain": {}, "raw": {"standardize": False}, "balanced": {"balance": True}}


def table(x, y, **more):
    names, classes = tuple(f"x{j}" for j in range(x.shape[1])), tuple(map(str, range(max(y) + 1)))
    return Dataset(x, np.array(y, np.uint8), names, classes, **more)


def sample(seed=0, size=120, features=4, classes=2, draw="normal"):
    random = np.random.default_rng(seed)
    x = getattr(random, draw)(size=(size, features)) + 0.5 * random.normal(size=(size, 1))
    z = np.tanh(x[:, :2]) @ random.normal(size=(2, classes)) + np.linspace(0, 1, classes)
    y = (z + random.gumbel(size=z.shape)).argmax(axis=1)
    y[: 2 * classes] = np.arange(2 * classes) % classes
    return table(x * np.linspace(0.5, 2, features) + 0.3, y)


def finished(data, share, **settings):
    problem = Problem(Scene(data, Settings(**settings)))
    return [*(validate_degree(problem) if share is None else validate_penalty(problem, share))][-1]


def oracle(x, y, l1, l2, degree=1, *, standardize=True, balance=False):
    scaler = [StandardScaler] * standardize
    steps = [*(each() for each in scaler), PolynomialFeatures(degree, include_bias=False), *(each() for each in scaler)]
    model = LogisticRegression(
        C=1 / (len(y) * (l1 + l2)) if l1 + l2 else np.inf,
        l1_ratio=l1 and l1 / (l1 + l2),
        solver="saga" if l1 else "newton-cholesky",
        class_weight="balanced" if balance else None,
        tol=1e-10,
        max_iter=50_000,
        random_state=0,
    )
    return make_pipeline(*steps, model).fit(x, y)


def fold_losses(data, x, *penalty, **options):
    weights = compute_sample_weight("balanced" if options.get("balance") else None, data.y)
    for inside in (fold > 0 for fold in draw_folds(data, 0)):
        p = oracle(x[~inside], data.y[~inside], *penalty, **options).predict_proba(x[inside])
        yield log_loss(data.y[inside], p, sample_weight=weights[inside])


@pytest.fixture(params=["side by side", "one after another"])
def either_way(request, monkeypatch):
    if request.param == "one after another":
        monkeypatch.setattr("lrgui.solver.path.SMALL", 0)


@pytest.mark.parametrize(
    ("classes", "share", "choice"),
    sweep(product([2, 3], [1, 0.5, 0], OPTIONS), (2, 1, "plain"), (2, 0.5, "raw"), (2, 0, "plain"), (3, 1, "balanced")),
)
def test_weights_and_losses_are_those_of_a_pipeline(classes, share, choice, either_way):
    data, options = sample(classes=classes), OPTIONS[choice]
    found = finished(data, share, **options)
    for at in (18, 40):
        penalty = found.values[at] * share, found.values[at] * (1 - share)
        expected = oracle(data.x, data.y, *penalty, **options)[-1].coef_
        assert found.thetas[at, :, 1:] == pytest.approx(expected, abs=3e-5)
        assert np.array_equal(found.thetas[at, :, 1:] == 0, expected == 0)
        losses = list(fold_losses(data, data.x, *penalty, **options))
        assert found.losses[:, at] == pytest.approx(losses, abs=1e-5)
        assert found.std_err[at] == pytest.approx(np.std(losses, ddof=1) / np.sqrt(5), abs=1e-5)
    assert found.mean[found.best] == pytest.approx(found.mean.min(), abs=1e-11)
    assert not share or not found.thetas[0, :, 1:].any()


@pytest.mark.parametrize("l2", [0, 0.02])
def test_degrees_are_those_of_a_pipeline(l2):
    data = sample(size=200, features=2)
    found = finished(data, None, l2=l2)
    assert found.values.tolist() == [1, 2, 3, 4, 5, 6]
    for degree in (1, 2, 3):
        assert found.losses[:, degree - 1] == pytest.approx(list(fold_losses(data, data.x, 0, l2, degree)), abs=1e-6)
        p = oracle(data.x, data.y, 0, l2, degree).predict_proba(data.x)
        assert found.training[degree - 1] == pytest.approx(log_loss(data.y, p))


def test_a_level_that_a_fold_lacks_gets_no_weight_there():
    data = sample(features=2)
    levels = np.r_[2, np.arange(119) % 2]
    encoding = Encoding((Category(2, ("a", "b", "c"), 0),))
    data = table(np.column_stack([data.x, levels]), data.y, encoding=encoding)
    found, dummies = finished(data, 0), np.column_stack([data.x[:, :2], levels == 1, levels == 2])
    assert found.losses[:, 25] == pytest.approx(list(fold_losses(data, dummies, 0, found.values[25])), abs=1e-5)


@pytest.mark.parametrize("share", [1, None])
def test_counts_give_what_their_written_out_rows_do(share):
    data = sample(size=40, features=2)
    cases = np.random.default_rng(0).integers(1, 6, 40)
    counted, written = replace(data, cases=cases), data.rows(np.arange(40).repeat(cases))
    options = {"balance": True, "holdout": 0.2, "l2": 0.01}
    assert finished(counted, share, **options).losses == pytest.approx(finished(written, share, **options).losses, 1e-9)


def test_held_out_cases_play_no_part():
    data = sample()
    held = Problem(Scene(data, Settings(holdout=0.3))).held_out
    spoilt = replace(data, x=np.where(held[:, None], 99, data.x))
    assert np.array_equal(finished(data, 1, holdout=0.3).losses, finished(spoilt, 1, holdout=0.3).losses)


@pytest.mark.parametrize("each", [1, 3, 10**6])
def test_folds_share_out_every_class_evenly_and_follow_the_seed(each):
    y = np.repeat([0, 1, 2], [31, 2, 7])
    data = table(np.arange(40.0)[:, None], y, cases=None if each == 1 else np.full(40, each))
    folds = np.array([*draw_folds(data, 0)])
    assert (folds.sum(axis=0) == each).all()
    assert all(np.ptp(folds[:, y == k].sum(axis=1)) <= 1 for k in range(3))
    assert np.array_equal(folds, [*draw_folds(data, 0)]) and not np.array_equal(folds, [*draw_folds(data, 1)])


def test_what_has_no_meaning_is_withheld():
    x = np.arange(10.0)[:, None]
    separated, lone = finished(table(x, [0] * 5 + [1] * 5), None), finished(table(x, [0, 1] + [0] * 8), 1)
    assert np.isinf(separated.mean).all() and separated.best is None
    assert len(lone.thetas) == 50 and lone.done == 1 and lone.best is None


@pytest.mark.parametrize("seed", sweep(range(24), *range(0, 24, 5)))
def test_the_whole_path_meets_the_kkt_conditions_on_awkward_data(seed, either_way):
    draw, share = ("normal", "lognormal", "standard_cauchy")[seed % 3], (1, 1, 0.3, 0)[seed // 6]
    data = sample(seed, (15, 150)[seed % 2], (3, 20)[seed // 2 % 2], 2 + seed % 5 // 2, draw)
    data = table(np.column_stack([data.x.round(1), data.x[:, 0].round(1), np.ones(len(data))]), data.y)
    path, terms = PenaltyPath(data, Settings(), share), np.insert(scale(data.x), 0, 1, axis=1)
    for strength, theta in zip(path.strengths(), np.vstack([*path.along(path.strengths())]), strict=True):
        z = terms @ theta.T
        p = softmax(np.insert(z, 0, 0, axis=1) if len(theta) == 1 else z, axis=1)
        g, w = (p - np.eye(p.shape[1])[data.y]).T[-len(theta) :] @ terms / len(data), theta[:, 1:]
        pull, l1 = g[:, 1:] + strength * (1 - share) * w, strength * share
        assert np.where(w == 0, np.abs(pull) - l1, np.abs(pull + l1 * np.sign(w))).max() < 2e-5
        assert np.abs(g[:, 0]).max() < 2e-5
